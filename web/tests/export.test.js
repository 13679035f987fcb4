import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { assertAccessible, button, exported, folderOf, newPage, opened, PHONE, PICTURE, sees } from "./harness.js";

test("the example plays to an ending from one file, with no request", async (t) => {
  const page = await newPage(t, { offline: true });
  const [address, requests, complaints] = [exported(folderOf(), "night-post"), [], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(address);
  await button(page, "Begin").click();
  await page.waitForSelector(".option");
  while (await page.locator(".option").count()) await page.locator(".option").last().click();
  await sees(page, "The End");
  const widths = await page
    .locator("img")
    .evaluateAll((all) => Promise.all(all.map((one) => one.decode().then(() => one.naturalWidth))));
  assert.ok(widths.length > 3 && widths.every((width) => width === 1200));
  assert.deepEqual([requests.filter((url) => !url.startsWith("data:")), complaints], [[address], []]);
});

test("a text-only story is at most 350 KB gzipped", () => {
  for (const words of [
    "Plain, *soft* and **loud**.",
    "Zażółć **gęślą** jaźń.",
    "Tiếng Việt **đẹp**.",
    "Привет, **мир**.",
  ]) {
    const folder = folderOf({ "main.story": `<A>\n${words}\n!END!` });
    exported(folder);
    const size = gzipSync(folder.read("game.html")).length;
    assert.ok(size <= 350_000, `${size} bytes for ${words}`);
  }
});

test("a story's export has neither the view nor the words of any other kind", () => {
  const folder = folderOf({ "main.story": "<A>\nHello.\n!END!" });
  exported(folder);
  const page = folder.read("game.html").toString();
  assert.ok(page.includes("story-so-far"));
  for (const mark of ["deck-keys", "dungeon-keys", "input-line", "table-card"]) assert.ok(!page.includes(mark), mark);
});

test("the zip plays from a folder of a web site", async (t) => {
  const folder = folderOf({ "main.story": "|A|\n~ image art/map #1 é.svg\n> Go\n!END!", "art/map #1 é.svg": PICTURE });
  folder.run(["export", ".", "--to", "zip", "-o", "game.zip"]);
  const files = unzipSync(folder.read("game.zip"));
  const site = createServer((request, response) => {
    const name = decodeURIComponent(request.url).replace("/html/123/", "");
    response
      .writeHead(files[name] ? 200 : 404, { "content-type": name.endsWith(".svg") ? "image/svg+xml" : "text/html" })
      .end(files[name]);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  const page = await opened(t, `http://127.0.0.1:${site.address().port}/html/123/index.html`);
  assert.equal(await page.locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth)), 300);
  await button(page, "Go").click();
  await sees(page, "The End");
});

test("a balance report fits a phone, and can be read without sight", async (t) => {
  const folder = folderOf();
  folder.run(["sim", "last-ferry", "--runs", "200", "--html"]);
  const page = await opened(t, pathToFileURL(`${folder.path}/balance.html`).href, PHONE);
  await sees(page, "Meters");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await assertAccessible(page);
});

test("a short story is shipped compiled and a long one as source, and each plays", async (t) => {
  for (const [padding, isCompiled] of [
    [0, true],
    [4000, false],
  ]) {
    const unread = "Words that make the story long.\n".repeat(padding);
    const story = `~ var bag = list("rope")\n|A|\n> Take {~then: the lamp|more}\n  ~ bag += "lamp"\n> Leave it\nYou have {bag}.\n!END!\n<B>\n${unread}!END!`;
    const folder = folderOf({ "main.story": story });
    const page = await opened(t, exported(folder));
    assert.equal(folder.read("game.html").toString().includes("~ var bag"), !isCompiled);
    await page.getByRole("button", { name: "Take the lamp" }).click();
    await sees(page, "You have rope and lamp.");
  }
});
