/** A game's variables, which callbacks change in place. They must stay fit for JSON. */
export type GameState = Record<string, any> & {
    _: Counts;
};
/** The dealer's own record. A callback may change `stage`. */
export interface Counts {
    /** The top one last. */
    stage: string[];
    turns: {
        total: number;
        /** For each frame of `stage`. */
        byStage: number[];
        totalByStage: Record<string, number>;
        /** By number, for cards with a `limit`. */
        byCard: Record<number, number>;
        byType?: Record<string, number>;
    };
    /** For each frame, the numbers of the cards dealt in it. */
    history: {
        byStage: number[][];
    };
}
/** What a `Dealer` is to its callbacks. */
export interface DealerInterface {
    gameState: GameState;
    readonly cards: readonly FlatCard[];
    readonly carder: Display;
    currentStage(): string | undefined;
    nextCard(): void;
}
export type Callback<Result> = (gameState: GameState, dealer: DealerInterface) => Result;
/** A string is an expression. */
export type Amount = number | string | Callback<number>;
export type Words = string | number | Callback<string | number>;
export interface Swiper {
    hint?: Words;
    preview?: Words;
    reward?: Record<string, Amount>;
    scaledReward?: Record<string, Amount>;
    meters?: Record<string, number>;
    do?: string;
    cb?: Callback<unknown>;
    pop?: number | boolean;
    push?: string | string[];
    stage?: string;
    sequence?: CardSet[] | Card;
    card?: CardSet;
    cardSet?: CardSet;
}
/** A card, or with `cards` a group that hands its properties down. */
export interface Card {
    cards?: CardSet;
    id?: string;
    html?: Words;
    image?: string;
    speaker?: string;
    portrait?: string;
    cssClass?: string;
    align?: boolean | string;
    when?: string | string[];
    if?: string;
    weight?: Amount;
    priority?: number;
    limit?: number;
    cool?: number;
    type?: string;
    typeLimit?: number;
    typeCool?: number;
    minTurns?: number;
    maxTurns?: number;
    minTurnsAtStage?: number;
    maxTurnsAtStage?: number;
    minTotalTurnsAtStage?: number;
    maxTotalTurnsAtStage?: number;
    left?: Swiper;
    right?: Swiper;
    next?: Swiper;
}
export type CardSet = Card | Words | CardSet[];
/** A card with all that it inherits. */
export type FlatCard = Card & {
    cardIndex: number;
    when: string[];
};
export interface MeterConfig {
    name: string;
    label?: string;
    min?: number;
    max?: number;
    init?: number;
    icon?: string;
    /** Taken, but not used. */
    iconName?: string;
    level?: string | ((gameState: GameState) => number);
    clamp?: boolean;
    onEmpty?: string;
    onFull?: string;
}
export interface SaveStore {
    getItem(key: string): string | null | undefined;
    setItem(key: string, value: string): void;
    removeItem(key: string): void;
}
export interface DealerConfig {
    carder: Display;
    cards: CardSet;
    meters?: MeterConfig[];
    gameState?: Record<string, unknown>;
    status?: string | Callback<string>;
    meterIconPrefix?: string;
    resetText?: string;
    resetConfirmText?: string;
    localStorage?: SaveStore | null;
    localStorageKey?: string;
    debug?: boolean;
}
export interface StoredGame {
    gameState: GameState;
    /** Absent once the game is over. */
    cardIndex?: number;
    cardHtml?: string;
    outcome?: string;
    /** The lasting names of the cards that it refers to by number. */
    cardNames?: Record<number, string>;
}
export interface ShownSide {
    hint?: string;
    preview?: string;
    /** Only the signs matter. */
    meters?: Record<string, number>;
    /** Called after the card has faded. */
    cb?: () => void;
}
export interface ShownCard {
    html?: string | number;
    /** The address of a picture to show above the text. */
    image?: string;
    /** The name of whoever says it, and the address of their picture. */
    speaker?: string;
    portrait?: string;
    cssClass?: string;
    align?: boolean | string;
    noThrowIn?: boolean;
    left?: ShownSide;
    right?: ShownSide;
    cardIndex?: number;
}
export interface ShownMeter {
    name: string;
    label?: string;
    /** The address of an SVG. */
    icon?: string;
    /** From 0 to 1. */
    level?: () => number;
}
export interface LastGame {
    /** Words for a button. */
    label: string;
    /** Goes back to it, and keeps the game that is left. */
    resume(): void;
}
/** All that a `Dealer` asks of its display. */
export interface Display {
    dealCard(card: ShownCard): void;
    addMeter(meter: ShownMeter, suppressRedraw?: boolean): unknown;
    drawMeters?(): void;
    setStatus(status: () => string): void;
    setRestart(restart: () => void, text?: string, confirm?: string): void;
    /** Is given the way to list the games that a restart has replaced, the latest first. */
    setLastGames?(list: () => LastGame[]): void;
    reset?(): void;
}
