// The studio, as a writer uses it.
import assert from "node:assert/strict";
import { appendFileSync, chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { assertAccessible, button, folderOf, opened, PHONE, PICTURE, sees, serving } from "./harness.js";
import { after, inStudio, until } from "./studio.js";

const STORY = `~ var coins = 1

|Jetty|
Fog lies on the water.
> [coins > 1] Pay double
  !Cabin!
> Pay him
  ~ coins -= 1
  !Toll!
> Swim
  !END!

|Toll|
A keeper wants a coin.
> [coins > 0] Pay her
  !END!

<Cabin>
You have {coins} coins, and a cabin.
!END!

<Attic>
Nothing leads here.
!END!
`;

const game = (page) => page.frameLocator("iframe.game");
const place = (page, name) => page.locator(".place", { has: page.getByText(name, { exact: true }) });
const activeLine = (page) => page.locator(".cm-activeLine").textContent();

test("a new user makes a game, writes three sections, mends an error, plays it and exports it", async (t) => {
  const folder = folderOf();
  const page = await opened(t, (await serving(t, folder, ["edit"])).address);
  await assertAccessible(page);
  await page.getByLabel("Its title").fill("Tom’s <Well>");
  await button(page, "Start writing").click();
  await after(page, "A line that starts");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(
    "|Well|\nA bucket swings.\n> Climb down\n!Bottom!\n> Walk away\n!Hme!\n\n<Home>\nTea is ready.\n!END!\n",
  );

  await after(page, "!Hme!");
  await button(page, "Change it to “Home”").click();
  await button(page, "Write the section “Bottom”").click();
  await sees(page, "Write what happens here.");
  await page.keyboard.type("It is full of stars.");
  await sees(page, "No errors.");
  await until(async () => (await page.locator(".place b").allTextContents()).join() === "Well,Bottom,Home");

  await game(page).getByRole("button", { name: "Climb down" }).click();
  await sees(game(page), "It is full of stars.");
  assert.match(await page.locator('.place[aria-current="location"]').textContent(), /^Bottom/);
  await after(page, "full of stars");
  await page.keyboard.type(" And one frog.", { delay: 60 });
  await sees(game(page), "It is full of stars. And one frog.");
  assert.match(folder.read("tom-s-well/main.story").toString(), /<Bottom>\nIt is full of stars. And one frog.\n!END!/);
  await assertAccessible(page);

  await button(page, "Export").click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "One HTML file" }).click();
  const download = await downloading;
  await download.saveAs(join(folder.path, download.suggestedFilename()));
  const shipped = await opened(t, pathToFileURL(join(folder.path, "tom-s-well.html")).href);
  await shipped.getByRole("button", { name: "Walk away" }).click();
  await sees(shipped, "Tea is ready.");
  assert.equal(await shipped.title(), "Tom’s <Well>");
});

test("an export to Godot says what Godot will leave out", async (t) => {
  const sign = '<svg xmlns="http://www.w3.org/2000/svg"><text>Inn</text></svg>';
  const { page } = await inStudio(t, { "main.story": "<A>\n~ image café.svg\n!END!\n", "café.svg": sign });
  await button(page, "Export").click();
  await page.getByRole("button", { name: "Godot" }).click();
  await sees(page, "Godot leaves out the text in café.svg.");
});

test("a list is shown and set among the variables", async (t) => {
  const story = '~ var bag = list("rope")\n|A|\nYou have {bag}.\n> Look\n  ~ bag += "salt, coarse"\n  !A!\n> Go !END!';
  const { page } = await inStudio(t, { "main.story": story });
  const bag = page.getByRole("textbox", { name: "bag" });
  assert.equal(await bag.inputValue(), "rope");
  await bag.fill("lamp, old key");
  await page.keyboard.press("Enter");
  await sees(game(page), "You have lamp and old key.");
  await button(game(page), "Look").click();
  await until(async () => (await bag.inputValue()) === '["lamp","old key","salt, coarse"]');
  await bag.fill("");
  await page.keyboard.press("Enter");
  await sees(page, "starts at empty");
  await button(game(page), "Look").click();
  await sees(game(page), "You have salt, coarse.");
});

test("the map, the findings, the variables and the charts tell of the game, and lead back into it", async (t) => {
  const { page } = await inStudio(t, { "main.story": STORY });
  await page.waitForFunction(() => document.querySelectorAll(".place.unreachable").length === 2);
  assert.deepEqual(await page.locator(".place.unreachable b").allTextContents(), ["Cabin", "Attic"]);
  const edge = page.locator(".map .edge").first();
  assert.equal(await edge.evaluate((path) => getComputedStyle(path).fill), "none");
  assert.equal(await place(page, "Jetty").locator(".share").textContent(), "100%");
  assert.match(await place(page, "Toll").locator(".share").textContent(), /^(4[5-9]|5[0-5])%$/);
  await place(page, "Cabin").click();
  await until(async () => (await activeLine(page)) === "<Cabin>");

  await page.getByRole("textbox", { name: "coins" }).fill("5");
  await page.keyboard.press("Enter");
  await game(page).getByRole("button", { name: "Pay double" }).waitFor();
  await button(page, "Play from here").click();
  await sees(game(page), "You have 5 coins, and a cabin.");
  await after(page, "and a cabin");
  await page.keyboard.type(" Lucky you.");
  await sees(game(page), "You have 5 coins, and a cabin. Lucky you.");
  await page.getByRole("textbox", { name: "coins" }).fill("lots");
  await page.keyboard.press("Enter");
  await sees(page, "must be a number");

  await page.getByRole("button", { name: /^Problems/ }).click();
  await page.locator(".problem-list li", { hasText: "dead end" }).getByRole("button", { name: "Replay" }).click();
  await sees(game(page), "is on offer");
  assert.equal(await game(page).locator(".answer").textContent(), "Pay him");
  assert.equal(await page.getByRole("textbox", { name: "coins" }).inputValue(), "0");
  await assertAccessible(page);

  await button(page, "Balance").click();
  await button(page, "Simulate").click();
  await sees(page.frameLocator(".balance iframe"), "Cabin");
});

test("names are completed, explained, followed and renamed, and files are added", async (t) => {
  const { page, folder, text } = await inStudio(t, { "main.story": STORY });
  await after(page, "Fog lies");
  await page.keyboard.type(" {co");
  await page.getByRole("option", { name: /^coins/ }).click();
  await page.keyboard.type("}");
  await page.locator(".is-name", { hasText: "coins" }).nth(1).hover();
  await sees(page, "A variable that holds a number.");
  await page.locator(".is-jump", { hasText: "Toll" }).click({ modifiers: ["ControlOrMeta"] });
  await until(async () => (await activeLine(page)) === "|Toll|");
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("Cabin");
  await page.keyboard.press("Enter");
  await sees(page, "already a section");
  await page.getByLabel("New name").fill("Péage");
  await page.keyboard.press("Enter");
  const wanted = STORY.replace("water.", "water. {coins}")
    .replace("!Toll!", "!Péage!")
    .replace("|Toll|", '|Péage|\n~ was "Toll"');
  await until(() => text() === wanted);

  await button(page, "Add a file").click();
  await page
    .getByLabel("Bring in")
    .setInputFiles({ name: "map.svg", mimeType: "image/svg+xml", buffer: Buffer.from(PICTURE) });
  await until(() => existsSync(join(folder.path, "map.svg")));
  for (const [kind, name] of ["b.story", "b.json", "b_world.txt", "b.lisp", "b.dungeon.toml"].entries()) {
    await button(page, "Add a file").click();
    await page.getByLabel("Name", { exact: true }).fill("b");
    await page.getByLabel("Kind").selectOption({ index: kind });
    await button(page, "Add").click();
    await page.getByRole("heading", { name }).waitFor();
    assert.match(folder.run(["check", name, "--seconds", "0"]), /No mistakes found/);
    await page.waitForSelector(".cm-line [class^=is-]");
  }
  await sees(page, "This file is not in the game yet.");
  await button(page, "Rename or delete this file").click();
  await button(page, "Delete").click();
  await until(() => !existsSync(join(folder.path, "b.dungeon.toml")));
  await button(page, "Undo").click();
  await until(() => existsSync(join(folder.path, "b.dungeon.toml")));
});

test("two tabs and another editor, all at work at once, lose nothing", async (t) => {
  const { page, folder, address, text } = await inStudio(t, { "main.story": STORY });
  const other = await opened(t, address);
  await Promise.all([after(page, "Fog lies"), after(other, "Pay him")]);
  const [first, second] = [" One two three four five six seven.", " with eight nine ten eleven twelve"];
  const typing = [page.keyboard.type(first, { delay: 70 }), other.keyboard.type(second, { delay: 85 })];
  // Added to the end in place, as `>>` does, which no save may then wipe out.
  const notes = [1, 2, 3, 4].map((number) => `// Note ${number}\n`);
  for (const note of notes) {
    await pause(550);
    appendFileSync(join(folder.path, "main.story"), note);
  }
  await Promise.all(typing);
  const wanted = STORY.replace("water.", `water.${first}`).replace("Pay him", `Pay him${second}`) + notes.join("");
  await until(() => text() === wanted);
  await Promise.all([sees(page, second.trim()), sees(other, first.trim())]);

  // Both change one word before either has heard of the other's change.
  await page.route("**/studio", (route) => route.abort());
  await after(page, "A keeper wants");
  for (const _ of "coin.") await page.keyboard.press("Backspace");
  await page.keyboard.type("song.");
  folder.write("main.story", wanted.replace("wants a coin.", "wants a riddle."));
  await page.unroute("**/studio");
  await until(
    () => text() === wanted.replace("A keeper wants a coin.", "A keeper wants a song.\nA keeper wants a riddle."),
  );
  await sees(page, "Both are kept");
});

test("what is typed while it cannot be saved is kept, and saved later", async (t) => {
  const { page, folder, address, stop, text } = await inStudio(t, { "main.story": STORY });
  chmodSync(join(folder.path, "main.story"), 0o444);
  await after(page, "Fog lies");
  await page.keyboard.type(" Thick.");
  await sees(page, "it is read-only");
  chmodSync(join(folder.path, "main.story"), 0o644);
  await until(() => text().includes("water. Thick."));

  await stop();
  await page.keyboard.type(" Thicker.");
  await sees(page, "Not saved");
  folder.write("main.story", `// Meanwhile\n${text()}`);
  await serving(t, folder, ["edit", "."], new URL(address).port);
  await until(() => text() === `// Meanwhile\n${STORY.replace("water.", "water. Thick. Thicker.")}`);
  await page.keyboard.type(" Gone.");
  await until(() => text().includes("Thicker. Gone."));
});

test("undo takes back only the writer's own typing, and the notice's only the other editor's", async (t) => {
  const { page, folder, text } = await inStudio(t, { "main.story": STORY });
  await after(page, "Fog lies");
  await page.keyboard.insertText(" Tpyo."); // As one edit: a pause between keys would start another step of undo.
  await until(() => text().includes("Tpyo"));
  folder.write("main.story", text().replace("Swim", "Dive"));
  await sees(page, "was changed elsewhere");
  await page.keyboard.press("ControlOrMeta+z");
  await page.keyboard.type(" Mine.");
  await until(() => text() === STORY.replace("Swim", "Dive").replace("water.", "water. Mine."));
  await button(page, "Undo").click();
  await until(() => text() === STORY.replace("water.", "water. Mine."));
});

test("a file that is renamed keeps its bytes and its place in the game, and one deleted elsewhere stays open", async (t) => {
  const second = Buffer.from("\ufeff<Two>\r\nHello.\r\n!END!\r\n", "utf16le");
  const { page, folder, text } = await inStudio(t, {
    "main.story": "~ include two.story\n<One>\n!Two!\n",
    "two.story": second,
  });
  await page.getByRole("button", { name: "two.story" }).click();
  await button(page, "Rename or delete this file").click();
  await page.getByLabel("Name", { exact: true }).fill("part/next.story");
  await page.keyboard.press("Enter");
  await until(() => text().startsWith("~ include part/next.story\n"));
  assert.deepEqual([folder.read("part/next.story"), existsSync(join(folder.path, "two.story"))], [second, false]);

  rmSync(join(folder.path, "part/next.story"));
  await button(page, "Put it back").click();
  await until(() => existsSync(join(folder.path, "part/next.story")));
  await page.getByRole("heading", { name: "part/next.story" }).waitFor();
});

test("the welcome page leads back to a game that was made there", async (t) => {
  const page = await opened(t, (await serving(t, folderOf({ "mine/main.story": STORY }), ["edit"])).address);
  await page.getByRole("radio", { name: /^Visual novel/ }).waitFor();
  await button(page, "mine").click();
  await place(page, "Jetty").waitFor();
});

test("a game that takes the keyboard when it reloads does not take it from the writer", async (t) => {
  const world = "Name: a\nStart: hall\nName: hall\nDescription: A hall.\n[x] -> [pNo.]\n```\n";
  const { page, folder } = await inStudio(t, { "a_world.txt": world });
  await game(page).getByRole("textbox").fill("x");
  await after(page, "Description:");
  for (const word of [" It", " is", " cold."]) {
    await page.keyboard.type(word);
    await until(() => folder.read("a_world.txt").includes(`${word}\n`));
    await pause(150);
  }
  assert.equal(folder.read("a_world.txt").toString(), world.replace("A hall.", "A hall. It is cold."));
  await game(page).getByRole("textbox").click();
  await page.keyboard.press("Enter");
  await sees(game(page), "No.");

  // A rule made in play is merged with what has been typed since the game last reloaded.
  const say = (line) =>
    game(page)
      .getByRole("textbox")
      .fill(line)
      .then(() => page.keyboard.press("Enter"));
  for (const line of [":extend", "knock", "", "pHollow."]) await say(line);
  await after(page, "Description:");
  await page.keyboard.type(" Dark.");
  await say("");
  await until(() => /cold\. Dark\.\n.*\[knock\] -> \[pHollow\.\]/s.test(folder.read("a_world.txt").toString()));
  await say("knock");
  await sees(game(page), "Hollow.");
});

test("with a thousand sections the map draws only what is in view, and finds any of them", async (t) => {
  const section = (_, at) =>
    `|Room ${at}|\n> Left\n!Room ${(2 * at + 1) % 1000}!\n> Right\n!Room ${(2 * at + 2) % 1000}!\n> Out\n!END!\n`;
  const { page } = await inStudio(t, { "main.story": Array.from({ length: 1000 }, section).join("") });
  assert.ok((await page.locator(".place").count()) < 60);
  await page.getByLabel("Find a place").fill("room 876");
  await page.keyboard.press("Enter");
  await place(page, "Room 876").click();
  await until(async () => (await activeLine(page)) === "|Room 876|");
  await button(page, "Show the whole map").click();
  await until(async () => (await page.locator(".place").count()) === 0);
  const shapes = await page
    .locator(".overview:not(.edges)")
    .evaluateAll((all) => all.map((element) => element.getAttribute("d")));
  assert.equal(shapes.join("").match(/M/g).length, 1000);
});

test("on a phone each pane fits, and is accessible", async (t) => {
  const { page } = await inStudio(t, { "main.story": STORY }, { ...PHONE, colorScheme: "dark" });
  for (const name of ["Files", "Play", "Map", "Problems", "Balance", "History", "Write"]) {
    await page.locator(".panes").getByRole("button", { name }).tap();
    const widths = await page
      .locator(".strip, .map-tools, header")
      .evaluateAll((all) => all.map((element) => element.scrollWidth));
    assert.ok(Math.max(...widths) <= 360, name);
    await assertAccessible(page);
  }
});

test("a zip that itch.io would refuse is exported with a warning", async (t) => {
  const path = `${"a".repeat(120)}/${"b".repeat(120)}.svg`;
  const { page } = await inStudio(t, { "main.story": `<Jetty>\n~ image ${path}\nFog.\n!END!\n`, [path]: PICTURE });
  await button(page, "Export").click();
  await page.getByRole("button", { name: "A zip for itch.io" }).click();
  await sees(page, "which itch.io does not take");
  await sees(page, "is with your downloads");
});
