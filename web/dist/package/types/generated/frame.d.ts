import type { Command, Line } from "./adventure";
import type { Side, Swipe } from "./deck";
import type { DungeonPrompt, Tick } from "./dungeon";
import type { Award, Choice, GameEvent, Locked, Markup, MessageRef, Refusal } from "./shared";
import type { TablePrompt } from "./table";
/**
 * What a game says of itself.
 */
export type About = {
    /**
     * If the game gives none, the name of its first file or of its folder.
     */
    title: string;
    subtitle: string | null;
    author: string | null;
    /**
     * The lasting name that its saves go by.
     */
    id: string | null;
    /**
     * A tag such as `en-GB`.
     */
    language: string | null;
    /**
     * The path of a picture for the title screen.
     */
    cover: string | null;
    /**
     * The path of the author's style sheet.
     */
    style: string | null;
    /**
     * Whether players may undo.
     */
    undo: boolean;
    layout: Layout;
    /**
     * The name of one of the player's own looks.
     */
    theme: string | null;
    credits: Array<Credit>;
    /**
     * The name of its status page.
     */
    status: string | null;
    /**
     * How many awards there are to win.
     */
    awards: number;
};
/**
 * A question that the player answers by typing.
 */
export type Ask = {
    /**
     * The author's words, with emphasis marked as in a paragraph.
     */
    question: string;
    /**
     * What an empty answer stands for, as plain text.
     */
    default: string;
    /**
     * Only a number is taken.
     */
    numeric?: boolean;
    /**
     * The most characters that an answer can have.
     */
    longest: number;
} & Markup;
/**
 * One heading of the credits, with the lines under it.
 */
export type Credit = {
    role: string;
    names: Array<string>;
};
/**
 * All there is to show after an input. As JSON, it is a frame of the play protocol.
 */
export type Frame = {
    /**
     * What happened since the last prompt, in order.
     */
    events: Array<GameEvent>;
    /**
     * What the game is waiting for.
     */
    prompt: Prompt;
    /**
     * The file where play has halted.
     */
    part: string;
    /**
     * The section where play has halted.
     */
    at: string;
    /**
     * Every variable.
     */
    vars: Record<string, unknown>;
    /**
     * The music that should be playing, which after an undo or a restore the events alone do not tell.
     */
    music?: string;
    /**
     * Likewise the picture behind the words.
     */
    background?: string;
    /**
     * Likewise the last portrait that a paragraph has had since the last background event.
     */
    portrait?: string;
    /**
     * The game's status page as it reads now, if it has one.
     */
    status?: Array<GameEvent>;
    /**
     * Those that the player has, in the order that they were won.
     */
    awards?: Array<Award>;
    /**
     * The names of those that the player can go back to, the oldest first.
     */
    checkpoints?: Array<string>;
    /**
     * Why an input was refused. Only [`Frame::refusing`] sets it.
     */
    error?: Refusal;
};
/**
 * What a player does.
 */
export type Input = {
    "choose": number;
} | {
    seat: number;
    choose: number;
} | {
    "say": string;
} | {
    "swipe": Side;
} | {
    "command": Command;
} | {
    "tick": Tick;
} | {
    "undo": number;
} | {
    "checkpoint": string;
} | {
    restart: true;
};
/**
 * How a story is drawn.
 */
export type Layout = "book" | "novel";
/**
 * One stretch of the story so far, for scrollback.
 */
export type Passage = {
    /**
     * How many inputs came before it.
     */
    turn: number;
    /**
     * What was shown, in order.
     */
    events: Array<GameEvent>;
    /**
     * The story's question at the end of it, if the player typed an answer to one.
     */
    question?: Choice;
    /**
     * What the player chose at the end of it.
     */
    answer: Choice | null;
    /**
     * The kind of the part that they were then in.
     */
    kind: string;
    /**
     * As it was at the end of it.
     */
    scenery: Scenery;
};
/**
 * What the game is waiting for. Undo and restart can be asked for at any prompt.
 */
export type Prompt = {
    "type": "choice";
    options: Array<Choice>;
    /**
     * Those that are shown among them, and cannot be taken.
     */
    locked?: Array<Locked>;
} | ({
    "type": "ask";
} & Ask) | ({
    "type": "swipe";
} & Swipe) | ({
    "type": "line";
} & Line) | ({
    "type": "table";
} & TablePrompt) | ({
    "type": "dungeon";
} & DungeonPrompt) | {
    "type": "end";
    outcome: string;
} | ({
    "type": "fault";
    message: string;
    hint: string;
    file: string;
    line: number;
    /**
     * Which of them `hint` is.
     */
    hintRef?: MessageRef;
} & Partial<MessageRef>);
/**
 * Each is a path from the game's folder.
 */
export type Scenery = {
    music?: string;
    background?: string;
    /**
     * The last that a paragraph has had since the last background event.
     */
    portrait?: string;
};
