import { t } from "#messages/staging";
import type { Frame, Input } from "../../protocol";
import { Icon } from "../../shell/Icon";

/** A button for each checkpoint that the player has come to, the latest first. */
export function Checkpoints({ frame, send }: { frame: Frame; send: (input: Input) => unknown }) {
  if (!frame.checkpoints?.length) return null;
  return (
    <fieldset class="checkpoints">
      <legend class="quiet">{t("staging-back-to-checkpoint")}</legend>
      {frame.checkpoints.toReversed().map((checkpoint) => (
        <button key={checkpoint} type="button" class="button" onClick={() => send({ checkpoint })}>
          <Icon name="flag" /> <bdi>{checkpoint}</bdi>
        </button>
      ))}
    </fieldset>
  );
}
