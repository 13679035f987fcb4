// One table, from a seat or as a spectator.

import { useEffect, useState } from "preact/hooks";
import { t } from "#messages/lobby";
import { currentSeat, isSeen, pileOf } from "../kinds/table/board";
import { type Artwork, playerName, questionForOwnScreen, type TableModel } from "../kinds/table/model";
import { Playing } from "../kinds/table/Playing";
import { Icon, Stroke } from "../shell/Icon";
import { changeSeat } from "./api";
import type { Connection, Frame } from "./connection";
import { PastGames, useMissedResult } from "./PastGames";
import { playersAt } from "./players";
import { Rematch } from "./Rematch";
import { recentTable, rememberTable } from "./recentTables";
import { Seats } from "./Seats";
import { Shell, type ShellProps } from "./Shell";

const PEOPLE =
  "M9 11a3.2 3.2 0 1 0 0-6.4A3.2 3.2 0 0 0 9 11M2.8 19.5a6.2 6.2 0 0 1 12.4 0M15.5 4.9a3.2 3.2 0 0 1 0 5.8M17.6 13.9a6.2 6.2 0 0 1 3.6 5.6";
const TAKE_BACK = "M9 14 4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11";
const CUP =
  "M8 4h8v5.5a4 4 0 0 1-8 0zM8 6H4.5v1.5A3.5 3.5 0 0 0 8.3 11M16 6h3.5v1.5a3.5 3.5 0 0 1-3.8 3.5M12 13.5V19.5M8.5 19.5h7";

function questionAt({ question, questionMessage, seat, seats, waiting }: Frame, isLive: boolean): string {
  if (!isLive) return t("lobby-reconnecting");
  if (question && seats[seat ?? -1]?.bot) return t("lobby-bot-plays-for-you");
  if (question) return questionForOwnScreen(question, questionMessage);
  const away = waiting.filter((index) => !seats[index]?.here && !seats[index]?.bot);
  if (away.length > 0) return t("lobby-waiting-for-absent", playersAt(away, seats));
  return t("lobby-others-playing", playersAt(waiting, seats));
}

function modelOf(table: Frame, isLive: boolean): TableModel {
  const { version, board, seat, seats, advice, playAll, log, ending } = table;
  const options = isLive && !seats[seat ?? -1]?.bot ? table.options : [];
  return {
    version,
    board,
    players: seats.map((player, index) => ({ ...player, isOwn: index === seat })),
    seat: seat ?? currentSeat(board),
    question: questionAt(table, isLive),
    options,
    advice,
    playAll: options.length > 0 ? playAll : null,
    cameByChoice: log.at(-1)?.messages?.[0]?.id !== "table-log-takes-back",
    log,
    outcome: ending?.outcome,
  };
}

function summaryOf({ seats, board }: Frame): string {
  const [mastermind] = pileOf(board, "mastermind");
  const names = seats.map(({ name, bot }, seat) =>
    bot && !name ? t("lobby-a-bot", { position: seat + 1 }) : playerName(seat, seats),
  );
  if (!isSeen(mastermind)) return t("lobby-players", { names });
  return t("lobby-players-against", { names, mastermind: mastermind.name });
}

export function AtTable({ game, connection, ...shell }: ShellProps & { game: Artwork; connection: Connection }) {
  const { id, token, table, isLive, failure } = connection;
  const [isShowingSeats, setShowingSeats] = useState(() => {
    const recent = recentTable(id);
    return !!(token ?? recent?.tokens) && !(recent?.isWelcomed && (!token || recent.token === token));
  });
  const [isShowingPast, setShowingPast] = useState(false);
  useMissedResult(id, table, shell.warn);
  const [model, words] = [table && modelOf(table, isLive), table && summaryOf(table)];
  const { title } = shell.launch.game;
  const outcome = table?.ending?.outcome;
  const isAsked = !!model?.options.length;
  useEffect(() => {
    // A host who tries a friend's link has not changed seats.
    const isHost = recentTable(id)?.tokens && recentTable(id)?.token;
    if (words) rememberTable(id, { words, outcome, ...(token && !isHost && { token }) });
  }, [id, token, words, outcome]);
  useEffect(() => {
    document.title = isAsked ? t("lobby-your-move", { title }) : title;
  }, [isAsked, title]);
  const closeSeats = () => {
    rememberTable(id, { isWelcomed: true });
    setShowingSeats(false);
  };
  const takeOver = () =>
    changeSeat(id, table?.seat ?? 0, { bot: false }, token).catch((error: Error) => shell.warn(error.message));
  const toLobby = (
    <a class="tool back" href="/">
      <Icon name="back" />
      <span>{t("lobby-back")}</span>
    </a>
  );
  const takeBack = table?.canUndo && isLive && !failure && (
    <button
      type="button"
      class="tool"
      aria-label={t("lobby-take-back")}
      title={t("lobby-take-back")}
      onClick={() => connection.send({ version: table.version, undo: true })}
    >
      <Stroke path={TAKE_BACK} />
    </button>
  );
  const toSeats = table && !failure && (
    <button
      type="button"
      class="tool"
      aria-label={t("lobby-seats")}
      title={t("lobby-seats")}
      aria-haspopup="dialog"
      onClick={() => setShowingSeats(true)}
    >
      <Stroke path={PEOPLE} />
    </button>
  );
  const toPast = !!table?.pastGames && !failure && (
    <button
      type="button"
      class="tool to-past-games"
      aria-label={t("lobby-past-games")}
      title={t("lobby-past-games")}
      aria-haspopup="dialog"
      onClick={() => setShowingPast(true)}
    >
      <Stroke path={CUP} />
    </button>
  );
  return (
    <Shell {...shell} left={toLobby} right={[takeBack, toPast, toSeats]}>
      {table && model && !failure ? (
        <div class={isLive ? "at-table" : "at-table disconnected"}>
          <Playing
            game={game}
            model={model}
            choose={(choose) => connection.send({ version: table.version, choose })}
            isSpectator={table.seat === null}
            offer={
              <Rematch
                table={table}
                isLive={isLive}
                want={(restart) => connection.send({ version: table.version, restart })}
              />
            }
          >
            {isLive && table.seats[table.seat ?? -1]?.bot && (
              <button type="button" class="button" onClick={takeOver}>
                {t("lobby-take-over")}
              </button>
            )}
          </Playing>
          {isShowingSeats && <Seats id={id} token={token} table={table} close={closeSeats} />}
          {isShowingPast && <PastGames id={id} count={table.pastGames} close={() => setShowingPast(false)} />}
        </div>
      ) : failure ? (
        <div class="fallback">
          <h2>{t("lobby-no-seat")}</h2>
          <p>{failure}</p>
          <a class="button primary" href="/">
            {t("lobby-make-table")}
          </a>
        </div>
      ) : (
        <p class="fallback connecting">{t("lobby-connecting")}</p>
      )}
    </Shell>
  );
}
