// Says why a card is not on offer. It decides nothing: what may be done is whatever the prompt offers.

import { t } from "#messages/rules";
import { currentSeat, isSeen, pileOf, type Spot, STREETS } from "./board";
import type { TableModel } from "./model";

/** Nothing for a card that lies where no move could use it. */
export function whyNot({ board, seat, options, outcome }: TableModel, { location, index }: Spot): string | undefined {
  const card = pileOf(board, location)[index];
  const isInHand = location === `player-${seat}-hand`;
  const isForSale = location === "hq" || (location === "shield" && index === 0);
  const isEnemy = index === 0 && [...STREETS, "mastermind"].includes(location);
  if (outcome || !isSeen(card) || !(isInHand || isForSale || isEnemy)) return undefined;
  const offers = (wanted: string) => options.some(({ kind }) => kind === wanted);
  if (!offers("end")) return t(options.length > 0 ? "rules-answer-first" : "rules-not-your-turn");
  if (isInHand && card.type === "wound") return t(offers("heal") ? "rules-wound" : "rules-wound-after-spending");
  if (isInHand || (isForSale ? card.type !== "hero" : card.attack === undefined)) return t("rules-not-playable");
  if (board.hasHealed) return t("rules-healed");
  const { attack = 0, money = 0 } = board.players[currentSeat(board)]?.resources ?? {};
  const can = offers("play") ? "yes" : "no";
  if (isForSale) return t("rules-too-dear", { need: board.templates[card.templateId]?.cost ?? 0, have: money, can });
  const need = card.attack ?? 0;
  return need > attack ? t("rules-too-strong", { need, have: attack, can }) : t("rules-condition");
}

/** A card's own code may keep it in the hand, with no question asked and nothing in the log. */
export function whyNotPlayed(before: TableModel, chosen: number, { board, options, log }: TableModel) {
  const { kind, card } = before.options[chosen] ?? {};
  if (kind !== "play" || !isSeen(card) || log.at(-1)?.lines.length || board.turn !== before.board.turn)
    return undefined;
  const isOffered = options.some(
    (option) => option.kind === "play" && isSeen(option.card) && option.card.id === card.id,
  );
  return isOffered ? t("rules-not-played", { card: card.name }) : undefined;
}
