// Runs the real command and a real browser for the tests.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const TALEFOLD = process.env.TALEFOLD ?? here("../../target/debug/talefold");
const AXE = readFileSync(here("../node_modules/axe-core/axe.min.js"), "utf8");

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="100"><circle r="90"/></svg>';
export const TUNE = readFileSync(here("../../games/night-post/music/the-night-post.mp3"));

const scratch = mkdtempSync(join(tmpdir(), "talefold-test-"));
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium-headless-shell || command -v chromium"], {
      encoding: "utf8",
    }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true, force: true });
});

/** A new folder holding these files. */
export function folderOf(files = {}) {
  const path = mkdtempSync(join(scratch, "game-"));
  const write = (name, content) => {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const run = (args, input = "") =>
    execFileSync(TALEFOLD, args, { cwd: path, input, encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 });
  return { path, write, run, read: (name) => readFileSync(join(path, name)) };
}

/** Exports the game, and gives the file's address. */
export function exported(folder, game = ".", name = "game.html") {
  folder.run(["export", game, "--to", "html", "-o", name]);
  return pathToFileURL(join(folder.path, name)).href;
}

/** Runs `talefold play` until the test ends, and gives its address. */
export async function served(t, folder, args = ["."]) {
  return (await serving(t, folder, ["play", ...args])).address;
}

/** Runs a command that serves a page, until the test ends or it is stopped. */
export async function serving(t, folder, args, port = "0") {
  const server = spawn(TALEFOLD, [...args, "--no-open", "--port", port], {
    cwd: folder.path,
    env: { ...process.env, XDG_DATA_HOME: join(scratch, "data") },
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => server.kill());
  const [line] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(20_000) });
  return { address: /http:\S+/.exec(line)[0], stop: (signal) => server.kill(signal) && once(server, "exit") };
}

/** A page in a fresh profile. The test fails if a script throws. A table's hands are open, unless `passesDevice`. */
export async function newPage(t, { passesDevice, ...options } = DESKTOP) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  if (!passesDevice)
    await context.addInitScript('try { sessionStorage.setItem("talefold:open-hands", "yes") } catch {}');
  context.setDefaultTimeout(15_000);
  const thrown = [];
  context.on("weberror", (error) => thrown.push(error.error().message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(thrown, []);
  });
  return context.newPage();
}

/** A page that has the game open, past any title screen. */
export async function opened(t, address, options) {
  const page = await newPage(t, options);
  await page.goto(address);
  await pastTitle(page);
  return page;
}

/** `page` may be a frame. */
export async function pastTitle(page) {
  await page.locator("main").waitFor();
  if ((await page.locator(".title-screen").count()) === 0) return;
  await page.locator(".title-screen .primary").evaluate((begin) => begin.click());
  await page.locator("main:not(.title-screen)").waitFor();
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const options = (page) => page.locator(".option").allTextContents();
export const paragraphs = (page) => page.locator(".current .text").allTextContents();
export const sees = (page, text) => page.getByText(text).first().waitFor();

export async function fromMenu(page, ...names) {
  for (const name of ["Menu", ...names]) await button(page, name).click();
}

export async function assertAccessible(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`),
    [],
  );
}

export const cardText = (page) => page.locator(".card .content").textContent();
export const seesCard = (page, text) => page.locator(".card .content", { hasText: text }).waitFor();

/** Pulls the card with the mouse by a share of its width and some pixels down, and keeps hold of it. */
export async function pull(page, share, down = 0) {
  const { x, y, width, height } = await page.locator(".card").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + share * width, y + height / 2 + down, { steps: 4 });
}

export async function swipe(page, side) {
  const card = await page.locator(".card").elementHandle();
  for (let press = 0; press < 2; press++) await page.keyboard.press(side === "left" ? "ArrowLeft" : "ArrowRight");
  await page.waitForFunction((old) => !old.isConnected, card);
}

/** Drags a finger from one point to another. */
export async function touch(page, path) {
  const session = await page.context().newCDPSession(page);
  const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [[fromX, fromY], [toX, toY]] = path;
  await send("touchStart", [{ x: fromX, y: fromY }]);
  for (let step = 1; step <= 10; step++) {
    await send("touchMove", [{ x: fromX + ((toX - fromX) * step) / 10, y: fromY + ((toY - fromY) * step) / 10 }]);
  }
  await send("touchEnd", []);
}
