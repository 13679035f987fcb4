// Draws one frame of a fight, between its last two ticks.

import type { Game } from "../../../engine";
import { type FightSnapshot, livingEnemies, nearest, type Sprite, TICK_MS } from "../fight";
import type { FightEvent } from "../fightEvents";
import type { Arena } from "../protocol";
import { Bitmaps } from "./bitmaps";
import { Camera, interpolate } from "./camera";
import { type Canvas2D, createCanvas, disc, fill, OUTLINE, stroke, TAU } from "./canvas";
import type { DrawContext } from "./drawContext";
import { Effects } from "./effects";
import { drawFallen, drawFigure, drawHealth, drawShadow, flipOf } from "./figures";
import { Ground, type TilePictures } from "./ground";
import { drawShot, drawTrail, drawWarning } from "./weapons";

const PICKUP_SIDE = 32;
/** How long after its last swing an enemy is kept in view. */
const ATTENTION_MS = 3000;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Renderer {
  readonly camera = new Camera();
  readonly effects = new Effects();
  private readonly ctx: Canvas2D;
  private level: { arena: Arena; bitmaps: Bitmaps } | undefined;
  private ground: Ground | undefined;
  private tilePictures: TilePictures = {};
  private drawing: DrawContext | undefined;
  private font = "serif";
  /** Whether the picture would change even with the fight standing still. */
  private hasChanged = true;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.ctx = createCanvas(1, 1, canvas);
  }

  get reducesMotion(): boolean {
    return reducedMotion.matches;
  }

  private get isDark(): boolean {
    return document.documentElement.dataset.theme === "dark";
  }

  private get density(): number {
    return Math.min(devicePixelRatio, 3);
  }

  get isStale(): boolean {
    const isSharp = this.canvas.width === Math.ceil(this.camera.width * this.density);
    return this.hasChanged || !isSharp || this.ground?.isDark !== this.isDark;
  }

  resize(width: number, height: number): void {
    Object.assign(this.camera, { width: Math.max(width, 1), height: Math.max(height, 1) }).snap();
    this.hasChanged = true;
  }

  private loadTiles(game: Game, { tileset }: Arena): void {
    const pictures: TilePictures = {};
    this.tilePictures = pictures;
    for (const part of ["floor", "wall"] as const) {
      const [address, image] = [game.addressOf(tileset[part]), new Image()];
      image.onload = () => {
        pictures[part] = image;
        this.ground = undefined;
      };
      if (address) image.src = address;
    }
  }

  enter(game: Game, arena: Arena): void {
    this.loadTiles(game, arena);
    const old = this.level?.bitmaps;
    const isSame = old?.game === game && JSON.stringify(old.looks) === JSON.stringify(arena.looks);
    const loaded = () => {
      this.hasChanged = true;
    };
    this.level = { arena, bitmaps: isSame ? old : new Bitmaps(game, arena.looks, loaded) };
    this.font = getComputedStyle(this.canvas).fontFamily;
    this.hasChanged = true;
    this.camera.snap();
    this.effects.clear();
  }

  handle(event: FightEvent, fight: FightSnapshot): void {
    if (this.drawing) this.effects.handle(event, fight, this.drawing);
  }

  /** `lag` is how many milliseconds before the snapshot to show, and `passed` how many since the last frame. */
  draw(fight: FightSnapshot, lag: number, passed: number): void {
    if (!this.level) return;
    const { ctx, canvas, camera, density, reducesMotion, isDark } = this;
    const { arena, bitmaps } = this.level;
    const [width, height] = [Math.ceil(camera.width * density), Math.ceil(camera.height * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [time, positionOf] = [fight.time - lag, (sprite: Sprite) => interpolate(sprite, lag / TICK_MS)];
    const hero = fight.hero.sprite;
    const attackers = livingEnemies(fight).filter(({ swung }) => swung >= 0 && swung < ATTENTION_MS);
    camera.follow(positionOf(hero), nearest(attackers, hero)?.sprite, hero.rad, arena.size, passed);
    const [zoom, shake] = [camera.scale * density, reducesMotion ? { x: 0, y: 0 } : this.effects.shake(time)];
    if (this.ground?.arena !== arena || this.ground.zoom !== zoom || this.ground.isDark !== isDark)
      this.ground = new Ground(arena, zoom, isDark, this.tilePictures);
    const [left, top] = [
      Math.round(camera.left * zoom + shake.x * density),
      Math.round(camera.top * zoom + shake.y * density),
    ];
    ctx.resetTransform();
    this.ground.draw(ctx, left, top);
    ctx.setTransform(zoom, 0, 0, zoom, -left, -top);
    ctx.lineJoin = "round";
    this.drawing = { ctx, camera, bitmaps, zoom, time, lag, reducesMotion, positionOf };
    drawFight(this.drawing, fight);
    this.effects.draw(this.drawing, this.font);
    this.hasChanged = false;
  }
}

function drawFight(drawing: DrawContext, fight: FightSnapshot): void {
  const { camera, bitmaps } = drawing;
  const shown = fight.figures
    .map((figure, index) => ({ figure, index }))
    .filter(({ figure }) => camera.shows(figure.sprite, figure.reach + figure.sprite.rad * 2));
  const living = shown
    .filter(({ figure }) => figure.hp > 0)
    .sort((first, second) => first.figure.sprite.y - second.figure.sprite.y);
  for (const { figure } of shown) if (figure.hp <= 0) drawFallen(drawing, figure);
  for (const warning of fight.warnings) {
    const figure = fight.figures[warning.figure];
    if (figure && camera.shows(warning, warning.length + warning.lane)) drawWarning(drawing, warning, figure);
  }
  for (const { figure } of living) drawShadow(drawing, figure);
  drawTargetMarkers(drawing, fight);
  for (const { sprite, taken } of fight.pickups)
    if (taken < 0 && camera.shows(sprite, PICKUP_SIDE)) drawPickup(drawing, sprite);
  for (const { figure, index } of living) drawFigure(drawing, figure, index);
  for (const { figure, index } of living) {
    drawTrail(drawing, figure, flipOf(figure));
    if (index > 0 && figure.hp < figure.maxHp && !bitmaps.looks[figure.sprite.look]?.boss) drawHealth(drawing, figure);
  }
  for (const shot of fight.shots) if (camera.shows(shot, PICKUP_SIDE)) drawShot(drawing, shot);
}

function drawPickup(drawing: DrawContext, sprite: Sprite): void {
  const { ctx, bitmaps, zoom, time, reducesMotion } = drawing;
  const [{ x, y }, bob] = [drawing.positionOf(sprite), reducesMotion ? 0 : Math.sin(time / 260 + sprite.look) * 2.5];
  for (const size of [21, 15]) disc(ctx, x, y + 9, size, "rgb(255 226 122 / 0.22)", 0.5);
  ctx.drawImage(
    bitmaps.get(sprite.look, PICKUP_SIDE * zoom),
    x - PICKUP_SIDE / 2,
    y + 8 + bob - PICKUP_SIDE,
    PICKUP_SIDE,
    PICKUP_SIDE,
  );
}

/** A ring under the hero and under its target, and an arrow to the nearest enemy if none is on the screen. */
function drawTargetMarkers(drawing: DrawContext, fight: FightSnapshot): void {
  const { ctx, camera } = drawing;
  const { hero } = fight;
  if (hero.hp <= 0) return;
  for (const [figure, color] of [
    [hero, "rgb(255 255 255 / 0.6)"],
    [fight.figures[fight.target], "#ffd24a"],
  ] as const) {
    if (!figure || figure.hp <= 0) continue;
    const [{ x, y }, { rad }] = [drawing.positionOf(figure.sprite), figure.sprite];
    ctx.beginPath();
    ctx.ellipse(x, y + rad * 0.6, rad * 1.15, rad * 0.55, 0, 0, TAU);
    stroke(ctx, color, 2);
  }
  const enemy = nearest(livingEnemies(fight), hero.sprite)?.sprite;
  if (!enemy || camera.shows(enemy, 0)) return;
  const { x, y } = drawing.positionOf(hero.sprite);
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(Math.atan2(enemy.y - y, enemy.x - x));
  ctx.translate(hero.sprite.rad * 2 + 24, 0);
  ctx.beginPath();
  for (const [along, across] of [
    [10, 0],
    [-5, 8],
    [-1, 0],
    [-5, -8],
  ] as const)
    ctx.lineTo(along, across);
  ctx.closePath();
  stroke(ctx, OUTLINE, 4);
  fill(ctx, "#ffd24a");
  ctx.restore();
}
