import type { Launch } from "./launch";
import type { Medium, Note, Severity } from "./shared";
export type BotName = "usual" | "greedy" | "search";
/**
 * How a file came to be as a version has it.
 */
export type Cause = "found" | "typed" | "outside" | "renamed" | "restored" | "unsaved" | "deleted" | "moved";
export type CheckReport = {
    /**
     * The file and line of everything that play cannot reach.
     */
    unreachable: Array<[string, number]>;
    /**
     * How many states were told apart and played.
     */
    states: number;
    coverage: Coverage;
    /**
     * The kinds of the parts that bots only sampled.
     */
    sampledKinds: Array<string>;
    problems: Array<Problem>;
    /**
     * How many were left out.
     */
    more: number;
};
export type CompileReport = {
    /**
     * Null while the game cannot be played.
     */
    title: string | null;
    /**
     * The files that the game is made from, in the order that they were read.
     */
    used: Array<UsedFile>;
    problems: Array<Problem>;
    /**
     * How many were left out.
     */
    more: number;
};
export type Completion = {
    label: string;
    /**
     * What is put in.
     */
    text: string;
    kind: CompletionKind;
    detail: string;
    about: string;
};
export type CompletionKind = "keyword" | "key" | "icon" | Noun;
export type Completions = {
    /**
     * The text that a completion replaces.
     */
    range: Range;
    items: Array<Completion>;
};
/**
 * How much of the game a search covered.
 */
export type Coverage = "complete" | "sampled" | "outOfTime" | "stopped";
export type Cursor = {
    path: string;
    at: Position;
};
export type Edge = {
    from: number;
    to: number;
    /**
     * Whether every jump that the edge stands for rests on a check.
     */
    isChecked: boolean;
    /**
     * Whether play comes back after every such jump.
     */
    comesBack: boolean;
    /**
     * Whether every such jump is to a label, and so not to the top of its section.
     */
    isToLabel: boolean;
    /**
     * What the player chooses or types to go this way, and the labels that they come to. Each has only the first few.
     */
    words: Array<string>;
    labels: Array<string>;
};
export type ExportFormat = "html" | "zip" | "godot" | "json";
export type FileEntry = {
    path: string;
    /**
     * It changes whenever the file does.
     */
    revision: string;
    /**
     * These three are judged by the file's name alone.
     */
    language: Language | null;
    kind: string | null;
    medium: Medium | null;
};
export type FileHistory = {
    /**
     * The newest first.
     */
    versions: Array<VersionInfo>;
    medium: Medium | null;
    /**
     * Every file that has a history and is no longer there.
     */
    deleted: Array<string>;
};
export type Fix = {
    title: string;
    edit: TextEdit;
    /**
     * Words in the new text that are there to be typed over.
     */
    placeholder: string | null;
};
export type FolderState = {
    entries: Array<FileEntry>;
    /**
     * Where each file that has been moved is now.
     */
    moves: {
        [key in string]: string;
    };
    pendingEditIds: Array<string>;
    shownPath: string;
    /**
     * Why earlier versions cannot be kept.
     */
    historyError: string | null;
};
/**
 * What the writer chooses on the welcome page.
 */
export type GameChoice = {
    "make": {
        title: string;
        template: string;
    };
} | {
    "open": {
        folder: string;
    };
};
/**
 * What the page is told at its start.
 */
export type GameInfo = {
    /**
     * The game's folder, zip or part, as the writer would name it.
     */
    shownPath: string;
    /**
     * Tells this game from another that was served at the same address.
     */
    identity: string;
    /**
     * The identity of its folder, which outlasts a rename.
     */
    folderIdentity: string;
    newFiles: Array<NewFile>;
    /**
     * Every suffix that a file of text may have.
     */
    textSuffixes: Array<string>;
};
/**
 * What a hidden frame at an earlier port can ask for.
 */
export type HandoverTask = {
    "addPendingEdit": {
        game: string;
        edit: PendingEdit;
    };
} | {
    "handedOver": Record<symbol, never>;
};
export type Hover = {
    range: Range;
    /**
     * It is shown as code.
     */
    title: string;
    /**
     * Talefold's own words, with code between backticks.
     */
    about: string;
    /**
     * The author's own text, from where the name is defined.
     */
    excerpt: string;
};
export type Language = "settings" | "style" | "plain" | Syntax;
/**
 * A sort of file that the writer can add, with the least that it must hold.
 */
export type NewFile = {
    /**
     * The name of a kind of game, or null for a style sheet.
     */
    kind: string | null;
    suffix: string;
    /**
     * `{name}` stands for the file's name without its suffix.
     */
    text: string;
};
export type Noun = "variable" | "file" | "section" | "label" | "pool" | "formula" | "parameter" | "stage" | "scene" | "thing" | "level" | "table" | "card" | "enemy" | "weapon" | "pickup" | "upgrade" | "speaker" | "award" | "checkpoint" | "definition" | "built-in" | "function";
/**
 * What came of a rename, a move or a new file.
 */
export type OperationResult = {
    /**
     * What to give to `undo`.
     */
    id: string;
    /**
     * The old path and the new path of each file that changed.
     */
    files: Array<[string, string]>;
    /**
     * Sentences for the writer, about what could not stay as it was.
     */
    notes: Array<string>;
};
export type OutlineItem = {
    name: string;
    noun: Noun;
    detail: string;
    /**
     * Of its name.
     */
    range: Range;
    /**
     * Of all its lines.
     */
    extent: Range;
};
/**
 * The changes from `base` to `text`, which the file on disk lacks. The browser stores unsaved text in this form too.
 */
export type PendingEdit = {
    path: string;
    /**
     * `None` if there was no such file.
     */
    base: string | null;
    text: string;
    /**
     * A text between the two that may have been saved, though no reply came.
     */
    sent?: string | null;
    /**
     * Whether another program saved an old copy over it. If not, it comes from a browser's storage.
     */
    isOverwritten?: boolean;
};
export type Place = {
    /**
     * The same from one edition to the next.
     */
    key: string;
    name: string;
    noun: Noun;
    detail: string;
    /**
     * The path of its part, and the name of that part's kind.
     */
    part: string;
    kind: string;
    /**
     * Where it is written, or else first named.
     */
    site: Site | null;
    isWritten: boolean;
    isStart: boolean;
    isEnding: boolean;
    /**
     * Whether it is the game's status page, which the player opens from anywhere.
     */
    isStatus: boolean;
    /**
     * Whether it is that, or any edges lead to it from the start, whatever their checks.
     */
    isLinked: boolean;
    /**
     * Whether it stands for a whole part, which has no places of its own.
     */
    isWholePart: boolean;
};
/**
 * A change to the game that runs beside the editor.
 */
export type PlayRequest = {
    "start": {
        at: [string, string] | null;
        set: Array<[string, string]>;
    };
} | {
    "set": {
        save: string;
        name: string;
        typed: string;
    };
} | {
    "replay": Replay;
};
export type Position = {
    line: number;
    character: number;
};
export type Problem = {
    /**
     * How play gets there, if `check` found it.
     */
    route: Route | null;
    range: Range;
    fixes: Array<Fix>;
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
export type Range = {
    start: Position;
    end: Position;
};
export type RenameTarget = {
    name: string;
    noun: Noun;
};
/**
 * A walkthrough, as `check` gives it.
 */
export type Replay = {
    seed: number;
    set: Record<string, unknown>;
    draws?: Array<number>;
    inputs: unknown[];
};
/**
 * The answer to the [`Task`] of the same name. Any other task that gives JSON is answered with `Done`.
 */
export type Reply = {
    "done": null;
} | {
    "scan": FolderState | null;
} | {
    "read": string | null;
} | {
    "save": SaveConflict | null;
} | {
    "add": OperationResult;
} | {
    "move": OperationResult;
} | {
    "followMoves": OperationResult;
} | {
    "undo": OperationResult;
} | {
    "rename": OperationResult;
} | {
    "delete": string | null;
} | {
    "history": FileHistory;
} | {
    "pendingEdits": Array<[string, PendingEdit]>;
} | {
    "diagnostics": CompileReport;
} | {
    "structure": Structure;
} | {
    "complete": Completions | null;
} | {
    "hover": Hover | null;
} | {
    "definition": Site | null;
} | {
    "references": Array<Site>;
} | {
    "prepareRename": RenameTarget;
} | {
    "check": CheckReport;
} | {
    "traffic": Traffic;
} | {
    "simulate": SimulationReport;
} | {
    "play": string;
};
export type Route = {
    walkthrough: Replay;
    /**
     * How many inputs it has.
     */
    length: number;
    /**
     * The last few of them, as a walkthrough writes them.
     */
    last: Array<string>;
};
/**
 * The file no longer holds the text that the edit was made to, so nothing was saved.
 */
export type SaveConflict = {
    /**
     * What the file holds now. Null if it is gone.
     */
    changed: string | null;
};
/**
 * The answer to the [`ServerTask`] of the same name.
 */
export type ServerReply = {
    "edition": Launch;
} | {
    "earlierPorts": Array<number>;
};
export type ServerTask = {
    "edition": Record<symbol, never>;
} | {
    "earlierPorts": Record<symbol, never>;
} | Task;
export type Simulation = {
    runs: number;
    bot: BotName;
    /**
     * Names of variables, and their first values as they were typed.
     */
    set: Array<[string, string]>;
};
export type SimulationReport = {
    /**
     * Fewer than were asked for, if time ran out.
     */
    runs: number;
    /**
     * The report, as HTML.
     */
    page: string;
};
/**
 * A range in one of the game's files.
 */
export type Site = {
    file: string;
    range: Range;
};
export type StoryMap = {
    places: Array<Place>;
    edges: Array<Edge>;
};
export type Structure = {
    storyMap: StoryMap;
    outline: Array<OutlineItem>;
};
/**
 * What the studio's page starts from. It must send `token` with each request.
 */
export type StudioLaunch = {
    "page": "edit";
    token: string;
    game: GameInfo;
} | {
    "page": "welcome";
    token: string;
    welcome: WelcomeInfo;
} | {
    "page": "handover";
    token: string;
};
/**
 * How a file is written, which tells editors how to colour it and exports what its comments are.
 */
export type Syntax = "story" | "json" | "sheet" | "workbook" | "grow" | "world" | "lisp" | "toml";
/**
 * What the page can ask for.
 */
export type Task = {
    "scan": Record<symbol, never>;
} | {
    "read": {
        path: string;
    };
} | {
    "save": {
        path: string;
        base: string | null;
        text: string;
    };
} | {
    "add": {
        path: string;
        text: string;
    };
} | {
    "move": {
        from: string;
        to: string;
    };
} | {
    "followMoves": {
        from: Array<string>;
    };
} | {
    "undo": {
        id: string;
    };
} | {
    "delete": {
        path: string;
    };
} | {
    "history": {
        path: string;
    };
} | {
    "version": {
        path: string;
        id: string;
    };
} | {
    "restore": {
        path: string;
        id: string;
    };
} | {
    "pendingEdits": Record<symbol, never>;
} | {
    "addPendingEdit": {
        game: string;
        edit: PendingEdit;
    };
} | {
    "resolvePendingEdit": {
        id: string;
    };
} | {
    "upload": {
        path: string;
    };
} | {
    "diagnostics": Record<symbol, never>;
} | {
    "structure": {
        path: string;
    };
} | {
    "complete": Cursor;
} | {
    "hover": Cursor;
} | {
    "definition": Cursor;
} | {
    "references": Cursor;
} | {
    "prepareRename": Cursor;
} | {
    "rename": {
        cursor: Cursor;
        name: string;
        keepsSaves: boolean;
    };
} | {
    "check": {
        seconds: number;
    };
} | {
    "traffic": Record<symbol, never>;
} | {
    "simulate": Simulation;
} | {
    "play": PlayRequest;
} | {
    "export": {
        format: ExportFormat;
    };
};
/**
 * A game that a new one can start from.
 */
export type TemplateInfo = {
    /**
     * The name of a kind of game, unless it mixes them.
     */
    name: string;
    summary: string;
};
export type TextEdit = {
    text: string;
    file: string;
    range: Range;
};
export type Traffic = {
    runs: number;
    /**
     * How many runs passed each place of the map, by its key.
     */
    visits: Array<[string, number]>;
};
export type UsedFile = {
    path: string;
    language: Language | null;
    /**
     * The kind of game that reads it.
     */
    kind: string | null;
    /**
     * The names that start a spoken line in it.
     */
    speakers: Array<string>;
};
export type VersionInfo = {
    id: string;
    /**
     * In milliseconds since 1970.
     */
    time: number;
    /**
     * What the file was called then.
     */
    path: string;
    cause: Cause;
};
export type WelcomeInfo = {
    /**
     * The title to offer.
     */
    title: string;
    /**
     * The folder that the game will be in, if that has been named.
     */
    folder: string | null;
    /**
     * The folders here that hold a game already.
     */
    games: Array<string>;
    templates: Array<TemplateInfo>;
};
