// One game being played in the page: its playthrough, its scrollback and its autosave.

import { Autosave } from "./autosave";
import type { Game, Playthrough } from "./engine";
import { forView, hasInterlude, isEntering } from "./joins";
import type {
  Arena,
  Catalogue,
  Change,
  Dashboard,
  Draft,
  Errand,
  Frame,
  Input,
  Kind,
  Launch,
  Odds,
  Passage,
  Reply,
  Scenery,
  Setup,
  Tabletop,
  Tick,
} from "./protocol";
import type { Heard } from "./recorder";
import type { Desk } from "./views";

/** How the page came to show what it does, which decides where the reader's eye and focus are sent. */
type Arrival = "opened" | "answered" | "undone" | "restarted" | "loaded" | "edited";

/** All that a view draws. A new one is made at each change. */
export interface Scene {
  game: Game;
  /** The view to draw it in. That is the story's while there are words to read before another part. */
  view: Kind;
  isInterlude: boolean;
  /** Whether this part has just been begun by another. */
  isEntering: boolean;
  /** Whether play has been in a part of another kind. */
  isMixed: boolean;
  /** These two hold only what is for this view. */
  past: Passage[];
  frame: Frame;
  /** The frame as the engine gave it. */
  whole: Frame;
  turn: number;
  canUndo: boolean;
  arrival: Arrival;
  /** Present while play is in a deck. */
  dashboard: Dashboard | null;
  /** Present while play is in an adventure. */
  scenery: Scenery | null;
  /** Present while play is at a table, and when it has ended there. */
  tabletop: Tabletop | null;
  /** Present while play is in a dungeon, and when it has ended there. */
  arena: Arena | null;
  /** Present under `--debug`. */
  odds?: Odds[];
}

interface Options {
  saveName: string;
  /** Comes before the browser's own. */
  save?: string | null;
  debug: boolean;
  desk?: Desk;
  shelf?: Launch["shelf"];
  record?(heard: Heard): void;
  warn(message: string): void;
  changed(): void;
}

export class Session {
  scene: Scene;
  private play: Playthrough;
  private readonly autosave: Autosave;
  /** Of every kind, the present one last. The page remembers further back than undo reaches. */
  private passages: Passage[] = [];
  /**
   * The save as of the player's last input. Each edit starts again from this, not from the last edit, so that a section
   * which is cut and then pasted back is not lost in between.
   */
  private anchor: string | undefined;

  get desk(): Desk | undefined {
    return this.options.desk;
  }

  get shelf(): Launch["shelf"] {
    return this.options.shelf;
  }

  constructor(
    game: Game,
    private readonly options: Options,
  ) {
    this.autosave = new Autosave(options.saveName, options.warn);
    const restore = (save: string) => ({ save, play: game.restore(save) });
    const resumed = options.save ? restore(options.save) : this.autosave.resume(restore);
    // A game that has not been played at all starts afresh if it has been edited since.
    const isStale = !options.save && resumed?.play.turn === 0 && resumed.play.save() !== resumed.save;
    this.play = resumed && !isStale ? resumed.play : game.start();
    if (this.play.scenery()?.hasQuit) this.play.reopen();
    if (resumed && !isStale) this.setAnchor(this.play.save());
    else this.keep();
    this.scene = this.sceneOf(game, "opened");
    options.desk?.attend(this);
    this.autosave.follow((save) => this.catchUp(save));
  }

  send(input: Input): void {
    const { game, frame } = this.scene;
    const { turn } = this.play;
    const next = this.play.begin(input);
    if (next.error) return;
    this.options.record?.({ turn, input });
    if (!("undo" in input || "restart" in input)) {
      const chosen = frame.prompt.type === "choice" && "choose" in input ? frame.prompt.options[input.choose] : null;
      const answer = "say" in input ? { text: input.say } : (chosen ?? null);
      this.show(this.sceneOf(game, "answered", this.answered(answer), next));
    } else {
      const kept = this.passages.filter((passage) => passage.turn < this.play.turn);
      this.show(this.sceneOf(game, "undo" in input ? "undone" : "restarted", kept, next));
    }
    this.keep();
  }

  /** Lets time pass in a fight. There is a new scene, and a save, only when more has changed than the fight itself. */
  tick(tick: Tick): void {
    this.options.record?.({ turn: this.play.turn, input: { tick } });
    if (this.play.tick(tick) && this.scene.arena?.stage === "fighting") return;
    this.show(this.sceneOf(this.scene.game, "answered", this.answered(null)));
    this.keep();
  }

  /** Brings the scene and the save up to where a fight has come. */
  takeStock(): void {
    this.showAgain("answered");
  }

  /** Leaves the words that lead into a part, for the part itself. */
  goOn(): void {
    this.show(this.sceneOf(this.scene.game, "answered", this.passages.slice(0, -1), this.scene.whole, true));
  }

  private answered(answer: Passage["answer"]): Passage[] {
    return this.passages.map((own, index, all) => (index === all.length - 1 ? { ...own, answer } : own));
  }

  /** The fight as it stands, packed. */
  moment(): Float64Array {
    return this.play.moment();
  }

  catalogue(): Catalogue | null {
    return this.play.catalogue();
  }

  restartWith(values: Setup["set"]): void {
    const refusal = this.play.restartWith(values);
    if (refusal) this.options.warn(`The game cannot start, because ${refusal}.`);
    else {
      this.options.record?.({ turn: 0, set: values });
      this.show(this.sceneOf(this.scene.game, "answered", []));
    }
    this.keep();
  }

  errand(): Errand | null {
    return this.play.errand();
  }

  report(reply: Reply): void {
    this.play.report(reply);
    this.showAgain("answered");
  }

  edits(): [path: string, text: string][] {
    return this.play.edits();
  }

  draft(): Draft | null {
    return this.play.draft();
  }

  /** Gives the reason, if the change is refused. */
  revise(change: Change): string | undefined {
    const refusal = this.play.revise(change);
    if (refusal === undefined) this.showAgain("edited");
    return refusal;
  }

  /** Lets a player who has quit back in. */
  reopen(): void {
    this.play.reopen();
    this.showAgain("answered");
  }

  private showAgain(arrival: Arrival): void {
    this.show(this.sceneOf(this.scene.game, arrival, this.passages.slice(0, -1)));
    this.keep();
  }

  save(): string {
    return this.play.save();
  }

  /** Throws if the save cannot be used, and then nothing has changed. */
  load(save: string, arrival: Arrival = "loaded"): void {
    this.adopt(this.scene.game, this.scene.game.restore(save), arrival);
    this.keep();
  }

  /** Carries play over to an edited game. */
  edit(game: Game): void {
    const old = this.scene.game;
    let play: Playthrough | undefined;
    try {
      if (this.anchor) play = game.restore(this.anchor);
    } catch {
      // The folder now holds another game altogether, so that one starts.
    }
    this.adopt(game, play ?? game.start(), "edited");
    if (!play) this.keep();
    old.free();
  }

  private catchUp(save: string): void {
    const { game } = this.scene;
    try {
      this.adopt(game, game.restore(save), "opened");
      this.setAnchor(save);
    } catch {
      // The other tab holds an edition that this one cannot read.
    }
  }

  private adopt(game: Game, play: Playthrough, arrival: Arrival): void {
    this.play.free();
    this.play = play;
    this.show(this.sceneOf(game, arrival));
  }

  private sceneOf(
    game: Game,
    arrival: Arrival,
    past = this.play.scrollback(),
    whole = this.play.frame(),
    // An edit leaves the player on the side of the words that they were on.
    isRead = arrival === "edited" && !this.scene.isInterlude,
  ): Scene {
    const { play } = this;
    const now = { turn: play.turn, events: whole.events, answer: null, kind: play.kind };
    this.passages = [...past, now];
    const isInterlude = !isRead && hasInterlude(now);
    const view = isInterlude ? "story" : now.kind;
    const shown = forView(view, this.passages);
    return {
      game,
      view,
      isInterlude,
      isEntering: isEntering(whole.events),
      isMixed: this.passages.some((own) => own.kind !== now.kind || isEntering(own.events)),
      frame: { ...whole, events: shown.pop()?.events ?? [] },
      past: shown,
      whole,
      turn: play.turn,
      canUndo: play.canUndo,
      arrival,
      dashboard: play.dashboard(),
      scenery: play.scenery(),
      tabletop: play.tabletop(),
      arena: play.arena(),
      odds: this.options.debug ? play.odds() : undefined,
    };
  }

  private show(scene: Scene): void {
    this.scene = scene;
    this.options.changed();
  }

  private keep(): void {
    const save = this.play.save();
    this.setAnchor(save);
    this.autosave.write(save);
    this.options.desk?.attend(this);
  }

  /**
   * At the very start there is nothing to carry over, and an edit to the opening should simply take effect.
   * An adventure may have started anywhere.
   */
  private setAnchor(save: string): void {
    this.anchor = this.play.turn > 0 || this.play.scenery() ? save : undefined;
  }
}
