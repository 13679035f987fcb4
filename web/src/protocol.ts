// The JSON that comes from the Rust side.

export interface Prose {
  text: string;
  escaped?: boolean;
}

export type GameEvent =
  | ({ type: "text" } & Prose)
  | { type: "notice"; text: string }
  | { type: "image"; src: string | null; alt?: string }
  | { type: "music"; src: string | null };

export type Prompt =
  | { type: "choice"; options: Prose[] }
  | { type: "end"; outcome: string }
  | { type: "fault"; message: string; hint: string; file: string; line: number };

export type Input = { choose: number } | { undo: number } | { restart: true };

export interface Frame {
  events: GameEvent[];
  prompt: Prompt;
  part: string;
  at: string;
  vars: Record<string, number | boolean | string>;
  music?: string;
  error?: { message: string };
}

export interface Passage {
  turn: number;
  events: GameEvent[];
  answer: Prose | null;
}

export interface Run {
  text: string;
  italic: boolean;
  bold: boolean;
}

export interface About {
  title: string;
  subtitle: string | null;
  author: string | null;
  id: string | null;
  language: string | null;
  cover: string | null;
  undo: boolean;
}

export interface Location {
  file: string;
  line: number;
  column: number;
  excerpt: [before: string, marked: string, after: string];
}

export interface Diagnostic extends Location {
  severity: "error" | "warning";
  message: string;
  hint: string;
  note?: Location & { message: string };
  playable: boolean;
}

export interface Bundle {
  entry: string;
  texts: Record<string, string>;
  /** The address of each picture and sound, by its path in the game. */
  media: Record<string, string>;
  style: string;
}

/** Present while the local server is watching the game's files. */
export interface Live {
  diagnostics: Diagnostic[];
  saveName: string;
  seed: string | null;
  set: [name: string, typed: string][];
}

export interface Launch {
  /** Null while the game has errors that keep it from being played. */
  game: Bundle | null;
  live?: Live;
}
