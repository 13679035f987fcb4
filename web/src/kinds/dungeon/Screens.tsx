// What stands over the level when no time is passing.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "#messages/dungeon";
import { t as ending } from "#messages/ending";
import { openDialog } from "../../shell/dom";
import { Quoted } from "../../shell/Quoted";
import { scrolls } from "../../shell/scrolling";
import { useKeys } from "../../shell/useKeys";
import { Words } from "../../shell/Words";
import type { Arena } from "./protocol";
import { DifficultyPicker, HowToPlay, LookIcon, RunSummary } from "./ScreenParts";
import type { Mode, ScreenProps } from "./screenProps";
import { restartWithSeed, Title } from "./Title";

const progressOf = ({ level, levels }: Arena) => ({ level, levels });

export function Screens(props: ScreenProps) {
  const { mode, arena } = props;
  if (mode === "running") return null;
  if (mode === "waiting") return <LevelIntro {...props} />;
  const Content = { title: Title, paused: Paused, cleared: Cleared, won: Ending, lost: Ending }[mode];
  return (
    <Panel key={`${mode} ${arena.level}`} mode={mode}>
      <Content {...props} />
    </Panel>
  );
}

function Panel({ mode, children }: { mode: Mode; children: ComponentChildren }) {
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!openDialog()) panel.current?.querySelector("button")?.focus({ preventScroll: true });
  }, []);
  return (
    <section ref={panel} class={`screen ${mode}`} aria-labelledby="screen-heading">
      <div class="panel">{children}</div>
    </section>
  );
}

/** What the game has said since the last prompt. */
function FrameEvents({ snapshot: { frame, game }, arena }: ScreenProps) {
  return (
    <>
      {frame.events.map((event, index) => {
        if (event.type === "image")
          return <img key={index} class="cover" src={game.addressOf(event.src)} alt={event.alt ?? ""} />;
        // That a level is complete is the heading already.
        const isHeading = arena.stage === "cleared" && index === frame.events.length - 1;
        if (event.type !== "text" && (event.type !== "notice" || isHeading)) return null;
        if (!event.text) return null;
        return (
          <p key={index} class="screen-text" dir="auto">
            {event.type === "text" ? (
              <Words game={game} prose={event} vars={frame.vars} />
            ) : (
              <Quoted text={event.text} />
            )}
          </p>
        );
      })}
    </>
  );
}

function LevelIntro(props: ScreenProps) {
  const { arena, device, snapshot } = props;
  const words = useRef<HTMLElement>(null);
  const [isLong, setLong] = useState(false);
  useLayoutEffect(() => {
    // Taps go through to the level, unless there is more here to scroll to.
    const sizes = new ResizeObserver(() => setLong(!!words.current && scrolls(words.current, "y")));
    for (const part of words.current ? [words.current, ...words.current.children] : []) sizes.observe(part);
    return () => sizes.disconnect();
  }, [snapshot]);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a tap here stands for one on the level beneath
    // biome-ignore lint/a11y/useKeyWithClickEvents: any key that plays does the same
    <section
      ref={words}
      class={isLong ? "level-intro long" : "level-intro"}
      tabIndex={isLong ? 0 : undefined}
      aria-live="polite"
      onClick={props.play}
    >
      {!arena.isNameless && <p class="eyebrow">{t("dungeon-level-of", progressOf(arena))}</p>}
      <h2 dir="auto">{arena.name}</h2>
      <FrameEvents {...props} />
      {snapshot.isEntering && <HowToPlay {...props} />}
      <p class="begin">{t("dungeon-how-to-begin", { device })}</p>
    </section>
  );
}

function Paused(props: ScreenProps) {
  const { snapshot, session, arena, play } = props;
  return (
    <>
      <h2 id="screen-heading">{t("dungeon-paused")}</h2>
      <FrameEvents {...props} />
      <div class="buttons">
        <button type="button" class="button primary" onClick={play}>
          {t("dungeon-carry-on")}
        </button>
        {snapshot.canUndo && (
          <button type="button" class="button" onClick={() => session.send({ undo: 1 })}>
            {t("dungeon-restart-level")}
          </button>
        )}
      </div>
      <DifficultyPicker {...props} />
      <HowToPlay {...props} />
      <RunSummary game={snapshot.game} arena={arena} />
    </>
  );
}

function Cleared(props: ScreenProps) {
  const { snapshot, session, arena } = props;
  const { offers, looks, health } = arena;
  useKeys(Object.fromEntries(offers.map((_, index) => [index + 1, () => session.send({ choose: index })])));
  return (
    <>
      <p class="eyebrow" dir="auto">
        {arena.name}
      </p>
      <h2 id="screen-heading">{t("dungeon-level-complete")}</h2>
      <ol class="level-progress" aria-label={t("dungeon-levels-done", progressOf(arena))}>
        {Array.from({ length: arena.levels <= 20 ? arena.levels : 0 }, (_, level) => (
          <li key={level} class={level < arena.level ? "done" : undefined} />
        ))}
      </ol>
      <FrameEvents {...props} />
      <p class="screen-text">
        {health && t("dungeon-health-left", { health: Math.ceil(health[0]), most: Math.ceil(health[1]) })}{" "}
        {offers.length > 1 && t("dungeon-take-one")}
      </p>
      <div class={offers.length > 0 ? "offers" : "buttons"}>
        {offers.map((look, index) => (
          <button key={look} type="button" class="offer" onClick={() => session.send({ choose: index })}>
            <LookIcon game={snapshot.game} looks={looks} look={look} />
            <b dir="auto">{looks[look]?.name}</b> <span>{looks[look]?.effect}</span>
          </button>
        ))}
        {offers.length === 0 && (
          <button type="button" class="button primary" onClick={() => session.send({ choose: 0 })}>
            {t("dungeon-next-level")}
          </button>
        )}
      </div>
    </>
  );
}

function Ending(props: ScreenProps) {
  const { snapshot, session, arena, mode, skipTitle } = props;
  const { prompt } = snapshot.frame;
  const outcome = prompt.type === "end" ? prompt.outcome : mode;
  const canRetry = mode === "lost" && snapshot.canUndo;
  const again = () => {
    skipTitle();
    restartWithSeed(session, 0);
  };
  useKeys({ r: again });
  return (
    <>
      <LookIcon game={snapshot.game} looks={arena.looks} look={0} />
      <p class="eyebrow">{ending("ending-title")}</p>
      <h2 id="screen-heading" dir="auto">
        {ending("ending-verdict", { outcome })}
      </h2>
      {mode === "lost" && (
        <p class="screen-text" dir="auto">
          {t("dungeon-lost-at", { name: arena.name, ...progressOf(arena) })}
        </p>
      )}
      <FrameEvents {...props} />
      <div class="buttons">
        {canRetry && (
          <button type="button" class="button primary" onClick={() => session.send({ undo: 1 })}>
            {ending("ending-go-back")}
          </button>
        )}
        <button type="button" class={canRetry ? "button" : "button primary"} aria-keyshortcuts="R" onClick={again}>
          {ending("ending-play-again")}
        </button>
        <button type="button" class="button" onClick={() => restartWithSeed(session, 0)}>
          {t("dungeon-to-title")}
        </button>
      </div>
      {mode === "lost" && <DifficultyPicker {...props} />}
      <RunSummary game={snapshot.game} arena={arena} />
    </>
  );
}
