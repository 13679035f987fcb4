// How a table teaches itself to a newcomer on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, exported, folderOf, opened, PHONE, sees, served } from "./harness.js";

const CARDS = `(hero-set "Set" "") (make-hero "Hired Sword" "Steel" 2 30 "KO nothing." (add-attack 3))
(make-hero "Coin" "" 0 0 "" (. (as-starter 8) (add-recruit 1)))
(make-hero "Club" "" 0 0 "" (. (as-starter 4) (add-attack 1)))
(villain-group "Mice") (make-villain "Mouse" 1 1 8 id) (make-henchmen "Gnats" 1 1 id)
(make-mastermind "The Cat" "Mice" 6 4 (add-tactic "Hiss" "" @noop))
(make-scheme "Nap" 0 "" (. (set-count "strikes" (fn [n] 0)) (set-count "bystanders" (fn [n] 0))
  (add-progress "turns dozed" @(- 11 (length (cards-at (location "VillainDeck")))) @99)))`;

async function dealt(t, files, options = PHONE) {
  const page = await opened(t, exported(folderOf(files)), options);
  await button(page, "Deal the cards").click();
  return page;
}

const alone = (more = "") => `[vars]\ntable_players = 1\n${more}`;
const closeSheet = (page) => page.keyboard.press("Escape");

test("a first game is won by touch, by doing only what the guide points at, and the next has no guide", async (t) => {
  // With some deals, the same advice ends in a draw.
  const folder = folderOf({ "cards.lisp": CARDS, "talefold.toml": alone() });
  const page = await opened(t, await served(t, folder, [".", "--seed", "2"]), PHONE);
  await button(page, "Deal the cards").click();
  await sees(page, "To win, beat The Cat once.");
  await assertAccessible(page);
  const sizes = await page
    .locator(".table-board .name")
    .evaluateAll((all) => all.map((name) => getComputedStyle(name).fontSize));
  assert.deepEqual([...new Set(sizes)], ["12px"]);
  assert.ok(await page.locator(".tabletop").evaluate((table) => table.scrollHeight <= table.clientHeight));
  while (await button(page, "Next").count()) await button(page, "Next").tap();
  const [table, said] = [page.locator(".tabletop"), new Set()];
  while (!(await page.locator(".table-ending").count())) {
    const { turn, pointed } = await table.evaluate(({ dataset }) => ({ ...dataset }));
    said.add((await page.locator(".guide p").textContent()).replace(/\d+|Mouse|Gnats|The Cat/g, "…"));
    await page.locator(pointed ? `[data-move="${pointed}"]` : ".table-card[data-pointed]").tap();
    if (!pointed) await page.locator(".use-card .primary").tap();
    await page
      .locator(pointed === "play-all" ? '[data-move="play-all"]' : `[data-turn="${turn}"]`)
      .waitFor({ state: "detached" });
  }
  assert.equal(await page.locator(".table-ending h2").textContent(), "Victory");
  assert.ok(said.size >= 4, [...said].join("\n"));
  await page.reload();
  await button(page, "Play again").click();
  await button(page, "Deal the cards").click();
  await button(page, "Rules").click();
  assert.equal(await page.locator(".guide").count(), 0);
  await sees(page, "It is a draw if the villain deck");
  await assertAccessible(page);
  await button(page, "Guide me through this game").click();
  await button(page, "Skip guide").click();
  await page.locator(".guide").waitFor({ state: "detached" });
});

test("each label and refusal explains itself, in the author's terms", async (t) => {
  const terms =
    '[terms]\nmastermind = "ogre"\nhq = "inn"\nrecruit = "Gold"\nko = "banish"\nhero = "elf"\nvillain = "pest"';
  const sulk = '(make-hero "Sulk" "" 0 0 "Never." (. (as-starter 200) (add-play-guard @(fn [play] noop))))';
  const page = await dealt(t, { "cards.lisp": CARDS.replace("KO", "Banish") + sulk, "talefold.toml": alone(terms) });
  await button(page, "Skip guide").click();
  assert.match(await page.locator(".goals").textContent(), /1 tactic left.*1 of 99 turns dozed.*10 cards left/);
  assert.match(await page.locator(".news").textContent(), /^(Mouse|Gnats) enters the city.$/);
  await sees(page, "Turn 1: yours");
  for (const [target, words] of [
    [".of-hq button", "The elfs that you can recruit."],
    [".pools button + button", "The gold coin. Elfs give it"],
    [".goal.draw", "If the pest deck or the elf deck is empty"],
    ['.stack[data-pile="escaped"]', "A pest escapes when"],
    [".enemies .table-card", "It takes 6 Attack, and you have 0."],
    [".hq > .table-card", "It costs 2 Gold, and you have 0."],
  ]) {
    await page.locator(target).first().click();
    await sees(page.locator("dialog"), words);
    if (!target.startsWith(".hq")) await closeSheet(page);
  }
  await button(page, "Banish").click();
  await sees(page, "A card that is banished is out of the game");
  await button(page, "Class").click();
  await sees(page, "class bonus");
  await assertAccessible(page);
  await closeSheet(page);
  await button(page, "Play Sulk").first().click();
  await sees(page, "Sulk stays in your hand");
  await button(page, "Rules").click();
  assert.doesNotMatch(await page.locator(".tabletop").textContent(), /mastermind|\bhero|villain|HQ/i);
});

test("people who share a screen see no hand until its player has the device", async (t) => {
  const page = await dealt(t, { "cards.lisp": CARDS }, { ...PHONE, passesDevice: true });
  const assertCovered = async (player) => {
    await sees(page, `Pass the device to Player ${player}`);
    assert.doesNotMatch(await page.locator(".tabletop").innerHTML(), /Coin|Club/);
  };
  await assertCovered(1);
  await assertAccessible(page);
  await button(page, "I am Player 1").click();
  await page.locator(".hand .face").nth(5).waitFor();
  await button(page, "End turn").click();
  await button(page, "End anyway").click();
  await assertCovered(2);
  await button(page, "I am Player 2").click();
  await page.reload();
  await assertCovered(2);
  await page.getByRole("button", { name: "open hands" }).click();
  await page.reload();
  await page.locator(".hand .face").first().waitFor();
});

test("a card plays a story, which outlasts a reload, and the turn goes on", async (t) => {
  const parley = `(make-hero "Parley" "" 0 0 "" (. (as-starter 200)
    (add-play-effect @(play "talk.story" (fn [outcome] (attack (if (== outcome "agreed") 7 0)))))))`;
  const files = { "cards.lisp": CARDS + parley, "talk.story": '|Tent|\n> Offer terms\n  ~ end "agreed"' };
  const page = await dealt(t, { ...files, "talefold.toml": `start = "."\n${alone()}` });
  await button(page, "Play Parley").first().click();
  await sees(page, "Offer terms");
  await page.reload();
  await page.locator(".option").click();
  await page.locator(".pools", { hasText: "7 Attack" }).waitFor();
});
