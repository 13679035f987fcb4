// Keeps a game's save in the browser, with the games that it has replaced. Play goes on whatever the browser does.
//
// A save is written over only by the game that it belongs to, and only by a page that has seen it.

import { t } from "#messages/player";
import { type Game, type Playthrough, UnusableSave } from "../engine";
import { type Candidate, type LegacySave, legacySavesFor, slotsFor } from "./candidates";
import { withLastGame } from "./lastGames";
import { isSameByName, type Owner } from "./owner";
import { askToPersist } from "./persistence";
import type { Screen } from "./screen";
import { type SavedGame, Slot, type SlotHeader } from "./slot";
import { readItem, type Write, writeAll } from "./storage";

const RELEASES_KEPT = 50;

export interface Options {
  owner: Owner;
  /** Names this release of the game. It is the same for every edit under the local server, which no page falls behind. */
  release: string;
  /** The name of the edits made during play. */
  edits: string;
  run?: string;
  warn(message: string, offersFile?: boolean): void;
}

export class Autosave {
  /** The game being played, as it was last read or written. */
  game: SavedGame | undefined;
  private slot: Slot;
  /** The slot's text when `game` was read or written. */
  private seenText: string | null = null;
  /** The last games, while they differ from those in the slot. */
  private unwrittenLastGames: SavedGame[] | undefined;
  /** The saves of layout 1 that have been copied to the slot. */
  private readonly migrated: LegacySave[] = [];
  private hasAskedToPersist = false;
  private hasWritten = false;
  private isFailing = false;

  constructor(private readonly options: Options) {
    this.slot = Slot.unused(options.owner);
  }

  /** All that is stored for this game is under keys that start so. */
  get key(): string {
    return this.slot.key;
  }

  get lastGames(): SavedGame[] {
    return this.unwrittenLastGames ?? this.slot.lastGames;
  }

  /** Finds the game's save and restores it. Later writes go there, or else to a slot of their own. */
  resume(game: Game): Playthrough | undefined {
    const { owner, release, warn } = this.options;
    let reason: unknown;
    const restore = (candidate: Candidate) => {
      try {
        return game.restore(candidate.game.save);
      } catch (error) {
        const isOtherGame = error instanceof UnusableSave && error.code === "otherGame";
        const isSame = isSameByName(owner, candidate.owner);
        const hasTitle = owner.title === candidate.owner.title;
        if (!isOtherGame && (isSame ?? hasTitle)) reason ??= error;
        // Another game of the same title at the same address cannot be told from this game, rewritten.
        const isInItsPlace = isSame ?? (hasTitle && owner.address === candidate.owner.address);
        if (isOtherGame && isInItsPlace && candidate.game.turn > 0) reason ??= t("player-reason-game-changed");
        return undefined;
      }
    };
    let play: Playthrough | undefined;
    for (const candidate of slotsFor(owner, release)) {
      play = restore(candidate);
      if (!play) continue;
      [this.slot, this.seenText, this.game] = [candidate.slot, candidate.slot.text, candidate.game];
      break;
    }
    const restored = this.game;
    this.migrate(restore);
    this.restoreHeldGame();
    if (this.game !== restored) {
      play?.free();
      play = this.game && game.restore(this.game.save);
    }
    this.store();
    const unusable = this.game?.turn ? "player-unusable-save-earlier" : "player-unusable-save-new";
    // Once the game in its place has been played, the player need not be told again.
    if (reason && !this.game?.playedAt) warn(t(unusable, { reason: String(reason) }));
    else if (this.isFromNewerRelease) warn(t("player-save-from-newer"));
    return play;
  }

  /** Takes in each save of layout 1 that is new, or has been played on since it was last seen. */
  private migrate(restore: (candidate: Candidate) => Playthrough | undefined): void {
    const known = this.slot.header?.migrated ?? [];
    let takesPlace = !this.game?.playedAt;
    for (const old of legacySavesFor(this.options.owner)) {
      if (known.includes(old.fingerprint)) {
        this.migrated.push(old);
        continue;
      }
      const play = (old.game.turn > 0 || !this.game) && restore(old);
      if (!play) continue;
      play.free();
      this.migrated.push(old);
      if (takesPlace) this.replace(old.game, true);
      else {
        this.unwrittenLastGames = withLastGame(this.lastGames, old.game, true);
        this.options.warn(t("player-other-saves-found"));
      }
      takesPlace = false;
    }
  }

  /** If an older release has played over this one's game, swaps the two. */
  private restoreHeldGame(): void {
    const { release } = this.options;
    if (this.game?.release === release) return;
    const held = this.lastGames.find((game) => game.isHeld && game.release === release);
    if (held) this.swapFor(held);
  }

  private get isFromNewerRelease(): boolean {
    const { releases } = this.header;
    return releases.indexOf(this.game?.release ?? "") > releases.indexOf(this.options.release);
  }

  /** Calls `check` whenever another tab may have written. A page that was frozen or hidden may have missed the `storage` event. */
  follow(check: () => void): void {
    addEventListener("storage", ({ key }) => key?.startsWith(this.slot.key) && check());
    for (const type of ["pageshow", "focus"]) addEventListener(type, check);
    document.addEventListener("visibilitychange", check);
  }

  /** Whether another tab has written since this one last looked. */
  get isBehind(): boolean {
    const { text } = this.slot;
    return text !== null && text !== this.seenText;
  }

  /** Restores what another tab has written. If this page is too old to play on from that, it stays behind. */
  catchUp(game: Game): Playthrough | undefined {
    const [before, unwrittenLastGames] = [this.game, this.unwrittenLastGames];
    try {
      [this.game, this.unwrittenLastGames] = [this.slot.game, undefined];
      const written = this.game;
      this.restoreHeldGame();
      if (this.game && !this.isFromNewerRelease) {
        const play = game.restore(this.game.save);
        this.seenText = this.slot.text;
        // What could not be saved here is in no other tab.
        if (before && this.isFailing) this.unwrittenLastGames = withLastGame(this.lastGames, before);
        if (this.game !== written) this.store();
        return play;
      }
    } catch (error) {
      if (!(error instanceof UnusableSave)) throw error;
    }
    [this.game, this.unwrittenLastGames] = [before, unwrittenLastGames];
    return undefined;
  }

  /** `keepsOld` makes the game that was there the last game. */
  write(now: Pick<SavedGame, "save" | "turn" | "place" | "screen">, { isPlayed = true, keepsOld = false }): void {
    const { release, run } = this.options;
    this.hasWritten = true;
    this.replace({ ...now, release, run, playedAt: isPlayed ? Date.now() : (this.game?.playedAt ?? 0) }, keepsOld);
    this.store();
  }

  writeScreen(screen: Screen): void {
    this.game &&= { ...this.game, screen };
    this.store();
  }

  /** The game being played takes its place among the last games. `save` is its own, with all that has been won since. */
  goBackTo(last: SavedGame, save: string): void {
    this.unwrittenLastGames = this.lastGames.filter((other) => other.save !== last.save);
    this.swapFor({ ...last, save, playedAt: Date.now(), run: this.options.run });
    this.store();
  }

  private swapFor({ isHeld, screen: { cameBy, ...screen }, ...last }: SavedGame): void {
    this.unwrittenLastGames = this.lastGames.filter(({ save }) => save !== last.save);
    this.replace({ ...last, screen }, true);
  }

  private replace(game: SavedGame, keepsOld: boolean): void {
    const [old, isHeld] = [this.game, this.isFromNewerRelease];
    if (old && old.save !== game.save && (keepsOld || isHeld)) {
      // One game is held for a newer release, so that going back to an old release for good does not pile them up.
      const others = this.lastGames.map((last) => (isHeld ? { ...last, isHeld: false } : last));
      this.unwrittenLastGames = withLastGame(others, { ...old, isHeld });
    }
    this.game = game;
  }

  /** Asks the browser, once for a game, to keep its saves, and tells the player if it will not. */
  askToPersist(): void {
    if (this.hasAskedToPersist || this.isFailing || this.options.owner.name !== null) return;
    const isFirst = !this.header.hasAskedToPersist;
    this.hasAskedToPersist = true;
    if (!isFirst) return;
    this.store();
    void askToPersist().then((warning) => warning && this.options.warn(warning, true));
  }

  private get header(): SlotHeader {
    const { owner, release, edits } = this.options;
    const stored = this.slot.header;
    const releases = [...new Set([...(stored?.releases ?? []), release])].slice(-RELEASES_KEPT);
    return {
      // Only playing a game makes it this address's and this title's.
      ...(stored && !this.hasWritten ? stored : { ...owner, id: owner.id ?? stored?.id ?? null }),
      edits,
      releases,
      migrated: [...new Set([...(stored?.migrated ?? []), ...this.migrated.map((old) => old.fingerprint)])],
      hasAskedToPersist: this.hasAskedToPersist || (stored?.hasAskedToPersist ?? false),
    };
  }

  private store(): void {
    const { slot, game, header } = this;
    if (!game) return;
    const isWritten =
      writeAll(slot.writes(header, game, this.unwrittenLastGames)) || this.storeInLessRoom(header, game);
    if (isWritten) [this.seenText, this.unwrittenLastGames] = [slot.text, undefined];
    else if (!this.isFailing) this.options.warn(t("player-not-saving"), true);
    this.isFailing = !isWritten;
  }

  /** Gives up the saves of layout 1 that have been copied, and then the older of the last games, but never the latest. */
  private storeInLessRoom(header: SlotHeader, game: SavedGame): boolean {
    const migrated = this.migrated
      .filter((old) => readItem(old.key) === old.game.save)
      .map(({ key }): Write => [key, null]);
    const { lastGames } = this;
    for (let count = lastGames.length; count >= Math.min(lastGames.length, 1); count--)
      if (writeAll([...migrated, ...this.slot.writes(header, game, lastGames.slice(0, count))])) return true;
    return false;
  }
}
