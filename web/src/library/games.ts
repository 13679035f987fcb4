// Any Talefold game, played from JavaScript: headless, a frame at a time, or in an element with the whole player.

import playerStyles from "../../dist/player.css?raw";
import stagingStyles from "../../dist/staging.css?raw";
import { Game, type Playthrough as Play } from "../engine";
import type { Bundle, Frame, Input, Launch, LentFunction } from "../protocol";
import { element } from "../shell/dom";
import { engineReady, packedEngine } from "./wasm";

/** The script of every kind, and then the player's. The build fills it in. */
declare const PLAYER_SCRIPTS: string;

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
type PageElement = typeof globalThis extends { HTMLElement: { prototype: infer Own } } ? Own : never;

function bundleOf({ files, media = {}, entry = "" }: GameFiles, icons = {}): Bundle {
  const drawings = Object.entries(files).filter(([path]) => /\.svg$/i.test(path));
  const addresses = drawings.map(([path, svg]) => [path, `data:image/svg+xml,${encodeURIComponent(svg)}`]);
  return {
    entry,
    texts: files,
    media: { ...Object.fromEntries(addresses), ...media },
    style: "",
    icons: { ...icons, ...Object.fromEntries(drawings) },
  };
}

function setupOf({ seed, set = {} }: PlayOptions): NonNullable<Launch["setup"]> {
  return {
    seed: seed === undefined ? null : String(seed),
    set: Object.entries(set).map(([name, value]) => [
      name,
      Array.isArray(value) ? JSON.stringify(value) : String(value),
    ]),
  };
}

async function load(bundle: Bundle, options: PlayOptions): Promise<Game> {
  await engineReady();
  try {
    return new Game(bundle, setupOf(options), options.functions);
  } catch (reason) {
    throw new Error(String(reason));
  }
}

/** Starts or resumes a game with no display. Rejects, naming each file and line, if the game has errors. */
export async function play(files: GameFiles, options: PlayOptions = {}): Promise<Playthrough> {
  const game = await load(bundleOf(files), options);
  let playing: Play;
  try {
    playing = options.save === undefined ? game.start() : game.restore(options.save);
  } catch (reason) {
    throw new Error(options.save === undefined ? String(reason) : `The save cannot be used, because ${reason}`);
  } finally {
    game.free();
  }
  return {
    frame: () => playing.frame(),
    step: (input) => playing.step(input),
    save: () => playing.save(),
    inherit: (save) => void playing.inherit(save),
    edits: () => Object.fromEntries(playing.edits()),
  };
}

/**
 * Puts the player in an element, which it fills. It lives in a frame of its own, so that its styles and the page's stay
 * apart. Resolves, once the game is showing, to the way to take it out again.
 */
export async function mount(
  host: PageElement,
  files: GameFiles,
  options: MountOptions = {},
): Promise<{ remove(): void }> {
  const bundle = bundleOf(files, options.icons);
  const game = await load(bundle, options);
  const { title, style } = game.about;
  game.free();
  const launch: Launch = {
    game: { ...bundle, style: files.files[style ?? ""] ?? "" },
    setup: setupOf(options),
    address: `${location.pathname}#${host.id}`,
  };
  const frame = element("iframe", {
    title,
    srcdoc: '<!doctype html><html lang="en"><div id="talefold"></div>',
    style: "display:block;width:100%;height:100%;border:0",
  });
  if (host.clientHeight === 0) frame.style.height = "min(44rem, 90vh)";
  await new Promise((loaded) => {
    frame.addEventListener("load", loaded, { once: true });
    host.replaceChildren(frame);
  });
  const page = frame.contentDocument;
  if (frame.contentWindow) Object.assign(frame.contentWindow, { talefoldFunctions: options.functions });
  const shown = new Promise((resolve) => {
    page?.addEventListener("talefold-frame", (event) => {
      resolve(undefined);
      options.onFrame?.(structuredClone((event as CustomEvent<Frame>).detail));
    });
  });
  const data = (name: string, text: string) => element("script", { type: "text/plain", id: `talefold-${name}` }, text);
  page?.head.append(element("style", {}, playerStyles + stagingStyles));
  page?.body.append(
    data("launch", JSON.stringify(launch)),
    data("engine", packedEngine),
    element("script", {}, PLAYER_SCRIPTS),
  );
  await shown;
  return { remove: () => frame.remove() };
}
