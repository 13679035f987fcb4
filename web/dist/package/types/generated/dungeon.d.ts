import type { MessageRef } from "./shared";
/**
 * All of a dungeon that stays the same through a fight. Unlike the prompt, it is there between levels and at the end.
 */
export type Arena = {
    stage: RunStage;
    level: number;
    levels: number;
    name: string;
    /**
     * Whether the author gave the level no name, so that `name` only says its number.
     */
    isNameless: boolean;
    color: string | null;
    tileset: Tileset;
    difficulty: Difficulty;
    seed: number;
    size: Point;
    tile: number;
    map: Array<string>;
    hitStop: number;
    /**
     * The hero's is the first. Every other number here and in a [`FightSnapshot`] that names a look is an index into these.
     */
    looks: Array<Look>;
    /**
     * The upgrades on offer, in the order of the options, and those that have been taken.
     */
    offers: Array<number>;
    taken: Array<number>;
    kills: number;
    /**
     * Milliseconds in the levels that are over.
     */
    time: number;
    /**
     * The hero's health between levels, and its most, if it is carried over.
     */
    health: [number, number] | null;
};
/**
 * How hard a dungeon is. Its file has the numbers for `Normal`.
 */
export type Difficulty = "easy" | "normal" | "hard";
/**
 * A fight, halted between two ticks. Places are in pixels from the top left.
 */
export type DungeonPrompt = {
    /**
     * From 1.
     */
    level: number;
    /**
     * Milliseconds in this level.
     */
    time: number;
    /**
     * What the run's levels are made from.
     */
    seed: number;
    /**
     * The width and height of the level.
     */
    size: Point;
    /**
     * The side of each square of the map.
     */
    tile?: number;
    /**
     * Rows of `#` for wall and `.` for floor. An open arena has none.
     */
    map?: Array<string>;
    hero: Fighter;
    /**
     * In the level's order, the dead too.
     */
    enemies: Array<Fighter>;
    shots: Array<Thing>;
    pickups: Array<Thing>;
};
/**
 * The hero or an enemy.
 */
export type Fighter = {
    /**
     * Which creature it is, by its id in the dungeon's file.
     */
    type: string;
    pos: Point;
    /**
     * Never below 0.
     */
    hp: number;
    /**
     * Its radius.
     */
    rad: number;
    /**
     * Milliseconds until its blow falls, if it is swinging.
     */
    windup?: number;
};
/**
 * How a creature, weapon, pickup or upgrade is drawn.
 */
export type Look = {
    name: string;
    /**
     * The name of a built-in icon, or the path of an SVG to be filled with the colour.
     */
    icon: string | null;
    image: string | null;
    color: string | null;
    /**
     * What stands for it in a map and in the terminal.
     */
    letter: string | null;
    /**
     * What a pickup or an upgrade does, in words.
     */
    effect: string;
    /**
     * Which of Talefold's messages `effect` is, unless that is empty.
     */
    effectRef?: MessageRef;
    boss: boolean;
};
/**
 * A place or a direction. As JSON it is `[x, y]`.
 */
export type Point = [number, number];
export type RunStage = "ready" | "fighting" | "cleared" | "won" | "lost";
/**
 * A shot, by its weapon's id, or a pickup.
 */
export type Thing = {
    type: string;
    pos: Point;
};
/**
 * A stretch of time in a dungeon, and what the player does in it. Start from [`Tick::of`].
 */
export type Tick = {
    /**
     * What falls short of a 10 ms step is carried over.
     */
    ms: number;
    /**
     * Acted on once, first.
     */
    click?: Point;
    /**
     * The way to walk, at full speed if its length is 1 or more. This and the rest are held throughout.
     */
    move?: Point;
    /**
     * Whether to attack.
     */
    attack?: boolean;
    /**
     * The place to attack toward, if not the nearest enemy ahead.
     */
    aim?: Point;
    /**
     * Whether to dash, if the hero can.
     */
    dash?: boolean;
    /**
     * Changes to this, from now on.
     */
    difficulty?: Difficulty;
};
export type TileStyle = "cellar" | "cave" | "sand" | "grass" | "snow";
/**
 * How a level's floor and walls are drawn.
 */
export type Tileset = {
    style: TileStyle;
    /**
     * The paths of the author's own pictures, each of which takes the place of the style's.
     */
    floor: string | null;
    wall: string | null;
};
