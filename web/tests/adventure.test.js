// Adventures in the browser: playing, editing, and where the edits end up.
import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import {
  assertAccessible,
  button,
  exported,
  folderOf,
  newPage,
  opened,
  PHONE,
  PICTURE,
  sees,
  served,
  serving,
  TUNE,
} from "./harness.js";

const GROW = ["grow", "--grow-root", "root"];
const CLEAR_PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=",
  "base64",
);
const storyFile = (rules = "") => `Name: a\nStart: hall\nName: hall\nDescription: A hall.\n${rules}\`\`\`\n`;
const zipped = (rules, more = {}) => zipSync({ "a/a_world.txt": strToU8(storyFile(rules)), ...more });
const storyIn = (zip, name = "a") => strFromU8(unzipSync(zip)[`${name}/${name}_world.txt`]);
const input = (page) => page.locator(".input-line textarea");
const answered = (page, text) => page.locator(".exchange.current", { hasText: text }).waitFor();

async function say(page, ...lines) {
  for (const line of lines) {
    const before = await page.locator(".exchange.current").elementHandle();
    await input(page).fill(line);
    // Opening another adventure loads the page afresh, and the old exchange can then never be asked about.
    const reloaded = page.waitForEvent("load");
    reloaded.catch(() => {});
    await input(page).press("Enter");
    await Promise.any([reloaded, page.waitForFunction((old) => !old.matches(".current"), before)]);
  }
}

async function until(holds) {
  for (const limit = Date.now() + 15_000; !holds(); await new Promise((later) => setTimeout(later, 20)))
    assert.ok(Date.now() < limit, `never came true: ${holds}`);
}

async function drop(page, name, type, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, type, bytes]) => {
      const carried = new DataTransfer();
      carried.items.add(new File([Uint8Array.from(bytes)], name, { type }));
      return carried;
    },
    [name, type, [...content]],
  );
  await page.dispatchEvent(".transcript", "dragover", { dataTransfer });
  await page.locator(".dropping").waitFor();
  await page.dispatchEvent(".transcript", "drop", { dataTransfer });
}

async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator(".zip").click()]);
  return { name: download.suggestedFilename(), zip: readFileSync(await download.path()) };
}

test("an adventure is built from nothing, and is all there after a restart", async (t) => {
  const folder = folderOf();
  const first = await serving(t, folder, GROW);
  const page = await opened(t, first.address);
  await assertAccessible(page);
  await say(page, "cave");
  await sees(page, "This is where it all begins");
  await say(page, ":description");
  assert.match(await input(page).inputValue(), /^This is where it all begins/);
  await say(page, "A <b>mouth</b>.", ":extend", "down", "", "+5", "gPit");
  await button(page, "Done").click();
  await answered(page, "The rule is added.A <b>mouth</b>.");
  await say(page, "go down", "A pit.");
  await drop(page, "art.png", "image/png", CLEAR_PNG);
  await page.waitForFunction(() => document.querySelector(".scene-picture img")?.naturalWidth === 1);
  await drop(page, "Tune.MP3", "audio/mpeg", TUNE.subarray(0, 60_000));
  await button(page, "Pause").waitFor();
  await assertAccessible(page);
  await until(() => folder.read("root/state/.cave_save.json").includes("Pit.mp3"));
  await first.stop();

  const again = await opened(t, (await serving(t, folder, GROW)).address);
  await sees(again, "A pit.");
  assert.equal(await again.locator(".status-bar p").allInnerTexts().then(String), "cave · Pit,Score 5");
  const { name, zip } = await downloaded(again);
  assert.deepEqual(
    [name, Object.keys(unzipSync(zip)).sort()],
    ["cave.zip", ["cave/", "cave/Pit.jpeg", "cave/Pit.mp3", "cave/cave_world.txt"]],
  );
  const story =
    "Name: cave\nStart: start\nName: start\nDescription: A <b>mouth</b>.\n[down] -> [+5`gPit]\n```\nName: Pit\nDescription: A pit.\n```\n";
  assert.deepEqual([storyIn(zip, "cave"), storyIn(folder.read("root/adventures/cave.zip"), "cave")], [story, story]);
});

test("a dropped zip is imported, and the list goes back to the other adventure at its place", async (t) => {
  const folder = folderOf({
    "root/adventures/a.zip": zipped("[win] -> [+3]\n"),
    "root/program_data/current_adventure.txt": "a\n",
  });
  const page = await opened(t, (await serving(t, folder, GROW)).address);
  await say(page, "win");
  await drop(page, "a.zip", "application/zip", zipped());
  await answered(page, "Leave it blank for “a_v2”");
  await say(page, "");
  await sees(page, "a_v2 · hall");
  await button(page, "Adventures").click();
  await button(page, "a").waitFor();
  await assertAccessible(page);
  await button(page, "a").click();
  await sees(page, "Score 3");
  assert.equal(await input(page).getAttribute("placeholder"), "What do you do?");
  assert.deepEqual(readdirSync(join(folder.path, "root/adventures")), ["a.zip", "a_v2.zip"]);
});

test("the panel edits the scene in place, and each change reaches the disk", async (t) => {
  const folder = folderOf({ "a.zip": zipped("[bell] -> [pDing.]\n[wave] -> [s]\n") });
  const page = await opened(t, await served(t, folder, ["a.zip"]));
  const isWritten = (rules) =>
    until(() => storyIn(folder.read("a.zip")) === storyFile(rules).replace("A hall.", "A long hall."));
  await page.getByLabel("Description").fill("A long hall.");
  await say(page, "why (not) sing?");
  await button(page, "Answer why (not) sing?").click();
  await page.keyboard.type("La la.");
  await button(page, "Another action").click();
  await page.getByLabel("Kind of action 2").selectOption("Do");
  await page.getByLabel("Action 2: lamp").fill("sung = ");
  await button(page, "Save").click();
  await sees(page, "a value is missing");
  await assertAccessible(page);
  await page.getByLabel("Action 2: lamp").fill("sung = true");
  await button(page, "Save").click();
  const sing = "[why \\(not\\) sing] -> [pLa la.`~ sung = true]\n";
  await isWritten(`[bell] -> [pDing.]\n[wave] -> [s]\n${sing}`);
  await page.locator(".rule").first().click();
  await page.getByLabel("When the player types").fill("bell\nring");
  await button(page, "Move the rule down").click();
  await button(page, "Save").click();
  await isWritten(`[wave] -> [s]\n[bell\`ring] -> [pDing.]\n${sing}`);
  await page.locator(".rule").first().click();
  for (const name of ["Delete", "Sure?"]) await button(page, name).click();
  await isWritten(`[bell\`ring] -> [pDing.]\n${sing}`);
  await input(page).press("ArrowUp");
  await input(page).press("Enter");
  await answered(page, "La la.");
  await button(page, "Back").click();
  await answered(page, "teach this scene");
  assert.equal(await page.locator(".rule").count(), 2);
});

test("an export keeps its edits in the browser, and gives them as a zip that plays", async (t) => {
  const folder = folderOf({ "a.zip": zipped("", { "a/hall.svg": strToU8(PICTURE) }) });
  const page = await opened(t, exported(folder, "a.zip"), PHONE);
  await say(page, ":extend", "hum", "", "pHm.", "");
  await drop(page, "art.png", "image/png", CLEAR_PNG);
  await page.locator('.scene-picture img[src^="data:image/jpeg"]').first().waitFor();
  await say(page, ":new");
  await answered(page, "talefold grow");
  await page.reload();
  await say(page, "hum ");
  await answered(page, "Hm.");
  const { zip } = await downloaded(page);
  assert.deepEqual(Object.keys(unzipSync(zip)), ["a/", "a/a_world.txt", "a/hall.jpeg"]);
  assert.match(folderOf({ "a.zip": zip }).run(["play", "a.zip", "-t"], "hum"), /Hm\./);
  await button(page, "Edit").click();
  await assertAccessible(page);
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Discard my edits").click();
  await page.locator(".rule").waitFor({ state: "detached" });
});

test("the zip can be dragged out, and the picture's divider moved", async (t) => {
  const page = await opened(t, await served(t, folderOf({ "a.zip": zipped() }), ["a.zip"]));
  const dataTransfer = await page.evaluateHandle(() => new DataTransfer());
  await page.dispatchEvent(".zip", "dragstart", { dataTransfer });
  const [, address] = /^application\/zip:a.zip:(.*)/.exec(
    await dataTransfer.evaluate((carried) => carried.getData("DownloadURL")),
  );
  assert.equal(storyIn(await (await page.request.get(address)).body()), storyFile());
  const before = await page.locator(".divider").boundingBox();
  await page.mouse.move(before.x + 300, before.y + 4);
  await page.mouse.down();
  await page.mouse.move(before.x + 300, before.y - 76, { steps: 3 });
  await page.mouse.up();
  assert.ok(Math.abs((await page.locator(".divider").boundingBox()).y - (before.y - 80)) < 2);
});

test("an edit outlives a read-only file and a stopped server, and another program's change is taken in", async (t) => {
  const folder = folderOf({ "a_world.txt": storyFile() });
  const first = await serving(t, folder, ["play", "a_world.txt"]);
  const page = await opened(t, first.address);
  folder.write("a_world.txt", storyFile("[theirs] -> [s]\n"));
  await page.locator(".rule", { hasText: "theirs" }).waitFor();
  chmodSync(join(folder.path, "a_world.txt"), 0o444);
  await say(page, ":extend", "one", "", "s", "");
  await sees(page, "it is read-only. Your edits are kept in");
  assert.match(storyIn(folder.read("a_v2.zip"), "a_v2"), /\[one\]/);
  await first.stop();
  chmodSync(join(folder.path, "a_world.txt"), 0o644);
  await say(page, ":extend", "two", "", "s", "");
  await sees(page, "will be written when it is back");
  await page.goto("about:blank");
  await page.goto((await serving(t, folder, ["play", "a_world.txt"], new URL(first.address).port)).address);
  await until(() => String(folder.read("a_world.txt")) === storyFile("[theirs] -> [s]\n[one] -> [s]\n[two] -> [s]\n"));
});

test("an edit that the page has shown outlives it, however slow the browser's database is", async (t) => {
  const page = await opened(t, exported(folderOf({ "a.zip": zipped() }), "a.zip"));
  await page.evaluate(() => {
    indexedDB.open = () => ({});
  });
  await say(page, ":extend", "hum", "", "pHm.", "");
  await answered(page, "The rule is added.");
  await page.reload();
  await say(page, "hum");
  await answered(page, "Hm.");
});

test("the server writes only for its own page, and only the game's adventure and its media", async (t) => {
  const folder = folderOf({ "game/a_world.txt": storyFile(), "game/notes.txt": "mine", "game/private.png": "mine" });
  const address = new URL(await served(t, folder, ["game"]));
  const { saveName, live } = JSON.parse(
    /id="talefold-launch">(.*?)<\/script/.exec(await (await fetch(address)).text())[1],
  );
  const own = { origin: address.origin, "talefold-token": live.writeAccess.token };
  const post = async (task, headers = own, upload = "") => {
    const sent = request(new URL("/write", address), { method: "POST", headers }).end(
      `${JSON.stringify({ saveName, task })}\n${upload}`,
    );
    const [response] = await once(sent, "response");
    const body = Buffer.concat(await response.toArray());
    return response.statusCode === 200
      ? Object.keys(Object(JSON.parse(body).reply)).includes("failed") && "failed"
      : response.statusCode;
  };
  const write = (path, text = storyFile("[a] -> [s]\n")) => ({ writeStory: { path, base: storyFile(), text } });
  const media = (stem, old, from) => ({ upload: { type: "media", medium: "picture", stem, old, from } });
  const strangers = [
    { origin: own.origin },
    { ...own, "talefold-token": "0" },
    { ...own, origin: "http://example.com" },
    { "talefold-token": live.writeAccess.token },
  ];
  for (const headers of [...strangers, { ...own, host: "example.com", origin: "http://example.com" }])
    assert.equal(await post(write("a_world.txt"), headers), 403);
  for (const task of [
    write("../b_world.txt"),
    write("notes.txt"),
    write("a_world.txt", "junk"),
    media("../out", [], "x.svg"),
    media("hall", ["private.png"], null),
  ])
    assert.equal(await post(task, own, PICTURE), "failed", JSON.stringify(task));
  assert.equal((await fetch(new URL("/zip/0/a.zip", address))).status, 403);
  assert.deepEqual([String(folder.read("game/a_world.txt")), readdirSync(folder.path)], [storyFile(), ["game"]]);
  assert.ok(existsSync(join(folder.path, "game/private.png")));
  assert.equal(await post(write("a_world.txt")), false);
  assert.match(String(folder.read("game/a_world.txt")), /\[a\]/);
});

const TAPS =
  `Note|Dandelions|Pick|Dandelion|Give to…|Tortoise|North|Crate of catalogues|Push|East|Orange trees|Lemon|Take|Give to…
|Miss Quill|East|Cat drawer|Open|Catmint|Take|West|West|Down|Catmint|Give to…|Clinker|Boiler|Light|Up|West|Frogs lever|Pull|Wind lever
|Pull|Thunder lever|Pull|North|Tray|Use on…|Lily leaves|South|East|Up|Iron crank|Use on…|Winch|Down|East|North|Gas lamp|Turn off|South|West
|North|Lantern|Put out`.split(/\n?\|/);

test("the example is won on a phone by its buttons alone, with a picture in every scene", async (t) => {
  const page = await opened(t, exported(folderOf(), "night-bloom"), PHONE);
  await assertAccessible(page);
  for (const name of TAPS) {
    const before = await page.locator(".exchange.current").elementHandle();
    await button(page.locator(".shortcuts"), name).first().tap();
    await page.waitForFunction((old) => !old.matches(".current"), before);
    if (!/^(North|South|East|West|Up|Down)$/.test(name)) continue;
    const picture = page.locator(".scene-picture img").last();
    assert.equal(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth)), 1200);
  }
  await sees(page, "The glasshouse is saved");
  await assertAccessible(page);
  await button(page, "Play again").click();
  await sees(page, "Score 0");
});

test("the panel makes things, exits and rules for everywhere, and each reaches the world file", async (t) => {
  const folder = folderOf({ "a_world.txt": `${storyFile()}Name: yard\nDescription: A yard.\n\`\`\`\n` });
  const page = await opened(t, await served(t, folder, ["a_world.txt"]));
  const isWritten = (text) => existsSync(join(folder.path, "a.world")) && String(folder.read("a.world")).includes(text);
  await page.getByLabel("Which way").fill("north");
  await page.getByLabel("To which scene").fill("yard");
  await button(page, "Add the exit").click();
  await button(page, "Things").click();
  await page.getByLabel("A new thing").fill("<b>lamp");
  await button(page, "Add the thing").click();
  await page.getByLabel("Other names").fill("lantern");
  await page.getByLabel("Other names").press("Enter");
  await until(() => isWritten("Also: lantern") && isWritten("south: hall"));
  await assertAccessible(page);
  await say(page, "take the lantern");
  await answered(page, "You take the <b>lamp.");
  await button(page, "Everywhere").click();
  await page.getByLabel("Show buttons for exits and things").uncheck();
  await page.locator(".shortcuts").waitFor({ state: "detached" });
  await until(() => isWritten("Buttons: off"));
});

test("lines typed faster than the page is drawn all count", async (t) => {
  const folder = folderOf({ "a_world.txt": storyFile() });
  const page = await opened(t, await served(t, folder, ["a_world.txt"]));
  const numbers = [1, 2, 3, 4, 5, 6];
  await input(page).click();
  await page.keyboard.type(numbers.map((number) => `:extend\nw${number}\n\np${number}\n\n`).join(""));
  await until(
    () =>
      String(folder.read("a_world.txt")) ===
      storyFile(numbers.map((number) => `[w${number}] -> [p${number}]\n`).join("")),
  );
});

test("on a phone, the panel keeps what is unsaved and tells of what goes wrong", async (t) => {
  const folder = folderOf({
    "root/adventures/a.zip": zipped("[bell] -> [gunwritten]\n"),
    "root/program_data/current_adventure.txt": "a\n",
  });
  const page = await opened(t, (await serving(t, folder, GROW)).address, PHONE);
  await button(page, "Edit").click();
  await page.locator(".rule").click();
  await page.getByLabel("When the player types").fill("bell\ngong");
  await button(page, "Close the editor").click();
  await page.reload();
  await button(page, "Edit").click();
  folder.write("root/adventures/a.zip", zipped("[bell] -> [s]\n"));
  await sees(page, "changed elsewhere");
  assert.equal(await page.getByLabel("When the player types").inputValue(), "bell\ngong");
  await drop(page, "fake.jpg", "image/jpeg", [1, 2, 3]);
  await page.locator(".error-notes", { hasText: "is not a picture" }).waitFor();
  renameSync(join(folder.path, "root/adventures/a.zip"), join(folder.path, "root/adventures/z.zip"));
  await button(page, "Save").click();
  await until(() => existsSync(join(folder.path, "root/adventures/a_v2.zip")));
  assert.match(storyIn(folder.read("root/adventures/a_v2.zip"), "a_v2"), /gong/);
  await button(page, "Adventures").click();
  await button(page, "z").click();
  await page.waitForFunction(() => document.title === "Z");
});

test("at 200% in a low window, the picture folds away and leaves room for the words", async (t) => {
  const page = await newPage(t);
  await page.addInitScript(() => localStorage.setItem("talefold:preferences", '{"textSize":200}'));
  await page.goto(exported(folderOf({ "a_world.txt": storyFile() })));
  const heightOf = async (selector) => (await page.locator(selector).boundingBox()).height;
  assert.ok((await heightOf(".scene-picture")) > 100);
  for (const [width, height, least] of [
    [800, 450, 5],
    [640, 360, 4],
  ]) {
    await page.setViewportSize({ width, height });
    const lines = (await heightOf(".transcript")) / (await heightOf(".transcript .text"));
    assert.ok(lines >= least, `${lines} lines at ${width}`);
    assert.equal(await page.locator(".scene-name").innerText(), "hall");
  }
  await assertAccessible(page);
  await page.locator(".divider").press("ArrowDown");
  assert.ok((await heightOf(".scene-picture")) > 40);
});
