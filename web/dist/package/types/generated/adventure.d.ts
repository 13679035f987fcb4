/**
 * What an adventure wants typed while it is being edited.
 */
export type Asking = "pattern" | "action" | "description" | "number" | "order" | "name" | "file" | "words";
export type Button = {
    label: string;
    /**
     * To be sent as if it had been typed.
     */
    line: string;
};
/**
 * What a player can do with a tap.
 */
export type Buttons = {
    /**
     * And then the commands that need no thing.
     */
    exits: Array<Button>;
    /**
     * Each of these two examines a thing.
     */
    here: Array<Button>;
    carried: Array<Button>;
    /**
     * The label of the thing that was last named.
     */
    focus: string | null;
    /**
     * What can be done with that; or the answers to the question that the player has been asked.
     */
    actions: Array<Button>;
};
/**
 * What a front end's buttons and dropped files can ask of an adventure.
 */
export type Capabilities = {
    commands: Array<Command>;
    imports: Array<Import>;
};
/**
 * One of an adventure's commands. It does what typing its name after a colon does. While a question stands, all
 * but `cancel` are refused.
 */
export type Command = "help" | "helpa" | "about" | "license" | "quit" | "restart" | "change story" | "new" | "extend" | "remove" | "edit" | "reorder" | "description" | "cancel" | "view" | "import adventure" | "save" | "import image" | "import music" | "clear image" | "clear music" | "unanswered" | "look" | "thing" | "delete" | "exits" | "same" | "reword" | "buttons";
/**
 * A command that brings in a file, and the endings of the files that it takes.
 */
export type Import = {
    command: Command;
    endings: Array<string>;
};
/**
 * An adventure is waiting for a typed line.
 */
export type Line = {
    /**
     * The old text, when it is being edited.
     */
    prefill?: string;
    /**
     * What the line will be taken as, if it answers a question and is no move in the game.
     */
    asking?: Asking;
};
/**
 * A rule as it is written.
 */
export type RuleText = {
    patterns: Array<string>;
    actions: Array<string>;
};
/**
 * What a front end's editor does to the scene that the player is in. Rules are counted from 0.
 */
export type SceneChange = {
    "description": string;
} | {
    "add": RuleText;
} | {
    "rule": {
        index: number;
        rule: RuleText | null;
    };
} | {
    "move": {
        from: number;
        to: number;
    };
} | {
    "of": [string, SceneChange];
} | {
    "world": WorldChange;
};
/**
 * The scene that the player is in, as it is written, for a front end to edit in place.
 */
export type SceneDraft = {
    scene: SceneText;
    /**
     * The name of every scene.
     */
    scenes: Array<string>;
    /**
     * What has been typed in this scene and still has no answer.
     */
    unanswered: Array<string>;
    world: WorldDraft;
};
/**
 * A scene as it is written, or the description and rules of a thing.
 */
export type SceneText = {
    name: string;
    description: string;
    rules: Array<RuleText>;
};
/**
 * What Talefold's own front ends draw round an adventure's transcript.
 */
export type SceneView = {
    /**
     * The adventure's name, which its zip goes by.
     */
    adventure: string;
    picture: string | null;
    music: string | null;
    score: number;
    canEdit: boolean;
    /**
     * Whether the player has quit, and can be let back in.
     */
    hasQuit: boolean;
    /**
     * Only an adventure with a world has them.
     */
    buttons: Buttons | null;
};
export type ThingDraft = {
    name: string;
    /**
     * One for each [`WorldField`] from `description` to `verbs`.
     */
    fields: Array<string>;
    rules: Array<RuleText>;
    isInSight: boolean;
};
/**
 * Gives one line of the world file a new value. An empty value removes the line.
 */
export type WorldChange = {
    field: WorldField;
    /**
     * Of the thing, the exit or the answer; or the old list of words. It is empty for a new thing or list.
     */
    name: string;
    value: string;
};
/**
 * The world file as it is written, or as it would be if it were empty.
 */
export type WorldDraft = {
    things: Array<ThingDraft>;
    /**
     * This scene's: the names of each, and where it leads.
     */
    exits: Array<[string, string]>;
    everywhere: Array<RuleText>;
    same: Array<string>;
    /**
     * The name and the words of every standard answer.
     */
    answers: Array<[string, string]>;
    hasButtons: boolean;
};
/**
 * Its names are part of the save format.
 */
export type WorldField = "thing" | "description" | "also" | "place" | "is" | "key" | "verbs" | "exit" | "same" | "answer" | "buttons";
