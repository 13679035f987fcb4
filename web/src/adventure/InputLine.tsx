import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Line } from "../protocol";
import { Stroke } from "../shell/Icon";
import type { Playing } from "./Adventure";
import { pickFile } from "./drops";
import { ICONS } from "./icons";

const LABELS = {
  pattern: "A word or pattern",
  action: "An action",
  description: "The description",
  number: "A number",
  order: "The numbers, in order",
  name: "A name",
  file: "The file’s path",
};

export function InputLine({ prompt: { asking, prefill }, scene, session, desk }: Playing & { prompt: Line }) {
  const box = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  /** How many lines back the arrow keys have gone, and what was typed before they did. */
  const recall = useRef({ back: 0, unsent: "" });
  const isPrefilled = useRef(false);
  useLayoutEffect(() => {
    if (prefill !== undefined || isPrefilled.current) setTyped(prefill ?? "");
    isPrefilled.current = prefill !== undefined;
  }, [prefill]);
  useLayoutEffect(() => {
    // On a phone, focus would put a keyboard over the opening words.
    const isIdle = document.activeElement === document.body && matchMedia("(hover: hover)").matches;
    if (isIdle || (asking && scene.arrival === "answered")) box.current?.focus();
  }, [scene.turn]);

  const send = (line: string) => {
    [recall.current.back, isPrefilled.current] = [0, false];
    setTyped("");
    box.current?.focus();
    if (!asking && line.trim().toLowerCase() === ":undo") session.send({ undo: 1 });
    // A phone's keyboard puts a space after each word that it completes.
    else void desk.say(line.trimEnd());
  };
  const press = (event: KeyboardEvent) => {
    const lines = scene.past.flatMap(({ answer }) => answer?.text || []);
    const back = recall.current.back + (event.key === "ArrowUp" ? 1 : event.key === "ArrowDown" ? -1 : 0);
    if (back === recall.current.back || back < 0 || back > lines.length || event.isComposing) return;
    event.preventDefault();
    recall.current = { back, unsent: recall.current.back === 0 ? typed : recall.current.unsent };
    setTyped(lines[lines.length - back] ?? recall.current.unsent);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    const line = box.current?.value ?? "";
    if (asking || line.trim()) send(line);
  };
  const label = asking ? LABELS[asking] : "What do you do?";
  const isListDone = (asking === "pattern" || asking === "action") && prefill === undefined && !typed;
  return (
    <form class={asking ? "input-line asking" : "input-line"} onSubmit={submit}>
      <input
        ref={box}
        type="text"
        dir="auto"
        aria-label={label}
        placeholder={label}
        value={typed}
        autocomplete="off"
        autocapitalize={asking === "description" ? "sentences" : "off"}
        spellcheck={asking === "description"}
        enterkeyhint="send"
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={press}
      />
      {asking === "file" && (
        <button type="button" class="quiet" lang="en" onClick={() => pickFile("", (file) => desk.bring(file))}>
          Browse
        </button>
      )}
      {asking && (
        <button type="button" class="quiet" lang="en" onClick={() => send(":cancel")}>
          Cancel
        </button>
      )}
      <button type="submit" class="send" lang="en" aria-label={isListDone ? undefined : "Send"}>
        {isListDone ? "Done" : <Stroke path={ICONS.send} />}
      </button>
    </form>
  );
}
