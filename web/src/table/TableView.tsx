import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Tabletop } from "../protocol";
import type { Scene, Session } from "../session";
import { useKeys } from "../shell/keys";
import { type Actions, ActionsContext, isBotAsked, pileOf, type Spot } from "./board";
import { Controls } from "./Controls";
import { Felt } from "./Felt";
import { arrowKeys, keepFocus } from "./focus";
import { Log, Ticker } from "./Log";
import { isStill } from "./motion";
import { Explanation, SetUp } from "./SetUp";
import { Ending, Inspector, LargeCard, Piles, Sheet } from "./Sheets";

/** Milliseconds between the moves that nobody clicks, so that they can be followed. */
const PACE = { ownCard: 130, botsCard: 330, botsMove: 800, still: 10 };
const MASTERMIND = { location: "mastermind", index: 0 };

interface Props {
  scene: Scene;
  tabletop: Tabletop;
  session: Session;
}

export function TableView(props: Props) {
  const { scene, session } = props;
  const isFresh = scene.turn === 0 && !scene.isEntering && ["opened", "restarted", "edited"].includes(scene.arrival);
  const catalogue = isFresh && session.catalogue();
  if (!catalogue) return <Playing {...props} />;
  return (
    <SetUp game={scene.game} catalogue={catalogue} vars={scene.frame.vars} begin={(set) => session.restartWith(set)} />
  );
}

/** Makes the bots' moves, and plays out a hand. Gives the way to start on a hand, while there is one to play. */
function useAutomatic({ scene, tabletop: { advice }, session }: Props, isPaused: boolean): (() => void) | undefined {
  const [playingFrom, setPlayingFrom] = useState<Scene>();
  const { prompt } = scene.frame;
  const [isBot, isPlay] = [isBotAsked(scene), prompt.type === "table" && prompt.options[advice ?? -1]?.kind === "play"];
  useLayoutEffect(() => {
    const goesOn = isPlay && playingFrom && (playingFrom === scene || scene.arrival === "answered");
    if (!goesOn) setPlayingFrom(undefined);
    if (advice === null || isPaused || !(isBot || goesOn)) return;
    const pace = isStill() ? "still" : !isBot ? "ownCard" : isPlay ? "botsCard" : "botsMove";
    const timer = setTimeout(() => session.scene === scene && session.send({ choose: advice }), PACE[pace]);
    return () => clearTimeout(timer);
  }, [scene, session, advice, isBot, isPlay, playingFrom, isPaused]);
  return isPlay && !isBot ? () => setPlayingFrom(scene) : undefined;
}

function Playing(props: Props) {
  const { scene, tabletop, session } = props;
  const { prompt } = scene.frame;
  const [inspected, inspect] = useState<Spot>();
  const [glanced, setGlanced] = useState<Spot>(MASTERMIND);
  const [piles, setPiles] = useState<{ title: string; piles: string[] }>();
  const [isLogOpen, setLogOpen] = useState(false);
  // A table that another part plays has no set-up screen to explain it on.
  const [isExplaining, setExplaining] = useState(scene.isEntering && scene.arrival !== "undone");
  const root = useRef<HTMLDivElement>(null);
  const playAll = useAutomatic(props, !!inspected || !!piles || isLogOpen || isExplaining);
  const options = prompt.type === "table" && !isBotAsked(scene) ? prompt.options : [];
  const actions: Actions = {
    game: scene.game,
    board: tabletop.board,
    options,
    choose(option) {
      inspect(undefined);
      setPiles(undefined);
      if (session.scene === scene) session.send({ choose: options.indexOf(option) });
    },
    inspect,
    glance: (spot) => setGlanced((old) => (old.location === spot.location && old.index === spot.index ? old : spot)),
    openPiles: (title, names) => setPiles({ title, piles: names }),
  };
  useKeys({ ...arrowKeys(root), l: () => setLogOpen(true) });
  useLayoutEffect(() => keepFocus(root.current), [scene]);
  const isGlancedThere = pileOf(tabletop.board, glanced.location)[glanced.index]?.visible === "All";
  return (
    <ActionsContext.Provider value={actions}>
      <div class="tabletop" ref={root} data-turn={scene.turn}>
        <Felt tabletop={tabletop} />
        <Ticker scene={scene} open={() => setLogOpen(true)} />
        {prompt.type === "table" && <Controls tabletop={tabletop} prompt={prompt} playAll={playAll} />}
        {prompt.type === "end" && (
          <Ending outcome={prompt.outcome} frame={scene.frame} restart={() => session.send({ restart: true })} />
        )}
        <div class="side">
          <LargeCard {...(isGlancedThere ? glanced : MASTERMIND)} />
          <Log scene={scene} />
        </div>
        {isLogOpen && (
          <Sheet title="Log" kind="history" close={() => setLogOpen(false)}>
            <Log scene={scene} />
          </Sheet>
        )}
        {isExplaining && (
          <Sheet title="How to play" kind="how-to-play" close={() => setExplaining(false)}>
            <Explanation isAlone={tabletop.board.players.length === 1} />
            <button type="button" class="button primary" onClick={() => setExplaining(false)}>
              Begin
            </button>
          </Sheet>
        )}
        {piles && <Piles {...piles} close={() => setPiles(undefined)} />}
        {inspected && <Inspector spot={inspected} close={() => inspect(undefined)} />}
      </div>
    </ActionsContext.Provider>
  );
}
