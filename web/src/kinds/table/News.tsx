// What the villains did at the start of each turn, picked out of the log.

import { t } from "#messages/table";
import { type TableModel, withNames } from "./model";

/** Enough to reach back past any bot's turn. */
const STEPS_READ = 150;
/** With these, a player's own move begins. */
const MOVES = ["plays", "recruits", "defeats", "heals", "takes-back"].map((move) => `table-log-${move}`);

interface TurnNews {
  heading: string;
  lines: string[];
}

/** The last round's turns, the latest first. */
function newsOf({ log, players }: TableModel): TurnNews[] {
  const turns: TurnNews[] = [];
  let isOpen = false;
  for (const { lines, messages } of log.slice(-STEPS_READ)) {
    // What comes before a new turn in its step belongs to the end of the last.
    const isEndOfTurn = messages?.some((message) => message?.id === "table-log-turn");
    if (isEndOfTurn) isOpen = false;
    for (const [index, line] of lines.entries()) {
      const { id = "", args } = messages?.[index] ?? {};
      const text = withNames(line, args, players);
      if (id === "table-log-turn") turns.unshift({ heading: text, lines: [] });
      else if (isOpen && !MOVES.includes(id)) turns[0]?.lines.push(text);
      isOpen = id === "table-log-turn" || (isOpen && !MOVES.includes(id));
    }
  }
  return turns.slice(0, Math.max(players.length, 2));
}

export function LatestNews({ model, open }: { model: TableModel; open: () => void }) {
  const text = newsOf(model)[0]?.lines.join(" ");
  if (!text) return null;
  return (
    <button type="button" class="news" aria-haspopup="dialog" title={t("table-news")} onClick={open}>
      <span>{text}</span>
    </button>
  );
}

export function AllNews({ model }: { model: TableModel }) {
  return (
    <>
      {newsOf(model).map(({ heading, lines }) => (
        <section key={heading}>
          <h3>{heading}</h3>
          <p>{lines.join(" ") || t("table-no-news")}</p>
        </section>
      ))}
    </>
  );
}
