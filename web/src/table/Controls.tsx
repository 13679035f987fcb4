// The foot of the table: points to spend, the question, and every answer that is not a card lying in sight.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useKeys } from "../shell/keys";
import { currentSeat, isSeen, pileName, type Spot, STREETS, useActions } from "./board";
import { Points } from "./CardFace";
import { Card } from "./Cards";
import type { Sitting } from "./sitting";

/** The cards that are offered or shown but are not drawn on the felt, with those of the same question that are. */
function trayOf({ board, seat, options }: Sitting): Spot[] {
  const spread = ["hq", `player-${seat}-hand`, `player-${currentSeat(board)}-played`];
  const isDrawn = ({ location, index }: Spot) =>
    spread.includes(location) || (index === 0 && [...STREETS, "mastermind", "scheme", "shield"].includes(location));
  const offered = options.flatMap(({ card }) => card ?? []);
  const shown = Object.entries(board.cards)
    .filter(([location]) => /(deck|working)$/.test(location))
    .flatMap(([location, cards]) => cards.flatMap((card, index) => (isSeen(card) ? { location, index } : [])))
    .filter((spot) => !offered.some(({ location, index }) => location === spot.location && index === spot.index));
  const isTurn = options.length === 0 || options.some(({ kind }) => kind === "end");
  return [...(offered.every(isDrawn) ? [] : offered), ...(isTurn ? [] : shown)];
}

interface Props {
  sitting: Sitting;
  playAll: (() => void) | undefined;
  more: ComponentChildren;
}

export function Controls({ sitting, playAll, more }: Props) {
  const { board, players, options, choose } = useActions();
  const [doubtedAt, setDoubtedAt] = useState<number>();
  const isDoubted = doubtedAt === sitting.version;
  useLayoutEffect(() => setDoubtedAt(undefined), [sitting.version]);
  const [end, plain] = [
    options.find(({ kind }) => kind === "end"),
    options.filter(({ card, kind }) => !card && kind !== "end"),
  ];
  const pools = board.players[currentSeat(board)]?.resources;
  // Ending a turn cannot always be undone, so a slip with cards still to play is caught.
  const endTurn = () => end && (playAll && !isDoubted ? setDoubtedAt(sitting.version) : choose(end));
  const numbered = (end ? [] : options.slice(0, 9)).map((option, index) => [index + 1, () => choose(option)]);
  useKeys({ a: () => playAll?.(), e: endTurn, ...Object.fromEntries(numbered) });
  const [tray, isAsking] = [trayOf(sitting), options.length > 0 && !end];
  return (
    <section class={isAsking ? "controls asking" : "controls"} aria-label="Your move">
      {tray.length > 0 && (
        <div class="tray">
          {tray.map(({ location, index }) => (
            <figure key={`${location} ${index}`}>
              <Card location={location} index={index} />
              <figcaption>
                {pileName(location, location.startsWith(`player-${sitting.seat}`) ? undefined : players)}
              </figcaption>
            </figure>
          ))}
        </div>
      )}
      <p class="pools">
        <Points kind="Attack" value={pools?.attack ?? 0} />
        <Points kind="Recruit" value={pools?.money ?? 0} />
      </p>
      <p class="question" aria-live="polite">
        {sitting.question}
      </p>
      <div class="buttons">
        {more}
        {plain.map((option) => (
          <button key={options.indexOf(option)} type="button" class="button" onClick={() => choose(option)}>
            {option.text}
          </button>
        ))}
        {playAll && (
          <button type="button" class="button primary" aria-keyshortcuts="A" onClick={playAll}>
            Play all
          </button>
        )}
        {end && (
          <button
            type="button"
            class={options.length === 1 ? "button primary" : "button"}
            aria-keyshortcuts="E"
            onClick={endTurn}
          >
            {isDoubted ? "End anyway" : "End turn"}
          </button>
        )}
      </div>
    </section>
  );
}
