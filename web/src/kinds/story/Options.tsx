// The list of options, with those that are locked in their places.

import { t } from "#messages/story";
import { asPlainProse } from "../../exchange";
import type { Input, PromptOf } from "../../protocol";
import { Stroke } from "../../shell/Icon";
import { tagAttributes } from "../../shell/tags";
import { useKeys } from "../../shell/useKeys";
import { Words } from "../../shell/Words";
import type { Snapshot } from "../../snapshot";
import { linkedOptions } from "./links";

const PADLOCK = "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3";

interface Props {
  prompt: PromptOf<"choice">;
  snapshot: Snapshot;
  send: (input: Input) => unknown;
}

export function Options({ prompt: { options, locked = [] }, snapshot: { game, frame }, send }: Props) {
  const language = game.about.language ?? undefined;
  // Whoever is tapping through a visual novel's lines must not tap on through its options.
  const guard = game.about.layout === "novel" ? undefined : "run";
  const linked = linkedOptions(frame);
  const listed = [...options.keys()].filter((index) => !linked.includes(index));
  // A key takes the option that shows its number. Links show none, so they have the keys only if nothing else does.
  const numbered = (listed.length > 0 ? listed : linked).slice(0, 9);
  useKeys(Object.fromEntries(numbered.map((choose, place) => [place + 1, () => send({ choose })])));
  const lockedBefore = (index: number) =>
    locked
      .filter(({ before }) => before === index)
      .map((option, place) => (
        <li key={`${index} ${place}`}>
          <button type="button" class="locked" dir="auto" aria-disabled="true" {...tagAttributes(option)}>
            <Stroke path={PADLOCK} />
            <span lang={language}>
              <Words game={game} prose={option} vars={frame.vars} />{" "}
              {option.reason && (
                <small class="reason">
                  <Words game={game} prose={asPlainProse(option.reason)} vars={frame.vars} />
                </small>
              )}
            </span>
          </button>
        </li>
      ));
  const rows = options.flatMap((option, index) => [
    ...lockedBefore(index),
    listed.includes(index) && (
      <li key={index}>
        <button
          type="button"
          class="option"
          dir="auto"
          data-guard={guard}
          onClick={() => send({ choose: index })}
          {...tagAttributes(option)}
        >
          <span class="number" aria-hidden="true" data-number={listed.indexOf(index) + 1} />
          <span lang={language}>
            <Words game={game} prose={option} vars={frame.vars} />
          </span>
        </button>
      </li>
    ),
  ]);
  if (listed.length + locked.length === 0) return null;
  return (
    <ol class="options" aria-label={t("story-options")}>
      {rows}
      {lockedBefore(options.length)}
    </ol>
  );
}
