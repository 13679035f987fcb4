// A kind of game that is not a story is drawn by a script of its own, which signs itself in here.

import type { Input } from "./protocol";
import type { Scene } from "./session";

export interface View {
  show(scene: Scene): void;
  /** Takes back something that has not reached the game yet, and says whether there was any. */
  takeBack?(): boolean;
  /** The size of text has changed. */
  resized(): void;
  remove(): void;
}

export type MakeView = (host: HTMLElement, send: (input: Input) => void) => View;

declare global {
  var talefoldViews: { deck?: MakeView } | undefined;
}
