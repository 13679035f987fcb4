import { t } from "#messages/story";
import type { Snapshot } from "../../snapshot";
import { useTapOrKey, useTimer } from "./waiting";

/** Stands at the foot of the book page, in place of all that a pause holds back. */
export function Pause({ snapshot, readOn }: { snapshot: Snapshot; readOn: () => void }) {
  const last = snapshot.frame.events.at(-1);
  const seconds = last?.type === "pause" ? last.seconds : undefined;
  useTapOrKey(readOn);
  useTimer(readOn, seconds && seconds * 1000, snapshot);
  return (
    <div class={seconds ? "buttons pause timed" : "buttons pause"}>
      <button type="button" class="button" data-guard="repeat" onClick={readOn}>
        {t("story-continue")}
      </button>
    </div>
  );
}
