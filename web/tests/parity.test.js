// The engine gives the same frames in the browser as natively.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { folderOf, newPage, served } from "./harness.js";

const SEED = "18446744073709551557";
const STORY = `~ var Straße Nr = roll(1000) / 7
~ var चाबी = 0.1
|Café|
{STRASSE NR} {चाबी} {roll(4000000000)} {visits("CAFE\u0301")} {-चाबी * 1000 % 7}
> [chance(0.6)] Third {roll(6)}
  ~ चाबी = चाबी * 1.1 + 1 / 3; straße nr -= round(चाबी)
  !café!
> [once] Once
  ~ call Aside
  !Café!
> Stay
  [chance(0.03)] !END! !Café!
<Aside>
*{chance(0.5): heads|tails}*
!RETURN!
`;

const ADVENTURE =
  "Name: a\nStart: a\nName: a\nDescription: {roll(99)}\n[\\p{L}+ß] -> [+1`x`gb]\n[(.)\\2] -> [~ n += 1 / 3`r]\n```\n";
const DUNGEON = `hero = { hp = 1e6, atk = 0.1, spd = 0.23, agl = 300, rad = 17, dash = 99, wpn = "fan" }
weapons.fan = { rng = 60, duration = 0.1, arc = 133, knockback = 41 }
weapons.ring = { rng = 400, duration = 0.4, shot = 0.31, volley = 7, arc = 360 }
weapons.rush = { rng = 300, duration = 0.4, charge = 0.7 }
enemies.rat = { hp = 1e6, atk = 1, spd = 0.13, agl = 700, pcp = 900, rad = 21, wpn = ["ring", "rush", "fan"] }
levels = [{ generate = { grid = [20, 16], rooms = 4 }, enemies = [{ type = "rat", count = 9 }] }]`;
const LINES = ["", "Großß", "pЁё {n}", ":extend", "gç", "1"];
const ANSWERS = {
  "last-ferry": (roll) => ({ swipe: roll % 2 ? "left" : "right" }),
  "a_world.txt": (roll) => ({ say: LINES[roll] }),
  "a.toml": (roll, below) => ({
    tick: {
      ms: below(9000) / 7,
      attack: true,
      dash: roll > 3,
      [roll % 2 ? "click" : "move"]: [below(999) - 300, below(999) - 300],
    },
  }),
};

function inputs(count, answer) {
  let state = 1;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const input = (roll) => (roll === 0 ? { restart: true } : roll < 6 ? { undo: below(4) } : answer(below(6), below));
  return Array.from({ length: count }, () => JSON.stringify(input(below(40))));
}

for (const [name, files, game] of [
  ["a story full of chance", { "a.story": STORY }, "a.story"],
  ["the example story", {}, "night-post"],
  ["the example deck", {}, "last-ferry"],
  ["an adventure that is edited as it goes", { "a_world.txt": ADVENTURE }, "a_world.txt"],
  ["a dungeon", { "a.toml": DUNGEON }, "a.toml"],
]) {
  test(`${name} gives the same frames and the same save`, async (t) => {
    const [folder, lines] = [folderOf(files), inputs(400, ANSWERS[game] ?? ((roll) => ({ choose: roll % 3 })))];
    const native = folderOf(files);
    const printed = native.run(["play", game, "--json", "--seed", SEED, "--save", "save.json"], lines.join("\n"));
    // The page's own engine is out of a script's reach, so the same build is started beside it, on the same launch data.
    const page = await newPage(t, { bypassCSP: true });
    await page.addInitScript(() => {
      const instantiate = WebAssembly.instantiate;
      WebAssembly.instantiate = (bytes, imports) => {
        globalThis.lastWasm = bytes;
        return instantiate(bytes, imports);
      };
    });
    await page.goto(await served(t, folder, [game]));
    await page.waitForSelector("main");
    const bindings = readFileSync(new URL("../dist/bindings/engine.js", import.meta.url), "utf8");
    const inBrowser = await page.evaluate(
      async ({ bindings, seed, lines }) => {
        const engine = await import(URL.createObjectURL(new Blob([bindings], { type: "text/javascript" })));
        await engine.default({ module_or_path: globalThis.lastWasm });
        const { entry, texts, media } = JSON.parse(document.getElementById("talefold-launch").textContent).game;
        const files = new engine.GameFiles();
        for (const path of Object.keys({ ...texts, ...media })) files.add(path, texts[path] ?? "");
        const play = files.load(entry, BigInt(seed), false).start();
        return { frames: [play.frame(), ...lines.map((line) => play.step(line))], save: play.save() };
      },
      { bindings, seed: SEED, lines },
    );
    assert.deepEqual(inBrowser.frames, printed.trimEnd().split("\n"));
    assert.equal(inBrowser.save, native.read("save.json").toString());
    assert.ok(new Set(inBrowser.frames).size > 50);
  });
}
