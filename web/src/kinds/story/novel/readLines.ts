// The lines that this player has read in any run, so that skipping can stop at the first that is new.
//
// A line is known by its words, and not by its place, so an update changes nothing but for the lines that it rewords.

import type { GameEvent } from "../../../protocol";
import { fingerprint } from "../../../saves/owner";
import { readItem, writeAll } from "../../../saves/storage";

/** In characters of storage, which is about 40,000 lines. Those read longest ago are forgotten first. */
const LONGEST = 400_000;
/** A line as short as "Yes." may be said in many scenes, so it is known by the line before it too. */
const SHORT = 24;

function wordsOf(event: GameEvent | undefined): string {
  return event?.type === "text" ? `${event.speaker ?? ""}:${event.text}` : JSON.stringify(event ?? "");
}

/** `lines` ends in the line that is showing. Notes that it has been read, and says whether it had been before. */
export function markRead(storageKey: string, lines: GameEvent[]): boolean {
  const words = wordsOf(lines.at(-1));
  const mark = ` ${fingerprint(words.length < SHORT ? wordsOf(lines.at(-2)) + words : words)} `;
  const stored = readItem(`${storageKey}:read`) ?? unstored;
  if (stored.includes(mark) || unstored.includes(mark)) return true;
  const all = (stored + mark.slice(1)).slice(-LONGEST);
  if (!writeAll([[`${storageKey}:read`, all]])) unstored += mark.slice(1);
  return false;
}

export const readLines = (storageKey: string) => readItem(`${storageKey}:read`) ?? "";

/** Takes what `readLines` gave on another device. */
export function addReadLines(storageKey: string, lines: string): void {
  const all = new Set(`${lines.slice(-LONGEST)} ${readLines(storageKey)}`.split(" ").filter(Boolean));
  writeAll([[`${storageKey}:read`, ` ${[...all].join(" ")} `.slice(-LONGEST)]]);
}

/** Those that the browser had no room for. They count until the page is closed. */
let unstored = " ";
