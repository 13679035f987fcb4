// The scene as it is written, to edit in place. The engine judges every change.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Change, Draft, Rule } from "../protocol";
import { Icon, Stroke } from "../shell/Icon";
import { Quoted } from "../shell/Quoted";
import type { Playing } from "./Adventure";
import { pickFile } from "./drops";
import { ICONS } from "./icons";
import { RuleEditor } from "./RuleEditor";
import { Rules } from "./Rules";

/** Makes a change, or gives the reason that it is refused. */
export type Revise = (change: Change) => string | undefined;

export function Panel({ close, ...playing }: Playing & { close(): void }) {
  const { scene, session } = playing;
  const draft = useMemo(() => session.draft(), [session, scene]);
  const [newRule, setNewRule] = useState<Rule>();
  const adder = useRef<HTMLButtonElement>(null);
  if (!draft) return null;
  const { prompt } = scene.frame;
  const isAsking = prompt.type === "line" && prompt.asking !== undefined;
  const revise: Revise = (change) => session.revise(change);
  const teach = (line: string) => setNewRule({ patterns: [patternFor(line)], actions: ["p"] });
  const stopAdding = () => {
    setNewRule(undefined);
    adder.current?.focus();
  };
  return (
    <section class="panel" lang="en" aria-labelledby="panel-heading">
      <div class="heading">
        <h2 id="panel-heading">
          Editing <bdi>{draft.scene.name}</bdi>
        </h2>
        <button type="button" class="tool" aria-label="Close the editor" onClick={close}>
          <Icon name="close" />
        </button>
      </div>
      <fieldset disabled={isAsking}>
        {isAsking && <p class="note">A question is waiting under the transcript. Answer it or cancel it first.</p>}
        <Description key={draft.scene.description} draft={draft} revise={revise} />
        {prompt.type === "line" && <Media {...playing} />}
        {draft.unanswered.length > 0 && <h3>Typed here, with no answer</h3>}
        <div class="chips">
          {draft.unanswered.slice(-12).map((line) => (
            <button type="button" class="chip" key={line} aria-label={`Answer ${line}`} onClick={() => teach(line)}>
              <Stroke path={ICONS.plus} /> <bdi>{line}</bdi>
            </button>
          ))}
        </div>
        <div class="rules-heading">
          <h3>Rules</h3>
          <button type="button" class="quiet" ref={adder} onClick={() => teach("")}>
            <Stroke path={ICONS.plus} /> New rule
          </button>
        </div>
        {newRule && (
          <RuleEditor
            key={newRule.patterns[0]}
            rule={newRule}
            scenes={draft.scenes}
            save={(add) => revise({ add })}
            close={stopAdding}
          />
        )}
        <Rules draft={draft} revise={revise} />
        <Whereabouts {...playing} />
      </fieldset>
    </section>
  );
}

/** A pattern must start and end in a word, and its marks must not be read as syntax. */
function patternFor(line: string): string {
  const words = /[\p{L}\p{N}](.*[\p{L}\p{M}\p{N}])?/u.exec(line)?.[0] ?? "";
  return words.replace(/[\\.*+?()[\]{}|^$]/g, "\\$&");
}

function Description({ draft: { scene }, revise }: { draft: Draft; revise: Revise }) {
  const [refusal, setRefusal] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  const commit = () => {
    const description = box.current?.value.replace(/\s*\n\s*/g, " ") ?? scene.description;
    setRefusal(description === scene.description ? undefined : revise({ description }));
  };
  useLayoutEffect(() => {
    addEventListener("pagehide", commit);
    return () => removeEventListener("pagehide", commit);
  });
  const press = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    commit();
  };
  return (
    <>
      <label class="field">
        <span>Description</span>
        <textarea ref={box} dir="auto" rows={4} defaultValue={scene.description} onChange={commit} onKeyDown={press} />
      </label>
      {refusal && (
        <p class="trouble" role="alert">
          <Quoted text={refusal} />
        </p>
      )}
    </>
  );
}

function Media({ scenery, desk }: Playing) {
  const row = (noun: string, word: string, accept: string, icon: string, has: boolean) => (
    <div>
      <button
        type="button"
        class="quiet"
        onClick={() => pickFile(accept, (file) => desk.bring(file, `:import ${word}`))}
      >
        <Stroke path={icon} /> {has ? "Change" : "Add"} {noun}
      </button>
      {has && (
        <button
          type="button"
          class="tool"
          aria-label={`Remove the ${noun}`}
          onClick={() => confirm(`Delete this scene’s ${noun}?`) && desk.say(`:clear ${word}`)}
        >
          <Icon name="close" />
        </button>
      )}
    </div>
  );
  return (
    <div class="media">
      {row("picture", "image", "image/*", ICONS.picture, scenery.picture !== null)}
      {row("music", "music", "audio/*", ICONS.music, scenery.music !== null)}
    </div>
  );
}

/** Where edits go, and the way back from those that only this browser has. */
function Whereabouts({ desk }: Playing) {
  const discard = () => confirm("Throw away every edit that only this browser has?") && desk.discardEdits();
  const canDiscard = desk.hasOwnEdits && (!desk.writesToDisk || desk.trouble !== undefined);
  return (
    <div class="note">
      <p>
        {desk.writesToDisk
          ? "Each edit is written to the adventure’s file at once."
          : "Your edits stay in this browser. Download the zip to keep or share them."}
        {canDiscard &&
          desk.isBehind &&
          " The adventure has been changed since you edited it, and your copy hides that."}
      </p>
      {canDiscard && (
        <button type="button" class="quiet" onClick={discard}>
          Discard my edits
        </button>
      )}
    </div>
  );
}
