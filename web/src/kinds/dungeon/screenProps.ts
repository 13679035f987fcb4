import type { KindSession } from "../../plugin";
import type { Snapshot } from "../../snapshot";
import type { Arena, Difficulty } from "./protocol";

export type Mode = "title" | "waiting" | "running" | "paused" | "cleared" | "won" | "lost";
export type Device = "mouse" | "touch" | "pad";

export interface ScreenProps {
  snapshot: Snapshot;
  arena: Arena;
  session: KindSession;
  mode: Mode;
  device: Device;
  hasDash: boolean;
  difficulty: Difficulty;
  setDifficulty(difficulty: Difficulty): void;
  /** Leaves the screen for the fight. */
  play(): void;
  /** The restart that is about to be asked for goes straight to the first level. */
  skipTitle(): void;
}
