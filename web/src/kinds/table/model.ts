// All that a table is drawn from, whether the engine is in this page or on a server.

import { t } from "#messages/table";
import type { Bundle, MessageArg, MessageRef } from "../../protocol";
import type { Board, Offer } from "./protocol";

export interface Artwork {
  bundle: Pick<Bundle, "icons">;
  addressOf(path: string): string | undefined;
}

export interface Player {
  name: string | null;
  bot: boolean;
  /** These two are known only at a server's table. */
  here?: boolean;
  isOwn?: boolean;
}

export interface LogStep {
  version: number;
  lines: string[];
  /** Which message each line is. A line from an old save or database is none. */
  messages?: (Partial<MessageRef> | null)[];
}

/** A new one is made at each change. */
export interface TableModel {
  /** Goes up with each choice. */
  version: number;
  board: Board;
  players: Player[];
  /** Whose hand is drawn. */
  seat: number;
  question: string;
  /** None unless the person at this screen is asked. */
  options: Offer[];
  /** The option to take for a bot, if one is asked at this screen. */
  botMove?: number | null;
  /** The option that the bot would take in this person's place. */
  advice: number | null;
  /** The option that "Play all" takes next. A bot's move may be that option too. */
  playAll: number | null;
  /** False after an undo or a load. */
  cameByChoice: boolean;
  log: LogStep[];
  outcome?: string;
}

export function playerName(seat: number, players: Player[] = []): string {
  const name = players[seat]?.name;
  // Isolated, so that a name in another direction does not reorder the sentence round it.
  return name ? `\u2068${name}\u2069` : t("table-player", { player: seat + 1 });
}

export const listed = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);

type Args = MessageRef["args"];

/** The numbers of the players that a message is about, and those of the messages inside it. */
function playersIn(args: Args = {}): number[] {
  const inside = (arg: MessageArg): number[] =>
    Array.isArray(arg) ? arg.flatMap(inside) : typeof arg === "object" ? playersIn(arg.args) : [];
  return [...(typeof args.player === "number" ? [args.player] : []), ...Object.values(args).flatMap(inside)];
}

/** The text of one of the engine's messages, with players' names in place of their numbers. */
export function withNames(text: string, args: Args, players: Player[]): string {
  // The text is split before any name goes in, so that one player's name is never taken for another's number.
  const named = (piece: string, [player, ...rest]: number[]): string =>
    player === undefined
      ? piece
      : piece
          .split(t("table-player", { player }))
          .map((part) => named(part, rest))
          .join(playerName(player - 1, players));
  return named(text, [...new Set(playersIn(args))]);
}

const wordsOf = (arg: MessageArg | undefined) => (typeof arg === "object" && "text" in arg ? arg.text : `${arg}`);

/** A question as it is put to a player who has a screen to themselves, and so need not be named. */
export function questionForOwnScreen(question: string, message: MessageRef | null): string {
  const [id, args] = [message?.id, message?.args ?? {}];
  if (id === "table-question-turn") return t("table-your-turn");
  if (id === "table-question") return wordsOf(args.prompt);
  if (id !== "table-question-for-card") return question;
  return t("table-asked-by-card", { card: wordsOf(args.card), prompt: wordsOf(args.prompt) });
}
