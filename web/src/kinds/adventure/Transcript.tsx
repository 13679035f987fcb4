// All that has been typed and answered, with the ending or the fault at its foot.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "#messages/adventure";
import type { Game } from "../../engine";
import type { Frame, GameEvent } from "../../protocol";
import { Marked } from "../../shell/Marked";
import { useRecent } from "../../shell/recent";
import { tagAttributes } from "../../shell/tags";
import { Words } from "../../shell/Words";
import { PromptView } from "../story/PromptView";
import type { AdventureProps } from "./props";
import { type Command, readCapabilities } from "./protocol";

export function Transcript({ snapshot, sceneView, session, editStore }: AdventureProps) {
  const { game, past, frame, turn, cause } = snapshot;
  const { skipped, earlier, holder, isLive } = useRecent(past.length + 1, turn);
  const passages = [...past.slice(skipped), { turn, events: frame.events }];
  const commands = useMemo(() => {
    const isAsking = frame.prompt.type === "line" && frame.prompt.asking;
    const available: Command[] = isAsking ? ["cancel"] : (readCapabilities(session)?.commands ?? []);
    return { available, run: (command: Command) => editStore.command(command) };
  }, [snapshot]);
  const scroller = useRef<HTMLElement>(null);
  const isAtEnd = useRef(true);
  const follow = () => {
    const [page, latest] = [scroller.current, scroller.current?.querySelector<HTMLElement>(".current")];
    if (!page || !latest) return;
    // A long answer is read from its start, but a question stands at the end of its list.
    const isQuestion = frame.prompt.type !== "line" || frame.prompt.asking;
    page.scrollTop = isQuestion ? page.scrollHeight : Math.min(page.scrollHeight, latest.offsetTop - 18);
  };
  useLayoutEffect(() => {
    if (cause !== "edited") isAtEnd.current = true;
    const resizing = new ResizeObserver(() => isAtEnd.current && follow());
    for (const part of scroller.current ? [scroller.current, ...scroller.current.children] : []) resizing.observe(part);
    if (frame.prompt.type !== "line")
      scroller.current?.querySelector<HTMLElement>(".buttons .primary")?.focus({ preventScroll: true });
    return () => resizing.disconnect();
  }, [snapshot]);
  const stopFollowing = () => Object.assign(isAtEnd, { current: false });
  return (
    <section
      class="transcript"
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      aria-label={t("adventure-transcript")}
      onKeyDown={stopFollowing}
      onPointerDown={stopFollowing}
      onWheel={stopFollowing}
      onTouchMove={stopFollowing}
    >
      <div>
        {earlier}
        <div ref={holder} role="log" aria-label={t("adventure-so-far")} aria-live={isLive ? undefined : "off"}>
          {passages.map(({ turn: passageTurn, events }, index) => (
            <Exchange
              key={passageTurn}
              game={game}
              typed={past[skipped + index - 1]?.answer?.text}
              events={events}
              vars={frame.vars}
              commands={passageTurn === turn && frame.prompt.type === "line" ? commands : undefined}
              isCurrent={passageTurn === turn}
            />
          ))}
        </div>
        <div lang="en">
          {sceneView.hasQuit && frame.prompt.type === "end" && frame.prompt.outcome === "quit" ? (
            <div class="buttons">
              <button type="button" class="button primary" onClick={() => session.reopen()}>
                {t("adventure-carry-on")}
              </button>
            </div>
          ) : (
            <PromptView snapshot={snapshot} send={(input) => session.send(input)} />
          )}
        </div>
      </div>
    </section>
  );
}

interface ExchangeProps {
  game: Game;
  typed: string | undefined;
  events: GameEvent[];
  vars: Frame["vars"];
  /** Present while a command that a notice names can be run by a tap. */
  commands: { available: Command[]; run(command: Command): unknown } | undefined;
  isCurrent: boolean;
}

function Exchange({ game, typed, events, vars, commands, isCurrent }: ExchangeProps) {
  const draw = (event: GameEvent) => {
    if (event.type === "notice") return <Notice text={event.text} commands={commands} />;
    if (event.type === "score")
      return (
        <p class="score" lang="en">
          <Marked text={t("adventure-your-score", { score: String(event.value) })} mark={(score) => <b>{score}</b>} />
        </p>
      );
    if (event.type === "image" && event.alt) return <p class="unseen">{event.alt}</p>;
    return (
      event.type === "text" &&
      event.text && (
        <p class="text" dir="auto" {...tagAttributes(event)}>
          <Words game={game} prose={event} vars={vars} />
        </p>
      )
    );
  };
  const answers = useMemo(() => events.map(draw), [events, isCurrent]);
  return (
    <div class={isCurrent ? "exchange current" : "exchange"}>
      {typed?.trim() && (
        <p class="typed" dir="auto">
          {typed}
        </p>
      )}
      {answers}
    </div>
  );
}

/** A notice may name commands in backticks, and may hold a list with a number at the start of each line. */
function Notice({ text, commands }: { text: string; commands: ExchangeProps["commands"] }) {
  const mark = (piece: string) => {
    const command = commands?.available.find((name) => piece === `:${name}`);
    return command ? (
      <button type="button" class="command" onClick={() => commands?.run(command)}>
        {piece}
      </button>
    ) : (
      <code dir="auto">{piece}</code>
    );
  };
  const line = (words: string) => (
    <p class={/^\d+\. /.test(words) ? "numbered" : ""}>
      {/* A line that the player typed may hold a lone backtick. */}
      {words.split("`").length % 2 === 1 ? <Marked text={words} mark={mark} /> : words}
    </p>
  );
  return (
    <div class="aside" lang="en">
      {text.split("\n").map(line)}
    </div>
  );
}
