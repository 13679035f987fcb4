// A reload, or a second tab, shows the same game and the same screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, folderOf, opened, sees, served, serving } from "./harness.js";
import { anotherTab, draw, fight, hasDrawn, inMode, PIT, restart, SMALL, site, well } from "./saving.js";

const CARDS = '(hero-set "Set" "") (make-hero "Hire" "" 9 30 "" id) (make-hero "Pal" "" 0 0 "" (as-starter 12))';

/** The words of what the selector finds, and the state of every field. */
async function screenOf(page, selector) {
  await page.waitForSelector(selector);
  return page.evaluate(
    (selector) => [
      document.querySelector(selector).textContent,
      [...document.querySelectorAll("main input")].map((field) => [field.checked, field.value]),
      document.querySelectorAll("dialog[open]").length,
    ],
    selector,
  );
}

async function assertStays(page, selector) {
  const before = await screenOf(page, selector);
  await page.reload();
  assert.deepEqual(await screenOf(page, selector), before);
  const tab = await anotherTab(page);
  assert.deepEqual(await screenOf(tab, selector), before);
  await tab.close();
}

test("an opening keeps its luck", async (t) => {
  const page = await opened(t, (await site(t))("/", well("|A|\nYou roll {roll(1000)}, {roll(1000)}.\n> Go\n!END!")));
  await assertStays(page, ".current");
  await restart(page);
  await assertStays(page, ".current");
});

test("a table keeps its picks, and its deal before the first move and after going back to it", async (t) => {
  const page = await opened(t, (await site(t))("/", "tallow-hill"));
  const tab = await anotherTab(page);
  await page.getByLabel("Player 2 is a bot").check();
  await page.getByLabel("Old Snuffer").check();
  await tab.locator('input[aria-label="Old Snuffer"]:checked').waitFor({ state: "attached" });
  await tab.close();
  await assertStays(page, ".set-up");
  // Only a player who is alone can take back a move that shows a hidden card, as the first move of some deals does.
  await page.locator('input[name="players"]').first().check();
  await button(page, "Deal the cards").click();
  await assertStays(page, ".tabletop .table-board");
  // The deal is random, and some open with a question about other cards than the hand.
  await page.locator(".offered").first().click();
  await page.waitForSelector('.tabletop[data-turn="1"]');
  await button(page, "Back").click();
  await assertStays(page, '.tabletop[data-turn="0"] .table-board');
  await restart(page);
  assert.equal(await page.getByLabel("Old Snuffer").isChecked(), true);
});

test("the words between two parts, and a table's guide, stay read or unread", async (t) => {
  const files = {
    "main.story": "|A|\n> Sit\n  The cards come out.\n  ~ play cards.lisp\n  !END!",
    "cards.lisp": CARDS,
  };
  const page = await opened(t, (await site(t))("/", files));
  await button(page, "Sit").click();
  await assertStays(page, ".go-on");
  await button(page, "Continue").click();
  await assertStays(page, ".guide");
  await button(page, "Skip guide").click();
  await assertStays(page, ".tabletop:not(:has(.guide))");
});

test("each of a dungeon's screens stays", async (t) => {
  const page = await opened(t, (await site(t))("/", { "main.dungeon.toml": PIT }), SMALL);
  await page.getByLabel("Seed").fill("77");
  await assertStays(page, ".screen.title");
  await button(page, "Play").click();
  await assertStays(page, ".level-intro");
  await fight(page, "cleared");
  await assertStays(page, ".screen.cleared");
  await page.locator(".offer").first().click();
  await fight(page, "won");
  await assertStays(page, ".screen.won");
  await button(page, "Title").click();
  await inMode(page, "title");
  await assertStays(page, ".screen.title");
});

test("a replay outlasts a reload and is played on from, until the command is run again", async (t) => {
  const folder = folderOf({ ...well(), "two.walkthrough": "> Draw\n> Draw\n" });
  const args = ["play", ".", "--replay", "two.walkthrough"];
  const { address, stop } = await serving(t, folder, args);
  await fetch(address);
  const page = await opened(t, address);
  await hasDrawn(page, 2);
  await assertStays(page, ".current");
  await draw(page, 3);
  await assertStays(page, ".current");
  await stop();
  await serving(t, folder, args, new URL(address).port);
  await page.reload();
  await hasDrawn(page, 2);
});

test("a table that is being recorded keeps its deal", async (t) => {
  const page = await opened(t, await served(t, folderOf(), ["tallow-hill", "--record", "one.walkthrough"]));
  const heard = page.waitForResponse("**/write");
  await button(page, "Deal the cards").click();
  await heard;
  await sees(page, "You face");
  await assertStays(page, ".tabletop .table-board");
});
