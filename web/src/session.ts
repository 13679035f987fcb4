// One game being played in the page: its playthrough, its scrollback and its autosave.

import { Autosave } from "./autosave";
import type { Game, Playthrough } from "./engine";
import type { Dashboard, Frame, Input, Odds, Passage } from "./protocol";

/** How the page came to show what it does, which decides where the reader's eye and focus are sent. */
export type Arrival = "opened" | "answered" | "undone" | "restarted" | "loaded" | "edited";

/** All that a view draws. A new one is made at each change. */
export interface Scene {
  game: Game;
  past: Passage[];
  frame: Frame;
  turn: number;
  canUndo: boolean;
  arrival: Arrival;
  /** Present while play is in a deck. */
  dashboard: Dashboard | null;
  /** Present under `--debug`. */
  odds?: Odds[];
}

export class Session {
  scene: Scene;
  private play: Playthrough;
  private readonly autosave: Autosave;
  /**
   * The save as of the player's last input. Each edit starts again from this, not from the last edit, so that a section
   * which is cut and then pasted back is not lost in between.
   */
  private anchor: string | undefined;

  constructor(
    game: Game,
    saveName: string,
    private readonly debug: boolean,
    warn: (message: string) => void,
    private readonly changed: (scene: Scene) => void,
  ) {
    this.autosave = new Autosave(saveName, warn);
    const resumed = this.autosave.resume((save) => ({ save, play: game.restore(save) }));
    // A game that has not been played at all starts afresh if it has been edited since.
    const isStale = resumed?.play.turn === 0 && resumed.play.save() !== resumed.save;
    this.play = resumed && !isStale ? resumed.play : game.start();
    if (resumed && !isStale) this.setAnchor(resumed.save);
    else this.keep();
    this.scene = this.sceneOf(game, "opened");
    this.autosave.follow((save) => this.catchUp(save));
  }

  send(input: Input): void {
    const { game, past, frame, turn } = this.scene;
    const next = this.play.step(input);
    if (next.error) return;
    if ("choose" in input || "swipe" in input) {
      const answer =
        frame.prompt.type === "choice" && "choose" in input ? (frame.prompt.options[input.choose] ?? null) : null;
      this.show(this.sceneOf(game, "answered", [...past, { turn, events: frame.events, answer }], next));
    } else {
      // The page remembers further back than undo reaches.
      const kept = past.filter((passage) => passage.turn < this.play.turn);
      this.show(this.sceneOf(game, "undo" in input ? "undone" : "restarted", kept, next));
    }
    this.keep();
  }

  save(): string {
    return this.play.save();
  }

  /** Throws if the save cannot be used, and then nothing has changed. */
  load(save: string): void {
    this.adopt(this.scene.game, this.scene.game.restore(save), "loaded");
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

  private sceneOf(game: Game, arrival: Arrival, past = this.play.scrollback(), frame = this.play.frame()): Scene {
    const { play } = this;
    return {
      game,
      past,
      frame,
      turn: play.turn,
      canUndo: play.canUndo,
      arrival,
      dashboard: play.dashboard(),
      odds: this.debug ? play.odds() : undefined,
    };
  }

  private show(scene: Scene): void {
    this.scene = scene;
    this.changed(scene);
  }

  private keep(): void {
    const save = this.play.save();
    this.setAnchor(save);
    this.autosave.write(save);
  }

  /** At the very start there is nothing to carry over, and an edit to the opening should simply take effect. */
  private setAnchor(save: string): void {
    this.anchor = this.play.turn > 0 ? save : undefined;
  }
}
