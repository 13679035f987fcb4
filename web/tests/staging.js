// What the tests of staging share.
import { exported, folderOf, newPage, PICTURE, pastTitle, TUNE } from "./harness.js";

const named = (name) => PICTURE.replace("<circle", `<circle id="${name}"`);
const PICTURES = ["mira", "mira-sad", "tom", "cafe", "street", "cover"];
export const MEDIA = {
  ...Object.fromEntries(PICTURES.map((name) => [`${name}.svg`, named(name)])),
  "door.mp3": TUNE.subarray(0, 9000),
  "rain.mp3": TUNE.subarray(0, 18000),
};

export const STORY = `~ speaker Mira "mira.svg"
~ speaker Tom "tom.svg"
~ keep runs = 0
~ var gold = 3
~ status Stats
|Cafe|
~ background cafe.svg; music rain.mp3; checkpoint "Morning"
The rain has not stopped since yesterday.
Mira: You came, after all that you said.
~ sound door.mp3
Mira: I had nearly given up on you. {@mood sad}
> Pay
  ~ gold -= 1; award "Generous" "Pay for two"
  Mira: That is kind, and unlike you.
> Stay
  You sit there for a long while.
~ background street.svg; music off; sound door.mp3; checkpoint "Outside"
The street is wet from wall to wall.
Tom: Which way are you going, friend?
> North
  ~ runs += 1; award "Cold" "Go north"
  It gets colder, on run {runs}.
  !END!
> South !END!
<Stats>
Gold {bar(gold, 4)}
`;

export const gameOf = (settings, story = STORY) =>
  folderOf({ ...MEDIA, "main.story": story, "talefold.toml": `id = "cafe"\ntitle = "Cafe"\n${settings}` });

/** A page that notes each sound that is played in `sounds`, which outlasts a reload. */
export async function listening(t, folder, options) {
  const page = await newPage(t, options);
  const sounds = [];
  await page.exposeFunction("heard", (volume) => sounds.push(volume));
  await page.addInitScript(() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      if (!this.loop) globalThis.heard(this.volume);
      return play.call(this);
    };
  });
  await page.goto(exported(folder));
  await pastTitle(page);
  /** Calls are answered in order, so by then every earlier one has come. */
  const heard = async () => {
    await page.evaluate(() => globalThis.heard("mark"));
    return sounds.filter((sound) => sound !== "mark");
  };
  return { page, heard };
}

const nameOf = (picture) => /id="(.*?)"/.exec(atob(picture.src.split(",")[1]))[1];

/** Waits until the last picture that the selector finds is this one. */
export async function shows(page, selector, name) {
  const find = `(${nameOf})([...document.querySelectorAll(${JSON.stringify(selector)})].at(-1) ?? { src: "," + btoa('id=""') })`;
  for (let tries = 0; tries < 300; tries++) {
    if ((await page.evaluate(find)) === name) return;
    await page.waitForTimeout(50);
  }
  throw new Error(`${selector} shows ${await page.evaluate(find)}, not ${name}`);
}
