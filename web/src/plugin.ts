// How a kind's script plugs into the player. The script is bundled apart from the player's, and only a page with that
// kind in it carries it, so the two meet in a global.

import type { Playthrough, ViewSource } from "./engine";
import type { HostReply, HostRequest, Input, Kind, Launch, Refusal, Setup } from "./protocol";
import type { Screen } from "./saves/screen";
import type { InputGuard } from "./shell/guard";
import type { MusicPlayer } from "./shell/music";
import type { Snapshot } from "./snapshot";

/** All that the player knows of a kind that has a script. `State` is what its view draws beside the frame. */
export interface KindPlugin<State = unknown> {
  /** Is asked at each change. Null, as after a fault, leaves the page to the story view. */
  readState(source: ViewSource, isDebugging: boolean): State | null;
  createView(context: ViewContext): View<State>;
  /** CSS, which is in the page for as long as the view is. */
  styles?: string;
  /** The menu's line about the keyboard, with the name of each key in backticks. */
  keyHints: string;
  /** Whether letters are typed into it, so that the menu offers none as a shortcut. */
  takesTyping?: boolean;
  /** Whether it makes sounds even in a game with no sound files. */
  hasSoundEffects?: boolean;
  /** Whether time is passing just now, by `KindSession.tick`. */
  isInRealTime?(state: State): boolean;
  /** How far a game has come, for the menu's list of last games. Without this, it is the number of moves. */
  describeProgress?(source: ViewSource): string | undefined;
  /** The page has opened on this playthrough, and is about to draw it. */
  resumed?(play: Playthrough): void;
  /** Whether it starts on a title screen of its own, which shows the game's cover. */
  hasTitleScreen?: boolean;
  /** Whether a game may start at any place, so that even one with no moves is carried over an edit. */
  startsAnywhere?: boolean;
  /** Whether a loaded save with no moves has been through its set-up screen already. */
  loadSkipsSetUp?: boolean;
  /** For a kind that is edited during play. `newName` is what to store edits under if no candidate has this game's. */
  openEditStore?(launch: Launch, candidates: EditsCandidate[], newName: string): Promise<EditStore>;
}

/** What a kind's script may do with the game in play. `session.ts` implements it, and explains each member. */
export interface KindSession extends ViewSource {
  readonly snapshot: Snapshot;
  readonly screen: Screen;
  readonly editStore: EditStore | undefined;
  readonly examples: Launch["examples"];
  send(input: Input): Refusal | undefined;
  tick(input: Input): void;
  flushTicks(): void;
  leaveInterlude(): void;
  updateScreen(change: Screen): boolean;
  restartWith(values: Setup["set"], screen?: Screen): void;
  hostRequest(): HostRequest | null;
  reply(reply: HostReply): void;
  edits(): [path: string, text: string][];
  revise(change: object): string | undefined;
  reopen(): void;
  save(): string;
}

/** What the player hands to a view. A script that imported these would get copies of its own. */
export interface ViewContext {
  /** The element to draw in. */
  host: HTMLElement;
  session: KindSession;
  musicPlayer: MusicPlayer;
  guard: InputGuard;
}

export interface View<State = unknown> {
  show(snapshot: Snapshot, state: State): void;
  /** Takes back something that has not reached the game yet, and says whether there was any. */
  takeBack?(): boolean;
  /** The size of text has changed. */
  resized?(): void;
  remove(): void;
}

/** `kind` is the name of the kind's folder. */
export function registerKind<State>(kind: Kind, plugin: KindPlugin<State>): void {
  globalThis.talefoldKinds ??= new Map();
  globalThis.talefoldKinds.set(kind, plugin);
}

/** Of the kinds whose scripts are in this page. */
export function allPlugins(): KindPlugin[] {
  return [...(globalThis.talefoldKinds?.values() ?? [])];
}

export function pluginOf(kind: Kind): KindPlugin | undefined {
  return globalThis.talefoldKinds?.get(kind);
}

/** Keeps the edits that are made during play. Every edition of the game passes through it, to have them put in. */
export interface EditStore {
  /** What the edits are stored under. */
  readonly name: string;
  /** Gives the game with the edits that the browser holds. Later editions go to `apply`. */
  begin(apply: (launch: Launch) => void): Launch;
  receive(launch: Launch): void;
  /** Something has happened in the game, which may have left an edit to keep or a request to run. */
  sync(session: KindSession): void;
  /** Another tab has played on to this save. */
  caughtUp(save: string): void;
}

/** A name that the game's edits may be stored under. `isOwn` says whether the save that goes with them is this game's. */
export interface EditsCandidate {
  name: string;
  isOwn(): boolean;
}

declare global {
  var talefoldKinds: Map<Kind, KindPlugin> | undefined;
}
