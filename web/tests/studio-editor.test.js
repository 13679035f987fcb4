// The studio's editor, as a writer types a story into it: indenting, folding and colours.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, PHONE } from "./harness.js";
import { after, inStudio, until } from "./studio.js";

const START = "<Start>\nWords.\n!END!\n";
const NESTED = `|Hut|
> Wait
  He waits too.
  > Stare
    He stares back.

  > Look away
  In the end he gives up.
> Walk out !END!
~ if [true]
  Sugar.
~ else
  Cold.
!Yard!

// Outside
<Yard>
!END!
`;

const shownLines = async (page) => (await page.locator(".cm-line").allTextContents()).map((line) => line.trim());
const isWriting = (page) => page.evaluate(() => document.activeElement.matches(".cm-content"));

/** Types over the whole file. A key's name is written between ⟨ and ⟩. */
async function retype(page, keys) {
  await page.locator(".cm-line").first().click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  for (const [index, piece] of keys.split(/[⟨⟩]/).entries())
    await (index % 2 ? page.keyboard.press(piece) : page.keyboard.type(piece));
}

async function assertSaved(text, wanted) {
  await until(() => text() === wanted).catch(() => assert.equal(text(), wanted));
}

test("lines are indented as they are typed", async (t) => {
  const { page, text } = await inStudio(t, { "main.story": START });
  await retype(
    page,
    "|Hut|\n> Wait\nHe waits.\n\n> Stare\n> Stop! Thief!\nHe runs.\n⟨Backspace⟩Done.\n⟨Shift+Tab⟩> Leave !Yard!\n> Sleep\n!END!\n" +
      "~ if [true]\n~ if [false]\nOne.\n~ else\nTwo.\n~ else if [true]\n> Go\nThree.\n~ else\nFour.\n\n<Yard>\n!END!",
  );
  await assertSaved(
    text,
    `|Hut|
> Wait
  He waits.

  > Stare
  > Stop! Thief!
    He runs.
  Done.
> Leave !Yard!
> Sleep
  !END!
~ if [true]
  ~ if [false]
    One.
  ~ else
    Two.
~ else if [true]
  > Go
    Three.
~ else
  Four.

<Yard>
!END!`,
  );
  await retype(page, "|A|\n> Ask about\n>⟨Tab⟩ the weather\nRain.⟨Home⟩\n");
  await assertSaved(text, "|A|\n> Ask about\n  > the weather\n\n    Rain.");
});

test("a new line is indented as the file already is", async (t) => {
  for (const step of ["\t", "    ", "\u3000"]) {
    const { page, text } = await inStudio(t, { "main.story": `|A|\n> One\n${step}!END!\n> Two` });
    await after(page, "Two");
    await page.keyboard.type("\n!END!\nMore.");
    await page.keyboard.press("Tab");
    await assertSaved(text, `|A|\n> One\n${step}!END!\n> Two\n${step}!END!\n${step}More.`);
  }
});

test("Tab indents whole lines, and never traps the keyboard", async (t) => {
  const { page, text } = await inStudio(t, { "main.story": START });
  await after(page, "Words.");
  await page.keyboard.press("Shift+ArrowDown");
  for (const key of ["Tab", "Tab", "Shift+Tab"]) await page.keyboard.press(key);
  const indented = "<Start>\n  Words.\n  !END!\n";
  await assertSaved(text, indented);
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  assert.equal(await isWriting(page), false);

  // Someone who tabs through the page changes nothing.
  await button(page, "Play from here").focus();
  await page.keyboard.press("Tab");
  assert.equal(await isWriting(page), true);
  await page.keyboard.press("Tab");
  assert.equal(await isWriting(page), false);
  assert.equal((await page.locator(".cm-line").allTextContents()).join("\n"), indented);

  await button(page, "Play from here").focus();
  for (const key of ["Tab", "ControlOrMeta+Home", "ArrowDown", "Shift+Tab"]) await page.keyboard.press(key);
  await assertSaved(text, "<Start>\nWords.\n  !END!\n");
});

test("sections, options and blocks fold, by pointer and by key", async (t) => {
  const { page, text } = await inStudio(t, { "main.story": NESTED });
  const marks = page.locator(".fold-mark.is-open:visible");
  await until(async () => (await marks.count()) === 6);
  await marks.nth(1).click();
  await after(page, "~ if");
  await page.keyboard.press("Control+Shift+BracketLeft");
  assert.deepEqual((await shownLines(page)).slice(1, 5), [
    "> Wait6 lines",
    "> Walk out !END!",
    "~ if [true]1 line",
    "~ else",
  ]);
  await assertAccessible(page);
  await page.getByText("6 lines").click();
  assert.equal(await page.locator(".is-indented", { hasText: "He stares back." }).count(), 1);
  await marks.first().click();
  assert.deepEqual((await shownLines(page)).slice(0, 4), ["|Hut|13 lines", "", "// Outside", "<Yard>"]);
  assert.equal(text(), NESTED);
});

test("on a phone, a line that wraps stays under its first word", async (t) => {
  const story = `|A|\n> Go\n  > On\n    ${"Far and away. ".repeat(9)}\n    !END!\n`;
  const { page } = await inStudio(t, { "main.story": story }, PHONE);
  const lefts = await page.locator(".cm-line", { hasText: "Far and" }).evaluate((line) => {
    const range = new Range();
    range.selectNodeContents(line.lastChild);
    return Array.from(range.getClientRects(), ({ left }) => Math.round(left - line.getBoundingClientRect().left));
  });
  assert.ok(lefts.length > 2 && lefts.every((left) => left === lefts[0] && left > 40), String(lefts));
});

/** Each line, with each coloured piece written as ⟨class:text⟩. Marks and spaces are left plain. */
function coloured(page) {
  return page.locator(".cm-line").evaluateAll((lines) =>
    lines.map((line) => {
      const [walker, pieces] = [document.createTreeWalker(line, NodeFilter.SHOW_TEXT), []];
      while (walker.nextNode()) {
        const { data, parentElement } = walker.currentNode;
        const colour = parentElement.closest("span[class*='is-']:not(.is-mark)")?.className.slice(3);
        // A problem's underline may cut a piece in two.
        if (pieces.length > 0 && pieces.at(-1).colour === colour) pieces.at(-1).data += data;
        else pieces.push({ colour, data });
      }
      return pieces.map(({ colour, data }) => (colour ? `⟨${colour}:${data}⟩` : data)).join("");
    }),
  );
}

const COLOURS = {
  "main.story": [
    "~ ⟨keyword:define⟩ ⟨heading:fair⟩(⟨name:x⟩) = ⟨keyword:count⟩(⟨name:bag⟩)",
    '~ ⟨keyword:speaker⟩ ⟨speaker:Old Tom⟩ ⟨text:"tom.png"⟩',
    "~ ⟨keyword:keep⟩ ⟨name:runs⟩ = ⟨value:0⟩",
    "~ ⟨keyword:status⟩ ⟨jump:Your things⟩",
    "⟨heading:|Hut|⟩",
    '~ ⟨keyword:storylet⟩ ⟨jump:high street⟩ ⟨text:"A ⟩{⟨name:x⟩}⟨text:"⟩ [⟨keyword:once⟩]',
    "~ ⟨keyword:weight⟩ ⟨value:2⟩",
    "~ ⟨keyword:priority⟩ ⟨value:1⟩",
    "~ ⟨name:weight⟩ = ⟨value:3⟩; ⟨name:draw⟩ ⟨name:count⟩ += ⟨value:1⟩",
    "~ ⟨name:keep⟩ ⟨name:calm⟩ = ⟨value:1⟩; ⟨name:sound⟩ ⟨name:level⟩ = ⟨value:3⟩",
    "~ ⟨keyword:sound⟩ ⟨text:door.wav⟩; ⟨keyword:background⟩ ⟨text:off⟩; ⟨keyword:pause⟩ ⟨value:2⟩",
    '~ ⟨keyword:award⟩ ⟨text:"A; b"⟩; ⟨keyword:checkpoint⟩ ⟨text:"One"⟩; ⟨keyword:reset⟩ ⟨name:x⟩',
    "⟨speaker:old tom⟩: So.",
    "Note: so.",
    '~ ⟨keyword:ask⟩ ⟨name:name⟩ ⟨text:"Who; then?"⟩',
    '~ ⟨keyword:expect⟩ [⟨name:x⟩] ⟨text:"Why"⟩',
    "~ [⟨name:x⟩] ⟨keyword:draw⟩ ⟨jump:street⟩",
    "~ ⟨keyword:offer⟩ ⟨jump:street⟩ ⟨value:3⟩",
    "~ ⟨keyword:else⟩ ⟨keyword:if⟩ [⟨name:x⟩ = ⟨value:1⟩]",
    "> ⟨option:Stop! Thief! ⟩⟨jump:!Hut!⟩⟨option: ⟩⟨heading:{#chase}⟩",
    "> [⟨keyword:else⟩]⟨option: ⟩⟨jump:!END!⟩",
    '> [⟨name:x⟩ ⟨keyword:else⟩ ⟨text:"Needs ⟩{⟨name:x⟩}⟨text:"⟩]⟨option: Bribe⟩',
    "So ⟨keyword:{@mood⟩⟨text: sad⟩⟨keyword:}⟩ {>⟨option: the door! ⟩⟨jump:!Hut!⟩} ⟨keyword:{+}⟩",
    "⟨keyword:{~then:⟩ a|#} ⟨keyword:{~plural⟩ ⟨name:x⟩: ⟨value:#⟩ coin|⟨value:#⟩ coins}",
  ],
  "deck.json": [
    '{⟨text:"text"⟩: ⟨text:"So ⟩⟨keyword:{~cycle:⟩⟨text: a⟩|⟨text:b⟩}⟨text: ⟩{⟨keyword:caps⟩(⟨name:x⟩)}⟨text:"⟩}',
  ],
  "deck.csv": ["⟨bold:text⟩", "So ⟨keyword:{~shuffle:⟩ a|b} {⟨name:x⟩}", "No {#label} {+} {> link !Hut!}"],
  "cave_world.txt": [
    "[⟨text:go⟩] -> [⟨keyword:~⟩ [⟨name:x⟩] ⟨name:x⟩ = ⟨value:1⟩`⟨keyword:p{~then:⟩ a|b}]",
    "No {#label} {+} {> link !Hut!}",
  ],
};

test("each form has its colour, in stories, decks and adventures", async (t) => {
  const plain = (lines) => lines.join("\n").replace(/⟨\w+:|⟩/g, "");
  const files = Object.entries(COLOURS).map(([name, lines]) => [name, plain(lines)]);
  const { page } = await inStudio(t, Object.fromEntries(files));
  for (const [name, lines] of Object.entries(COLOURS)) {
    await page.locator(".files").getByRole("button", { name }).click();
    await until(async () => plain(await coloured(page)) === plain(lines));
    // It is the server that knows who speaks.
    if (name === "main.story") await page.locator(".is-speaker", { hasText: /old tom/ }).waitFor();
    assert.deepEqual(await coloured(page), lines);
  }
});
