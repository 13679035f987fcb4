// Floors and walls, drawn from the map and its tile set. They are painted in patches, which are kept while they are on the screen.

import type { Arena } from "../protocol";
import { type Canvas2D, createCanvas, hueOf, OUTLINE } from "./canvas";
import { Cellar } from "./cellar";
import { Outdoors, USUAL_TINTS } from "./outdoors";
import { FACE_TOP, GLOW_TILES, SIDE, type Site, type TilePainter } from "./tiles";

/** In pixels of the device. */
const PATCH = 384;

/** The author's own, once they have loaded. */
export interface TilePictures {
  floor?: HTMLImageElement;
  wall?: HTMLImageElement;
}

export class Ground implements Site {
  readonly backgroundColor: string;
  private readonly patches = new Map<string, HTMLCanvasElement>();
  private readonly tint: [hue: number, saturation: number];
  private readonly painter: TilePainter;
  private readonly columns: number;
  private readonly rows: number;

  /** `zoom` is the device's pixels in one of the level's. */
  constructor(
    readonly arena: Arena,
    readonly zoom: number,
    readonly isDark: boolean,
    readonly pictures: TilePictures,
  ) {
    const { style } = arena.tileset;
    this.painter = style === "cellar" ? new Cellar(this) : new Outdoors(this, style);
    const usual: [number, number] = style === "cellar" ? [(arena.level * 67 + 320) % 360, 25] : USUAL_TINTS[style];
    this.tint = arena.color ? hueOf(arena.color) : usual;
    const count = (length: number) => Math.max(1, Math.round(length / (arena.tile || 56)));
    [this.columns, this.rows] = [count(arena.size[0]), count(arena.size[1])];
    this.backgroundColor = this.shade(7, 30);
  }

  /** `left` and `top` are where the screen's corner is, in the device's pixels. */
  draw(ctx: Canvas2D, left: number, top: number): void {
    const shown = new Set<string>();
    for (let y = Math.floor(top / PATCH) * PATCH; y < top + ctx.canvas.height; y += PATCH) {
      for (let x = Math.floor(left / PATCH) * PATCH; x < left + ctx.canvas.width; x += PATCH) {
        const key = `${x} ${y}`;
        const patch = this.patches.get(key) ?? this.paint(x, y);
        this.patches.set(key, patch);
        shown.add(key);
        ctx.drawImage(patch, x - left, y - top);
      }
    }
    if (this.patches.size < shown.size * 2) return;
    for (const key of this.patches.keys()) if (!shown.has(key)) this.patches.delete(key);
  }

  shade(dark: number, light: number, change = 0): string {
    const [hue, saturation] = this.tint;
    return `hsl(${hue + change * 2} ${saturation * (this.isDark ? 0.55 : 0.75)}% ${(this.isDark ? dark : light) + change}%)`;
  }

  isFloor(column: number, row: number): boolean {
    const { map } = this.arena;
    if (map.length > 0) return map[row]?.[column] === ".";
    return column >= 0 && row >= 0 && column < this.columns && row < this.rows;
  }

  private paint(left: number, top: number): HTMLCanvasElement {
    const ctx = createCanvas(PATCH, PATCH);
    const [width, height] = [
      (this.arena.size[0] / this.columns) * this.zoom,
      (this.arena.size[1] / this.rows) * this.zoom,
    ];
    ctx.fillStyle = this.backgroundColor;
    ctx.fillRect(0, 0, PATCH, PATCH);
    ctx.lineCap = "round";
    const each = (margin: number, draw: (column: number, row: number) => void) => {
      const [first, last] = [Math.floor(left / width) - margin, (left + PATCH) / width + margin];
      const bottom = Math.min((top + PATCH) / height + margin, this.rows + 1);
      for (let row = Math.max(Math.floor(top / height) - margin, -1); row < bottom; row++) {
        for (let column = Math.max(first, -1); column < Math.min(last, this.columns + 1); column++) {
          // On whole pixels, so that no seam shows between two tiles.
          const [x, y] = [Math.round(column * width), Math.round(row * height)];
          const [across, down] = [Math.round((column + 1) * width) - x, Math.round((row + 1) * height) - y];
          ctx.setTransform(across / SIDE, 0, 0, down / SIDE, x - left, y - top);
          draw(column, row);
        }
      }
    };
    each(1, (column, row) => this.paintTile(ctx, column, row));
    if (!this.pictures.wall) each(GLOW_TILES, (column, row) => this.painter.light?.(ctx, column, row));
    return ctx.canvas;
  }

  private paintTile(ctx: Canvas2D, column: number, row: number): void {
    const { floor, wall } = this.pictures;
    if (this.isFloor(column, row)) {
      if (floor) ctx.drawImage(floor, 0, 0, SIDE, SIDE);
      else this.painter.floor(ctx, column, row);
      ctx.fillStyle = "rgb(20 8 24 / 0.2)";
      if (!this.isFloor(column, row - 1)) for (const depth of [5, 12]) ctx.fillRect(0, 0, SIDE, depth);
      if (!this.isFloor(column - 1, row)) ctx.fillRect(0, 0, 6, SIDE);
    } else if (this.isNearFloor(column, row)) {
      if (wall) ctx.drawImage(wall, 0, 0, SIDE, SIDE);
      else this.painter.wall(ctx, column, row);
      this.outlineWall(ctx, column, row);
    }
  }

  private isNearFloor(column: number, row: number): boolean {
    return [-1, 0, 1].some((down) => [-1, 0, 1].some((across) => this.isFloor(column + across, row + down)));
  }

  /** A dark line wherever the wall ends, since that is just where a body stops. */
  private outlineWall(ctx: Canvas2D, column: number, row: number): void {
    const ends = (across: number, down: number) =>
      this.isFloor(column + across, row + down) || !this.isNearFloor(column + across, row + down);
    const isFlat = !this.pictures.wall && !this.isFloor(column, row + 1);
    ctx.fillStyle = OUTLINE;
    if (ends(0, -1)) ctx.fillRect(0, 0, SIDE, 2.5);
    if (ends(0, 1)) ctx.fillRect(0, SIDE - 2.5, SIDE, 2.5);
    for (const [across, x] of [
      [-1, 0],
      [1, SIDE - 2.5],
    ] as const) {
      if (ends(across, 0)) ctx.fillRect(x, 0, 2.5, SIDE);
      else if (isFlat && this.isFloor(column + across, row + 1)) ctx.fillRect(x, FACE_TOP, 2.5, SIDE - FACE_TOP);
    }
  }
}
