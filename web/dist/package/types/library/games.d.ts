import type { Frame, Input, LentFunction } from "../protocol";
export interface GameFiles {
    /** The text of each of the game's parts, style sheets and SVGs, and of `talefold.toml`, by its path in the game. */
    files: Record<string, string>;
    /** The address of each other picture and sound, by its path in the game. */
    media?: Record<string, string>;
    /** The file to start at. Without one, the files are taken as a game's folder. */
    entry?: string;
}
export interface PlayOptions {
    /** Makes chance fall the same way every time. */
    seed?: number | bigint;
    /** Replaces variables' first values. */
    set?: Record<string, number | boolean | string | readonly string[]>;
    /** Resumes from what `save()` gave. */
    save?: string;
    /** For the game's expressions and statements to call, by name. One that throws stops the game with a fault. */
    functions?: Record<string, LentFunction>;
}
export interface Playthrough {
    /** What to show now. */
    frame(): Frame;
    /** Takes an input, and gives the frame that follows. If the input is refused, the frame has an `error`. */
    step(input: Input): Frame;
    save(): string;
    /** Takes in the awards and kept values of a save that this playthrough is to replace, so that the player loses none. */
    inherit(save: string): void;
    /** The new text of each file that the player has edited in an adventure, by its path. */
    edits(): Record<string, string>;
}
export interface MountOptions extends Omit<PlayOptions, "save"> {
    /** The SVG of built-in icons by name, as in `talefold/icons.json`. */
    icons?: Record<string, string>;
    /** Called with the first frame, and with each after it. */
    onFrame?(frame: Frame): void;
}
/** `HTMLElement`, named so that a program for Node, which has no such type, can still use `play`. */
type PageElement = typeof globalThis extends {
    HTMLElement: {
        prototype: infer Own;
    };
} ? Own : never;
/** Starts or resumes a game with no display. Rejects, naming each file and line, if the game has errors. */
export declare function play(files: GameFiles, options?: PlayOptions): Promise<Playthrough>;
/**
 * Puts the player in an element, which it fills. It lives in a frame of its own, so that its styles and the page's stay
 * apart. Resolves, once the game is showing, to the way to take it out again.
 */
export declare function mount(host: PageElement, files: GameFiles, options?: MountOptions): Promise<{
    remove(): void;
}>;
export {};
