// A table in play.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t as rules } from "#messages/rules";
import { t } from "#messages/table";
import { prefersReducedMotion } from "../../shell/dom";
import { useKeys } from "../../shell/useKeys";
import { BoardLayout } from "./BoardLayout";
import { type Actions, ActionsContext, pileOf, type Spot } from "./board";
import { Controls } from "./Controls";
import { Ending } from "./Ending";
import { arrowKeys, keepFocus } from "./focus";
import { Guide, useGuide } from "./Guide";
import { meaningOf, nameOf, type Term } from "./glossary";
import { Log, Ticker } from "./Log";
import type { Artwork, TableModel } from "./model";
import { AllNews } from "./News";
import { Glossary, HowToPlay } from "./Rules";
import { type Inspected, Inspector, inspectedAt, LargeCard, Piles, Sheet } from "./Sheets";
import { trayOf } from "./Tray";
import { whyNotPlayed } from "./whyNot";

/** Milliseconds between the moves that nobody clicks, so that they can be followed. */
const PACE = { playersCard: 130, botsCard: 330, botsMove: 800, reducedMotion: 10 };
const MASTERMIND = { location: "mastermind", index: 0 };

interface Props {
  game: Artwork;
  model: TableModel;
  /** Does nothing if this model is out of date. */
  choose: (index: number) => void;
  /** Deals again at once. Where others must agree to that, `offer` stands under the ending instead. */
  again?: () => void;
  offer?: ComponentChildren;
  /** Takes the place of the controls. */
  cover?: ComponentChildren;
  /** A spectator is not guided. */
  isSpectator?: boolean;
  /** More buttons for the foot of the table. */
  children?: ComponentChildren;
}

/** Makes the bots' moves, and plays out a hand. Gives the way to start on a hand, while there is one to play. */
function useAutomatic({ model, choose }: Props, isPaused: boolean): (() => void) | undefined {
  const [playingFrom, setPlayingFrom] = useState<TableModel>();
  const { botMove = null, playAll } = model;
  useLayoutEffect(() => {
    const goesOn = playAll !== null && playingFrom && (playingFrom === model || model.cameByChoice);
    if (!goesOn) setPlayingFrom(undefined);
    const option = botMove ?? (goesOn ? playAll : null);
    if (option === null || isPaused) return;
    const pace = botMove === null ? PACE.playersCard : playAll === null ? PACE.botsMove : PACE.botsCard;
    const timer = setTimeout(() => choose(option), prefersReducedMotion() ? PACE.reducedMotion : pace);
    return () => clearTimeout(timer);
  }, [model, choose, botMove, playAll, playingFrom, isPaused]);
  return playAll !== null && botMove === null ? () => setPlayingFrom(model) : undefined;
}

export function Playing(props: Props) {
  const { game, model, choose, again, cover } = props;
  const { board, players, options } = model;
  const [inspected, setInspected] = useState<Inspected>();
  const [previewed, setPreviewed] = useState<Spot>(MASTERMIND);
  const [piles, setPiles] = useState<{ title: string; piles: string[] }>();
  const [sheet, openSheet] = useState<"log" | "rules" | "news">();
  const [explained, explain] = useState<Term>();
  const lastChoice = useRef<{ model: TableModel; index: number }>(null);
  const root = useRef<HTMLDivElement>(null);
  const guide = useGuide(model, !props.isSpectator && players.some(({ bot }) => !bot));
  const tip = cover ? undefined : guide.tip;
  const botWaitsForGuide = tip?.next && typeof model.botMove === "number";
  const playAll = useAutomatic(props, !!(inspected || piles || sheet || explained || botWaitsForGuide));
  const actions: Actions = {
    game,
    board,
    players,
    options,
    choose(option) {
      setInspected(undefined);
      setPiles(undefined);
      lastChoice.current = { model, index: options.indexOf(option) };
      choose(options.indexOf(option));
    },
    inspect: (spot) => setInspected(inspectedAt(board, spot)),
    preview: (spot) => setPreviewed((old) => (old.location === spot.location && old.index === spot.index ? old : spot)),
    openPiles: (title, names) => setPiles({ title, piles: names }),
    explain,
    pointedAt: tip?.spot,
  };
  useKeys({ ...arrowKeys(root), l: () => openSheet("log"), h: () => openSheet("rules") });
  useLayoutEffect(() => keepFocus(root.current), [model]);
  const [tray, close, last] = [trayOf(model), () => openSheet(undefined), lastChoice.current];
  const isPreviewVisible = pileOf(board, previewed.location)[previewed.index]?.visible === "All";
  const isAfterChoice = last && model.cameByChoice && model.version === last.model.version + 1;
  const notPlayed = isAfterChoice && whyNotPlayed(last.model, last.index, model);
  const startGuide = () => {
    guide.show(true);
    close();
  };
  return (
    <ActionsContext.Provider value={actions}>
      <div class="tabletop" ref={root} data-turn={model.version} data-pointed={tip?.area}>
        {/* A card that the tray may be covering is offered only there. */}
        <ActionsContext.Provider value={tray.kind === "offers" ? { ...actions, options: [] } : actions}>
          <BoardLayout model={model} openRules={() => openSheet("rules")} openNews={() => openSheet("news")} />
        </ActionsContext.Provider>
        <div class="messages">
          {notPlayed && (
            <p class="not-played" role="status">
              {notPlayed}
            </p>
          )}
          {tip && <Guide tip={tip} skip={() => guide.show(false)} />}
          <Ticker model={model} open={() => openSheet("log")} />
        </div>
        {model.outcome ? (
          <Ending model={model} again={again} offer={props.offer} />
        ) : (
          cover || <Controls model={model} tray={tray} playAll={playAll} more={props.children} />
        )}
        <div class="side">
          <LargeCard {...(isPreviewVisible ? previewed : MASTERMIND)} />
          <Log model={model} />
        </div>
        {sheet === "log" && (
          <Sheet title={t("table-log")} kind="history" close={close}>
            <Log model={model} />
          </Sheet>
        )}
        {sheet === "news" && (
          <Sheet title={t("table-news")} kind="explanation" close={close}>
            <AllNews model={model} />
          </Sheet>
        )}
        {sheet === "rules" && (
          <Sheet title={rules("rules-how-to-play")} kind="explanation" close={close}>
            <HowToPlay players={players.length} />
            {!guide.tip && !model.outcome && !props.isSpectator && (
              <button type="button" class="button" onClick={startGuide}>
                {rules("rules-start-guide")}
              </button>
            )}
            <Glossary />
          </Sheet>
        )}
        {explained && (
          <Sheet title={nameOf(explained)} kind="explanation" close={() => explain(undefined)}>
            <p>{meaningOf(explained)}</p>
          </Sheet>
        )}
        {piles && <Piles {...piles} close={() => setPiles(undefined)} />}
        {inspected && <Inspector inspected={inspected} model={model} close={() => setInspected(undefined)} />}
      </div>
    </ActionsContext.Provider>
  );
}
