// The npm package, packed and installed as a user gets it: from Node, and from a page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as vite from "vite";
import { KINDS } from "./embedding.js";
import { button, folderOf, newPage, PHONE, PICTURE, pull, sees, seesCard, swipe } from "./harness.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const project = folderOf({ "package.json": "{}" });
const inProject = (program, args, input) =>
  execFileSync(program, args, { cwd: project.path, encoding: "utf8", input, timeout: 60_000 });
const tarball = inProject("npm", ["pack", "--silent", here("../dist/package")]).trim();
inProject("npm", ["install", "--offline", "--no-audit", "--no-fund", "--silent", `./${tarball}`]);
const { Dealer, play } = createRequire(join(project.path, "index.js"))("talefold");

/** A dealer on a display that only remembers. */
async function dealing(config) {
  const carder = { meters: [], drawMeters() {}, reset() {} };
  carder.addMeter = (meter) => carder.meters.push(meter);
  for (const [method, field] of Object.entries({ dealCard: "card", setStatus: "status", setRestart: "restart" })) {
    carder[method] = (given) => Object.assign(carder, { [field]: given });
  }
  const dealer = new Dealer({ carder, ...config });
  await dealer.dealFirstCard();
  const swipes = (...sides) => sides.map((side) => [carder.card[side].cb(), carder.card.html][1]);
  return { dealer, carder, swipes };
}

function storage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

test("Dealer calls each function when it is due, with the state as it then is", async () => {
  const calls = [];
  const noting = (name, result) => (state, dealer) => {
    calls.push(`${name} ${state.oil} ${state._.turns.total} ${dealer.currentStage()}`);
    return result;
  };
  const { dealer, carder, swipes } = await dealing({
    meters: [
      { name: "oil", max: 10 },
      { name: "mood", level: (state) => state.oil / 20 },
    ],
    status: noting("status", "Well."),
    cards: [
      {
        when: "start",
        weight: noting("weight", 1),
        html: noting("html", "{literal}"),
        left: {
          hint: noting("hint", "Go"),
          scaledReward: { oil: noting("amount", 4) },
          cb: noting("cb"),
          stage: "sea",
        },
      },
      { when: "start", priority: 1, weight: () => true, html: "true is no weight" },
      { when: "start", minTurns: 5, weight: noting("never") },
      { when: "sea", cards: [noting("card", "Waves")] },
    ],
  });
  assert.deepEqual(
    { ...carder.card, left: { ...carder.card.left, cb: 0 }, right: 0 },
    {
      html: "{literal}",
      cssClass: "basic",
      cardIndex: 0,
      left: { hint: "Go", preview: "Go", meters: { oil: 1 }, cb: 0 },
      right: 0,
    },
  );
  dealer.gameState.oil = 1;
  assert.deepEqual(
    [swipes("left"), carder.status(), carder.meters.map(({ icon, level }) => [icon, level()])],
    [
      ["Waves"],
      "Well.",
      [
        ["img/oil.svg", 0.3],
        ["img/mood.svg", 0.15],
      ],
    ],
  );
  assert.deepEqual(calls, [
    "weight 5 0 start",
    "html 5 1 start",
    "amount 5 1 start",
    "hint 5 1 start",
    "cb 3 1 start",
    "card 3 2 sea",
    "status 3 2 sea",
  ]);
});

test("Dealer keeps its counts where pages look for them, and follows a callback that changes them", async () => {
  const { dealer, swipes } = await dealing({
    gameState: { bag: ["rope"] },
    cards: {
      cssClass: "title",
      cards: [
        {
          when: "start",
          html: "Hall",
          limit: 5,
          mine: 7,
          left: { sequence: ["One", "Two"] },
          right: { cb: (state) => state._.stage.push("attic") },
        },
        { when: "attic", html: "Attic", left: { pop: true, reward: { gold: "2" } } },
      ],
    },
  });
  assert.deepEqual(swipes("left", "left", "right", "right", "left", "right"), [
    "One",
    "Two",
    "Hall",
    "Attic",
    "Hall",
    "Attic",
  ]);
  const { stage, turns, history } = dealer.gameState._;
  assert.deepEqual(
    [stage, turns.total, turns.byStage, turns.byCard, turns.totalByStage.attic, history.byStage],
    [["start", "attic"], 7, [3, 1], { 0: 3 }, 2, [[0, 0, 0], [3]]],
  );
  assert.deepEqual([dealer.gameState.gold, dealer.gameState.bag, dealer.cards[0].mine], [2, ["rope"], 7]);
  assert.deepEqual(
    dealer.cards.map(({ html, cssClass }) => `${html} ${cssClass}`),
    ["Hall title", "One title", "Two title", "Attic title"],
  );
});

test("Dealer deals every case of the test suite as the command does", async () => {
  const cases = readFileSync(here("../../tests/cases/dealing.md"), "utf8").matchAll(/```json deck.json\n(.*?)```/gs);
  const sides = ["left", "left", "right", "left", "left", "left", "right", "left"];
  let compared = 0;
  for (const [, text] of cases) {
    const frames = async (seed) => {
      const game = await play({ files: { "deck.json": text } }, { seed });
      return [game.frame(), ...sides.map((side) => game.step({ swipe: side }))].map(({ prompt, vars }) => [
        prompt.html,
        vars,
      ]);
    };
    const tries = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map(frames));
    if (new Set(tries.map((each) => JSON.stringify(each))).size > 1) continue;
    const { dealer, carder } = await dealing(JSON.parse(text));
    const seen = [undefined, ...sides].map((side) => {
      carder.card[side]?.cb();
      const { _, ...vars } = structuredClone(dealer.gameState);
      return [dealer.outcome ? undefined : carder.card.html, vars];
    });
    assert.deepEqual(seen, tries[0], text);
    compared += 1;
  }
  assert.ok(compared > 25, `${compared} decks`);
});

test("Dealer resumes without dealing again, survives an edit, saves the end, and restarts", async () => {
  const localStorage = storage();
  let written = 0;
  const cards = [
    { html: "First", limit: 1, priority: 2 },
    { html: () => `Second ${++written}`, limit: 1, priority: 1 },
    { html: "Last", left: { do: 'end "Over"' } },
  ];
  (await dealing({ cards, localStorage })).swipes("left");
  const edited = await dealing({
    cards: [{ html: "New", priority: -1 }, ...cards],
    gameState: { added: 3 },
    localStorage,
  });
  assert.deepEqual(
    [edited.carder.card.html, edited.dealer.gameState._.turns.total, edited.dealer.gameState.added],
    ["Second 1", 2, 3],
  );
  assert.deepEqual(edited.swipes("left", "left"), ["Last", "Last"]);
  const ended = await dealing({ cards, localStorage });
  assert.deepEqual([ended.carder.card, ended.dealer.outcome], [undefined, "Over"]);
  ended.carder.restart();
  assert.deepEqual(
    [ended.carder.card.html, ended.dealer.storedGame().cardHtml, ended.dealer.storedGameState()._.turns.total],
    ["First", "First", 1],
  );
  localStorage.setItem("Carder.Dealer", '{"gameState":');
  assert.equal((await dealing({ cards, localStorage })).carder.card.html, "First");
});

test("a Dealer in an idle tab takes up what another has played, and does not write over it", async () => {
  const localStorage = storage();
  const cards = ["One", "Two", "Three", "Four"].map((html, index) => ({ html, limit: 1, priority: 9 - index }));
  const [idle, busy] = [await dealing({ cards, localStorage }), await dealing({ cards, localStorage })];
  busy.swipes("left", "left");
  assert.deepEqual(idle.swipes("left", "left"), ["Three", "Four"]);
});

test("Dealer's save outlives a renamed stage, and a function card put before its own", async () => {
  const localStorage = storage();
  const deck = (stage, ...more) => [
    ...more,
    { when: "start", html: () => "Dock", left: { stage } },
    { when: stage, html: `At ${stage}` },
  ];
  await dealing({ cards: deck("sea"), localStorage });
  const inserted = await dealing({ cards: deck("sea", { when: "start", html: () => "New", weight: 0 }), localStorage });
  assert.deepEqual(inserted.swipes("left"), ["At sea"]);
  assert.equal((await dealing({ cards: deck("ocean"), localStorage })).carder.card.html, "Dock");
});

test("Dealer takes a page's data as it comes", async () => {
  const cards = { html: "Shown", text: "The page's own", left: { hint: false, reward: { gold: 1 } } };
  const { carder, dealer, swipes } = await dealing({ cards, gameState: { gold: "5" } });
  assert.deepEqual([swipes("left"), carder.card.left.hint, dealer.gameState.gold], [["Shown"], "", 6]);
});

test("Dealer says what is wrong with its config", async () => {
  for (const config of [undefined, { cards: [] }, { carder: {} }])
    assert.throws(() => new Dealer(config), /A Dealer needs/);
  await assert.rejects(dealing({ cards: { left: { scaledReward: { paraffin: 1 } } } }), /`paraffin` is not one/);
});

test("FakeCarder plays by the arrow keys", () => {
  project.write(
    "game.js",
    `const [Dealer, FakeCarder] = [require("talefold/dealer"), require("talefold/fakecarder")];
    new Dealer({ carder: new FakeCarder(), meters: [{ name: "oil", max: 10, init: 6 }], status: (state) => state.oil + " left",
      cards: { html: "A flare.", limit: 2, left: { hint: "Row", reward: { rescues: 1 } }, right: { reward: { oil: -1 } } } }).dealFirstCard();`,
  );
  const card = (level) =>
    `Meters: oil(${level})\nCard 0: A flare.\nLeft:\n Hint: Row\n Preview: Row\n Meters: rescues+\nRight:\n Meters: oil-\n`;
  assert.equal(
    inProject("node", ["game.js"], "x\x1b[Cs\x1b[D"),
    `${card(0.6)}<right>\n${card(0.5)}Status: 5 left\n<left>\n`,
  );
});

test("any game plays headless, with the frames and saves of the command", async () => {
  const files = {
    "main.story": "|A|\n{name} rolls {roll(100)}.\n> Cards\n~ play b.csv\n!END!",
    "b.csv": "text,left oil\nGulls,0.1\nFog,",
  };
  const inputs = [{ choose: 0 }, { swipe: "left" }, { choose: 0 }, { swipe: "left" }];
  const game = await play({ files }, { seed: 7, set: { name: "Ana" } });
  const native = folderOf(files).run(
    ["play", ".", "--json", "--seed", "7", "--set", "name=Ana"],
    inputs.map((input) => `${JSON.stringify(input)}\n`).join(""),
  );
  assert.deepEqual(
    [game.frame(), ...inputs.map(game.step)],
    native
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  );
  assert.deepEqual((await play({ files }, { save: game.save() })).frame(), game.frame());
  await assert.rejects(play({ files: { "main.story": "<A>\nHi." } }), /main.story:1: the section `A` has no jump/);
});

test("questions, links, locked options, tags and lists play headless, as they do in the command", async () => {
  const story = `~ var bag = list()
|A|
~ ask name "Who?"
{name} has {bag}, and sees {> a door !END!}. {@mood calm}
> [has(bag, "key") else "No key"] Unlock !END!`;
  const files = { "main.story": story };
  const bag = ["rope", 'salt, "coarse"'];
  const game = await play({ files }, { set: { bag } });
  const inputs = [{ say: "x".repeat(201) }, { say: " *Ana* " }, { choose: 0 }, { undo: 2 }];
  const frames = [game.frame(), ...inputs.map(game.step)];
  const native = folderOf(files).run(
    ["play", ".", "--json", "--set", `bag=${JSON.stringify(bag)}`],
    inputs.map((input) => `${JSON.stringify(input)}\n`).join(""),
  );
  assert.equal(frames.map((frame) => `${JSON.stringify(frame)}\n`).join(""), native);
  const [, refused, { events, prompt, vars }] = frames;
  assert.ok(refused.error);
  assert.deepEqual(vars, { bag, name: "*Ana*" });
  assert.deepEqual([events[0].plain, events[0].tags, events[0].links.length], [[0, 4], { mood: "calm" }, 1]);
  assert.deepEqual(prompt.locked, [{ text: "Unlock", reason: "No key", before: 1 }]);
  await assert.rejects(play({ files }, { set: { bag: ["rope", 1] } }), /list/);
});

test("a lent function takes a list and gives one", async () => {
  const files = { "main.story": '<A>\n{sorted(list("rope", "lamp"))}\n!END!' };
  const giving = (run) => play({ files }, { functions: { sorted: { takes: ["list"], gives: "list", run } } });
  assert.equal((await giving((bag) => bag.toSorted())).frame().events[0].text, "lamp and rope");
  assert.equal((await giving(() => [1])).frame().prompt.type, "fault");
});

test("the examples in the manual run, and fit the types", () => {
  const examples = [
    ...readFileSync(here("../../docs/programmers/javascript.md"), "utf8").matchAll(/```js\n(import.*?)```/gs),
  ].map(([, code]) => code);
  assert.ok(examples.length >= 2);
  for (const [index, code] of examples.entries()) {
    for (const ending of ["mjs", "mts"]) project.write(`example${index}.${ending}`, code);
    const printed = [...code.matchAll(/\/\/ prints (.*)/g)].map(([, words]) => words);
    const output = code.includes("mount") ? "" : inProject("node", [`example${index}.mjs`], "");
    assert.ok(
      printed.every((words) => output.includes(words)),
      output,
    );
  }
  project.write(
    "wrong.mts",
    'import { Dealer, FakeCarder } from "talefold";\n// @ts-expect-error\nnew Dealer({ carder: new FakeCarder(), cards: [{ limit: "x" }] });',
  );
  project.write("required.cts", 'import Dealer = require("talefold/dealer");\nDealer.prototype.startStage = "dock";');
  project.write(
    "whole.mts",
    'import all from "talefold";\nimport Fake from "talefold/fakecarder";\nnew all.Dealer({ carder: new Fake(), cards: [] });',
  );
  project.write("node.d.ts", "declare const console: { log(...words: unknown[]): void };");
  const tsc = [
    here("../node_modules/typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
  ];
  const files = examples.map((_, index) => `example${index}.mts`);
  inProject("node", [...tsc, ...files, "wrong.mts"]);
  const headless = files.filter((_, index) => !examples[index].includes("mount"));
  inProject("node", [...tsc, "--lib", "es2022", ...headless, "required.cts", "whole.mts", "node.d.ts"]);
});

async function pageOf(t, html, device) {
  const files = {
    "/talefold.js": project.read("node_modules/talefold/talefold.js"),
    "/jquery.js": readFileSync(here("../node_modules/jquery/dist/jquery.js")),
    "/img/oil.svg": PICTURE,
  };
  const site = createServer(({ url }, response) => {
    const isPage = url.includes(".html");
    const content = isPage ? html : files[url];
    response.writeHead(content ? 200 : 404, { "content-type": isPage ? "text/html" : "text/javascript" }).end(content);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  const page = await newPage(t, device);
  await page.goto(`http://127.0.0.1:${site.address().port}/game.html`);
  return page;
}

const MANUAL_PAGE = /```html\n(.*?)```/s.exec(readFileSync(here("../../docs/programmers/javascript.md"), "utf8"))[1];

test("a page written for the original runs beside jQuery, with a missing icon, and resumes", async (t) => {
  const page = await pageOf(t, MANUAL_PAGE, PHONE);
  await seesCard(page, "Night 1");
  assert.deepEqual(
    await page
      .locator(".carder-page.plain .statbar .meter .icon.full svg > *")
      .evaluateAll((all) => all.map((shape) => shape.tagName)),
    ["circle", "rect"],
  );
  assert.equal(
    await page.locator(".cardtable .stack .card").evaluate((card) => getComputedStyle(card).backgroundColor),
    "rgb(255, 228, 181)",
  );
  assert.deepEqual(
    await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
    [360, 640],
  );
  await pull(page, 0.4);
  await page.mouse.up();
  await seesCard(page, "Night 2");
  await page.reload();
  await seesCard(page, "Night 2");
  await page.locator(".statbar").click();
  await page.locator(".status .statusinfo", { hasText: "Nights kept: 1" }).waitFor();
  page.once("dialog", (dialog) => (dialog.message() === "Restart the game?" ? dialog.accept() : dialog.dismiss()));
  await page.locator(".restart").click();
  await seesCard(page, "Night 1");
});

test("a save that the original made is taken over", async (t) => {
  const page = await pageOf(t, MANUAL_PAGE);
  await seesCard(page, "Night 1");
  await page.evaluate(() => {
    const _ = {
      stage: ["start"],
      turns: { total: 9, byStage: [9], totalByStage: { start: 9 }, byCard: {} },
      history: { byStage: [[0]] },
    };
    localStorage.clear();
    localStorage.setItem(
      "Carder.Dealer",
      JSON.stringify({ gameState: { nights: 8, oil: 2, sleep: 0.5, _ }, cardIndex: 0, cardHtml: "Night 9" }),
    );
  });
  await page.reload();
  await seesCard(page, "Night 9");
  await swipe(page, "right");
  await seesCard(page, "Night 10");
});

/** Deals the deck that the address's query names, whose cards are numbered. */
const DECKS_PAGE = `<title>Decks</title><div id="carder"></div><script src="/talefold.js"></script><script>
  const name = location.search.slice(1);
  const cards = [1, 2, 3, 4, 5].map((number) => ({ html: name + " " + number, limit: 1, priority: -number }));
  new Dealer({ carder: new Carder(), cards }).dealFirstCard();
</script>`;

test("a Dealer finds its save after a move, and never takes another deck's", async (t) => {
  const page = await pageOf(t, DECKS_PAGE);
  const visit = async (path, card) => {
    await page.goto(new URL(path, page.url()).href);
    await seesCard(page, card);
  };
  await visit("/html/1/index.html?Gull", "Gull 1");
  await swipe(page, "left");
  await swipe(page, "left");
  await visit("/html/1/index.html?Crab", "Crab 1");
  await swipe(page, "left");
  await visit("/html/2/index.html?Gull", "Gull 3");
  await visit("/html/1/index.html?Crab", "Crab 2");
  await visit("/html/2/index.html?Seal", "Seal 1");
});

test("a Dealer whose every card is reworded keeps its variables", async (t) => {
  const html = MANUAL_PAGE.replace(
    /html: .*/,
    "html: (state) => state.nights + ' kept', id: location.search.slice(1) || 'old',",
  );
  const page = await pageOf(t, html);
  await seesCard(page, "0 kept");
  await swipe(page, "left");
  await page.goto(`${page.url()}?new`);
  await seesCard(page, "1 kept");
});

test("a Dealer's storage of version 1 still opens", async (t) => {
  const page = await pageOf(t, DECKS_PAGE);
  await page.waitForSelector(".card");
  const items = JSON.parse(readFileSync(here("../../tests/saves/dealer-version-1.json"), "utf8"));
  await page.evaluate((items) => Object.assign(localStorage, items) && undefined, items);
  await page.goto(new URL("/moved.html?Gull", page.url()).href);
  await seesCard(page, "Gull 2");
  await page.locator(".statbar").click();
  await button(page, "Back to my last game (2 cards)").click();
  await seesCard(page, "Gull 3");
});

test("Dealer's restart can be taken back, however many false starts follow it", async () => {
  const localStorage = storage();
  const cards = {
    html: (state) => `Gold ${state.gold}`,
    left: { reward: { gold: 1 } },
    right: { reward: { gold: 10 } },
  };
  const { carder, swipes } = await dealing({ cards, localStorage });
  for (const sides of [["left", "left", "left"], [], ["left"], ["right"], ["left", "right"], ["left", "left"]]) {
    swipes(...sides);
    carder.restart();
  }
  const later = await dealing({ cards, localStorage });
  later.swipes("left");
  assert.equal(later.dealer.lastGames().at(-1).label, "Back to an earlier game (3 cards)");
  later.dealer.lastGames().at(-1).resume();
  assert.deepEqual(later.swipes("left"), ["Gold 4"]);
  later.dealer.lastGames()[0].resume();
  assert.equal(later.carder.card.html, "Gold 1");
});

test("the script is right in a page with no charset", async (t) => {
  const page = await pageOf(t, '<div id="game"></div><script src="talefold.js"></script>');
  assert.notEqual(await page.evaluate(() => document.characterSet), "UTF-8");
  await page.evaluate(
    (files) => Talefold.mount(document.getElementById("game"), { files }).then(() => {}),
    KINDS.table,
  );
  await button(page.frameLocator("iframe"), "Deal the cards").click();
  await page.frameLocator("iframe").locator(".hq > .table-card").first().click();
  await sees(page.frameLocator("iframe").locator("dialog"), "Even · Set");
});

test("installed from its folder, it runs in Vite's dev server and in its build", async (t) => {
  const app = folderOf({
    "package.json": "{}",
    "index.html": '<!doctype html><div id="carder"></div><script type="module" src="/main.js"></script>',
    "main.js": `import talefold, { Carder, play } from "talefold";
      import Dealer from "talefold/dealer";
      play({ files: { "main.story": "<Gate>\\n!END!" } }).then((game) => {
        const html = game.frame().at + (talefold.Dealer === Dealer);
        new Dealer({ carder: new Carder(), cards: { html } }).dealFirstCard();
      });`,
  });
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", "--silent", here("../dist/package")], {
    cwd: app.path,
  });
  const local = { host: "127.0.0.1", port: 0 };
  const config = { root: app.path, configFile: false, logLevel: "silent", server: local, preview: local };
  await vite.build(config);
  for (const server of [await (await vite.createServer(config)).listen(), await vite.preview(config)]) {
    t.after(() => server.close());
    const page = await newPage(t);
    await page.goto(server.resolvedUrls.local[0]);
    await seesCard(page, "Gatetrue");
  }
});

test("Carder alone shows what it is given, and takes its tuning from the prototype", async (t) => {
  const page = await pageOf(
    t,
    `<div id="mine"></div><script src="talefold.js"></script><script>
    Object.assign(Carder.prototype, { throwOutConfidenceThreshold: 0.6, defaultCardClass: "bonus" });
    const calls = [], carder = new Carder({ parent: "mine", defaultCallback: () => calls.push("default") });
    const deal = () => carder.dealCard({ html: "<b>Hi</b>", align: true, left: { cb: (...given) => calls.push(given.length) } });
    carder.addMeter({ name: "a", level: () => 0.25 }).then(() => carder.addMeter({ name: "b" })).then(deal);
  </script>`,
  );
  await page.waitForSelector("#mine .card.bonus.aligntop b");
  await page.locator(".statbar").click();
  assert.equal(await page.locator(".flipped").count(), 0);
  await pull(page, -0.5);
  await page.mouse.up();
  await page.waitForTimeout(400);
  assert.deepEqual(await page.evaluate("calls"), []);
  await page.evaluate("carder.throwLeft()");
  await page.waitForSelector(".card", { state: "detached" });
  await page.evaluate("deal(); carder.throwRight(); carder.removeMeter('b')");
  await page.waitForSelector(".card", { state: "detached" });
  assert.deepEqual(
    [await page.evaluate("calls"), await page.getByRole("meter").getAttribute("aria-valuenow")],
    [[0, "default"], "25"],
  );
});

test("a mounted game calls the page's functions, only for moves that are made, and tells of one that throws", async (t) => {
  const page = await pageOf(t, '<div id="game" style="height: 600px"></div><script src="talefold.js"></script>');
  await page.evaluate(async () => {
    globalThis.calls = [];
    const story = "|Inn|\n> Roll\n  It is {weekday(5)}.\n  > Again\n    {weekday(9)}\n!END!";
    const run = (day) => {
      globalThis.calls.push(day);
      if (day > 7) throw new Error("no such day");
      return "Friday";
    };
    const functions = { weekday: { takes: ["number"], gives: "string", run } };
    await Talefold.mount(
      document.getElementById("game"),
      { files: { "main.story": story, "a.svg": "<svg/>" } },
      { functions },
    );
  });
  const inside = page.frameLocator("#game iframe");
  await button(inside, "Roll").click();
  await sees(inside, "It is Friday.");
  assert.deepEqual(await page.evaluate("calls"), [5]);
  await button(inside, "Again").press("Enter");
  await sees(inside, /: no such day/);
});

test("any game mounts in an element", async (t) => {
  const page = await pageOf(
    t,
    '<h1>Mine</h1><div id="game" style="height: 600px"></div><script src="talefold.js"></script>',
  );
  await page.evaluate(async () => {
    globalThis.places = [];
    const files = { "main.story": "|Door|\n> Deal\n~ play b.json\n!END!", "b.json": '{"cards": ["Gulls"]}' };
    globalThis.mounted = await Talefold.mount(
      document.getElementById("game"),
      { files },
      { onFrame: (frame) => globalThis.places.push(frame.at) },
    );
  });
  const inside = page.frameLocator("#game iframe");
  await button(inside, "Deal").click();
  await sees(inside, "Gulls");
  assert.deepEqual(await page.evaluate("mounted.remove(); [places, document.querySelectorAll('iframe').length]"), [
    ["Door", "start"],
    0,
  ]);
});
