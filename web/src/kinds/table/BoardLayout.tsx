// The table itself: the enemy's side, the HQ, and the cards of whoever is playing.

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "#messages/table";
import { capitalised } from "../../messages";
import { currentSeat, pileName, STREETS, useActions } from "./board";
import { Space, Spread, Stack } from "./Cards";
import { showOffers } from "./focus";
import { Goals } from "./Goals";
import type { Term } from "./glossary";
import { type Player, playerName, type TableModel } from "./model";
import { LatestNews } from "./News";

/** Where there is no room for all of it, only the number or the initial shows. */
function SeatLabel({ seat, players }: { seat: number; players: Player[] }) {
  const [{ name, bot } = {}, initials] = [players[seat], players.map((player) => [...(player.name ?? "")][0])];
  const isShared = initials.filter((initial) => initial === initials[seat]).length > 1;
  if (!name)
    return (
      <>
        <span class="role">{t("table-seat-word")}</span> {seat + 1}
        {bot && players.length <= 2 && ` · ${t("table-bot")}`}
      </>
    );
  return (
    <>
      <bdi class="role">{name}</bdi>
      <span class="initial">
        {initials[seat]}
        {isShared && seat + 1}
      </span>
    </>
  );
}

function describeSeat(seat: number, players: Player[]): string {
  const { bot, here, isOwn } = players[seat] ?? {};
  const who = isOwn ? "you" : bot ? "bot" : here === false ? "away" : "other";
  return t("table-seat", { who, name: playerName(seat, players) });
}

function Caption({ term, children }: { term: Term; children: string }) {
  const { explain } = useActions();
  return (
    <button type="button" class="row-name" onClick={() => explain(term)}>
      {capitalised(children)}
    </button>
  );
}

/** The seat of the one person who uses this screen, if only one does. */
function ownSeat(players: Player[]): number {
  const people = players.filter(({ bot }) => !bot);
  const isHosted = players.some(({ here }) => here !== undefined);
  return players.findIndex((player) => (isHosted ? player.isOwn : people.length === 1 && player === people[0]));
}

interface Props {
  model: TableModel;
  openRules: () => void;
  openNews: () => void;
}

export function BoardLayout({ model, openRules, openNews }: Props) {
  const { board, seat, players, version } = model;
  const { openPiles } = useActions();
  const own = ownSeat(players);
  const [current, pileOfSeat] = [currentSeat(board), (pile: string, owner = seat) => `player-${owner}-${pile}`];
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = root.current;
    if (!box) return;
    showOffers(box);
    // A change of text size resizes the board too. Cards in flight cannot be measured.
    const resizing = new ResizeObserver(() => box.getAnimations({ subtree: true }).length || showOffers(box));
    resizing.observe(box);
    return () => resizing.disconnect();
  }, [version]);
  const who = current === own ? "you" : players[current]?.bot ? "bot" : "other";
  const handName = t("table-area-hand", { name: playerName(seat, players) });
  return (
    <div class="table-board" ref={root}>
      <Goals openRules={openRules} />
      <section class="enemies" aria-label={t("table-area-enemies")}>
        <Space location="mastermind" />
        <Space location="scheme" />
      </section>
      <div class="caption of-city">
        <Caption term="city">{t("table-area-city")}</Caption>
        <LatestNews model={model} open={openNews} />
      </div>
      <section class="city" aria-label={t("table-area-city")}>
        {STREETS.map((street) => (
          <Space key={street} location={street} />
        ))}
      </section>
      <section class="stacks" aria-label={t("table-area-shared")}>
        {["villain-deck", "hero-deck", "escaped", "ko", "wound", "bystander"].map((pile) => (
          <Stack key={pile} location={pile} />
        ))}
      </section>
      <div class="caption of-hq">
        <Caption term="hq">{t("table-caption-hq")}</Caption>
      </div>
      <section class="hq" aria-label={pileName("hq")} data-pile="hq">
        <Space location="shield" />
        <Spread location="hq" />
      </section>
      <section class="seats" aria-label={t("table-players")}>
        {players.map((player, id) => (
          <button
            key={id}
            type="button"
            class={player.here === false && !player.bot ? "seat away" : "seat"}
            data-seat={id}
            data-own={player.isOwn || undefined}
            title={describeSeat(id, players)}
            aria-current={id === current}
            aria-label={describeSeat(id, players)}
            onClick={() =>
              openPiles(
                playerName(id, players),
                ["hand", "discard", "victory"].map((pile) => pileOfSeat(pile, id)),
              )
            }
          >
            <SeatLabel seat={id} players={players} />
          </button>
        ))}
      </section>
      <section
        class="played"
        aria-label={t("table-area-played")}
        data-empty={t("table-nothing-played")}
        data-pile={pileOfSeat("played", current)}
      >
        <Spread location={pileOfSeat("played", current)} />
      </section>
      <section class="own-piles" aria-label={t("table-area-piles", { name: playerName(seat, players) })}>
        {["playerdeck", "discard", "victory"].map((pile) => (
          <Stack key={pile} location={pileOfSeat(pile)} />
        ))}
      </section>
      <div class="caption of-hand">
        <Caption term="hand">{seat === own ? t("table-caption-own-hand") : handName}</Caption>
        <p class="whose-turn" data-who={who}>
          {t("table-whose-turn", { who, turn: board.turn, name: playerName(current, players) })}
        </p>
      </div>
      <section class="hand" aria-label={handName} data-empty={t("table-empty-hand")} data-pile={pileOfSeat("hand")}>
        <Spread location={pileOfSeat("hand")} />
      </section>
    </div>
  );
}
