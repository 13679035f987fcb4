// A story as a visual novel: one line at a time, in a box over the background and the speaker's portrait.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "#messages/staging";
import type { GameEvent } from "../../../protocol";
import { isLine, WHOLE } from "../../../reading";
import type { Session } from "../../../session";
import { guard } from "../../../shell/guard";
import { Icon } from "../../../shell/Icon";
import { TEXT_SPEEDS } from "../../../shell/preferences";
import { useKeys } from "../../../shell/useKeys";
import type { Snapshot } from "../../../snapshot";
import { Events } from "../Events";
import { linkedOptions } from "../links";
import { ContinueButton, PromptView } from "../PromptView";
import { useTapOrKey, useTimer } from "../waiting";
import { History } from "./History";
import { useOverflow } from "./overflow";
import { markRead } from "./readLines";
import { useTyping } from "./typing";

const SKIP_MS = 50;
/** Auto waits this long after any line, and longer for each of its letters. A slow text speed lengthens both. */
const AUTO_MS = { least: 1200, letter: 30 };
const USUAL_SPEED = 50;

interface Props {
  snapshot: Snapshot;
  session: Session;
  textSpeed: number;
}

export function NovelView({ snapshot, session, textSpeed }: Props) {
  const { game, frame, scenery, shown, turn, cause } = snapshot;
  const [mode, setMode] = useState<"auto" | "skip">();
  const [showsHistory, setShowsHistory] = useState(false);
  const [box, next] = [useRef<HTMLDivElement>(null), useRef<HTMLButtonElement>(null)];
  const isWaiting = shown !== WHOLE;
  const last = frame.events.at(-1);
  const pause = isWaiting && last?.type === "pause" ? last : undefined;
  const lines = frame.events.filter(isLine);
  const hasStopped = !isWaiting && (frame.prompt.type === "end" || frame.prompt.type === "fault");
  const line = pause || hasStopped ? undefined : lines.at(-1);
  const wasRead = useMemo(() => !line || markRead(session.storageKey, lines), [line]);
  const canSkip = isWaiting && wasRead;
  const isSkipping = mode === "skip" && canSkip;
  const isAuto = mode === "auto";
  session.isSkipping = isSkipping;
  const speed = TEXT_SPEEDS[textSpeed] ?? USUAL_SPEED;
  // A line that the player has come back to is there at once.
  const isGoingBack = useGoingBack(snapshot) || cause === "edited" || (cause === "undone" && !isWaiting);
  const [isTyping, finishTyping] = useTyping(box, line, isSkipping || isGoingBack ? Number.POSITIVE_INFINITY : speed);
  const isAsking = !isWaiting && !isTyping;

  const [hidden, showMore] = useOverflow(box, line);
  useFocusStays();

  const readOn = () => (hidden && !isSkipping ? showMore() : session.readOn(1));
  const advance = () => {
    if (mode === "skip") setMode(undefined);
    else if (isTyping) finishTyping();
    else readOn();
  };
  const toggle = (wanted: typeof mode) => setMode(mode === wanted ? undefined : wanted);
  const autoWait = (AUTO_MS.least + AUTO_MS.letter * lengthOf(line)) * Math.max(USUAL_SPEED / speed, 1) ** 0.5;
  const wait = isSkipping ? SKIP_MS : pause?.seconds ? pause.seconds * 1000 : isAuto ? autoWait : undefined;
  useTimer(readOn, isWaiting && !isTyping ? wait : undefined, hidden || snapshot);
  useTapOrKey(advance);
  useKeys({ a: () => toggle("auto"), f: () => toggle("skip"), h: () => setShowsHistory(true) });
  useLayoutEffect(() => {
    if ((mode === "skip" && !canSkip) || (isGoingBack && cause !== "edited")) setMode(undefined);
  }, [snapshot, mode]);
  useLayoutEffect(() => {
    // The option that was chosen has gone, and its focus with it.
    if (cause !== "opened" && cause !== "edited" && document.activeElement === document.body)
      next.current?.focus({ preventScroll: true });
  }, [snapshot]);
  useLayoutEffect(() => void (isAsking && mode && guard.taps.guardWholeWindow()), [isAsking]);
  useLayoutEffect(() => () => void Object.assign(session, { isSkipping: false }), []);

  // Only the links of the line in the box can be tapped, so any others are listed as options.
  const asked = { ...snapshot, frame: { ...frame, events: line ? [line] : [] } };
  const links = new Map(
    isAsking ? linkedOptions(asked.frame).map((choose) => [choose, () => session.send({ choose })]) : [],
  );
  const portrait = !hasStopped && line?.type !== "image" && game.addressOf(scenery.portrait);
  const isSpeaking = line?.type === "text" && line.portrait !== undefined;
  const options = frame.prompt.type === "choice" ? frame.prompt.options.length : 0;
  const control = (label: string, key: string, press: () => void, more: object) => (
    <button type="button" class="tool" data-guard="repeat" aria-keyshortcuts={key} onClick={press} {...more}>
      {label}
    </button>
  );
  return (
    <main class="novel" data-at={frame.at} data-guard="repeat">
      <h1 class="unseen">{game.about.title}</h1>
      {portrait && (
        <img class={isSpeaking ? "portrait speaking" : "portrait"} src={portrait} alt="" draggable={false} />
      )}
      <div class={line?.type === "image" ? "text-box picture-box" : line ? "text-box" : "text-box empty"}>
        <div
          ref={box}
          class={hidden ? "line goes-below" : "line"}
          lang={game.about.language ?? undefined}
          aria-live={isSkipping ? "off" : "polite"}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a long line scrolls
          tabIndex={0}
        >
          {line && (
            <Events key={`${turn} ${lines.length}`} game={game} events={[line]} vars={frame.vars} links={links} />
          )}
          {isAsking && (options > 0 || hasStopped) && (
            <p class="unseen" lang="en">
              {hasStopped ? t("staging-has-ended") : t("staging-options-follow", { count: options })}
            </p>
          )}
        </div>
        <button
          type="button"
          class={isTyping ? "tool next typing" : "tool next"}
          ref={next}
          data-guard="repeat"
          aria-label={t("staging-next")}
          aria-disabled={isAsking}
          onClick={advance}
        >
          <Icon name="down" />
        </button>
      </div>
      {isAsking && (
        <div class="asking">
          {snapshot.isInterlude ? (
            <ContinueButton press={() => session.leaveInterlude()} />
          ) : (
            <PromptView key={turn} snapshot={asked} send={(input) => session.send(input)} />
          )}
        </div>
      )}
      <div class="novel-controls">
        {control(t("staging-history"), "H", () => setShowsHistory(true), { "aria-haspopup": "dialog" })}
        {control(t("staging-auto"), "A", () => toggle("auto"), { "aria-pressed": isAuto })}
        {control(t("staging-skip"), "F", () => toggle("skip"), {
          "aria-pressed": isSkipping,
          "aria-disabled": !canSkip,
        })}
      </div>
      {showsHistory && <History snapshot={snapshot} close={() => setShowsHistory(false)} />}
    </main>
  );
}

/** A click leaves the focus where it is, or Space would press that button again and not read on. */
function useFocusStays(): void {
  useLayoutEffect(() => {
    const press = (event: MouseEvent) =>
      event.target instanceof Element &&
      event.target.closest(":is(.bar, .novel-controls) button") &&
      event.preventDefault();
    addEventListener("mousedown", press);
    return () => removeEventListener("mousedown", press);
  }, []);
}

const lengthOf = (line: GameEvent | undefined) => (line && "text" in line ? line.text.length : 40);

/** Whether this snapshot is of an earlier line of the same frame than the one before it. */
function useGoingBack(snapshot: Snapshot): boolean {
  const before = useRef(snapshot);
  const isBack = useMemo(() => snapshot.cause === "read" && snapshot.shown < before.current.shown, [snapshot]);
  before.current = snapshot;
  return isBack;
}
