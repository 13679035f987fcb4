// What a game with a cover opens on.

import { t } from "#messages/staging";
import { namedSaves } from "../saves/namedSaves";
import type { Session } from "../session";
import type { PageName } from "./Pages";

const hasProgress = ({ snapshot, screen }: Session) => snapshot.turn > 0 || !!screen.shown;

/** A reload is no new visit, so it goes straight back to the game. */
export function opensOnTitle(session: Session): boolean {
  const { snapshot, screen, plugin } = session;
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isUnderWay = hasProgress(session) || screen.isPastTitle || screen.cameBy;
  const hasOwn = plugin?.hasTitleScreen && !snapshot.isMixed;
  return !!snapshot.game.about.cover && !hasOwn && !(isUnderWay && navigation && navigation.type !== "navigate");
}

interface Props {
  session: Session;
  open: (page: PageName) => void;
  begin: () => void;
}

export function TitleScreen({ session, open, begin }: Props) {
  const { game, frame } = session.snapshot;
  const { title, subtitle, author, cover, credits, awards, language } = game.about;
  const continues = hasProgress(session);
  const startAgain = () => {
    session.send({ restart: true });
    begin();
  };
  const action = (label: string, press: () => void, isFirst = false) => (
    <button type="button" class={isFirst ? "button primary" : "button"} onClick={press}>
      {label}
    </button>
  );
  return (
    <main class="title-screen">
      <figure class="cover">
        <img src={game.addressOf(cover)} alt="" />
      </figure>
      <div class="title-page">
        <div lang={language ?? undefined}>
          <h1 dir="auto">{title}</h1>
          {subtitle && (
            <p class="subtitle" dir="auto">
              {subtitle}
            </p>
          )}
          {author && (
            <p class="author" dir="auto">
              {author}
            </p>
          )}
        </div>
        <div class="buttons">
          {action(t(continues ? "staging-continue" : "staging-begin"), begin, true)}
          {continues && action(t("staging-new-game"), startAgain)}
          {namedSaves(session.storageKey).length > 0 && action(t("staging-load"), () => open("saves"))}
          {awards > 0 && !!frame.awards?.length && action(t("staging-awards"), () => open("awards"))}
          {credits.length > 0 && action(t("staging-credits"), () => open("credits"))}
        </div>
      </div>
    </main>
  );
}
