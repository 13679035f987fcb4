// The cellar's tiles: flagstones, brick walls and lamps.

import { type Canvas2D, disc, fill, noise, OUTLINE, stroke } from "./canvas";
import { FACE_TOP, GLOW_TILES, SIDE, type Site, type TilePainter } from "./tiles";

export class Cellar implements TilePainter {
  constructor(private readonly site: Site) {}

  floor(ctx: Canvas2D, column: number, row: number): void {
    ctx.fillStyle = this.site.shade(22, 66);
    ctx.fillRect(0, 0, SIDE, SIDE);
    const split = noise(column, row, 1);
    const [across, down] = [split < 0.22 ? 2 : 1, split > 0.1 && split < 0.36 ? 2 : 1];
    for (let slab = 0; slab < across * down; slab++) {
      const [width, height] = [SIDE / across, SIDE / down];
      const [x, y] = [(slab % across) * width + 1, Math.floor(slab / across) * height + 1];
      const change = (noise(column, row, slab + 2) - 0.5) * 4;
      for (const [drop, lift] of [
        [0, 2.5],
        [1.5, 0],
      ] as const) {
        ctx.beginPath();
        ctx.roundRect(x, y + drop, width - 2, height - 2 - drop, 5);
        fill(ctx, this.site.shade(28, 75, change + lift));
      }
    }
    this.decorate(ctx, column, row);
  }

  /** Cracks, pebbles and moss, all too faint to be taken for anything in the game. */
  private decorate(ctx: Canvas2D, column: number, row: number): void {
    const spot = (salt: number) => 9 + noise(column, row, salt) * 30;
    const kind = noise(column, row, 7);
    if (kind < 0.1) {
      ctx.beginPath();
      for (let bend = 0; bend < 4; bend++) ctx.lineTo(spot(8) + (spot(9 + bend) - 24) / 3, 2 + bend * 7);
      stroke(ctx, this.site.shade(22, 66), 1.3);
    } else if (kind < 0.24) {
      for (let pebble = 0; pebble < 3; pebble++) {
        const [x, y, size] = [spot(10 + pebble), spot(20 + pebble), 3.2 - pebble * 0.8];
        disc(ctx, x, y + 1, size, this.site.shade(18, 64), 0.75);
        disc(ctx, x, y, size, this.site.shade(36, 82), 0.7);
      }
    } else if (kind < 0.55 && !(this.site.isFloor(column, row - 1) && this.site.isFloor(column - 1, row))) {
      for (let tuft = 0; tuft < 6; tuft++)
        disc(ctx, spot(30 + tuft) * 0.7, spot(40 + tuft) * 0.55, 3 + (tuft % 3) * 1.5, "rgb(110 150 70 / 0.2)", 0.7);
    }
  }

  wall(ctx: Canvas2D, column: number, row: number): void {
    const hasFace = this.site.isFloor(column, row + 1);
    const depth = hasFace ? FACE_TOP : SIDE;
    ctx.fillStyle = this.site.shade(34, 47);
    ctx.fillRect(0, 0, SIDE, depth);
    for (let block = 0; block < (hasFace ? 2 : 4); block++) {
      ctx.beginPath();
      ctx.roundRect((block % 2) * 24 + 1, Math.floor(block / 2) * 24 + 1, 22, Math.min(depth, 24) - 2, 4);
      fill(ctx, this.site.shade(43, 55, (noise(column, row, block) - 0.5) * 5));
    }
    if (hasFace) this.bricks(ctx, column, row, depth);
  }

  private bricks(ctx: Canvas2D, column: number, row: number, top: number): void {
    ctx.fillStyle = this.site.shade(11, 27);
    ctx.fillRect(0, top, SIDE, SIDE - top);
    for (let course = 0; course < 3; course++) {
      for (let x = (course % 2) * -12; x < SIDE; x += 24) {
        ctx.fillStyle = this.site.shade(21, 40, (noise(column * SIDE + x, row, course) - 0.5) * 6 - course * 1.5);
        const [from, to] = [Math.max(x + 0.8, 0), Math.min(x + 23.2, SIDE)];
        ctx.fillRect(from, top + 2 + course * 8.4, to - from, 7);
      }
    }
  }

  private hasLamp(column: number, row: number): boolean {
    const isFace = (column: number) => !this.site.isFloor(column, row) && this.site.isFloor(column, row + 1);
    return (column + row * 2) % 5 === 0 && isFace(column - 1) && isFace(column) && isFace(column + 1);
  }

  light(ctx: Canvas2D, column: number, row: number): void {
    if (!this.hasLamp(column, row)) return;
    const glow = ctx.createRadialGradient(24, 50, 4, 24, 62, SIDE * (GLOW_TILES - 0.4));
    const strength = this.site.isDark ? 0.3 : 0.22;
    for (const share of [0, 0.3, 0.6, 1]) glow.addColorStop(share, `rgb(255 190 90 / ${strength * (1 - share) ** 2})`);
    disc(ctx, 24, 62, SIDE * GLOW_TILES, glow);
    ctx.beginPath();
    ctx.roundRect(18, 22, 12, 16, 3);
    fill(ctx, "#ffd977");
    stroke(ctx, OUTLINE, 2.2);
    disc(ctx, 24, 31, 2.4, "#fffbe8", 1.6);
    disc(ctx, 24, 21, 5, OUTLINE, 0.6);
  }
}
