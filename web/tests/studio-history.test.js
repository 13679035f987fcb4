// The studio loses no writing, whatever other programs do, and undoes a rename as a whole.
import assert from "node:assert/strict";
import { existsSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, button, PHONE, PICTURE, sees, serving } from "./harness.js";
import { after, inStudio, until } from "./studio.js";

const STORY = "~ var gold = 1\n\n<Jetty>\nFog lies on the water.\nA boat waits.\n!END!\n";
const PARTS = { "main.story": `~ include two.story\n${STORY}`, "two.story": "<Cabin>\nYou have {gold}.\n!END!\n" };

const openFile = async (page, name) => {
  await page.locator(".files").getByRole("button", { name, exact: true }).click();
  await page.getByRole("heading", { name, exact: true }).waitFor();
};
const notice = (page, words) => page.locator(".notice", { hasText: words });

test("an old copy that is saved over newer work is merged, each time, whether the file is open or not", async (t) => {
  const { page, folder, text } = await inStudio(t, PARTS);
  const old = text();
  await after(page, "Fog lies");
  await page.keyboard.type(" A bell rings twice.");
  await until(() => text().includes("twice."));
  const mine = (theirs) => theirs.replace("water.", "water. A bell rings twice.");
  for (const theirs of [old.replace("waits.", "waits, empty."), old.replace("waits.", "waits, empty and cold.")]) {
    folder.write("main.story", theirs);
    await until(() => text() === mine(theirs));
  }
  await openFile(page, "two.story");
  await page.reload();
  await page.getByRole("heading", { name: "two.story" }).waitFor();
  const last = old.replace("waits.", "waits, empty and cold. Get in.");
  folder.write("main.story", last);
  await until(() => text() === mine(last));

  const [editor, notices] = await Promise.all(
    [".editor-pane", ".notices"].map((selector) => page.locator(selector).boundingBox()),
  );
  assert.ok(notices.height > 0 && notices.y >= editor.y + editor.height);
  await button(page, "Use its copy").click();
  await until(() => text() === last);
});

test("the other editor's own deletions and reverts stand, with an empty save between or without", async (t) => {
  const { page, folder, text } = await inStudio(t, { "main.story": STORY });
  await after(page, "Fog lies");
  await page.keyboard.insertText(" Bell.");
  await until(() => text().includes("Bell."));
  const slip = STORY.replace("= 1", "= 9").replace("waits.", "waits.\nOops.");
  const save = async (theirs) => {
    folder.write("main.story", theirs);
    await until(() => text() === theirs.replace("water.", "water. Bell."));
  };
  await save(slip);
  await save(STORY.replace("boat", "ferry"));
  folder.write("main.story", "");
  await until(async () => (await page.locator(".cm-line").count()) === 1);
  assert.equal(await notice(page, "same words").count(), 0);
  await save(STORY.replace("boat", "barge"));
  assert.equal(await notice(page, "same words").count(), 0);
});

test("text that waits in the browser is merged with what an old copy took out while the studio was stopped", async (t) => {
  const { page, folder, stop, text } = await inStudio(t, { "main.story": STORY });
  await after(page, "Fog lies");
  await page.keyboard.insertText(" One.");
  await until(async () => text().includes("One.") && (await page.locator(".saving").textContent()) === "Saved");
  await stop("SIGKILL");
  await page.keyboard.insertText(" Two.");
  await sees(page, "Not saved");
  const theirs = STORY.replace("waits", "sinks");
  folder.write("main.story", theirs);
  await page.goto((await serving(t, folder, ["edit", "."])).address);
  await until(() => text() === theirs.replace("water.", "water. One. Two."));
  await sees(page, "saved an old copy");
});

test("on a phone each notice is shown whole, and a line that is new can be taken out", async (t) => {
  const names = [1, 2, 3, 4, 5].map((number) => `${number}.story`);
  const files = Object.fromEntries(names.map((name) => [name, `<Room ${name[0]}>\n!END!\n`]));
  const { page, folder, text } = await inStudio(t, { "main.story": STORY, ...files }, PHONE);
  for (const name of names) {
    await page.locator(".panes").getByRole("button", { name: "Files" }).tap();
    await openFile(page, name);
  }
  for (const name of names) rmSync(join(folder.path, name));
  await until(async () => (await page.locator(".notice").count()) === names.length);
  const seen = new Set();
  for (const _ of names) {
    assert.ok(await page.locator(".notices").evaluate((box) => box.scrollHeight <= box.clientHeight));
    for (const words of await page.locator(".notice:visible").allTextContents()) seen.add(words);
    await page.getByRole("button", { name: "other notice" }).tap();
  }
  assert.equal(seen.size, names.length);
  await assertAccessible(page);

  folder.write("main.story", STORY.replace("waits.\n", "waits.\nIt is new.\n"));
  await notice(page, "was changed elsewhere").getByRole("button", { name: "History" }).tap();
  await button(page, "Take out line 6").tap();
  await until(() => text() === STORY);
});

test("History compares a version with the file, and brings back a passage, a file or a picture", async (t) => {
  const files = Object.fromEntries(
    [1, 2, 3, 4].map((number) => [`${number}.story`, `<Room ${number}>\nWords of ${number}.\n`]),
  );
  const { page, folder, text } = await inStudio(t, { "main.story": STORY, "map.svg": PICTURE, ...files });
  for (const name of [...Object.keys(files), "main.story"]) await openFile(page, name);
  for (const name of Object.keys(files)) rmSync(join(folder.path, name));
  folder.write("main.story", STORY.replace("gold = 1", "gold = 2").replace("Fog lies on the water.\n", ""));
  await notice(page, "was changed elsewhere").getByRole("button", { name: "History" }).click();
  assert.equal(await page.locator(".difference ins").last().textContent(), "Fog lies on the water.");
  await assertAccessible(page);
  await button(page, "Bring back line 4").click();
  await until(() => text() === STORY.replace("gold = 1", "gold = 2"));
  await button(page, "Bring it all back").click();
  await until(() => text() === STORY);

  await page.getByLabel("Whose history").selectOption("1.story");
  await sees(page, "Words of 1.");
  await button(page, "Bring it back").click();
  await until(() => existsSync(join(folder.path, "1.story")));
  assert.equal(folder.read("1.story").toString(), files["1.story"]);

  await page.getByText("Pictures and sounds").click();
  await button(page, "map.svg").click();
  await page.getByLabel("Name", { exact: true }).fill("Map 1.5");
  await page.keyboard.press("Enter");
  await button(page, "Map 1.5.svg").click();
  await button(page, "Delete").click();
  await until(() => !readdirSync(folder.path).some((name) => name.endsWith(".svg")));
  await page.getByLabel("Whose history").selectOption("Map 1.5.svg");
  await page.waitForFunction(() => document.querySelector(".version img")?.naturalWidth === 300);
  await button(page, "Bring it back").click();
  await until(() => existsSync(join(folder.path, "Map 1.5.svg")));
});

test("no version replaces words that have not reached the history", async (t) => {
  const { page, stop, text } = await inStudio(t, { "main.story": STORY });
  await after(page, "Fog lies");
  await page.keyboard.insertText(" Thick.");
  await until(() => text().includes("Thick."));
  await page.locator(".tabs").getByRole("button", { name: "History" }).click();
  await button(page, "Bring it all back").waitFor();
  await stop("SIGKILL");
  await after(page, "A boat waits");
  await page.keyboard.insertText(" Empty.");
  await button(page, "Bring it all back").click();
  await sees(page, "Nothing is brought back");
  assert.match(await page.locator(".cm-content").textContent(), /Thick\..*Empty\./);
});

test("Ctrl-Z undoes a rename in every file, and goes on to the typing before it", async (t) => {
  const { page, folder, text } = await inStudio(t, PARTS);
  const all = () => readdirSync(folder.path).map((name) => folder.read(name).toString());
  await after(page, "A boat waits");
  await page.keyboard.insertText(" {gold}");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("coins");
  await page.keyboard.press("Enter");
  await sees(page, "It is renamed in 3 files.");
  const typed = [PARTS["main.story"].replace("waits.", "waits. {gold}"), PARTS["two.story"]];
  const [main, two] = typed.map((text) => text.replaceAll("gold", "coins"));
  const renamed = [main, '[was]\ncoins = "gold"\n', two];
  assert.deepEqual(all(), renamed);
  for (const [keys, words, wanted] of [
    ["ControlOrMeta+z", "undone", typed],
    ["ControlOrMeta+Shift+Z", "done again", renamed],
    ["ControlOrMeta+z", "undone", typed],
  ]) {
    await page.locator(".cm-content").press(keys);
    await sees(page, `That is ${words}`);
    assert.deepEqual(all(), wanted);
  }
  await page.keyboard.press("ControlOrMeta+z");
  await until(() => text() === PARTS["main.story"]);

  await button(page, "Add a file").click();
  await page.getByLabel("Name", { exact: true }).fill("chapter 1.5");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "chapter 1.5.story" }).waitFor();
  assert.match(folder.read("chapter 1.5.story").toString(), /^<chapter 1\.5>/);
});

test("a file that is renamed from outside is followed, with what is being typed in it", async (t) => {
  const { page, folder, text } = await inStudio(t, PARTS);
  await openFile(page, "two.story");
  await page.route("**/studio", (route) => route.abort());
  await after(page, "You have");
  await page.keyboard.type(" Lucky.");
  renameSync(join(folder.path, "two.story"), join(folder.path, "cabin.story"));
  await page.unroute("**/studio");
  await page.getByRole("heading", { name: "cabin.story" }).waitFor();
  await until(() => folder.read("cabin.story").includes("Lucky."));
  await button(page, "Update the game").click();
  await until(() => text().startsWith("~ include cabin.story\n"));
  assert.deepEqual(readdirSync(folder.path), ["cabin.story", "main.story"]);
});

test("a folder that is renamed from outside is followed in one step, and that is undone in one", async (t) => {
  const main = `~ include old/two.story\n${STORY.replace("waits.", "waits.\n~ image old/map.svg")}`;
  const two = "~ include three.story\n<Cabin>\n~ image map.svg\n!Deck!\n";
  const inside = { "old/two.story": two, "old/three.story": "<Deck>\n!END!\n", "old/map.svg": PICTURE };
  const { page, folder, text } = await inStudio(t, { "main.story": main, ...inside });
  // Held up, so that no look at the disk sees half of the move.
  await page.route("**/studio", (route) => route.abort());
  await notice(page, "is not running").waitFor();
  renameSync(join(folder.path, "old"), join(folder.path, "new"));
  await page.unroute("**/studio");
  await notice(page, "and 2 other files too").getByRole("button", { name: "Update the game" }).click();
  await until(() => text() === main.replaceAll("old/", "new/"));
  assert.equal(folder.read("new/two.story").toString(), two);
  await sees(page, "No errors.");
  await button(page, "Undo").click();
  await until(() => text() === main);
});

test("Ctrl-Z takes back a move at once, and a closed file that is deleted leads to its history", async (t) => {
  const { page, folder } = await inStudio(t, PARTS);
  await button(page, "Rename or delete this file").click();
  await page.getByLabel("Name", { exact: true }).fill("act one/jetty");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.ok(existsSync(join(folder.path, "act one/jetty.story")));
  await page.keyboard.press("ControlOrMeta+z");
  await sees(page, "That is undone");
  assert.equal(folder.read("main.story").toString(), PARTS["main.story"]);
  assert.equal(await notice(page, "deleted").count(), 0);

  rmSync(join(folder.path, "two.story"));
  await notice(page, "two.story has been deleted").getByRole("button", { name: "History" }).click();
  await button(page, "Bring it back").click();
  await until(() => existsSync(join(folder.path, "two.story")));
});

test("text that waits in the browser is found at another port", async (t) => {
  const { page, folder, stop, text } = await inStudio(t, { "main.story": STORY });
  await stop("SIGKILL");
  await after(page, "Fog lies");
  await page.keyboard.type(" Thick.");
  await sees(page, "Not saved");
  await page.goto((await serving(t, folder, ["edit", "."])).address);
  await until(() => text() === STORY.replace("water.", "water. Thick."));
  await sees(page, "has been taken in");
});

test("text that the last release left waiting is taken in, and is not erased while it cannot be", async (t) => {
  const { page, folder, text } = await inStudio(t, PARTS, { ...PHONE, colorScheme: "dark" });
  const left = Object.entries(PARTS).map(([path, base]) => ({ path, base, text: `${base}// Waiting.\n` }));
  await page.evaluate((all) => {
    const { identity } = JSON.parse(document.getElementById("talefold-launch").textContent).game;
    localStorage.setItem(`talefold:unsaved:${identity}:0b1f6c1e-7a52-4c0e-9d43-2f8e5a6b7c90`, JSON.stringify(all));
  }, left.toReversed());
  folder.write("two.story", "\0\0");
  for (const _ of ["once", "twice"]) {
    await page.reload();
    await notice(page, "is still waiting").waitFor();
    await until(() => text() === left[0].text);
  }
  await page.locator(".panes").getByRole("button", { name: "History" }).tap();
  await sees(page, "Only then");
  await assertAccessible(page);
  folder.write("two.story", PARTS["two.story"]);
  await page.reload();
  await until(() => folder.read("two.story").toString() === left[1].text);
});
