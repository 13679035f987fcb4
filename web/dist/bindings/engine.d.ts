/* tslint:disable */
/* eslint-disable */

/**
 * Gathers a game's files, then compiles them.
 */
export class GameFiles {
    free(): void;
    [Symbol.dispose](): void;
    add(path: string, text: string): void;
    /**
     * `types` has a letter for each argument and then for the result: `n`umber, `b`oolean, `l`ist or `s`tring.
     */
    lend(name: string, types: string, lent: any): void;
    /**
     * `varies` is whether each restart draws other random results.
     */
    load(entry: string, seed: bigint, varies: boolean): LoadedGame;
    constructor();
    start_at(first_part: string, is_whole: boolean): void;
}

export class HostedDeck {
    free(): void;
    [Symbol.dispose](): void;
    ask(request: string): string;
    constructor(deck: string, seed: bigint);
}

export class LoadedGame {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    about(): string;
    carryOver(save: string): Play;
    restore(save: string): Play;
    /**
     * Replaces a first value, given as a person would type it.
     */
    set(name: string, typed: string): void;
    start(): Play;
}

export class Play {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The line that the scrollback shows for an input that is typed, or does what a typed line does.
     */
    asTyped(input: string): string | undefined;
    /**
     * As `step`, but any request is left for the page to run and `reply` to.
     */
    begin(input: string): string;
    canUndo(): boolean;
    edits(): string;
    eventsAhead(): string;
    frame(): string;
    hostRequest(): string;
    inherit(save: string): void;
    kind(): string;
    reopen(): void;
    reply(reply: string): void;
    /**
     * Takes pairs of a variable's name and its first value. Gives the message that says why, if one is refused.
     */
    restartWith(values: string): string;
    /**
     * Whether the input would start the game again.
     */
    restarts(input: string): boolean;
    /**
     * Gives the refusal, or `null`.
     */
    revise(change: string): string;
    save(): string;
    scrollback(): string;
    /**
     * As `step`, with no frame made. Says whether the action simply goes on, so that none is needed.
     */
    stepQuietly(input: string): boolean;
    /**
     * Takes an input of the play protocol, and gives the frame that follows.
     */
    step(input: string): string;
    turn(): number;
    viewNumbers(): Float64Array;
    /**
     * What the running part's kind shows under this name, or `null`.
     */
    view(name: string): string;
}

/**
 * The runs of a paragraph, or `null` for a scene break. `markup` is the JSON of its `plain` and `links`.
 */
export function emphasis(text: string, escaped: boolean, markup: string): string;

/**
 * Takes the turns of each last game, and gives whether to keep it.
 */
export function lastGamesKept(turns: string): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_gamefiles_free: (a: number, b: number) => void;
    readonly __wbg_hosteddeck_free: (a: number, b: number) => void;
    readonly __wbg_loadedgame_free: (a: number, b: number) => void;
    readonly __wbg_play_free: (a: number, b: number) => void;
    readonly emphasis: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly gamefiles_add: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly gamefiles_lend: (a: number, b: number, c: number, d: number, e: number, f: any) => void;
    readonly gamefiles_load: (a: number, b: number, c: number, d: bigint, e: number) => [number, number, number];
    readonly gamefiles_new: () => number;
    readonly gamefiles_start_at: (a: number, b: number, c: number, d: number) => void;
    readonly hosteddeck_ask: (a: number, b: number, c: number) => [number, number, number, number];
    readonly hosteddeck_new: (a: number, b: number, c: bigint) => [number, number, number];
    readonly lastGamesKept: (a: number, b: number) => [number, number];
    readonly loadedgame_about: (a: number) => [number, number];
    readonly loadedgame_carryOver: (a: number, b: number, c: number) => [number, number, number];
    readonly loadedgame_restore: (a: number, b: number, c: number) => [number, number, number];
    readonly loadedgame_set: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly loadedgame_start: (a: number) => [number, number, number];
    readonly play_asTyped: (a: number, b: number, c: number) => [number, number];
    readonly play_begin: (a: number, b: number, c: number) => [number, number];
    readonly play_canUndo: (a: number) => number;
    readonly play_edits: (a: number) => [number, number];
    readonly play_eventsAhead: (a: number) => [number, number];
    readonly play_frame: (a: number) => [number, number];
    readonly play_hostRequest: (a: number) => [number, number];
    readonly play_inherit: (a: number, b: number, c: number) => void;
    readonly play_kind: (a: number) => [number, number];
    readonly play_reopen: (a: number) => void;
    readonly play_reply: (a: number, b: number, c: number) => void;
    readonly play_restartWith: (a: number, b: number, c: number) => [number, number];
    readonly play_restarts: (a: number, b: number, c: number) => number;
    readonly play_revise: (a: number, b: number, c: number) => [number, number];
    readonly play_save: (a: number) => [number, number];
    readonly play_scrollback: (a: number) => [number, number];
    readonly play_step: (a: number, b: number, c: number) => [number, number];
    readonly play_stepQuietly: (a: number, b: number, c: number) => number;
    readonly play_turn: (a: number) => number;
    readonly play_view: (a: number, b: number, c: number) => [number, number];
    readonly play_viewNumbers: (a: number) => [number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
