// Who sits where: one's own name, the links to hand out, and bots for those who are away.

import { useState } from "preact/hooks";
import { t } from "#messages/lobby";
import { t as rules } from "#messages/rules";
import type { SeatChange } from "../generated/lobby";
import { type Player, playerName } from "../kinds/table/model";
import { HowToPlay } from "../kinds/table/Rules";
import { Sheet } from "../kinds/table/Sheets";
import { changeSeat, replaceToken } from "./api";
import type { Frame } from "./connection";
import { Invitation } from "./Invitation";
import { linkTo, recentTable, rememberTable } from "./recentTables";

const LONGEST_NAME = 24;

interface Props {
  id: string;
  token: string | undefined;
  table: Frame;
  close: () => void;
}

const statusOf = (player?: Player) => (player?.bot ? "bot" : player?.here ? "here" : "away");

export function Seats({ id, token, table: { seat: ownSeat, seats }, close }: Props) {
  const [name, setName] = useState(seats[ownSeat ?? -1]?.name ?? "");
  const [invited, invite] = useState<number | "spectators">();
  const [refusal, setRefusal] = useState<string>();
  const tokenOf = (seat: number) => (seat === ownSeat ? token : (recentTable(id)?.tokens?.[seat] ?? undefined));
  const isHost = !!seats[ownSeat ?? -1]?.host;
  const looksAfter = (seat: number) => isHost || !!tokenOf(seat);
  /** A player who is here gives their own seat to a bot, or nobody does. */
  const isTaken = (seat: number) => seat !== ownSeat && statusOf(seats[seat]) === "here";
  /** Says whether it was done. */
  const change = async (seat: number, seatChange: SeatChange) => {
    const sent = changeSeat(id, seat, seatChange, isHost ? token : tokenOf(seat));
    const failure = await sent.then(
      () => undefined,
      (error: Error) => error.message,
    );
    setRefusal(failure);
    return failure === undefined;
  };
  const saveName = async () => ownSeat === null || name === (seats[ownSeat]?.name ?? "") || change(ownSeat, { name });
  const renew = async (seat: number) => {
    const renewed = (await replaceToken(id, seat, token)).token;
    rememberTable(id, { tokens: seats.map((_, index) => (index === seat ? renewed : (tokenOf(index) ?? null))) });
    return linkTo(id, renewed);
  };
  const invitation = (seat: number | "spectators") =>
    seat === "spectators"
      ? { title: t("lobby-spectators"), explanation: t("lobby-spectator-link"), link: linkTo(id) }
      : {
          title: playerName(seat, seats),
          explanation: t("lobby-seat-link"),
          link: tokenOf(seat) && linkTo(id, tokenOf(seat)),
          renew: isHost ? () => renew(seat) : undefined,
        };
  return (
    <Sheet title={t("lobby-seats")} kind="seating" close={close}>
      <form
        onSubmit={async (event) => {
          event.preventDefault();
          if (await saveName()) close();
        }}
      >
        <ul>
          {seats.map((player, seat) => (
            <li key={seat} data-status={statusOf(player)}>
              <span class="number">{seat + 1}</span>
              {seat === ownSeat ? (
                <input
                  class="who"
                  aria-label={t("lobby-your-name")}
                  placeholder={t("lobby-your-name")}
                  autocomplete="nickname"
                  dir="auto"
                  maxLength={LONGEST_NAME}
                  value={name}
                  onInput={(event) => setName(event.currentTarget.value)}
                  onBlur={saveName}
                />
              ) : (
                <span class="who">
                  <bdi>{playerName(seat, seats)}</bdi>{" "}
                  <small>{t("lobby-seat-status", { status: statusOf(player) })}</small>
                </span>
              )}
              {looksAfter(seat) && seat !== ownSeat && (
                <button
                  type="button"
                  class={statusOf(player) === "away" ? "button wanted" : "button"}
                  aria-label={t("lobby-invite-to-seat", { seat: seat + 1 })}
                  onClick={() => invite(seat)}
                >
                  {t("lobby-invite")}
                </button>
              )}
              {looksAfter(seat) && !isTaken(seat) && (
                <button
                  type="button"
                  class="button"
                  aria-label={t("lobby-bot-in-seat", { seat: seat + 1 })}
                  aria-pressed={player.bot}
                  onClick={() => change(seat, { bot: !player.bot })}
                >
                  {t("lobby-bot")}
                </button>
              )}
            </li>
          ))}
        </ul>
        <p class="refusal" role="alert">
          {refusal}
        </p>
        <details>
          <summary>{rules("rules-how-to-play")}</summary>
          <HowToPlay players={seats.length} />
        </details>
        <div class="buttons">
          <button type="button" class="button" onClick={() => invite("spectators")}>
            {t("lobby-invite-to-watch")}
          </button>
          <button type="submit" class="button primary">
            {ownSeat === null ? t("lobby-watch") : t("lobby-play")}
          </button>
        </div>
      </form>
      {invited !== undefined && <Invitation {...invitation(invited)} close={() => invite(undefined)} />}
    </Sheet>
  );
}
