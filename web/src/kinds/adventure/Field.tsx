// A box whose text is saved when it is left, or on Enter.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isComposing } from "../../shell/keyboard";
import { Quoted } from "../../shell/Quoted";
import { useUnsavedTyping } from "./unsavedTyping";

interface Props {
  /** What its unsaved typing is kept under. */
  place: string;
  label: string;
  value: string;
  /** Gives the reason, if it is refused. */
  save(value: string): string | undefined;
  hint?: string;
  /** With these, it is prose. */
  rows?: number;
}

const oneLine = (text: string) => text.replace(/\s*\n\s*/g, " ");

export function Field({ place, label, value, save, hint, rows }: Props) {
  const [refusal, setRefusal] = useState<string>();
  const [typed, setTyped] = useUnsavedTyping<string>(place);
  const box = useRef<HTMLTextAreaElement>(null);
  const commit = () => {
    const text = oneLine(box.current?.value ?? value);
    const refused = text === value ? undefined : save(text);
    setRefusal(refused);
    if (refused) return;
    setTyped(undefined);
  };
  // Left over from a page that was reloaded in the middle of a sentence.
  useEffect(() => void (typed !== undefined && commit()), []);
  useLayoutEffect(() => {
    const leave = () => typed !== undefined && save(oneLine(typed));
    addEventListener("pagehide", leave);
    return () => removeEventListener("pagehide", leave);
  });
  const press = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    commit();
  };
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <textarea
          ref={box}
          dir="auto"
          rows={rows ?? 1}
          placeholder={hint}
          autocapitalize={rows ? "sentences" : "off"}
          spellcheck={rows !== undefined}
          value={typed ?? value}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onBlur={commit}
          onKeyDown={press}
        />
      </label>
      {refusal && (
        <p class="error-note" role="alert">
          <Quoted text={refusal} />
        </p>
      )}
    </>
  );
}
