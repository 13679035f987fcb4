// Talks a newcomer through their first game: what it is for, and then each move.

import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "#messages/rules";
import { readItem, writeAll } from "../../saves/storage";
import { currentSeat, isSeen, pileOf, type Spot } from "./board";
import { playerName, type TableModel } from "./model";

/** The rules are the same in every game, so this is shared by all on the origin. */
const KEY = "talefold:table-guide";

export interface Tip {
  text: string;
  /** What to draw the eye to: a part of the table, or a card. */
  area?: "goals" | "city" | "play-all" | "heal" | "end";
  spot?: Spot;
  next?: () => void;
}

function introduction({ board }: TableModel): Tip[] {
  const [mastermind] = pileOf(board, "mastermind");
  const { name = "", attack = 0 } = isSeen(mastermind) ? mastermind : {};
  return [
    {
      text: t("rules-guide-win", { mastermind: name, attack, count: board.tacticsLeft }),
      spot: { location: "mastermind", index: 0 },
    },
    { text: t("rules-guide-lose"), area: "goals", spot: { location: "scheme", index: 0 } },
    { text: t("rules-guide-city"), area: "city" },
  ];
}

/** It follows the bot's advice. */
function tipForMove({ board, players, options, advice }: TableModel): Tip {
  const [seat, option] = [currentSeat(board), options[advice ?? -1]];
  if (!option) return { text: t("rules-guide-wait", { name: playerName(seat, players) }) };
  const { attack = 0, money = 0 } = board.players[seat]?.resources ?? {};
  const [spot, card] = [option.card ?? undefined, isSeen(option.card) ? option.card.name : option.text];
  switch (option.kind) {
    case "play":
      return { text: t("rules-guide-play"), area: "play-all" };
    case "fight":
      return { text: t("rules-guide-fight", { points: attack, card }), spot };
    case "recruit":
      return { text: t("rules-guide-recruit", { points: money, card }), spot };
    case "heal":
      return { text: t("rules-guide-heal"), area: "heal" };
    case "end":
      return { text: t("rules-guide-end"), area: "end" };
    default:
      return { text: t("rules-guide-answer", { answer: card.replace(/\.$/, "") }), spot };
  }
}

/** There is a tip until the guide is skipped, or a game has been played to its end. */
export function useGuide(model: TableModel, isPlayer: boolean): { tip?: Tip; show(isShown: boolean): void } {
  const [isOn, setOn] = useState(() => readItem(KEY) === null);
  const [page, setPage] = useState(model.board.turn <= model.players.length ? 0 : Number.POSITIVE_INFINITY);
  const show = (isShown: boolean) => {
    setOn(isShown);
    setPage(0);
    writeAll([[KEY, isShown ? null : "done"]]);
  };
  const [isOver, isAsked] = [!!model.outcome && isPlayer, model.options.length > 0];
  useLayoutEffect(() => void (isOver && show(false)), [isOver]);
  // A player who makes a move has read enough.
  useLayoutEffect(() => (isAsked ? () => setPage(Number.POSITIVE_INFINITY) : undefined), [isAsked && model.version]);
  if (!isOn || !isPlayer || model.outcome) return { show };
  const opening = introduction(model)[page];
  return { tip: opening ? { ...opening, next: () => setPage(page + 1) } : tipForMove(model), show };
}

export function Guide({ tip: { text, next }, skip }: { tip: Tip; skip: () => void }) {
  return (
    <section class="guide" aria-label={t("rules-guide")}>
      <p aria-live="polite">{text}</p>
      <div>
        {next && (
          <button type="button" class="next" data-guard="repeat" onClick={next}>
            {t("rules-guide-next")}
          </button>
        )}
        <button type="button" onClick={skip}>
          {t("rules-guide-skip")}
        </button>
      </div>
    </section>
  );
}
