import type { Game } from "./engine";
import type { Frame, Kind, Passage, Scenery } from "./protocol";

/** Why the page has changed, which decides where it scrolls to and what takes the focus. */
export type Cause = "opened" | "answered" | "undone" | "restarted" | "loaded" | "edited" | "read";

/** All that a view draws. The session makes a new one at each change. */
export interface Snapshot {
  game: Game;
  /** The kind of the part that play is in, or has ended in. */
  kind: Kind;
  /** What that kind's `readState` gave. It is null if the kind has no script, or nothing to draw. */
  state: unknown;
  /** The kind whose view draws it. That is the story's during an interlude. */
  viewKind: Kind;
  /** Whether there are words to read before the part takes the screen. */
  isInterlude: boolean;
  /** Whether this part has just been begun by another. */
  isEntering: boolean;
  /** Whether play has been in a part of another kind. The story view is not told. */
  isMixed: boolean;
  /** `past` and `frame` hold only the events that are for this view, and that have been shown. */
  past: Passage[];
  frame: Frame;
  /** The frame as the engine gave it. */
  fullFrame: Frame;
  /** The places in that frame where reading waits, and the one that it has come to. See `reading.ts`. */
  stops: number[];
  shown: number;
  /** As it is at that place. */
  scenery: Scenery;
  turn: number;
  canUndo: boolean;
  cause: Cause;
}
