// A game of several kinds moves between their views as one game.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  assertAccessible,
  button,
  cardText,
  exported,
  folderOf,
  newPage,
  opened,
  PHONE,
  pastTitle,
  sees,
  serving,
  swipe,
} from "./harness.js";

const WALKTHROUGH = readFileSync(new URL("../../tests/files/low-water-walkthrough.txt", import.meta.url), "utf8");
const COMMANDS = WALKTHROUGH.split("\n").filter((line) => /^(?!left|right)[a-z]/.test(line));

function watch() {
  document.addEventListener("talefold-frame", ({ detail }) => {
    globalThis.frame = detail;
  });
  // A fight goes by ten times as fast.
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => request((now) => draw(now * 10));
}

const frameOf = (page) => page.evaluate(() => globalThis.frame);

async function reloadsInPlace(page, view) {
  const before = await frameOf(page);
  await page.reload();
  await page.waitForSelector(view);
  const { prompt, vars, part, at } = await frameOf(page);
  assert.deepEqual({ vars, part, at }, { vars: before.vars, part: before.part, at: before.at });
  if (prompt.type !== "dungeon") assert.deepEqual(prompt, before.prompt);
  return prompt;
}

/** Takes the first option until the story hands over, or ends. */
async function readOn(page) {
  await page.waitForSelector(".story");
  while (await page.locator(".option").count()) await page.locator(".option").first().click();
}

test("the showcase is played to an ending from its export, with a reload inside each kind", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(watch);
  await page.goto(exported(folderOf(), "low-water"));
  await button(page, "Begin").click();
  await page.locator(".option").first().click();
  await sees(page, "Somebody must mind the office");
  await assertAccessible(page);
  await button(page, "Continue").click();

  await swipe(page, "right");
  const card = await cardText(page);
  await reloadsInPlace(page, ".card");
  assert.equal(await cardText(page), card);
  for (let turn = 0; await page.locator(".card").count(); turn++) await swipe(page, turn % 2 ? "right" : "left");
  await reloadsInPlace(page, ".option");
  await button(page, "Back").click();
  await page.waitForSelector(".card");
  await swipe(page, "left");
  while (await page.locator(".card").count()) await swipe(page, "left");
  await readOn(page);
  await button(page, "Continue").click();

  const say = async (line) => {
    await page.getByRole("textbox").fill(line);
    await page.keyboard.press("Enter");
    await page.waitForFunction(
      (line) =>
        document.querySelector(".story, .current .typed")?.textContent.includes(line) ||
        document.querySelector(".story"),
      line,
    );
  };
  await say(COMMANDS[0]);
  await reloadsInPlace(page, ".adventure");
  assert.doesNotMatch(await page.locator(".transcript").textContent(), /mind the office/);
  // The ally's short cut may not be open, so the long way round follows.
  for (const line of [...COMMANDS.slice(1, -1), "up", "up", "feed gull", "down", "down", "open float", "unlock gate"])
    if (await page.locator(".adventure").count()) await say(line);
  await readOn(page);
  assert.equal((await frameOf(page)).vars.boathook, 1);
  await button(page, "Continue").click();

  await sees(page, "The Harbour Mouth");
  await page.keyboard.press("KeyD", { delay: 100 });
  await page.keyboard.press("p");
  assert.ok((await reloadsInPlace(page, ".paused")).time > 0);
  await button(page, "Carry on").click();
  await page.keyboard.down("KeyD");
  await page.getByText("Defeat").waitFor({ timeout: 60_000 });
  await page.keyboard.up("KeyD");
  await sees(page, "You are arrested");
  await readOn(page);
  await button(page, "Continue").click();

  await sees(page, "To win, beat The Receiver of Wreck twice.");
  const endTurn = async () => {
    const { turn } = await page.locator(".tabletop").evaluate((table) => ({ ...table.dataset }));
    for (const key of (await page.locator(".asking").count()) ? "1" : "ee")
      if (await page.locator(`.tabletop[data-turn="${turn}"]`).count()) await page.keyboard.press(key);
    await page.locator(`.tabletop[data-turn="${turn}"]`).waitFor({ state: "detached" });
  };
  await endTurn();
  await reloadsInPlace(page, ".tabletop");
  while (await page.locator(".tabletop").count()) await endTurn();
  await readOn(page);
  await sees(page, "The End");
  await assertAccessible(page);
  assert.doesNotMatch(await page.locator(".story").textContent(), /Turn 1|Level complete/);
  assert.equal((await reloadsInPlace(page, ".ending")).type, "end");
});

test("an export of all five kinds with no media is at most 1,130 KB gzipped", () => {
  const folder = folderOf();
  folder.run(["new", "game", "--kind", "mixed"]);
  exported(folder, "game");
  const size = gzipSync(folder.read("game.html")).length;
  assert.ok(size <= 1_130_000, `${size} bytes`);
});

test("a story's export carries the card language if it calls a function", async (t) => {
  const folder = folderOf({ "main.story": "<A>\nIt is {twice(21)}.\n!END!", "a.lisp": "(defn twice [n] (* n 2))" });
  await sees(await opened(t, exported(folder)), "It is 42.");
});

test("the showcase's title screen leads to each example", async (t) => {
  const { address } = await serving(t, folderOf(), ["play"]);
  const page = await opened(t, address, PHONE);
  await assertAccessible(page);
  const views = [".story .option", ".card", ".adventure", ".set-up", ".dungeon", ".story .text", ".novel"];
  for (const [index, view] of views.entries()) {
    await page.locator(".examples a").nth(index).click();
    await page.waitForURL(/examples/);
    await pastTitle(page);
    await page.waitForSelector(view);
    await page.goBack();
  }
});
