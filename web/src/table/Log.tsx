import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameEvent } from "../protocol";
import type { Scene } from "../session";

const LINES_SHOWN = 400;

interface Line {
  key: string;
  text: string;
  /** The points that it gave, which are shown after it and not on lines of their own. */
  gains: string[];
}

export function linesOf(events: GameEvent[], turn = 0): Line[] {
  const lines: Line[] = [];
  for (const event of events) {
    if (event.type !== "notice") continue;
    const [gain, last] = [/^Player \d gets ([+-]\d+ \w+)\.$/.exec(event.text)?.[1], lines.at(-1)];
    if (gain && last) last.gains.push(gain);
    else lines.push({ key: `${turn} ${lines.length}`, text: event.text, gains: [] });
  }
  return lines;
}

const toneOf = (text: string) =>
  /^Turn \d/.test(text) ? "turn" : /^Twist \d| (strikes|escapes|wounds?)\b/.test(text) ? "bad" : undefined;

export function Log({ scene: { past, frame, turn } }: { scene: Scene }) {
  const list = useRef<HTMLDivElement>(null);
  const passages = [...past.slice(-LINES_SHOWN), { turn, events: frame.events }];
  useLayoutEffect(() => {
    // A dialog has no size until it has been opened.
    queueMicrotask(() => list.current?.scrollTo(0, list.current.scrollHeight));
  }, [frame]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div class="log" ref={list} role="log" aria-label="What has happened" aria-live="off" tabIndex={0}>
      {passages
        .flatMap((passage) => linesOf(passage.events, passage.turn))
        .map(({ key, text, gains }) => (
          <p key={key} class={toneOf(text)} dir="auto">
            {text} {gains.length > 0 && <span class="gains">{gains.join(", ")}</span>}
          </p>
        ))}
    </div>
  );
}

/** The latest lines, where there is no room for the log. It is also what a screen reader hears. */
export function Ticker({ scene, open }: { scene: Scene; open: () => void }) {
  const lines = linesOf(scene.frame.events).map(({ text, gains }) => [text, ...gains].join(" "));
  return (
    <div class="ticker">
      <p aria-live="polite" dir="auto">
        <span>{lines.join(" ")}</span>
      </p>
      <button type="button" aria-keyshortcuts="L" onClick={open}>
        Log
      </button>
    </div>
  );
}
