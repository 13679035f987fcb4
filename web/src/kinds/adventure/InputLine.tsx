import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "#messages/adventure";
import { Stroke } from "../../shell/Icon";
import { isComposing } from "../../shell/keyboard";
import { focusOn } from "../../shell/scrolling";
import { pickFile } from "./drops";
import { ICONS } from "./icons";
import type { AdventureProps } from "./props";
import type { Line } from "./protocol";

const LABELS = {
  pattern: t("adventure-input-pattern"),
  action: t("adventure-input-action"),
  description: t("adventure-input-description"),
  number: t("adventure-input-number"),
  order: t("adventure-input-order"),
  name: t("adventure-input-name"),
  file: t("adventure-input-path"),
  words: t("adventure-input-words"),
};

export function InputLine({ prompt: { asking, prefill }, snapshot, editStore }: AdventureProps & { prompt: Line }) {
  // The box alone holds its text, since lines can be typed faster than the page is drawn.
  const box = useRef<HTMLTextAreaElement>(null);
  const [isEmpty, setEmpty] = useState(true);
  /** How many lines back the arrow keys have gone, and what was typed before they did. */
  const recall = useRef({ back: 0, unsent: "" });
  const fit = () => {
    if (!box.current) return;
    box.current.style.height = "";
    box.current.style.height = `${box.current.scrollHeight}px`;
    setEmpty(box.current.value === "");
  };
  const fill = (text: string) => {
    if (box.current) box.current.value = text;
    fit();
  };
  useLayoutEffect(() => {
    if (prefill !== undefined && !box.current?.value) fill(prefill);
    return () => void (box.current?.value === prefill && fill(""));
  }, [prefill]);
  useLayoutEffect(() => {
    // On a phone, focus would put a keyboard over the opening words.
    const isIdle = document.activeElement === document.body && matchMedia("(hover: hover)").matches;
    if (isIdle || (asking && snapshot.cause === "answered")) focusOn(box.current);
  }, [snapshot.turn]);

  const clear = () => {
    recall.current.back = 0;
    fill("");
    focusOn(box.current);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    const typed = box.current?.value ?? "";
    clear();
    // A phone's keyboard puts a space after each word that it completes.
    void editStore.say(typed.replace(/\s*\n\s*/g, " ").trimEnd());
  };
  const cancel = () => {
    clear();
    void editStore.command("cancel");
  };
  const press = (event: KeyboardEvent) => {
    const { value = "", selectionStart = 0, scrollHeight = 0 } = box.current ?? {};
    if (isComposing(event)) return;
    if (event.key === "Enter") return submit(event);
    const lines = snapshot.past.flatMap(({ answer }) => answer?.text || []);
    const back = recall.current.back + (event.key === "ArrowUp" ? 1 : event.key === "ArrowDown" ? -1 : 0);
    const rowHeight = box.current ? Number.parseFloat(getComputedStyle(box.current).lineHeight) : 0;
    const isAmongRows = scrollHeight > 2 * rowHeight && recall.current.back === 0 && selectionStart > 0;
    if (back === recall.current.back || back < 0 || back > lines.length || isAmongRows) return;
    event.preventDefault();
    recall.current = { back, unsent: recall.current.back === 0 ? value : recall.current.unsent };
    fill(lines[lines.length - back] ?? recall.current.unsent);
  };
  const label =
    asking === "file" && !editStore.writesToDisk
      ? t("adventure-input-file")
      : asking
        ? LABELS[asking]
        : t("adventure-input-move");
  const isListDone = (asking === "pattern" || asking === "action") && prefill === undefined && isEmpty;
  return (
    <form class={asking ? "input-line asking" : "input-line"} onSubmit={submit}>
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        aria-label={label}
        placeholder={label}
        autocomplete="off"
        autocapitalize={asking === "description" ? "sentences" : "off"}
        spellcheck={asking === "description"}
        enterkeyhint="send"
        onInput={fit}
        onKeyDown={press}
      />
      {asking === "file" && (
        <button
          type="button"
          class="quiet"
          lang="en"
          onClick={() => pickFile("", (file) => editStore.importFile(file))}
        >
          {t("adventure-browse")}
        </button>
      )}
      {asking && (
        <button type="button" class="quiet" lang="en" onClick={cancel}>
          {t("adventure-cancel")}
        </button>
      )}
      <button type="submit" class="send" lang="en" aria-label={isListDone ? undefined : t("adventure-send")}>
        {isListDone ? t("adventure-end-list") : <Stroke path={ICONS.send} />}
      </button>
    </form>
  );
}
