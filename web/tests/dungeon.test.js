// A dungeon in the browser, by mouse, keyboard, touch and gamepad.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, DESKTOP, exported, folderOf, newPage, PHONE, sees, served } from "./harness.js";

const GAME = `title = "<b>Shed</b>"
hit_stop = 40
hero = { name = "Pip", hp = 30, atk = 5, spd = 0.4, agl = 200, rad = 16, dash = 100, wpn = "paw" }
weapons.paw = { rng = 30, duration = 0.05, arc = 120 }
weapons.jaws = { rng = 900, duration = 0.4 }
enemies.rat = { name = "<i>Rat</i>", letter = "r", hp = 10, atk = 0, spd = 0, agl = 900, pcp = 0, rad = 16, wpn = "paw" }
enemies.ogre = { letter = "O", boss = true, hp = 999, atk = 30, spd = 0, agl = 900, pcp = 0, rad = 20, wpn = "jaws" }
upgrades = { edge = { name = "Edge", atk = 1 }, coat = { name = "Coat", hp = 1 } }
levels = [{ name = "Hall", map = ["@...r"] }, { name = "Den", map = ["@...O"] }]
`;
const ROOMY = GAME.replace('["@...r"]', '[".........", ".........", "....@....", ".........", "r........"]');

/** Keeps each tick that the page gives the engine, and each sound that it starts. */
function listen() {
  const [stringify, start] = [JSON.stringify, AudioBufferSourceNode.prototype.start];
  Object.assign(globalThis, { ticks: [], sounds: 0, contexts: 0 });
  JSON.stringify = (value, ...rest) => {
    if (value?.tick) globalThis.ticks.push(stringify(value));
    return stringify(value, ...rest);
  };
  AudioBufferSourceNode.prototype.start = function () {
    globalThis.sounds += 1;
    start.call(this);
  };
  globalThis.AudioContext = class extends AudioContext {
    constructor() {
      super();
      globalThis.contexts += 1;
    }
  };
  document.addEventListener("talefold-frame", ({ detail }) => {
    globalThis.frame = detail;
  });
}

async function visited(t, address, options, script) {
  const page = await newPage(t, options);
  for (const initScript of [listen, script].filter(Boolean)) await page.addInitScript(initScript);
  await page.goto(address);
  await page.waitForSelector(".dungeon");
  return page;
}

const playing = (t, text, ...rest) => visited(t, exported(folderOf({ "main.dungeon.toml": text })), ...rest);
const inMode = (page, mode) => page.waitForSelector(`.dungeon[data-mode="${mode}"]`);
const ticks = (page) => page.evaluate(() => globalThis.ticks.map((tick) => JSON.parse(tick).tick));
const sent = (page, pattern) =>
  page.waitForFunction((source) => globalThis.ticks.some((tick) => new RegExp(source).test(tick)), pattern.source);
const savedRun = (page) =>
  page.evaluate(() => {
    const [, stored] = Object.entries(localStorage).find(([key]) => key.endsWith(":save"));
    return JSON.parse(stored.slice(stored.indexOf("\n"))).now.state.parts[0].state;
  });

/** Where a place is on the screen, in a level that is shown whole. It finds the scale by a click on the hero's left. */
async function screenOf(page, [width, height], press) {
  const { x, y, width: across, height: down } = await page.locator(".field").boundingBox();
  const middle = [x + across / 2, y + down / 2];
  await press(middle[0] - 60, middle[1]);
  await sent(page, /click/);
  const scale = 60 / (width / 2 - (await ticks(page)).find((tick) => tick.click).click[0]);
  return (left, top) => [middle[0] + (left - width / 2) * scale, middle[1] + (top - height / 2) * scale];
}

test("a level is cleared by clicks, and every screen leads on", async (t) => {
  const page = await playing(t, GAME);
  await sees(page, "<b>Shed</b>");
  await assertAccessible(page);
  assert.equal(await page.evaluate(() => globalThis.contexts), 0);
  await button(page, "Play").click();
  await sees(page, "Click or move to begin");
  await assertAccessible(page);
  const at = await screenOf(page, [240, 48], (x, y) => page.mouse.click(x, y));
  await page.mouse.click(...at(216, 24));
  await sees(page, "<i>Rat</i> took 5");
  await sees(page, "Level Complete");
  assert.ok((await page.evaluate(() => globalThis.sounds)) >= 3);
  await assertAccessible(page);
  await button(page, "Coat +1 max health").click();
  await sees(page, "31 / 31");
  await sees(page, "999 / 999");

  await button(page, "Mute").click();
  const sounds = await page.evaluate(() => globalThis.sounds);
  await page.mouse.click(...at(30, 24));
  await sees(page, "Defeat");
  assert.equal(await page.evaluate(() => globalThis.sounds), sounds);
  await assertAccessible(page);
  await button(page, "Go back and try again").click();
  await sees(page, "31 / 31");
  await page.keyboard.press("Space");
  await sees(page, "Defeat");
  await page.keyboard.press("r");
  await sees(page, "30 / 30");
  await inMode(page, "waiting");
});

test("the example's first level is cleared with the mouse alone", async (t) => {
  const folder = folderOf();
  const page = await visited(t, await served(t, folder, ["mouser", "--seed", "1"]));
  const { size } = (await page.evaluate(() => globalThis.frame)).prompt;
  await button(page, "Play").click();
  const at = await screenOf(page, size, (x, y) => page.mouse.click(x, y));
  // Leaving the page saves the fight, which tells where the rats have got to.
  for (let click = 0; click < 60; click++) {
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    const rat = (await savedRun(page)).fighting?.bodies.slice(1).find(({ hp }) => hp > 0);
    if (await button(page, "Carry on").isVisible()) await button(page, "Carry on").click();
    if (!rat) break;
    await page.mouse.click(...at(...rat.pos));
    await page.waitForTimeout(1200);
  }
  await sees(page, "Level Complete");
  assert.equal(await page.locator(".offer").count(), 3);
});

for (const gap of [4, 90]) {
  test(`a run with ${gap} ms between frames replays the same natively`, async (t) => {
    const folder = folderOf();
    const slowed = `globalThis.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), ${gap})`;
    const page = await visited(t, await served(t, folder, ["mouser", "--seed", "7"]), DESKTOP, slowed);
    await button(page, "Play").click();
    await page.mouse.click(700, 420);
    await page.keyboard.down("Space");
    for (const key of ["KeyD", "Shift", "KeyS", "KeyD", "KeyW"]) await page.keyboard.press(key, { delay: 450 });
    await page.keyboard.press("p");
    await inMode(page, "paused");
    const recorded = await ticks(page);
    // Equal ticks are merged, so that time is cut up otherwise than it was.
    const merged = [];
    for (const tick of recorded) {
      const [last, timeless] = [merged.at(-1), (each) => JSON.stringify({ ...each, ms: 0 })];
      if (!tick.click && timeless(last) === timeless(tick)) last.ms += tick.ms;
      else merged.push(tick);
    }
    assert.ok(merged.length < recorded.length);
    folder.run(
      ["play", "mouser", "--json", "--seed", "7", "--save", "s.json"],
      merged.map((tick) => JSON.stringify({ tick })).join("\n"),
    );
    const run = await savedRun(page);
    assert.ok(run.fighting.now > 100);
    assert.deepEqual(run, JSON.parse(folder.read("s.json")).now.state.parts[0].state);
  });
}

test("the keyboard plays, pauses and works the menus, and a reload carries on", async (t) => {
  const page = await playing(t, ROOMY);
  await page.keyboard.press("Enter");
  await inMode(page, "waiting");
  for (const key of ["ArrowLeft", "KeyS"]) await page.keyboard.down(key);
  await sent(page, /"move":\[-1,1\]/);
  await page.keyboard.press("Shift");
  await sent(page, /"dash":true/);
  for (const key of ["ArrowLeft", "KeyS"]) await page.keyboard.up(key);
  // Back only pauses, so that a slip loses nothing.
  await page.keyboard.press("b");
  await sees(page, "Paused");
  await assertAccessible(page);
  const paused = await savedRun(page);
  await page.reload();
  await sees(page, "Paused");
  assert.deepEqual(await savedRun(page), paused);
  await page.keyboard.press("Escape");
  for (const key of ["ArrowLeft", "KeyS", "Space"]) await page.keyboard.down(key);
  await sees(page, "Level Complete");
  for (const key of ["ArrowLeft", "KeyS", "Space"]) await page.keyboard.up(key);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await sees(page, "31 / 31");
});

test("on a phone a tap is a click, a drag is a stick, and the buttons are large", async (t) => {
  const page = await playing(t, ROOMY, PHONE);
  await button(page, "Play").tap();
  await sees(page, "Tap or drag to begin");
  const at = await screenOf(page, [432, 240], (x, y) => page.touchscreen.tap(x, y));
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...points) => screen.send("Input.dispatchTouchEvent", { type, touchPoints: points });
  await touch("touchStart", { x: 100, y: 480, id: 1 });
  await touch("touchMove", { x: 160, y: 480, id: 1 });
  await sent(page, /"move":\[1\.\d+,0\]/);
  for (const name of ["Attack", "Dash"]) {
    const { x, y, width, height } = await button(page, name).boundingBox();
    assert.ok(width >= 44 && height >= 44 && x + width <= 360 && y + height <= 640);
    await touch("touchStart", { x: 160, y: 480, id: 1 }, { x: x + 20, y: y + 20, id: name.length });
    await sent(page, new RegExp(`"move":\\[1.*"${name.toLowerCase()}":true`));
  }
  await touch("touchEnd");
  // A little off, as fingers are.
  await page.touchscreen.tap(...at(44, 200));
  await sees(page, "Level Complete");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a gamepad plays and works the menus", async (t) => {
  const page = await playing(t, GAME, DESKTOP, () => {
    globalThis.pad = { mapping: "standard", axes: [0, 0, 0, 0], buttons: [] };
    navigator.getGamepads = () => [null, globalThis.pad];
  });
  const hold = (axes, ...down) =>
    page.evaluate(
      async ([axes, down]) => {
        Object.assign(globalThis.pad, {
          axes,
          buttons: Array.from({ length: 16 }, (_, at) => ({ pressed: down.includes(at) })),
        });
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      },
      [axes, down],
    );
  const press = (index) => hold([0, 0], index).then(() => hold([0, 0]));
  await press(0);
  await hold([0.15, 0.1]);
  await sees(page, "Move to begin");
  await hold([1, 0], 1);
  await sent(page, /"move":\[1,0\],"dash":true/);
  await press(9);
  await sees(page, "Paused");
  await press(0);
  await hold([1, 0], 7);
  await sees(page, "Level Complete");
  await hold([0, 0]);
  for (const index of [13, 0]) await press(index);
  await sees(page, "31 / 31");
});

test("a seed comes from a link or the title, and gives the same level", async (t) => {
  const text = GAME.replace('map = ["@...r"]', 'generate = true, enemies = ["rat"]');
  const folder = folderOf({ "main.dungeon.toml": text });
  const page = await visited(t, `${exported(folder)}#seed=4242`);
  assert.equal(await page.getByLabel("Seed").inputValue(), "4242");
  await button(page, "Play").click();
  await inMode(page, "waiting");
  const native = JSON.parse(folder.run(["play", ".", "--json", "--set", "dungeon_seed=4242"]));
  assert.deepEqual((await page.evaluate(() => globalThis.frame)).prompt, native.prompt);
});

test("an edit reaches a fight that is going on", async (t) => {
  const folder = folderOf({ "main.dungeon.toml": ROOMY });
  const page = await visited(t, await served(t, folder));
  await button(page, "Play").click();
  await page.keyboard.press("KeyD", { delay: 200 });
  await page.keyboard.press("p");
  const { bodies } = (await savedRun(page)).fighting;
  folder.write("main.dungeon.toml", ROOMY.replace('"Pip", hp = 30', '"Tib", hp = 90'));
  await page.waitForFunction(() => document.querySelector(".hud").textContent.includes("Tib30 / 90"));
  assert.deepEqual((await page.evaluate(() => globalThis.frame)).prompt.hero.pos, bodies[0].pos);
});

test("at 200% in a low window, the displays keep to its edges, and off each other", async (t) => {
  const game = GAME.replace('["@...r"]', '["@...O"]')
    .replace("atk = 30", "atk = 0.01")
    .replace("pcp = 0, rad = 20", "pcp = 900, rad = 20");
  const enlarge = () => localStorage.setItem("talefold:preferences", '{"textSize":200}');
  const page = await playing(t, game, DESKTOP, enlarge);
  await button(page, "Play").click();
  await inMode(page, "waiting");
  await page.keyboard.press("d");
  await page.waitForSelector(".wounds p");
  for (const [width, height] of [
    [640, 360],
    [800, 450],
  ]) {
    await page.setViewportSize({ width, height });
    const parts = [".level-name", ".boss", ".health.hero", ".dash-ready", ".wounds"];
    const [field, pause, ...boxes] = await page.evaluate(
      (all) => all.map((part) => document.querySelector(part).getBoundingClientRect().toJSON()),
      [".field", ".pause", ...parts],
    );
    for (const [index, { top, bottom }] of boxes.entries()) {
      const reach = Math.min(bottom - field.top, field.bottom - top);
      assert.ok(reach < field.height / 5, `${parts[index]} reaches ${reach} in at ${width}`);
    }
    const [name, boss, hero, dash, wounds] = boxes;
    assert.ok(Math.max(name.right, boss.right) < pause.left && hero.right < dash.left && dash.right < wounds.left);
  }
});

test("the first level teaches each control until it is used, and the difficulty that is picked is played", async (t) => {
  const page = await playing(t, ROOMY, PHONE);
  await button(page, "Easy").tap();
  await button(page, "Play").press("Enter");
  await inMode(page, "waiting");
  await page.keyboard.press("Space");
  await sees(page, /the floor to walk there/);
  await page.keyboard.down("KeyA");
  await sees(page, /an enemy to fight it/);
  await page.keyboard.up("KeyA");
  await page.keyboard.press("p");
  assert.equal((await savedRun(page)).difficulty, "easy");
  assert.equal((await ticks(page)).filter((tick) => tick.difficulty).length, 1);
  await assertAccessible(page);
  await page.reload();
  await page.locator('[aria-pressed="true"]', { hasText: "Easy" }).waitFor();
});
