// Keeps a session in step with the game: once for an export, and at every edit under the local server.

import { useEffect, useState } from "preact/hooks";
import { t } from "#messages/player";
import { Game } from "../engine";
import type { EditStore } from "../plugin";
import type { Diagnostic, Launch } from "../protocol";
import { recorderFor } from "../recorder";
import { nameOf, ownerOf } from "../saves/owner";
import { Session } from "../session";
import { type StudioBridge, studioBridgeOf } from "../studioBridge";
import { useRedraw } from "./redraw";

class GameLoader {
  session: Session | undefined;
  diagnostics: Diagnostic[] = [];
  warning: string | undefined;
  /** Whether a save in a file would answer the warning. */
  offersFile = false;
  isDisconnected = false;
  redraw = () => {};
  readonly studio: StudioBridge | undefined;
  private lastBundleText = "";
  /** What the page came with. A later edition has no save, and may be the first that can be played. */
  private readonly firstLaunch: Launch;

  constructor(
    launch: Launch,
    private readonly release: string,
    private readonly editStore?: EditStore,
  ) {
    this.firstLaunch = launch;
    this.studio = studioBridgeOf(launch);
    this.applyLaunch(editStore?.begin((later) => this.applyLaunch(later)) ?? launch);
  }

  readonly warn = (warning: string | undefined, offersFile = false): void => {
    [this.warning, this.offersFile] = [warning, offersFile];
    this.redraw();
  };

  applyLaunch(launch: Launch): void {
    const { game: bundle, setup, saveName, live } = launch;
    // The server was started again, for another game or with other values.
    if (saveName !== this.firstLaunch.saveName) {
      location.reload();
      return;
    }
    this.isDisconnected = false;
    this.diagnostics = (!this.studio && live?.diagnostics) || [];
    const text = live || this.editStore ? JSON.stringify(bundle) : "exported";
    if (bundle && text !== this.lastBundleText) {
      this.lastBundleText = text;
      try {
        const game = new Game(bundle, setup);
        if (this.session) this.session.applyEdition(game);
        else {
          const { editStore, warn, release } = this;
          const { save, run, examples } = this.firstLaunch;
          const owner = ownerOf(game.about, launch);
          const saves = { owner, release, edits: editStore?.name ?? nameOf(owner), run: run ?? undefined };
          const page = { save, examples, debug: live?.debug ?? false, editStore, warn, changed: () => this.redraw() };
          const record = HAS_TOOLS ? recorderFor({ live, saveName }, warn) : undefined;
          this.session = new Session(game, { ...saves, record, ...page });
        }
      } catch (error) {
        this.warning = t("player-cannot-load", { reason: String(error) });
      }
    }
    this.redraw();
  }

  /** Listens for edits. Returns a function that stops listening. */
  listen(): (() => void) | undefined {
    const receive = (launch: Launch) => (this.editStore ? this.editStore.receive(launch) : this.applyLaunch(launch));
    if (this.studio) return void this.studio.attach(receive);
    const editions = new EventSource("/editions");
    editions.onmessage = (event) => receive(JSON.parse(event.data));
    editions.onerror = () => {
      this.isDisconnected = true;
      this.redraw();
    };
    return () => editions.close();
  }
}

export function useGame(launch: Launch, release: string, editStore?: EditStore): GameLoader {
  const [loader] = useState(() => new GameLoader(launch, release, editStore));
  loader.redraw = useRedraw();
  useEffect(() => (launch.live ? loader.listen() : undefined), [loader, launch]);
  useEffect(() => loader.studio?.sessionChanged(loader.session));
  return loader;
}
