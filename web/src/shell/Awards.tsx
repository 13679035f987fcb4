// Announces an award as it is won, and lists those that have been.

import { useEffect } from "preact/hooks";
import { t } from "#messages/staging";
import type { Award } from "../protocol";
import type { Snapshot } from "../snapshot";
import { Icon } from "./Icon";

const TOAST_MS = 5000;

/** Its region is always there, so that a screen reader hears what comes into it. Taps pass through it. */
export function AwardToast({ award, dismiss }: { award: Award | undefined; dismiss: () => void }) {
  useEffect(() => {
    const timer = award && setTimeout(dismiss, TOAST_MS);
    return () => clearTimeout(timer);
  }, [award]);
  return (
    <div role="status" class="toasts">
      {award && (
        <div key={award.name} class="award toast">
          <span class="unseen">{t("staging-award-won")} </span>
          <AwardWords award={award} />
        </div>
      )}
    </div>
  );
}

export function awardCount({ game, frame: { awards = [] } }: Snapshot): { won: number; all: number } {
  return { won: awards.length, all: Math.max(game.about.awards, awards.length) };
}

/** Those that are still to be won are only counted, since their names may give the story away. */
export function AwardList({ snapshot }: { snapshot: Snapshot }) {
  const { won, all } = awardCount(snapshot);
  return (
    <>
      <ul class="awards" lang={snapshot.game.about.language ?? undefined}>
        {snapshot.frame.awards?.map((award) => (
          <li key={award.name} class="award">
            <AwardWords award={award} />
          </li>
        ))}
      </ul>
      <p class="quiet">{t("staging-awards-left", { count: all - won })}</p>
    </>
  );
}

function AwardWords({ award: { name, description } }: { award: Award }) {
  return (
    <>
      <Icon name="star" />
      <p dir="auto">
        <span>{name}</span> <small>{description}</small>
      </p>
    </>
  );
}
