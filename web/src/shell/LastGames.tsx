// The ways back to a game that a restart, a loaded file or an update has replaced.

import { t } from "#messages/player";
import type { SavedGame } from "../saves/slot";
import type { Session } from "../session";
import { Icon } from "./Icon";

export const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

/** For the bar, until the game that took its place has been played. */
export function LastGameOffer({ session }: { session: Session }) {
  return (
    <button type="button" class="tool last-game" onClick={() => session.goBackTo(session.lastGames[0])}>
      {t("player-last-game")}
    </button>
  );
}

/** For the menu. */
export function LastGames({ session, close }: { session: Session; close: () => void }) {
  const goBackTo = (game: SavedGame) => {
    close();
    session.goBackTo(game);
  };
  return (
    <>
      {session.lastGames.map((game, index) => (
        <div key={index} class="described">
          <button type="button" aria-describedby={`last-game-${index}`} onClick={() => goBackTo(game)}>
            <Icon name="back" /> {t(index === 0 ? "player-last-game" : "player-earlier-game")}
          </button>
          <small id={`last-game-${index}`}>
            {[game.place, game.playedAt > 0 && WHEN.format(game.playedAt)].filter(Boolean).join(" · ")}
          </small>
        </div>
      ))}
    </>
  );
}
