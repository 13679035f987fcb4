// Ways of reading a board. No rule is here: what may be done is whatever the prompt offers.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { t } from "#messages/table";
import { capitalised } from "../../messages";
import type { Term } from "./glossary";
import { type Artwork, type Player, playerName } from "./model";
import type { Board, Offer, SeenCard, TableCard } from "./protocol";

export const STREETS = ["city-0", "city-1", "city-2", "city-3", "city-4"];

export const pileOf = (board: Board, name: string): TableCard[] => board.cards[name] ?? [];
export const isSeen = (card: TableCard | null | undefined): card is TableCard & SeenCard => card?.visible === "All";
export const currentSeat = (board: Board): number => board.turnStack.at(-1) ?? 0;

/** With `players`, the name of a player's pile says whose it is. */
export function pileName(name: string, players?: Player[]): string {
  const [, seat, pile = name] = /^player-(\d)-(.*)/.exec(name) ?? [];
  if (STREETS.includes(name)) return t("table-street", { number: STREETS.indexOf(name) + 1 });
  if (seat && players) return t("table-pile-of", { pile, name: playerName(Number(seat), players) });
  return capitalised(t("table-pile", { pile }));
}

/** A card, by where it lies. */
export interface Spot {
  location: string;
  index: number;
}

export interface Actions {
  game: Artwork;
  board: Board;
  players: Player[];
  /** None while a bot is asked. */
  options: Offer[];
  choose(option: Offer): void;
  inspect(spot: Spot): void;
  /** Shows a large copy of the card that the pointer or the focus has come to. */
  preview(spot: Spot): void;
  openPiles(title: string, piles: string[]): void;
  explain(term: Term): void;
  /** The card that the guide is speaking of. */
  pointedAt?: Spot;
}

export const ActionsContext = createContext<Actions | null>(null);

export function useActions(): Actions {
  const actions = useContext(ActionsContext);
  if (!actions) throw new Error("a card is drawn outside a table");
  return actions;
}

export function optionAt(options: Offer[], { location, index }: Spot): Offer | undefined {
  return options.find(({ card }) => card?.location === location && card.index === index);
}
