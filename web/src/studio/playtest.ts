// The game that runs beside the editor, in a frame of its own.

import type { Launch } from "../protocol";
import type { Session } from "../session";
import type { Snapshot } from "../snapshot";
import type { StudioBridge } from "../studioBridge";
import type { Place, PlayRequest, Replay, Simulation } from "./protocol";
import { coalesced } from "./scheduling";
import { Refusal, type Server } from "./server";

/** A place or a label where play can begin. */
export type Start = Pick<Place, "part" | "name">;

const DRAWING_TIME = 120;

interface PlaytestHost {
  redraw(): void;
  isWriting(): boolean;
  /** Saves an edit that was made in play, with all that has been typed. */
  write(path: string, base: string, text: string): Promise<void>;
}

export class Playtest implements StudioBridge {
  snapshot: Snapshot | undefined;
  /** The values that the writer has set. A fresh start begins with them. */
  readonly pinned = new Map<string, string>();
  private session: Session | undefined;
  private receive: ((launch: Launch) => void) | undefined;
  /** Where play was last begun from, for as long as nothing has been played since. */
  private begun: { at: Start | undefined; fullFrame: Snapshot["fullFrame"] } | undefined;
  private frame: HTMLIFrameElement | null = null;
  /** While there are any, the frame cannot take the keyboard. The first lasts until the game has been drawn. */
  private focusLocks = 1;

  constructor(
    private readonly server: Server,
    private readonly host: PlaytestHost,
  ) {}

  readonly runIn = (frame: HTMLIFrameElement | null): void => {
    this.frame = frame;
    if (frame) frame.inert = this.focusLocks > 0;
  };

  async write(path: string, base: string, text: string): Promise<Launch> {
    await this.host.write(path, base, text);
    return this.server.ask("edition", {});
  }

  attach(receive: (launch: Launch) => void): void {
    if (!this.receive) this.unlockFocusSoon();
    this.receive = receive;
    this.reload().catch(() => {});
  }

  sessionChanged(session: Session | undefined): void {
    const [before, now] = [this.snapshot, session?.snapshot];
    this.session = session;
    this.snapshot = now;
    if (before === now) return;
    // No input led to this passage, so the engine cannot tell it again in an edition's new words.
    if (before && before.fullFrame === this.begun?.fullFrame && before.game !== now?.game)
      this.start(this.begun.at, "edited").catch(() => {});
    this.host.redraw();
  }

  /** Brings the game up to the files on disk. */
  readonly reload = coalesced(async () => {
    const launch = await this.server.ask("edition", {});
    this.lockFocus();
    this.receive?.(launch);
  });

  /** A game that takes the keyboard as it is drawn again must not take it from the writer. */
  private lockFocus(): void {
    if (!this.host.isWriting()) return;
    this.focusLocks++;
    this.runIn(this.frame);
    this.unlockFocusSoon();
  }

  private unlockFocusSoon(): void {
    const release = () => {
      this.focusLocks--;
      this.runIn(this.frame);
    };
    setTimeout(() => requestAnimationFrame(release), DRAWING_TIME);
  }

  get values(): Simulation["set"] {
    return [...this.pinned];
  }

  /** From the opening, if there is no place. */
  async start(at: Start | undefined, cause: "loaded" | "edited" = "loaded"): Promise<void> {
    const { fullFrame } = await this.send({ start: { at: at ? [at.part, at.name] : null, set: this.values } }, cause);
    this.begun = at || this.pinned.size > 0 ? { at, fullFrame } : undefined;
  }

  async set(name: string, typed: string): Promise<void> {
    const wasJustBegun = this.snapshot?.turn === 0 || this.begun?.fullFrame === this.snapshot?.fullFrame;
    const at = this.snapshot?.turn === 0 ? undefined : this.begun?.at;
    await this.send({ set: { save: this.running.save(), name, typed } }, "edited");
    this.pinned.set(name, typed);
    if (wasJustBegun) await this.start(at, "edited");
    this.host.redraw();
  }

  async replay(walkthrough: Replay): Promise<void> {
    await this.send({ replay: walkthrough }, "loaded");
  }

  private get running(): Session {
    if (!this.session) throw new Refusal("The game has errors that keep it from being played. Mend those first.");
    return this.session;
  }

  private async send(request: PlayRequest, cause: "loaded" | "edited"): Promise<Snapshot> {
    const save = await this.server.ask("play", request);
    if (cause === "edited") this.lockFocus();
    // A fresh start or a replay must not have what the writer's earlier runs have kept.
    this.running.load(save, cause, { inherits: false });
    return this.running.snapshot;
  }
}
