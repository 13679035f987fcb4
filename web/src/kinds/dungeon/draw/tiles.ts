// What the tile sets share.

import type { Canvas2D } from "./canvas";

/** Each tile is drawn as if it were this size. */
export const SIDE = 48;
/** Where a wall's top ends and its face begins, if there is floor below it. */
export const FACE_TOP = 20;
/** How far a light reaches. */
export const GLOW_TILES = 3;

/** The level that is being painted. */
export interface Site {
  readonly isDark: boolean;
  isFloor(column: number, row: number): boolean;
  /** The level's own colour, at a lightness for each theme. */
  shade(dark: number, light: number, change?: number): string;
}

/** Each draws with the tile's corner at the origin. */
export interface TilePainter {
  floor(ctx: Canvas2D, column: number, row: number): void;
  wall(ctx: Canvas2D, column: number, row: number): void;
  /** Comes after all the tiles, and may spread over its neighbours. */
  light?(ctx: Canvas2D, column: number, row: number): void;
}
