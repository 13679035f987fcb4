// Decides which game a page opens on: the browser's, the server's, or a new one.

import { t } from "#messages/player";
import type { Game, Playthrough } from "../engine";
import { pluginOf } from "../plugin";
import type { Autosave } from "./autosave";
import { summaryOf } from "./candidates";
import { type Screen, screenAfterEdit, UNREAD } from "./screen";

export interface LaunchSave {
  /** The server's save. It comes before the browser's own, unless that has gone on from the same replay. */
  save?: string | null;
  run?: string;
  /** Present while the server is recording, and so knows all that has been played. */
  record?: unknown;
}

/** A new game is saved at once, so that a reload or a second tab has the same luck. */
export function openGame(
  game: Game,
  autosave: Autosave,
  { save: serverSave, run, record }: LaunchSave,
): [Playthrough, Screen] {
  const resumed = autosave.resume(game);
  const stored = autosave.game;
  const isSameRun = stored?.run === run;
  const takesServerSave = serverSave && !(isSameRun && run && !record);
  let screen = stored && isSameRun ? stored.screen : serverSave ? {} : UNREAD;
  if (stored && resumed && !takesServerSave) {
    // A game that has not been played at all starts afresh if it has been edited since.
    const isUnplayed = stored.turn === 0 && !stored.screen.hasBegun;
    if (!isUnplayed || summaryOf(resumed.save()).edition === summaryOf(stored.save).edition) return [resumed, screen];
    screen = screenAfterEdit(screen);
  }
  resumed?.free();
  const play = takesServerSave ? game.restore(serverSave) : game.start();
  if (stored && !takesServerSave) play.inherit(stored.save);
  const save = takesServerSave ? serverSave : play.save();
  const { turn } = summaryOf(save);
  if (save !== stored?.save || !isSameRun)
    autosave.write(
      { save, turn, place: placeOf(play), screen },
      { isPlayed: false, keepsOld: turn < (stored?.turn ?? 0) },
    );
  return [play, screen];
}

/** How far a game has come, in words for the player to know it by. */
export function placeOf(play: Playthrough): string {
  return pluginOf(play.kind)?.describeProgress?.(play) ?? t("player-moves", { count: play.turn });
}
