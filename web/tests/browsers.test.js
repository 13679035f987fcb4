// An export of each kind, played with real clicks, keys and the wheel in Firefox and WebKit, in another site's frame.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startFirefox, startWebKit, until } from "./drivers.js";
import { embedded, FRAME_TOP, KINDS } from "./embedding.js";
import { exported, folderOf } from "./harness.js";
import { gameOf } from "./staging.js";

/** Where the frame's corner is in the window, once the host has been scrolled to it. */
const CORNER = [100, 50];

function playerOf(browser) {
  const sees = (selector, text = "") =>
    until(
      () =>
        browser.inGame(
          (selector, text) =>
            [...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text)),
          selector,
          text,
        ),
      `${selector} with "${text}"`,
    );
  /** Waits until it has come to rest and nothing lies over it. */
  const middleOf = (selector) =>
    until(
      () =>
        browser.inGame(
          (selector, [left, top]) => {
            const element = document.querySelector(selector);
            const isMoving = document
              .getAnimations()
              .some(({ playState, effect }) => playState === "running" && effect.getTiming().iterations === 1);
            if (!element || isMoving) return null;
            const { x, y, width, height } = element.getBoundingClientRect();
            const [across, down] = [Math.round(x + width / 2), Math.round(y + height / 2)];
            return element.contains(document.elementFromPoint(across, down)) && [left + across, top + down];
          },
          selector,
          CORNER,
        ),
      `${selector} in reach`,
    );
  const press = async (...keys) => {
    for (const key of keys) await browser.press(key);
  };
  return {
    sees,
    press,
    rises: (selector) =>
      until(() => browser.inGame((css) => document.querySelector(css).getBoundingClientRect().top < 80, selector)),
    async click(selector, dragBy = 0) {
      const [x, y] = await middleOf(selector);
      await browser.drag([x, y], [x + dragBy, y]);
    },
    /** Turns the wheel back from its start, which must do nothing, and then on. */
    async scroll(selector) {
      const [x, y] = await middleOf(selector);
      for (const by of [-120, 120]) await browser.wheel(x, y, by);
      await until(
        () => browser.inGame((css) => document.querySelector(css).scrollTop > 8, selector),
        `${selector} scrolls`,
      );
    },
  };
}

const QUESTIONS = `~ var age = 0
|Hall|
There is {> a desk !Desk!}. {@µ² odd}
> [false else "No key"] Leave !END!
<Desk>
~ ask name "Name?"
~ ask age "Age, {name}?"
!END!`;

/** Each gives what a reload must then show. */
const PLAYS = {
  async story({ scroll, rises, click, press, sees }) {
    await click(".running-title");
    await scroll("#talefold");
    await press("1");
    await sees(".current", "At sea.");
    await rises(".current");
    await press("1");
    await sees(".ending", "The End");
    return [".outcome", "Sea"];
  },
  async deck({ scroll, click, press, sees }) {
    await scroll(".card .inner");
    await click(".card", 200);
    await sees(".card", "Oil 6");
    await press("ArrowLeft", "ArrowLeft");
    await sees(".card", "Oil 7");
    await press("s");
    await scroll(".flipper > .status");
    return [".card", "Oil 7"];
  },
  async adventure({ scroll, click, press, sees }) {
    await scroll(".transcript");
    await click(".input-line textarea");
    await press("ArrowUp", "ArrowDown", ..."knock", "Enter");
    await sees(".current", "It opens.");
    return [".typed", "knock"];
  },
  async table({ scroll, click, press, sees }) {
    await scroll(".set-up .choices");
    await click(".set-up footer .button");
    await click(".pass-device .primary");
    await click(".hand .offered");
    await sees(".pools", "1 Attack");
    await press("ArrowRight", "i");
    await scroll(".inspector");
    await press("Escape");
    return [".played", "Lamplighter"];
  },
  async dungeon({ scroll, click, press, sees }) {
    await click(".title .primary");
    await scroll(".level-intro");
    await press("d");
    await sees('[data-mode="running"]');
    await press(" ");
    await sees(".won", "Victory");
    return [".run-summary", "1 beaten"];
  },
};

for (const [name, variable, start] of [
  ["Firefox", "FIREFOX", startFirefox],
  ["WebKit", "WEBKIT_DRIVER", startWebKit],
]) {
  test(name, { skip: !process.env[variable] && `${variable} is not set` }, async (t) => {
    const browser = await start(process.env[variable]);
    t.after(() => browser.close());
    const player = playerOf(browser);
    for (const [kind, play] of Object.entries(PLAYS)) {
      await t.test(`plays the ${kind} in a frame, leaves the host still, and resumes`, async (t) => {
        const folder = folderOf(KINDS[kind]);
        exported(folder);
        const address = await embedded(t, folder.read("game.html"), [640, 360]);
        await browser.open(address);
        await player.sees("main:not(.fallback)");
        const hostAt = FRAME_TOP - CORNER[1];
        await browser.inHost((top) => scrollTo(0, top), hostAt);
        await browser.inGame(() => {
          globalThis.thrown = [];
          addEventListener("error", ({ message }) => globalThis.thrown.push(message));
          addEventListener("unhandledrejection", ({ reason }) => globalThis.thrown.push(String(reason)));
        });
        const resumed = await play(player);
        // With most of the frame out of sight, a move of the focus would bring it up.
        assert.deepEqual(await browser.inHost(() => [scrollX, scrollY]), [0, hostAt]);
        await browser.inHost((top) => scrollTo(0, top), FRAME_TOP + 340);
        await browser.inGame(() => document.querySelector('[aria-label="Menu"]').click());
        await player.sees(".menu :focus");
        await player.press("ArrowUp", "PageUp", "Escape");
        await player.sees("body:not(:has(.menu))");
        await player.press("PageDown");
        assert.deepEqual(await browser.inGame(() => globalThis.thrown), []);
        assert.deepEqual(await browser.inHost(() => [scrollX, scrollY]), [0, FRAME_TOP + 340]);
        await browser.open(`${address}?again`);
        await player.sees(...resumed);
      });
    }

    await t.test("takes a link and typed answers in a frame", async (t) => {
      const folder = folderOf({ "main.story": QUESTIONS });
      exported(folder);
      await browser.open(await embedded(t, folder.read("game.html"), [640, 360]));
      await player.sees(".locked", "No key");
      const hostAt = FRAME_TOP - CORNER[1];
      await browser.inHost((top) => scrollTo(0, top), hostAt);
      await player.click(".link");
      await player.sees(".question", "Name?");
      await player.press(..."bo 1", "Enter");
      await player.sees(".question", "Age, bo 1?");
      await player.press("x", "Enter");
      await player.sees(".refusal", "not a number");
      assert.deepEqual(await browser.inHost(() => [scrollX, scrollY]), [0, hostAt]);
    });

    for (const [kind, files, box, shown] of [
      ["story", { "main.story": '<A>\n~ ask name "Name?"\n!A!' }, ".ask-box", ".ask-default"],
      ["adventure", KINDS.adventure, ".input-line textarea", ".typed"],
    ]) {
      await t.test(`leaves the host still while the ${kind}'s box is typed in out of sight`, async (t) => {
        const folder = folderOf(files);
        exported(folder);
        await browser.open(await embedded(t, folder.read("game.html"), [640, 360]));
        await player.sees(box);
        await browser.inHost((top) => scrollTo(0, top), FRAME_TOP - CORNER[1]);
        await player.click(box);
        await player.press("k");
        // Firefox shows the caret a frame after the key, and would scroll back for that.
        await browser.inGame(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
        await browser.inHost(() => scrollTo(0, 100));
        await browser.inGame((css) => {
          const note = ([{ isIntersecting }]) => document.body.toggleAttribute("data-hidden", !isIntersecting);
          new IntersectionObserver(note).observe(document.querySelector(css));
        }, box);
        await player.sees("[data-hidden]");
        await player.press(..."nox", "Backspace", "ArrowLeft", ..."ck", "Enter");
        await player.sees(shown, "knock");
        assert.deepEqual(await browser.inHost(() => [scrollX, scrollY]), [0, 100]);
      });
    }

    await t.test("plays a visual novel a line at a time, over its background", async () => {
      await browser.open(exported(gameOf('layout = "novel"')));
      await player.sees(".backdrop img");
      await player.sees(".line", "The rain");
      await player.sees(".next:not(.typing)");
      await player.press("ArrowRight");
      await player.sees(".novel > .speaking");
      await player.sees(".line", "You came");
      await player.press("h");
      await player.sees(".history", "The rain");
    });

    await t.test("plays the showcase from a file, from its story into its deck", async () => {
      await browser.open(exported(folderOf(), "low-water"));
      await player.sees(".title-screen .primary");
      await browser.inGame(() => document.querySelector(".title-screen .primary").click());
      await player.sees(".option");
      await player.press("1");
      await player.sees(".go-on");
      await player.press("1");
      await player.sees(".stage .meter svg");
    });
  });
}
