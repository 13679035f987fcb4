// The foot of the table: points to spend, the question, and every answer that is not a card lying in sight.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "#messages/table";
import { useKeys } from "../../shell/useKeys";
import { currentSeat, useActions } from "./board";
import { Points } from "./CardFace";
import { nameOf } from "./glossary";
import type { TableModel } from "./model";
import { type Tray, TrayView } from "./Tray";

interface Props {
  model: TableModel;
  tray: Tray;
  playAll: (() => void) | undefined;
  more: ComponentChildren;
}

export function Controls({ model, tray, playAll, more }: Props) {
  const { board, options, choose, explain } = useActions();
  const [warnedAt, setWarnedAt] = useState<number>();
  const isWarned = warnedAt === model.version;
  useLayoutEffect(() => setWarnedAt(undefined), [model.version]);
  const [end, plain] = [
    options.find(({ kind }) => kind === "end"),
    options.filter(({ card, kind }) => !card && kind !== "end"),
  ];
  const pools = board.players[currentSeat(board)]?.resources;
  // Ending a turn cannot always be undone, so with cards still to play it takes a second press.
  const endTurn = () => end && (playAll && !isWarned ? setWarnedAt(model.version) : choose(end));
  const numbered = (end ? [] : options.slice(0, 9)).map((option, index) => [index + 1, () => choose(option)]);
  useKeys({ a: () => playAll?.(), e: endTurn, ...Object.fromEntries(numbered) });
  const isAsking = options.length > 0 && !end;
  return (
    <section class={isAsking ? "controls asking" : "controls"} aria-label={t("table-your-move")}>
      <TrayView tray={tray} seat={model.seat} />
      <p class="pools">
        {(["attack", "recruit"] as const).map((kind) => (
          <button key={kind} type="button" onClick={() => explain(kind)}>
            <Points kind={kind} value={(kind === "attack" ? pools?.attack : pools?.money) ?? 0} />
            <small aria-hidden="true">{nameOf(kind)}</small>
          </button>
        ))}
      </p>
      <p class="question" aria-live="polite">
        {model.question}
      </p>
      <div class="buttons">
        {more}
        {plain.map((option) => (
          <button
            key={options.indexOf(option)}
            type="button"
            class="button"
            data-move={option.kind}
            onClick={() => choose(option)}
          >
            {option.text}
          </button>
        ))}
        {playAll && (
          <button type="button" class="button primary" data-move="play-all" aria-keyshortcuts="A" onClick={playAll}>
            {t("table-play-all")}
          </button>
        )}
        {end && (
          <button
            type="button"
            class={options.length === 1 ? "button primary" : "button"}
            data-move="end"
            aria-keyshortcuts="E"
            onClick={endTurn}
          >
            {isWarned ? t("table-end-anyway") : t("table-end-turn")}
          </button>
        )}
      </div>
    </section>
  );
}
