// Finds the line that a player was reading again, after an update has added or removed lines before it.

import type { GameEvent } from "../protocol";
import { fingerprint } from "./owner";

/** How many lines a bookmark knows. */
const LINES = 6;

const markOf = (event: GameEvent) => (event.type === "text" && event.text ? fingerprint(event.text) : undefined);

/** The last few lines before a place in a frame, the latest first. */
export function bookmarkAt(events: GameEvent[], shown: number): string[] {
  const lines = events.slice(0, shown).filter((event) => event.type === "text" && event.text);
  return lines
    .slice(-LINES)
    .flatMap((line) => markOf(line) ?? [])
    .reverse();
}

/** The place that the bookmark stands for now. If its own line has gone, that is the line after the last one that is left. */
export function placeOfBookmark(events: GameEvent[], bookmark: string[], shown: number): number {
  if (String(bookmarkAt(events, shown)) === String(bookmark)) return shown;
  const marks = events.map(markOf);
  for (const [back, mark] of bookmark.entries()) {
    // Of lines that are alike, an earlier one skips nothing.
    const index = marks.lastIndexOf(mark, shown - 1) + 1 || marks.indexOf(mark) + 1;
    if (index > 0) return back === 0 ? index : index + 1;
  }
  return 0;
}
