import type { MessageRef } from "./shared";
import type { Board, BoardChanges, Ending, Listing, Offer, Terms } from "./table";
export type ApiError = {
    code: ErrorCode;
    /**
     * One or two sentences, fit to show to a player.
     */
    error: string;
} & Partial<MessageRef>;
export type ErrorCode = "bad-request" | "no-token" | "forbidden" | "not-found" | "wrong-method" | "too-slow" | "stale" | "not-on-offer" | "too-large" | "not-json" | "too-fast" | "broken" | "full" | "unavailable" | "stopping";
/**
 * What a table can be set up with.
 */
export type GameInfo = {
    title: string;
    subtitle: string | null;
    language: string | null;
    masterminds: Array<Listing>;
    schemes: Array<Listing>;
    heroes: Array<Listing>;
    villains: Array<Listing>;
    henchmen: Array<Listing>;
    terms: Terms;
};
/**
 * A client's first message on a WebSocket. The token goes here and not in the address, which proxies write to their
 * logs.
 */
export type Handshake = {
    token?: string;
};
/**
 * What the lobby's page starts from.
 */
export type LobbyLaunch = {
    game: GameInfo;
    /**
     * The address of each picture, by its path in the game.
     */
    media: {
        [key in string]: string;
    };
    /**
     * The SVG of each icon, by its name or path.
     */
    icons: {
        [key in string]: string;
    };
    style: string;
    vars: Record<string, unknown>;
};
export type NewTableReply = {
    id: string;
    /**
     * By seat.
     */
    tokens: Array<string>;
};
export type NewTableRequest = {
    seats: Array<SeatChange>;
    /**
     * The seat whose token looks after the others.
     */
    host?: number;
    mastermind?: string;
    scheme?: string;
    heroes?: Array<string>;
    villains?: Array<string>;
    henchmen?: Array<string>;
    /**
     * Milliseconds that a bot waits before a move.
     */
    pace?: number;
};
export type NewToken = {
    token: string;
};
export type PastGame = {
    game: number;
    /**
     * Seconds since 1970.
     */
    ended: number;
    seats: Array<{
        name: string | null;
        bot: boolean;
    }>;
    ending: Ending | null;
    /**
     * A list of past games leaves this out.
     */
    log?: Array<RoomLogStep>;
};
export type PastGameList = {
    /**
     * The latest first.
     */
    results: Array<PastGame>;
};
/**
 * A room as one client may see it.
 */
export type RoomFrame<BoardOrChanges> = {
    version: number;
    /**
     * A spectator has none.
     */
    seat: number | null;
    seats: Array<RoomSeat>;
    /**
     * The seats that are being asked something.
     */
    waiting: Array<number>;
    question: string | null;
    questionMessage: MessageRef | null;
    options: Array<Offer>;
    /**
     * The option that the greedy bot would take.
     */
    advice: number | null;
    /**
     * The same option, if it plays a card from the hand.
     */
    playAll: number | null;
    /**
     * Whether this seat can take back its last move.
     */
    canUndo: boolean;
    ending: Ending | null;
    /**
     * The seats that have agreed to play again.
     */
    rematch: Array<number>;
    pastGames: number;
    board: BoardOrChanges;
    log: Array<RoomLogStep>;
};
/**
 * What one deal or choice added to the log.
 */
export type RoomLogStep = {
    version: number;
    lines: Array<string>;
    /**
     * Which message each line is.
     */
    messages?: Array<MessageRef | null>;
    /**
     * Whether a new game starts here. A past game's log leaves this out.
     */
    deal?: boolean;
};
export type RoomSeat = {
    name: string | null;
    bot: boolean;
    host?: boolean;
    /**
     * How many WebSockets hold it. A client is told only whether any does.
     */
    here: boolean;
};
/**
 * A client's change to a seat. A field that it leaves out stays as it is.
 */
export type SeatChange = {
    name?: string;
    bot?: boolean;
};
/**
 * What a client sends to move.
 */
export type SeatChoice = {
    version: number;
    choose?: number;
    restart?: boolean;
    undo?: boolean;
};
export type ServerMessage = ({
    "type": "table";
} & RoomFrame<Board>) | ({
    "type": "change";
} & RoomFrame<BoardChanges>) | {
    "type": "done";
    version: number;
} | ({
    "type": "refused";
} & ApiError) | {
    "type": "alive";
};
