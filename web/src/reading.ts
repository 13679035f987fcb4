// A story's frame is read in stretches: up to each pause, or in a visual novel a line at a time.
//
// A place in a frame is how many of its events have been shown. The prompt comes last, at `WHOLE`.

import { endsContest } from "./joins";
import type { Frame, GameEvent, Scenery } from "./protocol";

export const WHOLE = 1e9;

/** Whether the event has something to read or look at. A scene break has not. */
export function isLine(event: GameEvent): boolean {
  if (event.type === "text") return !/^(\s*\*){3,}$|^$/.test(event.text) || !!event.escaped || !!event.plain;
  return event.type === "part" ? endsContest(event) : ["image", "notice", "score"].includes(event.type);
}

/** The places where reading waits for the player, in order. `drawn` are those of the events that the story view draws. */
export function stopsIn({ events, prompt }: Frame, drawn: GameEvent[], isNovel: boolean): number[] {
  const isDrawn = new Set(drawn);
  const stopsAfter = (event: GameEvent, index: number) => {
    if (!isNovel) return event.type === "pause";
    // Each line waits already, and the last is on screen beside its options.
    const before = events[index - 1];
    if (event.type === "pause") return event.seconds !== undefined || !before || !isLine(before);
    return isLine(event) && !(index === events.length - 1 && (prompt.type === "choice" || prompt.type === "ask"));
  };
  return [
    ...events.flatMap((event, index) => (isDrawn.has(event) && stopsAfter(event, index) ? index + 1 : [])),
    WHOLE,
  ];
}

/** What is on screen and playing at a place, as `crates/engine/src/scenery.rs` works it out for a whole frame. */
export function sceneryAt(frame: Frame, shown: number, before: Scenery = {}): Scenery {
  const { music, background, portrait } = frame;
  const [scenery, past] = [{ music, background, portrait }, { ...before }];
  for (const event of frame.events.slice(0, shown)) Object.assign(past, changeBy(event));
  // Only what is still to change differs from the frame's own.
  for (const event of frame.events.slice(shown))
    for (const key of Object.keys(changeBy(event)) as (keyof Scenery)[]) scenery[key] = past[key];
  return scenery;
}

function changeBy(event: GameEvent): Scenery {
  if (event.type === "music") return { music: event.src ?? undefined };
  if (event.type === "background") return { background: event.src ?? undefined, portrait: undefined };
  return event.type === "text" && event.portrait ? { portrait: event.portrait } : {};
}

/** The frame as far as it has been read, so that no menu gives away an award or a chapter that is still to come. */
export function readPartOf(frame: Frame, drawn: GameEvent[], shown: number): Frame {
  const unread = frame.events.slice(shown);
  if (unread.length === 0) return { ...frame, events: drawn };
  const isUnread = new Set(unread);
  const isComing = (type: string, name: string) =>
    unread.some((event) => event.type === type && "name" in event && event.name === name);
  return {
    ...frame,
    events: drawn.filter((event) => !isUnread.has(event)),
    awards: frame.awards?.filter(({ name }) => !isComing("award", name)),
    checkpoints: frame.checkpoints?.filter((name) => !isComing("checkpoint", name)),
  };
}
