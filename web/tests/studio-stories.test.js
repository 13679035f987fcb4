// The studio, with a story that has nested lists, labels, functions and storylets.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, sees } from "./harness.js";
import { after, inStudio, until } from "./studio.js";

const STORY = `~ var bag = list("rope")
~ define twice(x) = x * 2

|Hut|
Tea is poured. {#tea} There is {> a door !Street!}.
> Wait
  > Stare
    ~ call Stare
  > Run for it !Street!
  ~ draw weather
> Drink
!END!

<Stare>
You carry {bag}, and count {twice(2)}.
!RETURN!

|Street|
~ offer street 2
> Back for more !tea!
!END!

<Pickpocket>
~ storylet street "A hand in your coat" [once]
!RETURN!

<Baker>
~ storylet street "Buy bread"
You carry {bag} to the shop.
!RETURN!
`;

const game = (page) => page.frameLocator("iframe.game");
const activeLine = async (page) => (await page.locator(".cm-activeLine").textContent()).trim();

test("the map shows pools, links and jumps to labels, and writes a pool that is missing", async (t) => {
  const { page, text } = await inStudio(t, { "main.story": STORY });
  await button(page, "Show the whole map").click();
  const arrows = () =>
    page.locator(".edge").evaluateAll((edges) => {
      const marks = (edge) => [...edge.classList].filter((name) => name !== "edge" && name !== "chosen");
      return edges.map((edge) => `${marks(edge)}: ${edge.parentNode.textContent}`).sort();
    });
  await until(async () => (await arrows()).length === 7);
  assert.deepEqual(await arrows(), [
    ": Buy bread",
    ": a door · Run for it",
    "checked: A hand in your coat",
    "comes-back: ",
    "comes-back: Stare",
    "comes-back: Wait",
    "to-label: Back for more · to #tea",
  ]);
  const pools = page.locator(".place.is-pool");
  assert.deepEqual(await pools.allTextContents(), ["weatherclick to write it", "streetpool"]);
  await assertAccessible(page);

  await pools.first().click();
  await sees(page, "Write what happens here.");
  await page.keyboard.type("It rains.");
  await until(() => text().includes('<weather 1>\n~ storylet weather "weather 1"\nIt rains.\n!RETURN!'));
  await sees(page, "No errors.");
  await until(async () => (await page.locator(".place .share").count()) === 6);
  assert.equal(await page.locator(".place.unreachable").count(), 0);
  await button(page, "Show the whole map").click();
  await pools.first().click();
  await until(async () => (await activeLine(page)).startsWith("~ storylet street"));
  await until(async () => (await page.locator(".place.chosen b").textContent()) === "Pickpocket");
});

test("play starts at a storylet or a label, with a list that the writer has typed and nothing kept", async (t) => {
  const sections = STORY.replace("  ~ draw weather\n", "").replace("shop.\n", "shop.\n~ loaves += 1\n");
  const story = `~ keep loaves = 0\n~ status Stats\n${sections}<Stats>\n{loaves} so far.\n`;
  const { page } = await inStudio(t, { "main.story": story });
  const hasLoaves = (count) => async () => (await page.getByRole("textbox", { name: "loaves" }).inputValue()) === count;
  await page.getByRole("textbox", { name: "bag" }).fill("rope, lamp");
  await page.keyboard.press("Enter");
  await sees(page, "starts at");
  await page.locator(".outline").getByRole("button", { name: "Baker" }).click();
  await button(page, "Play from here").click();
  await sees(game(page), "You carry rope and lamp to the shop.");
  await game(page).getByRole("button", { name: "Play again" }).waitFor();
  assert.equal(await game(page).getByText("cannot go on").count(), 0);
  await until(hasLoaves("1"));
  await after(page, "> Drink");
  await page.keyboard.type(" {#drink}\nIt is cold.");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ControlOrMeta+Enter");
  await sees(game(page), "It is cold.");
  assert.equal(await game(page).getByText("Tea is poured.").count(), 0);
  await until(hasLoaves("0"));
  await page.locator(".outline").getByRole("button", { name: "Stats" }).click();
  await button(page, "Play from here").click();
  await sees(game(page), "Tea is poured.");
});

test("labels, functions and pools are completed, explained, followed and renamed", async (t) => {
  const { page, folder, text } = await inStudio(t, { "main.story": STORY.replace("  ~ draw weather\n", "") });
  const accept = async (typed, name) => {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name }).click();
  };
  await after(page, "> Drink");
  await accept("\n~ dr", /^draw/);
  await accept("s", /^street/);
  await accept("\n{~cy", /^~cycle/);
  await accept("{tw", /^twice/);
  await accept("(1)}|b}\n> Again !t", /^tea/);
  await until(() => text().includes("> Drink\n  ~ draw street\n  {~cycle: {twice(1)}|b}\n  > Again !tea!\n!END!"));

  await page
    .locator(".is-jump", { hasText: /street/ })
    .first()
    .hover();
  await sees(page, "This pool has 2 storylets.");
  await page
    .locator(".is-jump", { hasText: "tea" })
    .first()
    .click({ modifiers: ["ControlOrMeta"] });
  await until(async () => (await activeLine(page)).startsWith("Tea is poured."));
  await page.keyboard.press("F2");
  await page.getByLabel("New name").fill("Street");
  await page.keyboard.press("Enter");
  await sees(page, "would then mean another place");
  await page.getByLabel("New name").fill("cups");
  await page.keyboard.press("Enter");
  await until(() => text().includes("{#cups}") && text().includes("> Back for more !cups!"));
  assert.equal(folder.read("talefold.toml").toString(), '[was]\ncups = "tea"\n');
  await page.locator(".outline .inner", { hasText: "cups" }).waitFor();
  await page.keyboard.press("ControlOrMeta+z");
  await until(() => !text().includes("cups"));

  await page.locator(".outline").getByRole("button", { name: "twice" }).click();
  await page.keyboard.press("F2");
  await sees(page, "Rename this definition everywhere");
  assert.equal(await page.getByRole("checkbox").count(), 0);
  await page.getByLabel("New name").fill("double");
  await page.keyboard.press("Enter");
  await until(() => text().split("double(").length === 4);
});

test("slips of indentation are mended by their buttons", async (t) => {
  const slips =
    "|Hut|\n> Wait {#a}\n    One.\n\tTwo.\n > Go {#a}\n~ if [true]\n  Warm.\n  ~ else\n    Cold.\nThe end.\n";
  const { page, text } = await inStudio(t, { "main.story": slips });
  await page.getByRole("button", { name: /^Problems/ }).click();
  const titles = ["Indent it with spaces", "Line it up", "Rename this one “a 2”", "Line it up with the “if”"];
  for (const name of [...titles, "End the story here"]) {
    const fix = page.locator(".problem-list").getByRole("button", { name, exact: true });
    await fix.click();
    await fix.waitFor({ state: "detached" });
  }
  await sees(page, "No mistakes found.");
  const mended =
    "|Hut|\n> Wait {#a}\n    One.\n    Two.\n> Go {#a 2}\n~ if [true]\n  Warm.\n~ else\n    Cold.\nThe end.\n!END!\n";
  await until(() => text() === mended);
});
