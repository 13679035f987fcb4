// The saves that a player makes and names. Nothing but the player ever replaces or deletes one.

import type { Snapshot } from "../snapshot";
import type { SavedGame } from "./slot";
import { parseJson, readItem, writeAll } from "./storage";

/** Every game of a web site shares a few megabytes of storage. */
export const MOST_NAMED_SAVES = 12;
export const LONGEST_NAME = 40;
/** In characters. */
const LONGEST_PLACE = 90;

export interface NamedSave extends Pick<SavedGame, "save" | "place" | "playedAt" | "screen"> {
  name: string;
}

/** The latest first. `key` is the autosave's. */
export function namedSaves(key: string): NamedSave[] {
  const stored = parseJson<NamedSave[]>(readItem(`${key}:named`));
  return Array.isArray(stored) ? stored.filter((one): one is NamedSave => typeof one?.name === "string") : [];
}

/** Puts `named` in place of the save of this name, or without it deletes that. Says whether the browser had room. */
export function storeNamedSave(key: string, name: string, named?: NamedSave): boolean {
  const others = namedSaves(key).filter((one) => one.name !== name);
  return writeAll([[`${key}:named`, JSON.stringify(named ? [named, ...others] : others)]]);
}

/** The chapter, and the last words that the player has read. Without any words, `progress` stands for them. */
export function whereIs({ frame: { events, prompt, checkpoints }, game }: Snapshot, progress: string): string {
  const line = events.findLast((event) => event.type === "text" && event.text);
  let words = "";
  if (prompt.type === "swipe")
    words = new DOMParser().parseFromString(prompt.html.replace(/<(br|\/[hpd])/gi, " $&"), "text/html").body
      .textContent;
  else if (line?.type === "text") words = (game.emphasisRuns(line) ?? []).map(({ text }) => text).join("");
  const letters = [...words.trim().replace(/\s+/g, " ")];
  const excerpt = letters.slice(0, LONGEST_PLACE).join("") + (letters.length > LONGEST_PLACE ? "…" : "");
  return [checkpoints?.at(-1), excerpt || progress].filter(Boolean).join(" · ");
}
