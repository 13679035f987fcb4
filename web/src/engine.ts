// The wasm engine, with types on its JSON. Every rule of a game is on the other side of this file.

import { XzReadableStream } from "xz-decompress";
import init, { emphasis, GameFiles, type LoadedGame, lastGamesKept, type Play } from "../dist/bindings/engine.js";
import type {
  About,
  Bundle,
  EmphasisRun,
  Frame,
  GameEvent,
  HostReply,
  HostRequest,
  Input,
  Kind,
  LentFunction,
  MessageRef,
  Passage,
  Prose,
  Setup,
} from "./protocol";

/** Starts the engine from its xz-compressed bytes, in base64. */
export async function startEngine(packed: string): Promise<void> {
  const compressed = new Response(Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))).body;
  await init({ module_or_path: await new Response(compressed && new XzReadableStream(compressed)).arrayBuffer() });
}

/** Whether to keep each of the games that others have replaced, given their turns. The latest is first. */
export function keepsLastGames(turns: number[]): boolean[] {
  return JSON.parse(lastGamesKept(JSON.stringify(turns)));
}

declare global {
  /** What the page that mounted this player lends to its game. */
  var talefoldFunctions: Record<string, LentFunction> | undefined;
}

function lend(files: GameFiles, name: string, { takes = [], gives, run }: LentFunction): void {
  const reply = (values: string) => {
    try {
      const result = run(...(JSON.parse(values) as never[]));
      return JSON.stringify([gives ? result : true]);
    } catch (error) {
      // An error from the page round a mounted game is no instance of this frame's `Error`.
      return JSON.stringify(String((error as Partial<Error> | null)?.message ?? error));
    }
  };
  files.lend(name, [...takes, gives ?? "boolean"].map((type) => type[0]).join(""), { run: reply });
}

/** Why a save cannot be played on from. As a string, it is words that can follow "because". */
export class UnusableSave {
  constructor(
    readonly code: "otherGame" | "newer" | "unreadable",
    private readonly reason: string,
    readonly messageRef?: MessageRef,
  ) {}

  toString(): string {
    return this.reason;
  }
}

function wrapRestored(restore: () => Play): Playthrough {
  try {
    return new Playthrough(restore());
  } catch (error) {
    if (typeof error !== "string") throw error;
    const [code, reason, messageRef] = JSON.parse(error);
    throw new UnusableSave(code, reason, messageRef);
  }
}

export class Game {
  readonly about: About;
  private readonly loaded: LoadedGame;

  /** Throws if the game does not compile, or cannot take a value of `--set`. */
  constructor(
    readonly bundle: Bundle,
    setup?: Setup,
    functions = globalThis.talefoldFunctions ?? {},
  ) {
    const files = new GameFiles();
    for (const path of Object.keys(bundle.media)) files.add(path, "");
    for (const [path, text] of Object.entries(bundle.texts)) files.add(path, text);
    for (const [name, lent] of Object.entries(functions)) lend(files, name, lent);

    const seed = setup?.seed ? BigInt(setup.seed) : (crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n);
    if (bundle.start) files.start_at(bundle.start.part, bundle.start.isWhole);
    this.loaded = files.load(bundle.entry, seed, !setup?.seed);
    this.about = JSON.parse(this.loaded.about());
    this.about.title = bundle.title ?? this.about.title;
    for (const [name, typed] of setup?.set ?? []) this.loaded.set(name, typed);
  }

  start(): Playthrough {
    return new Playthrough(this.loaded.start());
  }

  /** Throws an `UnusableSave`. */
  restore(save: string): Playthrough {
    return wrapRestored(() => this.loaded.restore(save));
  }

  /** As `restore`, for a save that is known to be this game's, however much of the game has been rewritten. */
  carryOver(save: string): Playthrough {
    return wrapRestored(() => this.loaded.carryOver(save));
  }

  /** How a paragraph is drawn, or null if it is a scene break. */
  emphasisRuns({ text, escaped = false, plain, links }: Prose): EmphasisRun[] | null {
    if (!links && !text.includes("*")) return [{ text, italic: false, bold: false }];
    return JSON.parse(emphasis(text, escaped, JSON.stringify({ plain, links })));
  }

  /** The URL of a picture or sound, from its path in the game. */
  addressOf(path: string | null | undefined): string | undefined {
    return path && Object.hasOwn(this.bundle.media, path) ? this.bundle.media[path] : undefined;
  }

  free(): void {
    this.loaded.free();
  }
}

/** Gives what the running part's kind shows beside the prompt. Each kind's `protocol.ts` knows the names and types. */
export interface ViewSource {
  /** Null if the kind has no view of this name, or has nothing to show in it. */
  view<Data>(name: string): Data | null;
  /** What is drawn many times a second, packed as numbers. */
  viewNumbers(): Float64Array;
}

export class Playthrough implements ViewSource {
  constructor(private readonly play: Play) {}

  step(input: Input): Frame {
    return JSON.parse(this.play.step(JSON.stringify(input) ?? ""));
  }

  /** As `step`, but leaves any request for the page to run and `reply` to. */
  begin(input: Input): Frame {
    return JSON.parse(this.play.begin(JSON.stringify(input)));
  }

  /** Whether the input would start the game again, even if the engine takes it as one more turn. */
  restarts(input: Input): boolean {
    return this.play.restarts(JSON.stringify(input));
  }

  /** The line that the player typed, or would type to do the same. */
  asTyped(input: Input): string | undefined {
    return this.play.asTyped(JSON.stringify(input));
  }

  hostRequest(): HostRequest | null {
    return JSON.parse(this.play.hostRequest());
  }

  reply(reply: HostReply): void {
    this.play.reply(JSON.stringify(reply));
  }

  /** The path and new text of each file that the player has edited. */
  edits(): [path: string, text: string][] {
    return JSON.parse(this.play.edits()) ?? [];
  }

  /** Gives the reason, if the change is refused. */
  revise(change: object): string | undefined {
    return JSON.parse(this.play.revise(JSON.stringify(change)))?.message;
  }

  /** Lets a player who has quit back in. */
  reopen(): void {
    this.play.reopen();
  }

  frame(): Frame {
    return JSON.parse(this.play.frame());
  }

  scrollback(): Passage[] {
    return JSON.parse(this.play.scrollback());
  }

  view<Data>(name: string): Data | null {
    return JSON.parse(this.play.view(name));
  }

  viewNumbers(): Float64Array {
    return this.play.viewNumbers();
  }

  /** As `step`, with no frame made. Says whether the action simply goes on, so that no frame is needed. */
  stepQuietly(input: Input): boolean {
    return this.play.stepQuietly(JSON.stringify(input));
  }

  /** Gives the reason, if a value is refused. */
  restartWith(values: Setup["set"]): string | null {
    return JSON.parse(this.play.restartWith(JSON.stringify(values)))?.text ?? null;
  }

  get kind(): Kind {
    return this.play.kind();
  }

  get turn(): number {
    return this.play.turn();
  }

  get canUndo(): boolean {
    return this.play.canUndo();
  }

  /** Takes in the awards and kept values of a save that this playthrough is to replace. Says whether it had any more. */
  inherit(save: string): boolean {
    const before = this.save();
    this.play.inherit(save);
    return this.save() !== before;
  }

  /** The events that each answer on offer would lead to. */
  eventsAhead(): GameEvent[][] {
    return JSON.parse(this.play.eventsAhead());
  }

  save(): string {
    return this.play.save();
  }

  free(): void {
    this.play.free();
  }
}
