import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { unzipSync } from "fflate";
import {
  assertAccessible,
  button,
  exported,
  folderOf,
  fromMenu,
  newPage,
  opened,
  options,
  PHONE,
  PICTURE,
  paragraphs,
  sees,
  seesCard,
  swipe,
} from "./harness.js";
import { gameOf, listening, MEDIA, STORY, shows } from "./staging.js";

const choose = (page, name) => page.locator(".option", { hasText: name }).click();

async function awards(page) {
  await button(page, "Menu").click();
  await page.getByRole("button", { name: /^Awards/ }).click();
  const names = await page.locator(".awards p > span").allTextContents();
  await page.keyboard.press("Escape");
  return names;
}

test("the book page has speakers and a background, and undo brings back the scenery but no sound", async (t) => {
  const { page, heard } = await listening(t, gameOf(""), PHONE);
  assert.deepEqual(await page.locator(".speaker").allTextContents(), ["Mira", "Mira"]);
  await shows(page, ".speech .portrait", "mira-sad");
  await shows(page, ".backdrop img", "cafe");
  await assertAccessible(page);
  await choose(page, "Pay");
  await page.getByRole("status").getByText("Generous").waitFor();
  await shows(page, ".backdrop img", "street");
  await assertAccessible(page);
  await button(page, "Back").click();
  await shows(page, ".backdrop img", "cafe");
  await page.reload();
  await shows(page, ".backdrop img", "cafe");
  assert.deepEqual([(await heard()).length, await awards(page)], [2, []]);
});

test("a pause holds back the rest, until a tap, a key or its time, and a reload keeps the place", async (t) => {
  const story =
    "|A|\nOne.\n~ pause\nTwo.\n~ pause 60\n~ sound door.mp3\nThree.\n~ pause 0.05\nFour.\n~ pause\n> Go !END!";
  const { page, heard } = await listening(t, gameOf("", story));
  assert.deepEqual(await paragraphs(page), ["One."]);
  await assertAccessible(page);
  await page.keyboard.press("Space");
  await sees(page, "Two.");
  await page.reload();
  await sees(page, "Two.");
  assert.deepEqual([await paragraphs(page), await heard()], [["One.", "Two."], []]);
  await page.mouse.click(100, 400);
  await sees(page, "Four.");
  await page.keyboard.press("1");
  assert.deepEqual([await options(page), await heard()], [[], [1]]);
  await button(page, "Continue").click();
  await choose(page, "Go");
  await button(page, "Back").click();
  await page.locator(".option").waitFor();
});

test("the status page draws meters at any prompt, and an ending leads back to a checkpoint with no undo", async (t) => {
  const page = await opened(t, exported(gameOf("undo = false")), PHONE);
  await choose(page, "Pay");
  await button(page, "Stats").click();
  assert.equal(await page.getByRole("meter", { name: "2 of 4" }).getAttribute("aria-valuenow"), "2");
  await assertAccessible(page);
  await button(page, "Close").click();
  await choose(page, "North");
  await button(page, "Outside").click();
  await choose(page, "North");
  await sees(page, "on run 2");
  assert.deepEqual(await awards(page), ["Generous", "Cold"]);
});

test("a named save can be loaded, saved over and deleted, and loading takes away no award or kept value", async (t) => {
  const page = await opened(t, exported(gameOf("")), PHONE);
  await choose(page, "Stay");
  await fromMenu(page, "Save or load");
  await page.getByLabel("A name for this save").fill("<b>Fork</b>");
  await page.keyboard.press("Enter");
  await sees(page, "Outside · Which way are you going, friend?");
  assert.match(await page.locator(".saves p").first().textContent(), /^<b>Fork<\/b> \w+ \d+, 20\d\d/);
  await assertAccessible(page);
  await button(page, "Close").click();
  await choose(page, "North");
  await page.reload();
  await fromMenu(page, "Save or load", "Load");
  assert.deepEqual(await awards(page), ["Cold"]);
  await choose(page, "North");
  await sees(page, "on run 2");
  await fromMenu(page, "Save or load", "Save over", "Cancel", "Save over", "Yes, save over it");
  await sees(page, "It gets colder, on run 2.");
  await button(page, "Delete").click();
  await button(page, "Yes, delete it").click();
  await sees(page, "is deleted");
  assert.equal(await page.locator(".saves li").count(), 0);
});

test("a save that the browser has no room for is said to have failed, and the others stay", async (t) => {
  const page = await opened(t, exported(folderOf({ "main.story": "|A|\nHere.\n> Go !A!" })));
  await fromMenu(page, "Save or load", "Save");
  await sees(page, "Saved as “Save 1”");
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1)
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
  });
  await page.getByLabel("A name for this save").fill("Second");
  await page.keyboard.press("Enter");
  await sees(page, "Nothing was saved");
  assert.equal(await page.locator(".saves li").count(), 1);
});

test("awards and kept values go with a save file to another device, and outlive an update after a restart", async (t) => {
  const folder = gameOf("");
  const address = exported(folder);
  const first = await opened(t, address);
  await choose(first, "Stay");
  await choose(first, "North");
  await button(first, "Play again").click();
  await button(first, "Menu").click();
  const [download] = await Promise.all([first.waitForEvent("download"), button(first, "Save to a file").click()]);
  const page = await opened(t, address);
  await choose(page, "Pay");
  await button(page, "Menu").click();
  await page.locator("input[type=file]").setInputFiles(await download.path());
  await page.locator(".option", { hasText: "Stay" }).waitFor();
  await fromMenu(page, "Restart");
  folder.write("main.story", STORY.replace("The rain", "The snow"));
  exported(folder);
  await page.reload();
  await sees(page, "The snow");
  assert.deepEqual(await awards(page), ["Cold", "Generous"]);
  await choose(page, "Stay");
  await choose(page, "North");
  await sees(page, "on run 2");
});

test("music and sounds each have their own volume, even where an element's is fixed as on an iPhone", async (t) => {
  const { page, heard } = await listening(t, gameOf(""));
  await button(page, "Menu").click();
  await page.getByLabel("Music").fill("30");
  await page.getByLabel("Sounds").fill("60");
  await assertAccessible(page);
  await button(page, "Close").click();
  assert.equal(await page.locator("audio").evaluate((track) => track.volume), 0.3);
  await choose(page, "Stay");
  await sees(page, "The street");
  assert.equal((await heard()).at(-1), 0.6);
  await page.addInitScript(() => {
    Object.defineProperty(HTMLMediaElement.prototype, "volume", { get: () => 1, set() {} });
    const { createGain } = AudioContext.prototype;
    AudioContext.prototype.createGain = function () {
      globalThis.lastGain = createGain.call(this);
      return globalThis.lastGain;
    };
  });
  await page.reload();
  await button(page, "Back").click();
  await page.waitForFunction(() => Math.abs(globalThis.lastGain?.gain.value - 0.3) < 0.001);
});

test("a game with a cover opens on a title screen at each visit, but not at a reload", async (t) => {
  const address = exported(gameOf('cover = "cover.svg"\n[credits]\nWords = "A <writer>"\nArt = ["One", "Two"]'));
  const page = await newPage(t, PHONE);
  await page.goto(address);
  await shows(page, ".cover img", "cover");
  await assertAccessible(page);
  await button(page, "Credits").click();
  assert.deepEqual(await page.locator("dt, dd").allTextContents(), ["Words", "A <writer>", "Art", "One", "Two"]);
  await assertAccessible(page);
  await button(page, "Close").click();
  await button(page, "Begin").click();
  await choose(page, "Pay");
  await page.reload();
  await sees(page, "The street is wet");
  for (const [press, option] of [
    ["Continue", "North"],
    ["New game", "Stay"],
  ]) {
    await page.goto("about:blank");
    await page.goto(address);
    await button(page, press).click();
    await page.locator(".option", { hasText: option }).waitFor();
  }
  await button(page, "Back to my last game").waitFor();
});

test("each theme has its own light and dark colours, and they can all be read", async (t) => {
  const [page, papers] = [await newPage(t), new Set()];
  for (const theme of ["classic", "modern", "gothic", "storybook", "terminal"]) {
    await page.goto(exported(gameOf(`theme = "${theme}"`, STORY.replace("background cafe.svg; ", ""))));
    await page.locator(".option").first().waitFor();
    for (const colours of ["light", "dark"]) {
      await page.evaluate((name) => Object.assign(document.documentElement.dataset, { theme: name }), colours);
      papers.add(await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor));
      await assertAccessible(page);
    }
  }
  assert.equal(papers.size, 10);
});

test("a card has its speaker and portrait, and a deck has awards, a status page and named saves", async (t) => {
  const folder = folderOf({
    ...MEDIA,
    "main.story": "~ var gold = 1\n~ status Stats\n<A>\n~ play cards.csv\n!END!\n<Stats>\nYou have {gold}.",
    "cards.csv":
      "text,speaker,portrait,limit,priority,left do\nHello.,Mira,mira.svg,1,2,\"gold = 2; award 'Met'\"\nAlas. {@mood sad},Mira,,,,\n",
  });
  const page = await opened(t, exported(folder), PHONE);
  await seesCard(page, "Hello.");
  await swipe(page, "left");
  await page.getByRole("status").getByText("Met").waitFor();
  await shows(page, ".card-speaker img", "mira-sad");
  assert.equal(await page.locator(".card-speaker").textContent(), "Mira");
  await assertAccessible(page);
  await button(page, "Stats").click();
  await sees(page, "You have 2.");
  await button(page, "Close").click();
  await fromMenu(page, "Save or load", "Save");
  await page.locator(".saves", { hasText: "Alas." }).waitFor();
});

test("a zip fetches only the pictures that are near, and has each before it is needed", async (t) => {
  const scenes = Array.from({ length: 30 }, (_, scene) => scene);
  const folder = folderOf({
    ...Object.fromEntries([...scenes, "left", "right"].map((scene) => [`${scene}.svg`, PICTURE])),
    "talefold.toml": 'layout = "novel"',
    "main.story": `|A|\n${scenes.map((scene) => `~ background ${scene}.svg\nLine ${scene}.\n`).join("")}> Left\n  ~ background left.svg\n> Right\n  ~ background right.svg\nDone.\n!END!`,
  });
  folder.run(["export", ".", "--to", "zip", "-o", "game.zip"]);
  const [files, fetched] = [unzipSync(folder.read("game.zip")), new Set()];
  const site = createServer((request, response) => {
    const name = request.url.slice(1);
    if (name.endsWith(".svg")) fetched.add(name);
    response.writeHead(200, { "content-type": name.endsWith(".svg") ? "image/svg+xml" : "text/html" }).end(files[name]);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  const hasFetched = async (name) => {
    while (!fetched.has(name)) await once(site, "request", { signal: AbortSignal.timeout(15_000) });
  };
  const page = await opened(t, `http://127.0.0.1:${site.address().port}/index.html`);
  await hasFetched("4.svg");
  assert.ok(fetched.size <= 5, [...fetched].join());
  for (const _ of scenes.slice(1)) await page.keyboard.press("ArrowRight");
  await hasFetched("left.svg");
  await hasFetched("right.svg");
  assert.deepEqual(await options(page), ["Left", "Right"]);
});

for (const [kind, files, passage, play] of [
  [
    "story",
    { "main.story": "~ var n = 0\n|A|\nTurn {n}.\n> On\n  ~ n += 1\n  !A!" },
    ".passage",
    (page) => page.keyboard.press("1"),
  ],
  [
    "adventure",
    undefined,
    ".exchange",
    async (page) => {
      await page.locator(".input-line textarea").fill("xyzzy");
      await page.locator(".input-line textarea").evaluate((box) => box.form.requestSubmit());
    },
  ],
]) {
  test(`a long ${kind} keeps its page short, and scrolling back brings all of it back in place`, async (t) => {
    const page = await opened(t, exported(folderOf(files), files ? "." : "night-bloom"));
    for (let turn = 0; turn < 90; turn++) await play(page);
    assert.equal(await page.locator(passage).count(), 40);
    for (const count of [80, 91]) {
      const oldest = await page.locator(passage).first().elementHandle();
      await page.locator(passage).first().dispatchEvent("wheel");
      const top = await oldest.evaluate((element) => {
        document.querySelector(".earlier").scrollIntoView({ block: "center", behavior: "instant" });
        return element.getBoundingClientRect().top;
      });
      await page
        .locator(passage)
        .nth(count - 1)
        .waitFor();
      assert.ok(Math.abs((await oldest.boundingBox()).y - top) < 2);
    }
    await play(page);
    await page.waitForFunction((selector) => document.querySelectorAll(selector).length === 40, passage);
    assert.ok((await page.locator(".current").boundingBox()).y < 800);
  });
}
