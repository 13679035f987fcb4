// Keeps a session in step with the game: once for an export, and at every edit under the local server.

import { useEffect, useState } from "preact/hooks";
import { saveNameOf } from "../autosave";
import { Game } from "../engine";
import { overseerOf } from "../overseer";
import type { Diagnostic, Launch } from "../protocol";
import { recorderFor } from "../recorder";
import { Session } from "../session";
import type { Desk, Overseer } from "../views";
import { useRedraw } from "./redraw";

class Host {
  session: Session | undefined;
  diagnostics: Diagnostic[] = [];
  warning: string | undefined;
  isCutOff = false;
  redraw = () => {};
  readonly overseer: Overseer | undefined;
  private lastGame = "";
  private saveName: string | undefined;

  constructor(
    launch: Launch,
    private readonly desk?: Desk,
  ) {
    this.saveName = launch.saveName;
    this.overseer = overseerOf(launch);
    this.take(desk?.begin((later) => this.take(later)) ?? launch);
  }

  readonly warn = (warning: string | undefined): void => {
    this.warning = warning;
    this.redraw();
  };

  take(launch: Launch): void {
    const { game: bundle, setup, saveName, live, save, shelf } = launch;
    // The server was started again, for another game or with other values.
    if (saveName !== this.saveName) {
      location.reload();
      return;
    }
    this.isCutOff = false;
    this.diagnostics = (!this.overseer && live?.diagnostics) || [];
    const text = live || this.desk ? JSON.stringify(bundle) : "exported";
    if (bundle && text !== this.lastGame) {
      this.lastGame = text;
      try {
        const game = new Game(bundle, setup);
        if (this.session) this.session.edit(game);
        else {
          const { desk, warn } = this;
          const own = { save, shelf, debug: live?.debug ?? false, desk, warn, changed: () => this.redraw() };
          const record = recorderFor({ live, saveName }, warn);
          this.session = new Session(game, { saveName: saveName ?? saveNameOf(game.about), record, ...own });
        }
      } catch (error) {
        this.warning = `The game cannot be loaded: ${error}.`;
      }
    }
    this.redraw();
  }

  /** Listens for edits, and returns the way to stop. */
  listen(): (() => void) | undefined {
    const receive = (launch: Launch) => (this.desk ? this.desk.receive(launch) : this.take(launch));
    if (this.overseer) return void this.overseer.attach(receive);
    const editions = new EventSource("/editions");
    editions.onmessage = (event) => receive(JSON.parse(event.data));
    editions.onerror = () => {
      this.isCutOff = true;
      this.redraw();
    };
    return () => editions.close();
  }
}

export function useGame(launch: Launch, desk?: Desk): Host {
  const [host] = useState(() => new Host(launch, desk));
  host.redraw = useRedraw();
  useEffect(() => (launch.live ? host.listen() : undefined), [host, launch]);
  useEffect(() => host.overseer?.see(host.session));
  return host;
}
