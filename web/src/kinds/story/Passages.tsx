// The story so far: each passage, with the choice that led to it.

import { useMemo } from "preact/hooks";
import { t } from "#messages/story";
import type { Game } from "../../engine";
import type { Choice, Frame, GameEvent } from "../../protocol";
import { useRecent } from "../../shell/recent";
import { type LiveLinks, Words } from "../../shell/Words";
import type { Snapshot } from "../../snapshot";
import { Events } from "./Events";

interface Props {
  snapshot: Snapshot;
  links?: LiveLinks;
  /** Whether a screen reader should read out what is new. */
  announces?: boolean;
}

export function Passages({ snapshot, links, announces }: Props) {
  const { game, past, frame, turn } = snapshot;
  const { skipped, earlier, holder, isLive } = useRecent(past.length + 1, turn);
  const passages = [...past.slice(skipped), { turn, events: frame.events, question: undefined }];
  return (
    <>
      {earlier}
      <div ref={holder} role="log" aria-label={t("story-so-far")} aria-live={announces && isLive ? "polite" : "off"}>
        {passages.map(({ turn: passageTurn, events, question }, index) => (
          <Passage
            key={passageTurn}
            game={game}
            events={events}
            vars={frame.vars}
            links={passageTurn === turn ? links : undefined}
            choiceMade={past[skipped + index - 1]?.answer}
            question={question}
            isOpening={passageTurn === 0}
            isCurrent={passageTurn === turn}
          />
        ))}
        {!!links?.size && <LinksHint key={`links ${turn}`} snapshot={snapshot} links={links} />}
      </div>
    </>
  );
}

/** A screen reader reads new text out with no word of its links. So this follows the text, and names them. */
function LinksHint({ snapshot: { game, frame }, links }: { snapshot: Snapshot; links: LiveLinks }) {
  const options = frame.prompt.type === "choice" ? frame.prompt.options : [];
  return (
    <p class="unseen">
      <span lang="en">{t(links.size === options.length ? "story-links-only" : "story-links-too")}</span>
      {options
        .filter((_, index) => links.has(index))
        .map((option, index) => (
          <span key={index}>
            {index > 0 ? "; " : " "}
            <Words game={game} prose={option} vars={frame.vars} />
          </span>
        ))}
    </p>
  );
}

interface PassageProps {
  game: Game;
  events: GameEvent[];
  vars: Frame["vars"];
  links: LiveLinks | undefined;
  /** The choice that led here. */
  choiceMade: Choice | null | undefined;
  /** The question that it ended in, once that has been answered. */
  question: Choice | undefined;
  isOpening: boolean;
  isCurrent: boolean;
}

function Passage({ game, events, vars, links, choiceMade, question, isOpening, isCurrent }: PassageProps) {
  // Not drawn again for `vars`: the words hold the values of their own time.
  const content = useMemo(
    () => <Events game={game} events={events} vars={vars} links={links} isOpening={isOpening} />,
    [game, events, links, isOpening],
  );
  return (
    <div class={isCurrent ? "passage current" : "passage"} tabIndex={-1}>
      {choiceMade?.text && (
        <p class="answer" dir="auto">
          <Words game={game} prose={choiceMade} vars={vars} />
        </p>
      )}
      {content}
      {question?.text && (
        // Its label has just been read out.
        <p class="question" dir="auto" aria-live="off">
          <Words game={game} prose={question} vars={vars} />
        </p>
      )}
    </div>
  );
}
