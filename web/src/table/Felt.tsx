// The table itself: the enemy's side, the HQ, and the cards of whoever is playing.

import type { Tabletop } from "../protocol";
import { currentSeat, isSeen, pileOf, playerName, STREETS, useActions } from "./board";
import { Space, Spread, Stack } from "./Cards";

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function Felt({ tabletop: { board, seat, bots } }: { tabletop: Tabletop }) {
  const { openPiles } = useActions();
  const tactics = pileOf(board, "mastermind").filter((card) => !isSeen(card)).length;
  const [current, own] = [currentSeat(board), (pile: string, owner = seat) => `player-${owner}-${pile}`];
  return (
    <div class="felt">
      <section class="foes" aria-label="Mastermind and scheme">
        <Space location="mastermind" note={counted(tactics, "tactic")} />
        <Space location="scheme" note={counted(board.twists, "twist")} />
      </section>
      <section class="city" aria-label="City">
        {STREETS.map((street) => (
          <Space key={street} location={street} />
        ))}
      </section>
      <section class="stacks" aria-label="Shared piles">
        {["villain-deck", "hero-deck", "escaped", "ko", "wound", "bystander"].map((pile) => (
          <Stack key={pile} location={pile} />
        ))}
      </section>
      <section class="hq" aria-label="HQ" data-pile="hq">
        <Space location="shield" />
        <Spread location="hq" />
      </section>
      <section class="seats" aria-label="Players">
        {board.players.map(({ id }) => (
          <button
            key={id}
            type="button"
            class="seat"
            data-seat={id}
            aria-current={id === current}
            aria-label={`${playerName(id)}${bots.includes(id) ? ", a bot" : ""}`}
            onClick={() =>
              openPiles(
                playerName(id),
                ["hand", "discard", "victory"].map((pile) => own(pile, id)),
              )
            }
          >
            <span class="role">{bots.includes(id) ? "Bot" : "Player"}</span> {id + 1}
          </button>
        ))}
      </section>
      <section class="played" aria-label="Played this turn" data-pile={own("played", current)}>
        <Spread location={own("played", current)} />
      </section>
      <section class="own" aria-label={`${playerName(seat)}'s piles`}>
        {["playerdeck", "discard", "victory"].map((pile) => (
          <Stack key={pile} location={own(pile)} />
        ))}
      </section>
      <section class="hand" aria-label={`${playerName(seat)}'s hand`} data-pile={own("hand")}>
        <Spread location={own("hand")} />
      </section>
    </div>
  );
}
