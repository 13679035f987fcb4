// The tile sets that nobody built: open ground, between boulders or bushes. Every mark on the floor is too faint to be
// taken for anything in the game.

import type { TileStyle } from "../protocol";
import { type Canvas2D, disc, noise, stroke } from "./canvas";
import { FACE_TOP, SIDE, type Site, type TilePainter } from "./tiles";

type Style = Exclude<TileStyle, "cellar">;

/** The hue and saturation of a level that has no `color`. */
export const USUAL_TINTS: Record<Style, [number, number]> = {
  cave: [25, 16],
  sand: [42, 60],
  grass: [100, 48],
  snow: [205, 50],
};

/** The floor's lightness, in the dark theme and the light. */
const LIGHTNESS: Record<Style, [number, number]> = { cave: [25, 68], sand: [33, 80], grass: [25, 66], snow: [44, 93] };

export class Outdoors implements TilePainter {
  constructor(
    private readonly site: Site,
    private readonly style: Style,
  ) {}

  floor(ctx: Canvas2D, column: number, row: number): void {
    const shade = (change: number) => this.site.shade(...LIGHTNESS[this.style], change);
    const spot = (salt: number) => 11 + noise(column, row, salt) * 26;
    const kind = noise(column, row, 7);
    ctx.fillStyle = shade(0);
    ctx.fillRect(0, 0, SIDE, SIDE);
    if (this.style === "sand") this.ripples(ctx, column, row, shade(-4));
    else if (kind > 0.45) disc(ctx, spot(1), spot(2), 10, shade(this.style === "snow" ? -3 : 2), 0.6);
    for (let speck = 0; speck < 4; speck++) disc(ctx, spot(10 + speck), spot(20 + speck), 0.9, shade(-7));
    if (kind > 0.3) return;
    const [x, y] = [spot(3), spot(4)];
    if (this.style === "grass") blades(ctx, x, y, shade(-10));
    else if (this.style === "sand" && kind < 0.07) shell(ctx, x, y, shade(11), shade(-12));
    else if (this.style === "sand" && kind < 0.18) disc(ctx, x, y, 10.5, "rgb(70 160 190 / 0.28)", 0.55);
    else if (this.style === "sand") blades(ctx, x, y, "rgb(50 110 60 / 0.4)");
    else for (const size of [3.4, 2.2]) disc(ctx, x + size * 3 - 8, y + size, size, shade(-9), 0.7);
  }

  /** They meet at the edges of the tiles. */
  private ripples(ctx: Canvas2D, column: number, row: number, color: string): void {
    for (const [line, y] of [8, 24, 40].entries()) {
      const height = (edge: number) => y + (noise(edge, row, line) - 0.5) * 8;
      ctx.beginPath();
      ctx.moveTo(0, height(column));
      ctx.bezierCurveTo(16, height(column) - 4, 32, height(column + 1) + 4, SIDE, height(column + 1));
      stroke(ctx, color, 1.6);
    }
  }

  wall(ctx: Canvas2D, column: number, row: number): void {
    const lift = { cave: 0, sand: -4, grass: -12, snow: 20 }[this.style];
    const shade = (dark: number, light: number, change = 0) => this.site.shade(dark + lift / 2, light + lift, change);
    const hasFace = this.site.isFloor(column, row + 1);
    ctx.fillStyle = shade(17, 33);
    ctx.fillRect(0, 0, SIDE, SIDE);
    for (let lump = 0; lump < 4; lump++) {
      const jitter = (salt: number) => (noise(column, row, lump + salt) - 0.5) * 5;
      const [x, y] = [13 + (lump % 2) * 22 + jitter(0), 13 + Math.floor(lump / 2) * 22 + jitter(4)];
      const change = jitter(8) - (hasFace && y > FACE_TOP ? 8 : 0);
      disc(ctx, x, y + 1.5, 11 + jitter(12) / 2, shade(27, 41, change), 0.9);
      disc(ctx, x - 1, y - 1.5, 9 + jitter(12) / 2, shade(38, 52, change), 0.78);
      const isWeedy = this.style === "sand" && noise(column, row, lump + 16) < 0.3;
      if (isWeedy) disc(ctx, x + 2, y - 3, 5.5, "rgb(60 130 70 / 0.55)", 0.6);
    }
  }
}

function blades(ctx: Canvas2D, x: number, y: number, color: string): void {
  ctx.beginPath();
  for (const lean of [-5, 0, 5]) {
    ctx.moveTo(x + lean / 3, y + 4);
    ctx.quadraticCurveTo(x + lean / 3, y - 1, x + lean, y - 5);
  }
  stroke(ctx, color, 1.6);
}

function shell(ctx: Canvas2D, x: number, y: number, color: string, ribs: string): void {
  disc(ctx, x, y, 4.6, color, 0.85);
  ctx.beginPath();
  for (const lean of [-3, 0, 3]) {
    ctx.moveTo(x, y + 3.5);
    ctx.lineTo(x + lean, y - 2.5);
  }
  stroke(ctx, ribs, 0.7);
}
