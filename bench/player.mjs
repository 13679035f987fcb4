// Times exported games in Chromium: a turn early and late in a long game, and the first line of a game with much art.
// It works in the folder that is given. TALEFOLD names the command.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";

const { chromium } = createRequire(new URL("../web/", import.meta.url))("playwright-core");
const [TURNS, SAMPLE, PICTURES, ROUNDS] = [1500, 100, 100, 5];
const SLOW_NETWORK = { offline: false, latency: 60, downloadThroughput: 10e6 / 8, uploadThroughput: 1e6 };

rmSync(process.argv[2], { recursive: true, force: true });
for (const game of ["long", "art"]) mkdirSync(`${process.argv[2]}/${game}`, { recursive: true });
process.chdir(process.argv[2]);
const talefold = (...words) => execFileSync(process.env.TALEFOLD, words, { stdio: "pipe" });
const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];

let fetched = 0;
const server = createServer(({ url }, response) => {
  const bytes = readFileSync(`.${url}`);
  if (url.endsWith(".bmp")) fetched += bytes.length;
  response.writeHead(200, { "Content-Type": url.endsWith(".html") ? "text/html" : "image/bmp" }).end(bytes);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const site = `http://127.0.0.1:${server.address().port}`;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] });
const phone = () => browser.newPage({ viewport: { width: 360, height: 640 } });

/** Each turn is timed from its key until the page has been laid out and saved. */
async function longGame(layout) {
  const prose = "The road goes on between the hedges, and *nothing* on it is quite as you remember. ".repeat(2);
  writeFileSync("long/main.story", `~ var n = 0\n|A|\n${prose}Mile {n}.\n> On\n  ~ n += 1\n  !A!\n> Stop !END!`);
  writeFileSync("long/talefold.toml", `layout = "${layout}"`);
  talefold("export", "long", "-o", `${layout}.html`);
  const page = await phone();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(`${site}/${layout}.html`);
  await page.waitForSelector(".option");
  const times = await page.evaluate(async (turns) => {
    const taken = [];
    while (taken.length < turns) {
      const begun = performance.now();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "1", bubbles: true }));
      await new Promise((drawn) => setTimeout(drawn));
      document.body.getBoundingClientRect();
      taken.push(performance.now() - begun);
      if (![...document.querySelectorAll(".text")].at(-1).textContent.endsWith(`Mile ${taken.length}.`))
        throw new Error(`turn ${taken.length} was not drawn`);
      await new Promise(requestAnimationFrame);
    }
    return taken;
  }, TURNS);
  const at = (turn) => `${median(times.slice(turn - SAMPLE, turn)).toFixed(1)} ms by turn ${turn}`;
  console.log(`A turn, as a ${layout}: ${[SAMPLE, 300, TURNS].map(at).join(", ")}`);
  await page.close();
}

/** A picture of noise, which no zip can shrink. */
function picture([width, height]) {
  const header = Buffer.alloc(54);
  header.write("BM");
  const fields = { 2: 54 + width * height * 3, 10: 54, 14: 40, 18: width, 22: height, 26: (24 << 16) | 1 };
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset));
  return Buffer.concat([header, randomBytes(width * height * 3)]);
}

async function muchArt() {
  let story = "|Start|\n";
  for (let scene = 0; scene < PICTURES; scene++) {
    writeFileSync(`art/${scene}.bmp`, picture([1024, 660]));
    story += `~ background ${scene}.bmp\nScene ${scene} begins.\nIt goes on.\n${scene % 5 === 4 ? "> This\n> That\n" : ""}`;
  }
  writeFileSync("art/main.story", `${story}!END!`);
  writeFileSync("art/talefold.toml", 'layout = "novel"');
  const begun = performance.now();
  talefold("export", "art", "-o", "art.zip");
  const megabytes = (statSync("art.zip").size / 1e6).toFixed(0);
  console.log(`Exporting a zip of ${megabytes} MB: ${((performance.now() - begun) / 1000).toFixed(1)} s`);
  execFileSync("python3", ["-m", "zipfile", "-e", "art.zip", "site"]);
  for (const [name, network] of [["with no delay"], ["at 10 Mbit/s", SLOW_NETWORK]]) {
    const waits = [];
    for (let round = 0; round < ROUNDS; round++) {
      const page = await phone();
      if (network) await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", network);
      fetched = 0;
      await page.goto(`${site}/site/index.html`, { waitUntil: "commit" });
      const shown = await page.waitForFunction(() => document.querySelector(".line .text") && performance.now());
      waits.push(await shown.jsonValue());
      await page.waitForTimeout(1000);
      await page.close();
    }
    console.log(`Its first line, ${name}: ${median(waits).toFixed(0)} ms; ${(fetched / 1e6).toFixed(0)} MB of art asked for`);
  }
}

for (const layout of ["book", "novel"]) await longGame(layout);
await muchArt();
await browser.close();
server.close();
