// Every kind in another site's frame that has `scrolling="no"`, as on itch.io.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embedded, FRAME_TOP, KINDS } from "./embedding.js";
import { button, exported, folderOf, newPage, sees, seesCard, touch } from "./harness.js";

const SCROLL_KEYS = ["PageUp", "Home", "ArrowUp", "PageDown", "End", "Control+End", "ArrowDown"];

async function framed(t, files, size) {
  const folder = folderOf(files);
  exported(folder);
  const page = await newPage(t, { viewport: { width: 1000, height: 600 }, hasTouch: true });
  await page.goto(await embedded(t, folder.read("game.html"), size));
  const game = page.frames()[1];
  await game.waitForSelector("main", { state: "attached" });
  const settle = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  let hostAt = 0;
  const assertHostIsStill = async () => {
    await settle();
    assert.deepEqual(await page.evaluate(() => [scrollX, scrollY]), [hostAt && 50, hostAt]);
  };
  const placeHost = async (top) => {
    await assertHostIsStill();
    hostAt = top;
    await page.evaluate((top) => scrollTo(50, top), top);
    await settle();
  };
  /** Leaves only a strip of the bar in sight, so that any move of the focus would bring the frame up. */
  const hideFrame = () => placeHost(FRAME_TOP - 596);
  const showFrame = () => placeHost(FRAME_TOP - 50);
  await showFrame();
  // Some builds refuse a frame its storage, and the game's word of that would lie over what is to be scrolled.
  await game.locator(".notes").evaluate((notes) => notes.style.setProperty("display", "none"));
  await page.mouse.click(50 + size[0] / 2, 55);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  /** As a screen reader would, since Playwright's own click scrolls the host. */
  const activate = (name) => button(game, name).dispatchEvent("click");

  /** Scrolls the box by each means, and then on past its start. */
  async function assertScrolls(selector) {
    await showFrame();
    const box = game.locator(selector);
    const { x, y, width, height } = await box.boundingBox();
    const [across, down] = [x + width / 2, y + height / 2];
    const ways = [
      (by) => page.mouse.move(across, down).then(() => page.mouse.wheel(0, by)),
      (by) =>
        touch(page, [
          [across, down],
          [across, down - by],
        ]),
      (by) => press(by > 0 ? "PageDown" : "PageUp"),
    ];
    for (const scroll of ways) {
      await box.evaluate((element) => element.scrollTo(0, 0));
      await settle();
      await scroll(-70);
      await assertHostIsStill();
      await scroll(70);
      await game.waitForFunction((css) => document.querySelector(css).scrollTop > 8, selector);
    }
    // Over the bar there is nothing to scroll.
    await page.mouse.move(50 + size[0] / 2, 55);
    await page.mouse.wheel(0, 200);
    await touch(page, [
      [50 + size[0] / 2, 55],
      [50 + size[0] / 2, 200],
    ]);
    await hideFrame();
  }
  return { game, press, activate, showFrame, hideFrame, assertScrolls, assertHostIsStill };
}

const PLAYS = {
  async story({ game, press, assertScrolls }) {
    await assertScrolls("#talefold");
    await press("Space", "Shift+Space", "ArrowLeft", "ArrowRight", "1");
    await sees(game, "At sea.");
    const { y } = await game.locator(".current").evaluate((passage) => passage.getBoundingClientRect().toJSON());
    assert.ok(y > 52 && y < 80, `the new passage is at ${y}`);
    await press("b", "1", "1");
    await sees(game, "The End");
  },
  async deck({ game, press, showFrame, assertScrolls }) {
    await assertScrolls(".card .inner");
    await press("ArrowLeft", "ArrowLeft");
    await seesCard(game, "Oil 6");
    await showFrame();
    for (let tap = 0; tap < 2; tap++) await game.locator(".choice.right").tap();
    await seesCard(game, "Oil 7");
    await press("s");
    await assertScrolls(".flipper > .status");
    await game.locator(".restart").dispatchEvent("click");
    await game.locator(":focus", { hasText: "Keep playing" }).waitFor();
    await press("Escape");
  },
  async adventure({ game, press, activate, assertScrolls }) {
    await assertScrolls(".transcript");
    await activate("Edit");
    await game.locator(".panel li button").first().dispatchEvent("click");
    await game.locator(".rule-editor").waitFor();
    await game.locator(".panel .tool").first().dispatchEvent("click");
    await game.locator(".divider").evaluate((element) => element.focus({ preventScroll: true }));
    await press("ArrowDown");
    await activate("Send");
    await game.locator(".input-line textarea:focus").waitFor();
  },
  async table({ game, press, activate, assertScrolls }) {
    await assertScrolls(".set-up .choices");
    await activate("Deal the cards");
    await game.waitForSelector(".tabletop");
    await press("ArrowRight", "ArrowRight", "i");
    await assertScrolls(".inspector");
    await press("Escape");
    await game.locator(".hand .table-card:focus").waitFor();
    await press("Enter");
    await game.waitForSelector(".played .table-card");
  },
  async dungeon({ game, press, activate, assertScrolls }) {
    await activate("Play");
    await assertScrolls(".level-intro");
    await press("ArrowRight");
    await game.waitForSelector('[data-mode="running"]');
    await press("p", "ArrowDown", "p", "Space");
    await sees(game, "Victory");
  },
};

const JOINED = {
  ...Object.fromEntries(
    ["deck", "adventure", "table", "dungeon"].flatMap((kind) =>
      Object.entries(KINDS[kind]).map(([name, text]) => [`${kind}/${name}`, text]),
    ),
  ),
  "main.story": `|Quay|\nChoose.\n${["deck/main.json", "adventure/main_world.txt", "dungeon/main.dungeon.toml", "table"]
    .map((part) => `> To ${part}\n  Off we go.\n  ~ play ${part}\n  !END!`)
    .join("\n")}`,
};

for (const size of [
  [640, 360],
  [800, 450],
]) {
  for (const [kind, play] of Object.entries(PLAYS)) {
    test(`the ${kind} and its menu scroll in a frame of ${size.join("x")}, and the host does not`, async (t) => {
      const frame = await framed(t, KINDS[kind], size);
      await frame.hideFrame();
      await play(frame);
      // A browser brings a text box into sight for whoever is typing in it.
      if (kind === "adventure") await frame.showFrame();
      await frame.press(...SCROLL_KEYS);
      await frame.hideFrame();
      await frame.activate("Menu");
      await frame.game.locator(".menu :focus").waitFor();
      await frame.press(...SCROLL_KEYS);
      if (size[1] === 360 && kind === "story") {
        await frame.game.addStyleTag({ content: ".menu .sheet { min-height: 600px }" });
        await frame.assertScrolls(".menu");
      }
      await frame.press("Escape");
      await frame.assertHostIsStill();
    });
  }

  test(`a story leads into each other kind in a frame of ${size.join("x")}, and the host does not move`, async (t) => {
    const { game, press, activate, hideFrame, assertHostIsStill } = await framed(t, JOINED, size);
    await hideFrame();
    for (const [index, view] of [".card", ".transcript", ".level-intro", ".tabletop"].entries()) {
      if (index > 0) await activate("Back");
      await game.waitForSelector(".option");
      await press(String(index + 1));
      await activate("Continue");
      await game.waitForSelector(view);
      await assertHostIsStill();
    }
  });
}

test("Tab goes where the browser's own would, without moving the host, and then leaves the frame", async (t) => {
  for (const [kind, isInMenu] of [["story"], ["story", true], ["adventure"], ["table"]]) {
    const { game, press, activate, hideFrame, assertHostIsStill } = await framed(t, KINDS[kind], [800, 450]);
    const focused = () =>
      game.evaluate(() =>
        document.hasFocus() ? [...document.querySelectorAll("*")].indexOf(document.activeElement) : -1,
      );
    /** The stops from the first to the last, as the browser finds them when the game never hears of Tab. */
    const ownStops = async (first) => {
      await game.evaluate(() => {
        globalThis.deafen = (event) => event.stopImmediatePropagation();
        document.addEventListener("keydown", deafen);
      });
      await first.focus();
      const stops = [];
      for (let at = await focused(); at > (stops.at(-1) ?? 0); at = await focused()) {
        stops.push(at);
        await press("Tab");
      }
      await game.evaluate(() => document.removeEventListener("keydown", deafen));
      return stops;
    };
    if (isInMenu) await activate("Menu");
    const first = game.locator(isInMenu ? ".menu button" : "button:enabled:visible").first();
    const stops = await ownStops(first);
    assert.ok(stops.length > 1, kind);
    await game.page().evaluate((top) => scrollTo(50, top), FRAME_TOP - 50);
    await first.evaluate((element) => element.focus({ preventScroll: true }));
    // Chromium moves the host only for a control that the game must scroll to.
    await game.locator("#talefold").evaluate((element) => element.scrollTo(0, 0));
    await hideFrame();
    for (const [key, wanted] of [
      ["Tab", stops.slice(1)],
      ["Shift+Tab", stops.toReversed().slice(1)],
    ]) {
      for (const stop of wanted) {
        await press(key);
        assert.equal(await focused(), stop, kind);
      }
      await assertHostIsStill();
    }
    await press("Shift+Tab");
    assert.notEqual(await focused(), stops[0]);
  }
});
