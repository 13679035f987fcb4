// The exits and the things in sight as buttons, so that a phone's keyboard can stay down.

import { t } from "#messages/adventure";
import type { Button, Buttons as Offered } from "./protocol";

export function Buttons({ offered, say }: { offered: Offered; say(line: string): unknown }) {
  const { exits, here, carried, focus, actions } = offered;
  const draw = (sort: string) => (button: Button) => (
    <button
      key={button.line}
      type="button"
      class={sort}
      // Walking north twice is no slip, and Back undoes it.
      data-guard="repeat"
      aria-current={sort !== "way" && sort !== "verb" && button.label === focus ? "true" : undefined}
      onClick={() => say(button.line)}
    >
      <bdi>{button.label}</bdi>
    </button>
  );
  const group = (label: string, sort: string, buttons: Button[]) =>
    buttons.length > 0 && (
      // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot flow with its neighbours
      <div role="group" aria-label={label}>
        {buttons.map(draw(sort))}
      </div>
    );
  return (
    <div class="shortcuts">
      {actions.length > 0 && (
        <div class="verbs">
          {focus && <bdi aria-hidden="true">{focus}</bdi>}
          {group(
            focus ? t("adventure-buttons-with", { thing: focus }) : t("adventure-buttons-answers"),
            "verb",
            actions,
          )}
        </div>
      )}
      <div class="things">
        {group(t("adventure-buttons-here"), "thing", here)}
        {group(t("adventure-buttons-carried"), "thing carried", carried)}
      </div>
      <div class="ways">{group(t("adventure-buttons-exits"), "way", exits)}</div>
    </div>
  );
}
