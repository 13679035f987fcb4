/**
 * Something that a player has done, which the game remembers through every restart.
 */
export type Award = {
    /**
     * Plain text, as is the description, which may be empty.
     */
    name: string;
    description: string;
};
/**
 * An option that is on offer.
 */
export type Choice = {
    /**
     * The author's words, with emphasis marked as in [`Event::Text`](crate::Event::Text).
     */
    text: string;
    /**
     * As in [`Event::Text`](crate::Event::Text).
     */
    escaped?: boolean;
    /**
     * It is a link, so its words are already in a paragraph of this frame.
     */
    inline?: boolean;
} & Markup & Partial<MessageRef>;
/**
 * A mistake in a game, or something that looks like one.
 */
export type Diagnostic = {
    severity: Severity;
    /**
     * A fixed name for this kind of mistake, such as `missing-section`.
     */
    code: string;
    message: string;
    /**
     * The likely fix.
     */
    hint: string;
    note?: Note;
    /**
     * Whether the game can be played all the same: true of warnings, and of a draft's unwritten pieces.
     */
    playable: boolean;
    /**
     * The path from the game's folder.
     */
    file: string;
    /**
     * From 1.
     */
    line: number;
    /**
     * From 1, in characters.
     */
    column: number;
    /**
     * The line, in three pieces: before the place, the place, and after it.
     */
    excerpt: [string, string, string];
};
/**
 * A stretch of text drawn in one style.
 */
export type EmphasisRun = {
    text: string;
    italic: boolean;
    bold: boolean;
    /**
     * The index of the option that it is a link to.
     */
    link?: number;
};
/**
 * Something for a front end to show or play. Ignore a variant that you do not know.
 */
export type GameEvent = ({
    "type": "text";
    text: string;
    /**
     * The author put `\` before the star that starts the text, so it is no emphasis.
     */
    escaped?: boolean;
} & Markup) | ({
    "type": "notice";
    text: string;
} & Partial<MessageRef>) | {
    "type": "image";
    src: string;
    /**
     * Words for a player who cannot see it.
     */
    alt?: string;
} | {
    "type": "music";
    src: string | null;
} | {
    "type": "sound";
    src: string;
} | {
    "type": "background";
    src: string | null;
} | {
    "type": "pause";
    seconds?: number;
} | ({
    "type": "award";
} & Award) | {
    "type": "checkpoint";
    name: string;
} | {
    "type": "score";
    value: number;
} | ({
    "type": "part";
} & Join);
export type HostReply = "done" | {
    "failed": string;
} | "noLibrary" | {
    "names": Array<string>;
} | {
    "taken": string;
} | {
    "stored": string;
};
/**
 * Paths are from the game's folder, but for `from`, which is as a person typed it.
 */
export type HostRequest = {
    "type": "save";
    quitting: boolean;
} | {
    "type": "list";
} | {
    "type": "create";
    name: string;
} | {
    "type": "open";
    name: string;
} | {
    "type": "adopt";
    from: string;
    name: string | null;
} | {
    "type": "media";
    medium: Medium;
    stem: string;
    old: Array<string>;
    from: string | null;
};
/**
 * Where one part of a game plays another, or is come back to.
 */
export type Join = {
    /**
     * The path of the part that play is now in.
     */
    part: string;
    /**
     * The name of its kind, such as `story`.
     */
    kind: string;
    /**
     * The kind of the part that was left.
     */
    from: string;
    /**
     * How the part that was left ended, if it did.
     */
    outcome?: string;
};
/**
 * An option that is shown, but cannot be taken.
 */
export type Locked = {
    /**
     * Why, as plain text. It may be empty.
     */
    reason: string;
    /**
     * The index of the next option that is on offer, or their count if none follows.
     */
    before: number;
    /**
     * The author's words, with emphasis marked as in [`Event::Text`](crate::Event::Text).
     */
    text: string;
    /**
     * As in [`Event::Text`](crate::Event::Text).
     */
    escaped?: boolean;
    /**
     * It is a link, so its words are already in a paragraph of this frame.
     */
    inline?: boolean;
} & Markup & Partial<MessageRef>;
/**
 * Positions count the text's Unicode code points, from 0.
 */
export type Markup = {
    /**
     * Who says the paragraph, as plain text.
     */
    speaker?: string;
    /**
     * The path of the speaker's picture, in the paragraph's mood.
     */
    portrait?: string;
    /**
     * What the author wrote as `{@name value}`.
     */
    tags?: {
        [key in string]: TagValue;
    };
    /**
     * The positions of stars that a player typed, in order. They are no emphasis.
     */
    plain?: Array<number>;
    /**
     * The stretches of a paragraph that are options, in order.
     */
    links?: Array<TextLink>;
    /**
     * The stretches that are meters, in order.
     */
    bars?: Array<TextBar>;
};
/**
 * What a media file is for.
 */
export type Medium = "picture" | "sound" | "font" | "workbook";
/**
 * Something that Talefold says.
 */
export type Message = {
    /**
     * In English.
     */
    text: string;
    id: string;
    args?: {
        [key in string]: MessageArg;
    };
};
/**
 * An argument of a message.
 */
export type MessageArg = number | number | string | Array<MessageArg> | Message;
/**
 * Which message a text is, for a host that acts on it or puts it into other words.
 */
export type MessageRef = {
    id: string;
    args?: {
        [key in string]: MessageArg;
    };
};
/**
 * A second place that helps to explain a [`Diagnostic`].
 */
export type Note = {
    message: string;
    /**
     * The path from the game's folder.
     */
    file: string;
    /**
     * From 1.
     */
    line: number;
    /**
     * From 1, in characters.
     */
    column: number;
    /**
     * The line, in three pieces: before the place, the place, and after it.
     */
    excerpt: [string, string, string];
};
/**
 * Why an input was not taken. A refused input changes nothing.
 */
export type Refusal = {
    /**
     * Whole sentences, for the player.
     */
    message: string;
} & Partial<MessageRef>;
/**
 * How much a [`Diagnostic`] matters.
 */
export type Severity = "error" | "warning" | "note";
/**
 * What follows a tag's name.
 */
export type TagValue = string | boolean;
/**
 * A `{bar(value, max)}`. The text has it as block characters, for a front end that draws no meters.
 */
export type TextBar = {
    start: number;
    /**
     * The position after its last character.
     */
    end: number;
    value: number;
    max: number;
};
/**
 * Words in a paragraph that a player can choose.
 */
export type TextLink = {
    start: number;
    /**
     * The position after its last character.
     */
    end: number;
    /**
     * Its index among the options of the same frame's prompt. The link is dead unless that option is `inline`.
     */
    option: number;
};
