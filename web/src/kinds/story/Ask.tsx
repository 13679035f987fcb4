// A question that the player answers by typing.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "#messages/story";
import type { Input, PromptOf, Refusal } from "../../protocol";
import { GUARD_MS } from "../../shell/guard/strayPress";
import { isComposing, isKeyTaken } from "../../shell/keyboard";
import { Marked } from "../../shell/Marked";
import { tagAttributes } from "../../shell/tags";
import { Words } from "../../shell/Words";
import type { Snapshot } from "../../snapshot";
import { fitsBelow, showAboveKeyboard } from "./scroller";

interface Props {
  prompt: PromptOf<"ask">;
  snapshot: Snapshot;
  send: (input: Input) => Refusal | undefined;
}

export function Ask({ prompt, snapshot: { game, frame, cause }, send }: Props) {
  const box = useRef<HTMLInputElement>(null);
  const hasJustCome = cause === "answered" || cause === "read";
  /** When the second Enter of a double press can no longer come. */
  const guardedUntil = useRef(hasJustCome ? performance.now() + GUARD_MS : 0);
  // Counted, so that the same refusal is announced again.
  const [refusal, setRefusal] = useState<{ message: string; count: number }>();
  const language = game.about.language ?? undefined;
  const focus = () => box.current?.focus({ preventScroll: true });
  const keepInView = () => document.activeElement === box.current && showAboveKeyboard(box.current);

  useLayoutEffect(() => {
    // Otherwise the B of "Bob" would be taken for Back.
    const typeInBox = (event: KeyboardEvent) => /^(\S|Dead|Process)$/u.test(event.key) && !isKeyTaken(event) && focus();
    document.addEventListener("keydown", typeInBox);
    visualViewport?.addEventListener("resize", keepInView);
    // After the page has focused the new passage. On a phone, a keyboard would cover that passage unread.
    if (hasJustCome && matchMedia("(hover: hover)").matches)
      queueMicrotask(() => (game.about.layout === "novel" || fitsBelow(box.current)) && focus());
    return () => {
      document.removeEventListener("keydown", typeInBox);
      visualViewport?.removeEventListener("resize", keepInView);
    };
  }, []);
  useLayoutEffect(() => void keepInView(), [refusal]);

  const submit = (event: Event) => {
    event.preventDefault();
    const typed = box.current?.value ?? "";
    const refused = send({ say: prompt.numeric ? withDecimalPoint(typed) : typed });
    if (!refused) return;
    setRefusal({ message: refused.message, count: (refusal?.count ?? 0) + 1 });
    focus();
  };
  // A frame whose sandbox forbids forms gives no submit event, so Enter and the button do not wait for one.
  const press = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const isStray = !box.current?.value && event.timeStamp < guardedUntil.current;
    if (isStray || isComposing(event)) event.preventDefault();
    else submit(event);
  };
  const changeSign = () => {
    const typed = box.current?.value.trim() ?? "";
    if (box.current) box.current.value = typed.startsWith("-") ? typed.slice(1) : `-${typed}`;
    focus();
  };
  return (
    <form class="ask" onSubmit={submit} {...tagAttributes(prompt)}>
      <label class="question" for="ask-box" dir="auto" lang={language}>
        <Words game={game} prose={{ text: prompt.question, plain: prompt.plain }} vars={frame.vars} />
      </label>
      <div class="ask-row">
        <input
          id="ask-box"
          class="ask-box"
          ref={box}
          dir="auto"
          lang={language}
          placeholder={prompt.default}
          maxLength={prompt.longest}
          inputMode={prompt.numeric ? "decimal" : "text"}
          enterkeyhint="go"
          autocomplete="off"
          autoCorrect="off"
          spellcheck={false}
          aria-label={prompt.question ? undefined : t("story-ask-box")}
          aria-invalid={refusal !== undefined}
          aria-describedby="ask-refusal ask-default"
          onKeyDown={press}
          onInput={keepInView}
        />
        {prompt.numeric && (
          // An iPhone's keypad for numbers has no minus. A press leaves the focus, and so the keypad, where it is.
          <button
            type="button"
            class="button sign"
            data-guard="off"
            aria-label={t("story-ask-sign")}
            onMouseDown={(event) => event.preventDefault()}
            onClick={changeSign}
          >
            ±
          </button>
        )}
        <button type="submit" class="button primary" onClick={submit}>
          {t("story-ask-submit")}
        </button>
      </div>
      <p id="ask-refusal" class="refusal" role="alert">
        {refusal && <span key={refusal.count}>{refusal.message}</span>}
      </p>
      <p id="ask-default" class="ask-default">
        {prompt.default && <Marked text={t("story-ask-default")} mark={() => <bdi>{prompt.default}</bdi>} />}
      </p>
    </form>
  );
}

/** A phone's keypad has only the decimal mark of its owner's country, such as a comma. */
function withDecimalPoint(typed: string): string {
  return typed.replace((1.5).toLocaleString().charAt(1), ".");
}
