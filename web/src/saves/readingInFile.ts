// A save file also says how far its last frame has been read, and which lines the player has seen. The engine ignores both.

import { addReadLines, readLines } from "../kinds/story/novel/readLines";
import type { Session } from "../session";
import type { Screen } from "./screen";
import { parseJson } from "./storage";

interface Reading extends Pick<Screen, "shown" | "bookmark"> {
  lines: string;
}

export function withReading(session: Session): string {
  const [{ shown, bookmark }, { stops }] = [session.screen, session.snapshot];
  const reading: Reading = { shown, bookmark, lines: readLines(session.storageKey) };
  const save = session.save();
  return stops.length > 1 || reading.lines ? `${save.slice(0, -1)},"reading":${JSON.stringify(reading)}}` : save;
}

/** Throws as `Session.load` does. */
export function loadWithReading(session: Session, save: string): void {
  const { shown, bookmark, lines } = parseJson<{ reading: Partial<Reading> | null }>(save)?.reading ?? {};
  const screen = { shown, heard: shown, bookmark: Array.isArray(bookmark) ? bookmark : undefined, hasBegun: true };
  session.load(save, "loaded", Number.isInteger(shown) ? { screen } : {});
  if (typeof lines === "string") addReadLines(session.storageKey, lines);
}
