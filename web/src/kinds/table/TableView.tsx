// A table whose engine is in this page, where everyone plays at one screen.

import { useState } from "preact/hooks";
import { t } from "#messages/table";
import type { KindSession } from "../../plugin";
import type { GameEvent } from "../../protocol";
import type { Snapshot } from "../../snapshot";
import { LOG_STEPS_SHOWN } from "./Log";
import { type LogStep, playerName, type TableModel } from "./model";
import { covered, PassDevice, useOpenHands } from "./PassDevice";
import { Playing } from "./Playing";
import { type BoardView, readSetupOptions } from "./protocol";
import { type Picked, SetUp } from "./SetUp";

function logStep(version: number, events: GameEvent[]): LogStep {
  const notices = events.filter((event) => event.type === "notice");
  return { version, lines: notices.map(({ text }) => text), messages: notices };
}

function modelOf(snapshot: Snapshot, { board, seat, bots, isBotAsked, advice, playAll }: BoardView): TableModel {
  const { prompt, events } = snapshot.frame;
  const asked = prompt.type === "table" ? prompt : undefined;
  const steps = [...snapshot.past.slice(-LOG_STEPS_SHOWN), { turn: snapshot.turn, events }];
  return {
    version: snapshot.turn,
    board,
    players: board.players.map(({ id }) => ({ name: null, bot: bots.includes(id) })),
    seat,
    question: isBotAsked ? t("table-bot-playing", { name: playerName(asked?.seat ?? 0) }) : (asked?.question ?? ""),
    options: asked && !isBotAsked ? asked.options : [],
    botMove: isBotAsked ? advice : null,
    advice: isBotAsked ? null : advice,
    playAll,
    cameByChoice: snapshot.cause === "answered",
    log: steps.map(({ turn, events }) => logStep(turn, events)),
    outcome: prompt.type === "end" ? prompt.outcome : undefined,
  };
}

export function TableView({
  snapshot,
  boardView,
  session,
}: {
  snapshot: Snapshot;
  boardView: BoardView;
  session: KindSession;
}) {
  const { game, frame, turn, isEntering } = snapshot;
  const { hasBegun } = session.screen;
  /** The seat whose player has the device. */
  const [holder, setHolder] = useState<number>();
  const [areHandsOpen, openHands] = useOpenHands();
  const picked = session.screen.picked as Partial<Picked> | undefined;
  const setupOptions = turn === 0 && !isEntering && !hasBegun && readSetupOptions(session);
  const begin = ({ players, bots, ...named }: Picked) => {
    const values = Object.entries({ players: [players], bots: bots.map((seat) => seat + 1), ...named });
    session.restartWith(
      values.map(([name, each]) => [`table_${name}`, each.join(",")]),
      { hasBegun: true },
    );
  };
  const changed = (picked: Picked) => session.updateScreen({ picked });
  const setUp = { game, picked, changed, begin, about: game.about, vars: frame.vars };
  if (setupOptions) return <SetUp {...setUp} setupOptions={setupOptions} action={t("table-deal")} />;
  const [model, { seat, bots }] = [modelOf(snapshot, boardView), boardView];
  const people = model.players.filter((_, index) => !bots.includes(index)).length;
  const isPassing = people > 1 && !model.outcome && !areHandsOpen && holder !== seat;
  return (
    <Playing
      game={game}
      model={isPassing ? covered(model) : model}
      choose={(choose) => session.snapshot === snapshot && session.send({ choose })}
      again={() => session.send({ restart: true })}
      cover={isPassing && <PassDevice seat={seat} take={() => setHolder(seat)} openHands={openHands} />}
    />
  );
}
