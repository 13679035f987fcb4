import type { MessageRef, TagValue } from "./shared";
/**
 * What Talefold's own front ends draw round a deck's card. Unlike the prompt, it is still there at the end.
 */
export type Dashboard = {
    gauges: Array<Gauge>;
    /**
     * HTML.
     */
    status: string | null;
    resetText: string | null;
    resetConfirmText: string | null;
    /**
     * Each `src` in the deck's HTML as it is written, and its path from the game's folder.
     */
    pictures: Array<[string, string]>;
};
/**
 * For `--debug`: how chance came to the card that is showing.
 */
export type DealOdds = Array<Odds>;
export type Gauge = {
    name: string;
    level: number;
    label: string | null;
    /**
     * The path of an SVG, or the name of a built-in icon.
     */
    icon: string;
};
/**
 * How full one of a deck's meters is.
 */
export type Meter = {
    name: string;
    /**
     * From 0 to 1.
     */
    level: number;
};
/**
 * How likely one card was to be dealt just now, or why it could not be.
 */
export type Odds = {
    card: string;
    line: number;
    chance: number;
    why?: string;
    dealt?: boolean;
} & Partial<MessageRef>;
/**
 * The way that a card is thrown.
 */
export type Side = "left" | "right";
/**
 * The card that a deck has dealt. Its HTML is as the author wrote it: clean it before you show it.
 */
export type Swipe = {
    html: string;
    /**
     * The class that the author gave the card, for their style sheet.
     */
    cssClass: string;
    left: Swiper;
    right: Swiper;
    meters: Array<Meter>;
    /**
     * The path of a picture to show above the text.
     */
    image?: string;
    /**
     * Who says it, as plain text.
     */
    speaker?: string;
    /**
     * The path of the speaker's picture, in the card's mood.
     */
    portrait?: string;
    /**
     * Whether the content sits at the top of the card, and not in the middle.
     */
    align?: boolean;
    /**
     * What the author wrote in its text as `{@name value}`.
     */
    tags?: {
        [key in string]: TagValue;
    };
};
/**
 * What one side of a card promises.
 */
export type Swiper = {
    /**
     * Plain text.
     */
    hint: string;
    /**
     * HTML.
     */
    preview: string;
    /**
     * The variables that will rise (1) or fall (-1).
     */
    meters: Record<string, number>;
    /**
     * What the author wrote in its hint and its preview as `{@name value}`.
     */
    tags?: {
        [key in string]: TagValue;
    };
};
