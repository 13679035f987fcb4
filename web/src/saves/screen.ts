// What the page shows that the engine knows nothing of. It is stored with the save, so that a reload shows the same.

/** A kind adds fields of its own with `declare module`. */
export interface Screen {
  /** Whether a set-up or title screen has been left behind. */
  hasBegun?: boolean;
  /** What was last picked on a set-up screen. It outlasts a restart. */
  picked?: unknown;
  /** The turn whose interlude has been read. */
  readAt?: number;
  /** How far the frame has been read, as in `reading.ts`. Without this, all of it has. */
  shown?: number;
  /** The lines that led up to that place, as in `bookmark.ts`. */
  bookmark?: string[];
  /** How far its sounds have been played and its awards announced. Without this, none is to be. */
  heard?: number;
  /** Whether the title screen has been left before any input. */
  isPastTitle?: boolean;
  /** What put this game in another's place. It stands until the next input. */
  cameBy?: "restart" | "load";
}

export const UNREAD: Screen = { shown: 0, heard: 0 };

export const screenAtStart = ({ picked }: Screen, cameBy: Screen["cameBy"]): Screen => ({ picked, cameBy, ...UNREAD });

export const screenAfterInput = ({ picked }: Screen): Screen => ({ picked, hasBegun: true, ...UNREAD });

/** For a frame that the player has been through before. */
export const allRead = ({ shown, bookmark, heard, ...screen }: Screen): Screen => screen;

/** For a game that starts afresh only because its opening has been edited. */
export const screenAfterEdit = (old: Screen): Screen => ({
  ...screenAtStart(old, old.cameBy),
  shown: old.shown,
  bookmark: old.bookmark,
  heard: old.heard,
  isPastTitle: old.isPastTitle,
});
