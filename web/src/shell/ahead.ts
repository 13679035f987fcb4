// Fetches and decodes the pictures and sounds that may be needed next, and no others.

import { useEffect, useRef } from "preact/hooks";
import type { GameEvent } from "../protocol";
import type { Session } from "../session";
import { SOUND_FILE } from "./music";

/** How many files to have ready: of the rest of this frame, and if it has fewer, of each answer that may follow it. */
const NEAR = 4;

/** Music is left out, since it streams. */
function filesIn(events: GameEvent[]): string[] {
  const fileOf = (event: GameEvent) =>
    event.type === "text" ? event.portrait : event.type !== "music" && "src" in event && event.src;
  return [...new Set(events.flatMap((event) => fileOf(event) || []))].slice(0, NEAR);
}

function fetchFile(path: string, address: string): HTMLElement {
  if (SOUND_FILE.test(path)) return new Audio(address);
  const picture = Object.assign(new Image(), { src: address });
  picture.decode().catch(() => {});
  return picture;
}

export function useMediaAhead(session: Session): void {
  const { snapshot } = session;
  /** A browser keeps a picture decoded only while something holds it. */
  const held = useRef(new Map<string, HTMLElement>());
  useEffect(() => {
    const { game, fullFrame, shown, viewKind } = snapshot;
    if (viewKind !== "story" || snapshot !== session.snapshot || Object.keys(game.bundle.media).length === 0) return;
    const near = filesIn(fullFrame.events.slice(shown));
    // Trying the answers would call a page's own functions for moves that nobody has made.
    const looksAhead = near.length < NEAR && !globalThis.talefoldFunctions;
    const later = looksAhead
      ? session.eventsAhead().flatMap((events) => filesIn(events).slice(0, NEAR - near.length))
      : [];
    const before = held.current;
    held.current = new Map();
    for (const path of [...near, ...later]) {
      const address = game.addressOf(path);
      if (address && !held.current.has(address))
        held.current.set(address, before.get(address) ?? fetchFile(path, address));
    }
  }, [snapshot]);
}
