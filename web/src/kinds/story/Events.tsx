// The author's paragraphs and pictures.

import { useState } from "preact/hooks";
import { t as ending } from "#messages/ending";
import { t } from "#messages/story";
import type { Game } from "../../engine";
import { endsContest } from "../../joins";
import type { Frame, GameEvent } from "../../protocol";
import { isLine } from "../../reading";
import { Quoted } from "../../shell/Quoted";
import { tagAttributes } from "../../shell/tags";
import { type LiveLinks, Words } from "../../shell/Words";
import { viewKindOf } from "../registry";

/** A large first letter needs a script that has them, and enough lines to sit in. */
const TAKES_DROP_CAP = /^[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}].{110}/u;

interface Props {
  game: Game;
  events: GameEvent[];
  vars: Frame["vars"];
  links?: LiveLinks;
  isOpening?: boolean;
}

export function Events({ game, events, vars, links, isOpening }: Props) {
  const first = events.find((event) => event.type === "text" && event.text);
  const lines = HAS_STAGING ? events.filter(isLine) : [];
  const draw = (event: GameEvent) => {
    switch (event.type) {
      case "text":
        if (!event.text) return null;
        if (!game.emphasisRuns(event)) return <hr class="scene-break" {...tagAttributes(event)} />;
        if (HAS_STAGING && event.speaker !== undefined) {
          const before = lines[lines.indexOf(event) - 1];
          const goesOn =
            before?.type === "text" && before.speaker === event.speaker && before.portrait === event.portrait;
          const portrait = game.addressOf(event.portrait);
          return (
            <div class={goesOn ? "speech goes-on" : "speech"} dir="auto" data-speaker={event.speaker}>
              {portrait && <img class="portrait" src={portrait} alt="" />}
              {!goesOn && <p class="speaker">{event.speaker}</p>}
              <p class="text" dir="auto" {...tagAttributes(event)}>
                <Words game={game} prose={event} vars={vars} links={links} />
              </p>
            </div>
          );
        }
        return (
          <p
            class={isOpening && event === first && TAKES_DROP_CAP.test(event.text) ? "text opening" : "text"}
            dir="auto"
            {...tagAttributes(event)}
          >
            <Words game={game} prose={event} vars={vars} links={links} />
          </p>
        );
      case "notice":
        return (
          <p class="notice" lang="en">
            {event.text}
          </p>
        );
      case "image":
        return <Picture game={game} src={event.src} alt={event.alt ?? ""} class="picture" />;
      case "part":
        if (!endsContest(event))
          return event.outcome !== undefined && viewKindOf(event.from) !== "story" && <hr class="scene-break" />;
        return (
          <p class="verdict" dir="auto">
            {ending("ending-verdict", { outcome: event.outcome ?? "" })}
          </p>
        );
      case "score":
        return <p class="notice">{t("story-score", { score: String(event.value) })}</p>;
      default:
        return null;
    }
  };
  return <>{events.map(draw)}</>;
}

export function Picture({ game, src, alt, ...rest }: { game: Game; src: string; alt: string; class: string }) {
  const address = game.addressOf(src);
  const [broken, setBroken] = useState<string>();
  return (
    <figure class={rest.class}>
      {address && address !== broken ? (
        <img src={address} alt={alt} onError={() => setBroken(address)} />
      ) : (
        <p class="missing" lang="en">
          <Quoted text={t(address ? "story-picture-broken" : "story-picture-missing", { path: src })} />
        </p>
      )}
    </figure>
  );
}
