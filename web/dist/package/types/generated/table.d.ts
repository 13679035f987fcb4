import type { Message, MessageRef } from "./shared";
export type Board = {
    /**
     * From 1, or 0 before the first.
     */
    turn: number;
    players: Array<TablePlayer>;
    /**
     * Whose turn it is comes last, after any extra turns that are queued.
     */
    turnStack: Array<number>;
    twists: number;
    /**
     * How many cards lie face down under the mastermind.
     */
    tacticsLeft: number;
    /**
     * How near the scheme is to making the players lose, if it says.
     */
    progress?: Array<SchemeProgress>;
    /**
     * Whether the player has healed this turn, and so can neither recruit nor fight.
     */
    hasHealed?: boolean;
    /**
     * Each pile, from its top.
     */
    cards: {
        [key in string]: Array<TableCard>;
    };
    /**
     * The design of each card in sight, by its `templateId`.
     */
    templates: {
        [key in string]: Face;
    };
};
/**
 * A board, with only what is new of its piles and designs.
 */
export type BoardChanges = {
    turn: number;
    players: Array<TablePlayer>;
    turnStack: Array<number>;
    twists: number;
    tacticsLeft: number;
    progress?: Array<SchemeProgress>;
    hasHealed?: boolean;
    splices: Array<Splice>;
    templates: {
        [key in string]: Face;
    };
};
/**
 * What a front end needs for play at one screen, beside the prompt. It is there after the game has ended, too.
 */
export type BoardView = {
    /**
     * The seat that the board is shown to: the one that is asked, or a person's while a bot is asked.
     */
    seat: number;
    board: Board;
    /**
     * The seats that the front end is to play, by following the advice.
     */
    bots: Array<number>;
    /**
     * Whether one of those seats is asked. Undo goes back past such a question, since the bot would answer the same.
     */
    isBotAsked: boolean;
    /**
     * The option that the greedy bot would take.
     */
    advice: number | null;
    /**
     * The option that "play all" takes next, while there is a card worth playing.
     */
    playAll: number | null;
    terms: Terms;
};
/**
 * What sort of card it is. An enemy is a villain or a henchman.
 */
export type CardType = "hero" | "enemy" | "mastermind" | "mastermind-tactic" | "scheme" | "bystander" | "wound" | "twist" | "masterstrike";
/**
 * How a game came out.
 */
export type Ending = {
    outcome: TableOutcome;
    reason: string;
    /**
     * Which of Talefold's messages the reason is, unless the words are the scheme's.
     */
    reasonMessage?: MessageRef;
    /**
     * By seat.
     */
    scores: Array<number>;
};
/**
 * What is printed on a card.
 */
export type Face = {
    type: CardType;
    name: string;
    /**
     * A hero's set, an enemy's group, or a tactic's mastermind.
     */
    group: string;
    class: string;
    team: string;
    cost: number | null;
    /**
     * Each with a `+` after it if it can grow.
     */
    attack: string | null;
    recruit: string | null;
    vp: string | null;
    text: string;
    /**
     * The words in `text` that say when an effect happens, such as "Fight:", in order.
     */
    labels?: Array<Message>;
    /**
     * The name of a built-in icon, or the path of a picture.
     */
    art: string;
};
export type Listing = {
    name: string;
    minPlayers: number;
    /**
     * Each design once.
     */
    faces: Array<Face>;
};
/**
 * One legal answer at a table.
 */
export type Offer = {
    text: string;
    /**
     * `play`, `recruit`, `fight`, `heal`, `end`, `card`, `pass`, `yes`, `no` or `option`.
     */
    kind: OfferKind;
    card: Placed | null;
} & Partial<MessageRef>;
/**
 * What an option does. [`Offer::kind`] is its name, since embedders match on that text.
 */
export type OfferKind = "play" | "recruit" | "fight" | "heal" | "end" | "card" | "pass" | "yes" | "no" | "option";
export type Placed = {
    location: string;
    index: number;
} & ({
    "visible": "Hidden";
} | ({
    "visible": "All";
} & SeenCard));
export type Resources = {
    attack: number;
    /**
     * Recruit points.
     */
    money: number;
};
/**
 * Something that a scheme counts, in the author's words.
 */
export type SchemeProgress = {
    label: string;
    count: number;
    /**
     * The count at which the players lose.
     */
    limit: number;
};
export type SeenCard = {
    id: number;
    type: CardType;
    name: string;
    templateId: string;
    /**
     * What it would cost to fight just now, for an enemy that can be fought.
     */
    attack?: number;
};
/**
 * What a game can be set up with.
 */
export type SetupOptions = {
    masterminds: Array<Listing>;
    schemes: Array<Listing>;
    heroes: Array<Listing>;
    villains: Array<Listing>;
    henchmen: Array<Listing>;
    terms: Terms;
};
export type Splice = {
    pile: string;
    at: number;
    remove: number;
    insert: Array<TableCard>;
};
export type TableCard = {
    "visible": "Hidden";
} | ({
    "visible": "All";
} & SeenCard);
export type TableOutcome = "won" | "lost" | "draw";
export type TablePlayer = {
    id: number;
    resources: Resources;
};
/**
 * What one seat is asked at a table.
 *
 * Answer with `Input::Choose`, or for another seat `Input::ChooseFor`.
 */
export type TablePrompt = {
    /**
     * Whose view this is, from 0. An onlooker has none.
     */
    seat: number | null;
    question: string;
    /**
     * Which of Talefold's messages the question is.
     */
    questionMessage: MessageRef;
    /**
     * Every legal answer. There are none for a seat that is not being asked.
     */
    options: Array<Offer>;
    /**
     * Every seat that is being asked something.
     */
    waiting: Array<number>;
    board: Board;
};
/**
 * The author's word for each form that a message may ask for, as in `a hero` or `heroes`. A form that a message gives
 * a capital letter is found without it. A verb that is spelt like another term has `to` before it, which is not shown.
 */
export type Terms = {
    [key in string]: string;
};
