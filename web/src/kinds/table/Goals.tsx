// The top of the table: how near each ending is, and the way to the rules.

import { t as rules } from "#messages/rules";
import { t } from "#messages/table";
import { pileOf, useActions } from "./board";

interface GoalProps {
  kind: string;
  title: string;
  state: string;
  /** From 0 to 1, where that is known. */
  share?: number;
  open: () => void;
}

function Goal({ kind, title, state, share, open }: GoalProps) {
  return (
    <button type="button" class={`goal ${kind}`} style={{ "--share": share }} onClick={open}>
      <b>{title}</b> <span dir="auto">{state}</span>
    </button>
  );
}

export function Goals({ openRules }: { openRules: () => void }) {
  const { board, inspect, explain } = useActions();
  const shareOf = ({ count, limit }: { count: number; limit: number }) => count / Math.max(limit, 1);
  const [nearest] = [...(board.progress ?? [])].sort((one, other) => shareOf(other) - shareOf(one));
  const cardsLeft = Math.min(...["villain-deck", "hero-deck"].map((deck) => pileOf(board, deck).length));
  return (
    <section class="goals" aria-label={t("table-goals")}>
      <Goal
        kind="win"
        title={t("table-goal-win")}
        state={t("table-tactics", { count: board.tacticsLeft })}
        open={() => inspect({ location: "mastermind", index: 0 })}
      />
      <Goal
        kind="lose"
        title={t("table-goal-lose")}
        state={nearest ? t("table-scheme-progress", nearest) : t("table-twists", { count: board.twists })}
        share={nearest && shareOf(nearest)}
        open={() => inspect({ location: "scheme", index: 0 })}
      />
      <Goal
        kind="draw"
        title={t("table-goal-draw")}
        state={t("table-cards-left", { count: cardsLeft })}
        open={() => explain("draw")}
      />
      <button type="button" class="to-rules" aria-haspopup="dialog" aria-keyshortcuts="H" onClick={openRules}>
        {rules("rules-button")}
      </button>
    </section>
  );
}
