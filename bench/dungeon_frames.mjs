// Times the player's script in each frame of a fight with 500 enemies, in Chromium. TALEFOLD names the command.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(new URL("../web/", import.meta.url))("playwright-core");
const GROUNDS = {
  "spread through a generated level": "generate = { grid = [90, 60], rooms = 30 }",
  "all on the screen": "size = [1200, 675]",
};
const folder = mkdtempSync(join(tmpdir(), "talefold-bench-"));
cpSync(new URL("../games/mouser", import.meta.url), folder, { recursive: true });
const [cast] = readFileSync(join(folder, "main.dungeon.toml"), "utf8").split("[[levels]]");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

for (const [name, ground] of Object.entries(GROUNDS)) {
  // A hero who cannot die or kill, so that all 500 stay; and no hit-stop, so that every frame has its ticks.
  const stats = cast.replace(/hp = \d+\natk = \d+/, "hp = 1e9\natk = 0.001").replace(/hit_stop.*/, "");
  const crowd = 'enemies = [{ type = "toad", count = 50 }, { type = "rat", count = 450 }]';
  writeFileSync(join(folder, "main.dungeon.toml"), `${stats}[[levels]]\n${ground}\n${crowd}\n`.replace(/rad = 1[69]/g, "rad = 13"));
  execFileSync(process.env.TALEFOLD, ["export", ".", "--to", "html", "-o", "game.html"], { cwd: folder, stdio: "pipe" });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    globalThis.costs = [];
    globalThis.requestAnimationFrame = (draw) =>
      request((now) => {
        const started = performance.now();
        draw(now);
        globalThis.costs.push(performance.now() - started);
      });
  });
  await page.goto(pathToFileURL(join(folder, "game.html")).href);
  await page.getByRole("button", { name: "Play" }).click();
  for (const key of ["Space", "KeyD"]) await page.keyboard.down(key);
  await page.waitForTimeout(3000);
  await page.evaluate(() => globalThis.costs.splice(0));
  await page.waitForTimeout(10_000);
  const costs = (await page.evaluate(() => globalThis.costs)).sort((one, other) => one - other);
  const at = (share) => costs[Math.floor(costs.length * share)].toFixed(1);
  console.log(`500 enemies, ${name}: ${at(0.5)} ms of script a frame, 95% under ${at(0.95)}; ${Math.round(costs.length / 10)} frames a second`);
  await page.close();
}
await browser.close();
rmSync(folder, { recursive: true });
