// The server's JSON, as crates/lobby/src/openapi.json describes it.

import type { About, Board, Bundle, Catalogue, Offer } from "../protocol";
import type { Passage, Player } from "../table/sitting";

export interface Launch {
  game: Catalogue & Pick<About, "title" | "subtitle" | "language">;
  art: Pick<Bundle, "media" | "icons" | "style">;
  vars: Record<string, unknown>;
}

export interface Frame {
  type: "table";
  version: number;
  /** Null for a spectator. */
  seat: number | null;
  seats: Player[];
  waiting: number[];
  question: string | null;
  options: Offer[];
  advice: number | null;
  ending: { outcome: string } | null;
  /** After a socket's first frame, these hold only the piles, designs and lines that are new. */
  board: Board;
  log: (Passage & { deal?: true })[];
}

export interface Refusal {
  type: "refused";
  code: string;
  error: string;
}

export type Message = Frame | Refusal | { type: "done" } | { type: "alive" };
export type Choice = { version: number } & ({ choose: number } | { restart: true });

/** Throws the server's own words, if it refuses. */
export async function request<Reply>(method: string, path: string, body: unknown, token?: string): Promise<Reply> {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const cutOff = new Error("The server cannot be reached. Try again in a moment.");
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (response?.ok && reply) return reply;
  throw reply?.error ? new Error(reply.error) : cutOff;
}
