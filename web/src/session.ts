// One game being played in the page: its playthrough, its scrollback and its autosave.

import { t } from "#messages/player";
import type { Game, Playthrough } from "./engine";
import { type Exchange, exchangeAt } from "./exchange";
import { forView, hasInterlude, isEntering } from "./joins";
import { viewKindOf } from "./kinds/registry";
import { type EditStore, type KindPlugin, type KindSession, pluginOf } from "./plugin";
import type { GameEvent, HostReply, HostRequest, Input, Launch, Passage, Refusal, Setup } from "./protocol";
import { readPartOf, sceneryAt, stopsIn, WHOLE } from "./reading";
import type { RecordedInput } from "./recorder";
import { Autosave, type Options as SaveOptions } from "./saves/autosave";
import { bookmarkAt, placeOfBookmark } from "./saves/bookmark";
import { type LaunchSave, openGame, placeOf } from "./saves/opening";
import { allRead, type Screen, screenAfterEdit, screenAfterInput, screenAtStart } from "./saves/screen";
import type { SavedGame } from "./saves/slot";
import type { Cause, Snapshot } from "./snapshot";

interface Options extends SaveOptions, LaunchSave {
  debug: boolean;
  editStore?: EditStore;
  examples?: Launch["examples"];
  record?(recorded: RecordedInput): void;
  changed(): void;
}

interface LoadOptions {
  /** What was showing when the save was made. */
  screen?: Screen;
  /** Whether it takes in the awards and kept values of the game that it replaces. */
  inherits?: boolean;
}

export class Session implements KindSession {
  snapshot: Snapshot;
  screen: Screen;
  /** Whether another tab has played on in a game that this page is too old for. It takes no input then. */
  isOutdated = false;
  /** Whether lines are going by unread, so that their sounds are left out. */
  isSkipping = false;
  private play: Playthrough;
  private readonly autosave: Autosave;
  /** Of every kind, the present one last. The page remembers further back than undo reaches. */
  private passages: Passage[] = [];
  /**
   * The save as of the player's last input. Each edit starts again from this, not from the last edit, so that a section
   * which is cut and then pasted back is not lost in between.
   */
  private saveBeforeEdits: string | undefined;
  /** Whether there have been ticks since the last save. */
  private hasUnsavedTicks = false;

  get editStore(): EditStore | undefined {
    return this.options.editStore;
  }

  get examples(): Launch["examples"] {
    return this.options.examples;
  }

  get lastGames(): SavedGame[] {
    // A walkthrough has no way to say that another game was taken up.
    return this.options.record ? [] : this.autosave.lastGames;
  }

  /** All that the browser stores for this game is under keys that start so. */
  get storageKey(): string {
    return this.autosave.key;
  }

  /** How far the game has come, in words. */
  get progress(): string {
    return placeOf(this.play);
  }

  /** Whether a restart or a loaded file has just replaced a game, which the bar then offers to go back to. */
  get offersLastGame(): boolean {
    return this.screen.cameBy !== undefined && this.lastGames.length > 0;
  }

  constructor(
    game: Game,
    private readonly options: Options,
  ) {
    this.autosave = new Autosave(options);
    [this.play, this.screen] = openGame(game, this.autosave, options);
    pluginOf(this.play.kind)?.resumed?.(this.play);
    this.setSaveBeforeEdits(this.autosave.game?.save ?? this.play.save());
    this.snapshot = this.snapshotOf(game, "opened");
    options.editStore?.sync(this);
    this.autosave.follow(() => this.catchUp());
  }

  /** Gives the reason, if the input is refused. */
  send(input: Input): Refusal | undefined {
    if (this.catchUp()) return undefined;
    const { game, frame } = this.snapshot;
    const { turn } = this.play;
    const restarts = this.play.restarts(input);
    const keepsOld = restarts || this.isRewoundByEdit;
    if (restarts) this.flushTicks();
    const next = this.play.begin(input);
    if (next.error) return next.error;
    this.options.record?.({ turn, input });
    this.screen = restarts ? screenAtStart(this.screen, "restart") : screenAfterInput(this.screen);
    if ("undo" in input) this.screen = allRead(this.screen);
    if ("checkpoint" in input) {
      const place = next.events.findLastIndex(
        (event) => event.type === "checkpoint" && event.name === input.checkpoint,
      );
      this.screen = { ...this.screen, cameBy: "load", hasBegun: true, shown: place + 1, heard: place + 1 };
    }
    if (!("undo" in input || "restart" in input || "checkpoint" in input)) {
      const exchange = exchangeAt(frame.prompt, input, this.play.asTyped(input));
      this.show(this.snapshotOf(game, "answered", this.passagesEndingIn(exchange), next));
    } else {
      const kept = this.passages.filter((passage) => passage.turn < this.play.turn);
      this.show(this.snapshotOf(game, "restart" in input ? "restarted" : "undone", kept, next));
    }
    this.writeAutosave(keepsOld);
    return undefined;
  }

  /** Sends one of the many inputs of a game in real time. Most of them make no snapshot and no save. */
  tick(input: Input): void {
    if (!this.hasUnsavedTicks && this.catchUp()) return;
    // The first tick after an update has sent the player back is saved at once, to set the old save aside.
    const keepsOld = this.isRewoundByEdit;
    this.options.record?.({ turn: this.play.turn, input });
    this.hasUnsavedTicks = true;
    if (this.play.stepQuietly(input) && this.isInRealTime && !keepsOld) return;
    this.screen = screenAfterInput(this.screen);
    this.show(this.snapshotOf(this.snapshot.game, "answered", this.passagesEndingIn({ answer: null })));
    this.writeAutosave(keepsOld);
  }

  /** Brings the snapshot and the save up to the latest tick. */
  flushTicks(): void {
    if (this.hasUnsavedTicks) this.refresh("answered");
  }

  /** Goes from the words that lead into a part to the part itself. */
  leaveInterlude(): void {
    if (!this.updateScreen({ readAt: this.play.turn })) return;
    this.redraw("answered");
  }

  leaveTitle(): void {
    if (this.updateScreen({ isPastTitle: true })) this.redraw("loaded");
  }

  /** Moves to the next place in the frame where reading waits, or with -1 to the one before. False if there is none. */
  readOn(by: 1 | -1): boolean {
    const { stops, shown } = this.snapshot;
    const next = stops[stops.indexOf(shown) + by];
    if (next === undefined) return false;
    // In a visual novel the last tap on an interlude's lines leads straight into the next part.
    const leaves = next === WHOLE && this.snapshot.isInterlude && this.snapshot.game.about.layout === "novel";
    const bookmark = HAS_STAGING && next !== WHOLE ? bookmarkAt(this.snapshot.fullFrame.events, next) : undefined;
    if (this.updateScreen({ shown: next, bookmark, ...(leaves && { readAt: this.play.turn }) })) this.redraw("read");
    return true;
  }

  /** The sounds and awards that have been come to since this was last called. None is given twice, even after a reload. */
  takeCues(): GameEvent[] {
    const { fullFrame, shown } = this.snapshot;
    const events = fullFrame.events.slice(this.screen.heard ?? WHOLE, shown);
    const cues = events.filter(({ type }) => type === "sound" || type === "award");
    return cues.length > 0 && this.updateScreen({ heard: Math.min(shown, fullFrame.events.length) }) ? cues : [];
  }

  eventsAhead(): GameEvent[][] {
    return this.play.eventsAhead();
  }

  private redraw(cause: Cause): void {
    this.show(this.snapshotOf(this.snapshot.game, cause, this.passages.slice(0, -1), this.snapshot.fullFrame));
  }

  /** Notes what a view is showing, for a reload to show the same. False if another tab's game has just come instead. */
  updateScreen(change: Screen): boolean {
    if (this.catchUp()) return false;
    this.screen = { ...this.screen, ...change };
    this.autosave.writeScreen(this.screen);
    return true;
  }

  /** The plug-in of the kind that play is in, unless that has nothing to draw. */
  get plugin(): KindPlugin | undefined {
    const { kind, state } = this.snapshot;
    return state === null ? undefined : pluginOf(kind);
  }

  private get isInRealTime(): boolean {
    return this.plugin?.isInRealTime?.(this.snapshot.state) ?? false;
  }

  /** Whether an edit to the game has sent the player back from where their save has them. */
  private get isRewoundByEdit(): boolean {
    return this.play.turn < (this.autosave.game?.turn ?? 0);
  }

  private passagesEndingIn(exchange: Exchange): Passage[] {
    const last = this.passages.at(-1);
    return last ? this.passages.with(-1, { ...last, ...exchange }) : [];
  }

  view<Data>(name: string): Data | null {
    return this.play.view(name);
  }

  viewNumbers(): Float64Array {
    return this.play.viewNumbers();
  }

  /** `screen` is what the new game shows first, if not its set-up or title. */
  restartWith(values: Setup["set"], screen?: Screen): void {
    if (this.catchUp()) return;
    const cameBy = this.screen.hasBegun || this.play.turn > 0 ? "restart" : this.screen.cameBy;
    const refusal = this.play.restartWith(values);
    if (refusal) {
      this.options.warn(t("player-values-refused", { reason: refusal }));
      return;
    }
    this.options.record?.({ turn: 0, set: values });
    this.screen = { ...screenAtStart(this.screen, cameBy), ...screen };
    this.show(this.snapshotOf(this.snapshot.game, "answered", []));
    this.writeAutosave(true);
  }

  hostRequest(): HostRequest | null {
    return this.play.hostRequest();
  }

  reply(reply: HostReply): void {
    this.play.reply(reply);
    this.refresh("answered");
  }

  edits(): [path: string, text: string][] {
    return this.play.edits();
  }

  /** Gives the reason, if the change is refused. */
  revise(change: object): string | undefined {
    const refusal = this.play.revise(change);
    if (refusal === undefined) this.refresh("edited");
    return refusal;
  }

  /** Lets a player who has quit back in. */
  reopen(): void {
    this.play.reopen();
    this.refresh("answered");
  }

  private refresh(cause: Cause): void {
    this.show(this.snapshotOf(this.snapshot.game, cause, this.passages.slice(0, -1)));
    this.writeAutosave();
  }

  save(): string {
    return this.play.save();
  }

  /** Throws if the save cannot be used, and then nothing has changed. */
  load(save: string, cause: Cause = "loaded", { screen, inherits = true }: LoadOptions = {}): void {
    const { game } = this.snapshot;
    this.catchUp();
    this.flushTicks();
    const play = game.restore(save);
    const isAnotherGame = cause === "loaded";
    const hasBegun = play.turn > 0 || (!screen && !!pluginOf(play.kind)?.loadSkipsSetUp);
    if (isAnotherGame) {
      if (inherits) play.inherit(this.play.save());
      const fresh = screenAtStart(this.screen, "load");
      this.screen = { ...(play.turn > 0 ? allRead(fresh) : fresh), hasBegun, ...screen, cameBy: "load" };
    }
    this.replacePlaythrough(game, play, cause);
    this.writeAutosave(isAnotherGame);
  }

  /** Swaps the game being played for one of the last games. */
  goBackTo(last: SavedGame | undefined): void {
    if (!last || this.catchUp()) return;
    this.flushTicks();
    try {
      const play = this.snapshot.game.restore(last.save);
      const hasGained = play.inherit(this.play.save());
      this.autosave.goBackTo(last, hasGained ? play.save() : last.save);
      this.resumeAutosave(play, "loaded");
      this.options.editStore?.sync(this);
    } catch (reason) {
      this.options.warn(t("player-unusable-last-game", { reason: String(reason) }));
    }
  }

  /** Carries play over to an edited game. */
  applyEdition(game: Game): void {
    const old = this.snapshot.game;
    let play: Playthrough | undefined;
    try {
      if (this.saveBeforeEdits) play = game.carryOver(this.saveBeforeEdits);
    } catch {
      // The folder now holds another game altogether, so that one starts.
    }
    const next = play ?? game.start();
    if (!play && this.saveBeforeEdits) this.screen = screenAtStart(this.screen, this.screen.cameBy);
    else if (!play) {
      this.screen = screenAfterEdit(this.screen);
      next.inherit(this.play.save());
    }
    this.replacePlaythrough(game, next, "edited");
    // Another tab may have had this edition first.
    if (!this.catchUp() && !play) this.writeAutosave(this.isRewoundByEdit, false);
    old.free();
  }

  /** Loads what another tab has played. Says whether this tab was behind, in which case an input made here is dropped. */
  private catchUp(): boolean {
    const { autosave, isOutdated } = this;
    const { isBehind } = autosave;
    const play = isBehind ? autosave.catchUp(this.snapshot.game) : undefined;
    this.isOutdated = isBehind && !play;
    if (play) {
      this.resumeAutosave(play, "opened");
      this.options.editStore?.caughtUp(autosave.game?.save ?? "");
    } else if (isOutdated !== this.isOutdated) this.options.changed();
    return isBehind;
  }

  /** `play` has been restored from the autosave. */
  private resumeAutosave(play: Playthrough, cause: Cause): void {
    const { save = "", screen = {} } = this.autosave.game ?? {};
    this.screen = screen;
    this.replacePlaythrough(this.snapshot.game, play, cause);
    this.setSaveBeforeEdits(save);
  }

  private replacePlaythrough(game: Game, play: Playthrough, cause: Cause): void {
    this.play.free();
    [this.play, this.hasUnsavedTicks] = [play, false];
    this.show(this.snapshotOf(game, cause));
  }

  private snapshotOf(game: Game, cause: Cause, past = this.play.scrollback(), fullFrame = this.play.frame()): Snapshot {
    const { play } = this;
    const now = {
      turn: play.turn,
      events: fullFrame.events,
      answer: null,
      kind: play.kind,
      scenery: sceneryAt(fullFrame, WHOLE),
    };
    this.passages = [...past, now];
    // An edit leaves the player in the interlude, or past it, as they were.
    const isRead = cause === "edited" ? !this.snapshot.isInterlude : this.screen.readAt === play.turn;
    const isInterlude = !isRead && hasInterlude(now);
    const viewKind = isInterlude ? "story" : viewKindOf(now.kind);
    const forThisView = forView(viewKind, this.passages);
    const drawn = forThisView.pop()?.events ?? [];
    const stops = viewKind === "story" ? stopsIn(fullFrame, drawn, game.about.layout === "novel") : [WHOLE];
    // After an update that has sent the player back, the stored place is one in another frame. The notice comes first.
    if ((cause === "opened" || cause === "edited") && this.isRewoundByEdit)
      this.screen = { ...allRead(this.screen), shown: 0 };
    const { bookmark, shown: place = WHOLE, heard } = this.screen;
    if (HAS_STAGING && bookmark && cause !== "read") {
      const found = placeOfBookmark(fullFrame.events, bookmark, place);
      const stop = stops.find((stop) => stop >= found) ?? WHOLE;
      if (stop !== place)
        this.screen = {
          ...this.screen,
          shown: stop,
          bookmark: bookmarkAt(fullFrame.events, stop),
          heard: heard && stop,
        };
    }
    const shown = stops.find((stop) => stop >= (this.screen.shown ?? WHOLE)) ?? WHOLE;
    return {
      game,
      kind: now.kind,
      state: pluginOf(now.kind)?.readState(play, this.options.debug) ?? null,
      viewKind,
      isInterlude,
      isEntering: isEntering(fullFrame.events),
      isMixed:
        viewKind !== "story" && this.passages.some(({ kind, events }) => kind !== now.kind || isEntering(events)),
      frame: readPartOf(fullFrame, drawn, shown),
      past: forThisView,
      fullFrame,
      stops,
      shown,
      scenery: sceneryAt(fullFrame, shown, past.at(-1)?.scenery),
      turn: play.turn,
      canUndo: play.canUndo,
      cause,
    };
  }

  private show(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.options.changed();
  }

  /** `keepsOld` makes the game that was saved the last game. */
  private writeAutosave(keepsOld = this.isRewoundByEdit, isPlayed = true): void {
    if (this.catchUp()) return;
    const { play, autosave, screen } = this;
    const save = play.save();
    this.setSaveBeforeEdits(save);
    autosave.write({ save, turn: play.turn, place: placeOf(play), screen }, { isPlayed, keepsOld });
    this.hasUnsavedTicks = false;
    // A warning would cover the action.
    if (play.turn > 0 && !this.isInRealTime) autosave.askToPersist();
    this.options.editStore?.sync(this);
  }

  /** At the very start there is nothing to carry over, and an edit to the opening should simply take effect. */
  private setSaveBeforeEdits(save: string): void {
    const { turn, kind } = this.play;
    this.saveBeforeEdits = turn > 0 || this.isRewoundByEdit || pluginOf(kind)?.startsAnywhere ? save : undefined;
  }
}
