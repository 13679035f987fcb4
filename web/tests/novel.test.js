import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, exported, fromMenu, opened, options, PHONE, sees } from "./harness.js";
import { gameOf, listening, STORY, shows } from "./staging.js";

const NOVEL = 'layout = "novel"';
const SIDEWAYS = { ...PHONE, viewport: { width: 640, height: 360 } };
const line = (page) => page.locator(".line .text").textContent();
const seesLine = (page, text) => page.locator(".line .text", { hasText: text }).waitFor();
const hasMusic = (page) => page.evaluate(() => [...document.querySelectorAll("audio")].some((track) => !track.paused));

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("one line shows at a time, with the portrait, background and music of that line", async (t) => {
  const { page, heard } = await listening(t, gameOf(NOVEL));
  assert.deepEqual([await line(page), await options(page)], ["The rain has not stopped since yesterday.", []]);
  await shows(page, ".backdrop img", "cafe");
  await assertAccessible(page);
  await press(page, "Space");
  await shows(page, ".novel > .portrait", "mira");
  assert.deepEqual([await page.locator(".speaker").textContent(), await heard()], ["Mira", []]);
  await press(page, "ArrowRight");
  await shows(page, ".novel > .portrait", "mira-sad");
  assert.deepEqual([await options(page), await heard()], [["Pay", "Stay"], [1]]);
  await assertAccessible(page);
  await press(page, "2");
  await seesLine(page, "You sit there");
  await shows(page, ".backdrop img", "cafe");
  await shows(page, ".novel > .portrait", "mira-sad");
  assert.equal(await hasMusic(page), true);
  await press(page, "ArrowRight");
  await shows(page, ".backdrop img", "street");
  await shows(page, ".novel > .portrait", "");
  await page.waitForFunction(() => !document.querySelector("audio"));
  assert.equal((await heard()).length, 2);
});

test("Back, a reload and a load each return to their line, and play no sound again", async (t) => {
  const { page, heard } = await listening(t, gameOf(NOVEL));
  await press(page, "ArrowRight", "ArrowRight", "2", "ArrowRight");
  await seesLine(page, "The street is wet");
  await fromMenu(page, "Save or load", "Save");
  await sees(page, "Outside · The street is wet from wall to wall.");
  await press(page, "Escape");
  await page.reload();
  await seesLine(page, "The street is wet");
  await shows(page, ".backdrop img", "street");
  await press(page, "b");
  await seesLine(page, "You sit there");
  await shows(page, ".backdrop img", "cafe");
  await press(page, "b");
  await seesLine(page, "I had nearly given up");
  await shows(page, ".novel > .portrait", "mira-sad");
  assert.deepEqual(await options(page), ["Pay", "Stay"]);
  await fromMenu(page, "Save or load", "Load");
  await seesLine(page, "The street is wet");
  await shows(page, ".backdrop img", "street");
  assert.equal((await heard()).length, 2);
});

test("an update or a save file brings the player back to the very line, and skips none", async (t) => {
  const story = (lines) => `|A|\n> Go\n${[...lines].map((letter) => `Line ${letter}.\n`).join("")}> Stop !END!`;
  const folder = gameOf(NOVEL, story("abcdef"));
  const page = await opened(t, exported(folder));
  await press(page, "1", "ArrowRight", "ArrowRight");
  await seesLine(page, "Line c");
  const [file] = await Promise.all([page.waitForEvent("download"), fromMenu(page, "Save to a file")]);
  for (const [lines, expected] of [
    ["xyabcdef", "c"],
    ["bcdef", "c"],
    ["bzdef", "z"],
  ]) {
    folder.write("main.story", story(lines));
    exported(folder);
    await page.reload();
    assert.equal(await line(page), `Line ${expected}.`);
  }
  const other = await opened(t, exported(gameOf(NOVEL, story("abcdef"))));
  await button(other, "Menu").click();
  await other.locator("input[type=file]").setInputFiles(await file.path());
  await seesLine(other, "Line c");
  await press(other, "b", "b");
  await seesLine(other, "Line a");
  assert.equal(await button(other, "Skip").getAttribute("aria-disabled"), "false");
});

test("Space shows all of a long line before the next, even after a click on a button, and Enter answers", async (t) => {
  const story = `~ var name = "Sam"\n<A>\n${"A long sentence goes on. ".repeat(40)}\nShort.\n~ ask name "Who?"\nHi, {name}.\n!END!`;
  const page = await opened(t, exported(gameOf(NOVEL, story)), { viewport: SIDEWAYS.viewport });
  await button(page, "History").click();
  await page.locator(".history").waitFor();
  await press(page, "Escape");
  // A closed dialog keeps the focus until the browser's next frame.
  await page.locator(".history").waitFor({ state: "detached" });
  await press(page, "Space");
  await page.waitForFunction(() => document.querySelector(".line").scrollTop > 0);
  while (await page.locator(".goes-below").count()) await press(page, "ArrowRight");
  assert.match(await line(page), /^A long/);
  await press(page, "ArrowRight");
  await page.locator(".ask-box:focus").waitFor();
  await page.waitForTimeout(600);
  await press(page, "Enter");
  await seesLine(page, "Hi, Sam.");
});

test("skipping stops at options, and at the first line that an update has added or reworded", async (t) => {
  const folder = gameOf(NOVEL);
  const { page, heard } = await listening(t, folder);
  assert.equal(await button(page, "Skip").getAttribute("aria-disabled"), "true");
  await press(page, "ArrowRight", "ArrowRight", "2", "ArrowRight", "ArrowRight", "2");
  await button(page, "Play again").click();
  await seesLine(page, "The rain");
  await press(page, "f");
  await page.locator(".option").first().waitFor();
  assert.equal((await heard()).length, 3, "the line where skipping stops has its sound");
  await press(page, "1");
  await seesLine(page, "That is kind");
  assert.equal(await button(page, "Skip").getAttribute("aria-disabled"), "true");
  await fromMenu(page, "Restart", "Restart");
  folder.write("main.story", STORY.replace(/Mira: You came.*/, "~ sound door.mp3\n$&\nA bell rings somewhere."));
  exported(folder);
  await page.reload();
  await seesLine(page, "The rain");
  await press(page, "f");
  await seesLine(page, "A bell rings");
  await page.locator('[aria-keyshortcuts="F"][aria-pressed="false"]').waitFor();
  assert.equal((await heard()).length, 3, "a skipped line has no sound");
});

test("text appears at the chosen speed, a tap finishes it, and Auto reads on but never chooses", async (t) => {
  const page = await opened(t, exported(gameOf(NOVEL)), { ...PHONE, reducedMotion: "no-preference" });
  await page.clock.install();
  await page.reload();
  await seesLine(page, "The rain");
  await page.clock.pauseAt(Date.now() + 60_000);
  const untyped = () => page.evaluate(() => String([...(CSS.highlights.get("untyped") ?? [])][0] ?? ""));
  await press(page, "ArrowRight");
  await seesLine(page, "You came");
  await page.clock.runFor(400);
  assert.match(await untyped(), /^.{1,6}that you said\.$/);
  await page.touchscreen.tap(180, 200);
  await page.clock.runFor(50);
  assert.deepEqual([await untyped(), await line(page)], ["", "You came, after all that you said."]);
  await press(page, "a");
  await page.clock.runFor(1000);
  assert.match(await line(page), /You came/);
  for (let step = 0; step < 10; step++) await page.clock.runFor(2000);
  assert.deepEqual(await options(page), ["Pay", "Stay"]);
});

test("tapping through the lines never takes an option that comes up under the finger", async (t) => {
  const page = await opened(t, exported(gameOf(NOVEL)), PHONE);
  await press(page, "ArrowRight", "ArrowRight");
  const { x, y } = await page.locator(".option").first().boundingBox();
  await press(page, "b", "b");
  await seesLine(page, "The rain");
  // In the page, so that no slow machine can stretch the time between two taps.
  await page.evaluate(
    async ([clientX, clientY]) => {
      for (let tap = 0; tap < 8; tap++) {
        const target = document.elementFromPoint(clientX, clientY);
        const at = {
          clientX,
          clientY,
          bubbles: true,
          cancelable: true,
          detail: 1,
          isPrimary: true,
          pointerType: "touch",
        };
        for (const type of ["pointerdown", "click"]) target.dispatchEvent(new PointerEvent(type, at));
        await new Promise((drawn) => setTimeout(drawn));
      }
    },
    [x + 30, y + 10],
  );
  assert.deepEqual(await options(page), ["Pay", "Stay"]);
});

test("the history has only what has been read, and no menu gives away what is to come", async (t) => {
  const page = await opened(t, exported(gameOf(NOVEL)));
  await press(page, "ArrowRight", "ArrowRight", "2", "h");
  const texts = await page.locator(".history :is(.text, .answer)").allTextContents();
  assert.deepEqual(texts.slice(2), ["I had nearly given up on you.", "Stay", "You sit there for a long while."]);
  await assertAccessible(page);
  await press(page, "Escape");
  await fromMenu(page, "Checkpoints");
  assert.deepEqual(await page.locator(".checkpoints bdi").allTextContents(), ["Morning"]);
});

test("links, questions, pictures and pauses all work in a novel", async (t) => {
  const story = `~ var name = ""\n|A|\n~ image tom.svg "A man"\n~ pause 0.05\n~ ask name "Who?"\nTo {> the mill !END!}.\nOr {> the ford !B!}, {name}.\n<B>\nWet.\n!END!`;
  const page = await opened(t, exported(gameOf(NOVEL, story)));
  await page.getByAltText("A man").waitFor();
  await press(page, "Enter");
  await page.getByLabel("Who?").fill("Ana");
  await press(page, "Enter");
  await seesLine(page, "To the mill");
  assert.equal(await page.locator(".link").count(), 0);
  await press(page, "ArrowRight");
  await seesLine(page, "Or the ford, Ana.");
  assert.deepEqual(await options(page), ["the mill"]);
  await page.getByRole("link", { name: "the ford" }).click();
  await seesLine(page, "Wet.");
  await press(page, "ArrowRight");
  await sees(page, "The End");
  await assertAccessible(page);
});

test("every line and option of the example can be seen on a phone either way up, and at the largest text", async (t) => {
  const address = exported(gameOf(""), "spare-hour");
  for (const [device, textSize] of [
    [PHONE, 100],
    [SIDEWAYS, 100],
    [PHONE, 200],
  ]) {
    const page = await opened(t, address, device);
    await page.evaluate((size) => localStorage.setItem("talefold:preferences", `{"textSize":${size}}`), textSize);
    await page.reload();
    await page.locator(".novel").waitFor();
    const { lines, cut } = await page.evaluate(async (mayScroll) => {
      const found = { lines: 0, cut: [] };
      while (!document.querySelector(".ending")) {
        for (const box of document.querySelectorAll(".line, .asking")) {
          const { top, bottom, height } = box.getBoundingClientRect();
          const isOutside = top < 52 || bottom > innerHeight || (box.matches(".asking") && height < 44);
          if (isOutside || (!mayScroll && box.scrollHeight > box.clientHeight + 1)) found.cut.push(box.textContent);
        }
        const key = document.querySelector(".option") ? "1" : "ArrowRight";
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        found.lines++;
        await new Promise((drawn) => setTimeout(drawn));
      }
      return found;
    }, textSize > 100);
    assert.ok(lines > 50);
    assert.deepEqual(cut, []);
  }
});
