// What stands at the foot of the story: the options, a question, the ending, or the fault that stopped it.

import { t as ending } from "#messages/ending";
import { t } from "#messages/story";
import type { Input, Refusal } from "../../protocol";
import { describeFault } from "../../shell/fault";
import { Quoted } from "../../shell/Quoted";
import { useKeys } from "../../shell/useKeys";
import type { Snapshot } from "../../snapshot";
import { Ask } from "./Ask";
import { Checkpoints } from "./Checkpoints";
import { Options } from "./Options";

interface Props {
  snapshot: Snapshot;
  send: (input: Input) => Refusal | undefined;
}

export function PromptView({ snapshot, send }: Props) {
  const { prompt } = snapshot.frame;
  const language = snapshot.game.about.language ?? undefined;
  switch (prompt.type) {
    case "choice":
      return <Options prompt={prompt} snapshot={snapshot} send={send} />;
    case "ask":
      return <Ask prompt={prompt} snapshot={snapshot} send={send} />;
    case "swipe":
    case "line":
      return null;
    case "end":
      return (
        <section class="ending" aria-labelledby="stopped">
          <div class="ornament" />
          <h2 id="stopped">{ending("ending-title")}</h2>
          <p class="outcome" dir="auto" lang={language}>
            {prompt.outcome}
          </p>
          <EndingButtons snapshot={snapshot} send={send} />
          {HAS_STAGING && <Checkpoints frame={snapshot.frame} send={send} />}
        </section>
      );
    case "fault":
      return (
        <section class="fault" aria-labelledby="stopped">
          <h2 id="stopped">{ending("ending-fault-title")}</h2>
          <p role="alert">
            <Quoted text={describeFault(prompt)} />
          </p>
          <p class="hint">
            <Quoted text={prompt.hint} />
          </p>
          <EndingButtons snapshot={snapshot} send={send} />
          {HAS_STAGING && <Checkpoints frame={snapshot.frame} send={send} />}
        </section>
      );
  }
}

/** Leads from an interlude into the part that follows it. */
export function ContinueButton({ press }: { press: () => void }) {
  useKeys({ 1: press });
  return (
    <div class="buttons go-on">
      <button type="button" class="button primary" data-guard="run" onClick={press}>
        {t("story-continue")}
      </button>
    </div>
  );
}

function EndingButtons({ snapshot, send }: Props) {
  const isFault = snapshot.frame.prompt.type === "fault";
  return (
    <div class="buttons">
      {snapshot.canUndo && (
        <button type="button" class={isFault ? "button primary" : "button"} onClick={() => send({ undo: 1 })}>
          {ending("ending-go-back")}
        </button>
      )}
      <button type="button" class={isFault ? "button" : "button primary"} onClick={() => send({ restart: true })}>
        {ending("ending-play-again")}
      </button>
    </div>
  );
}
