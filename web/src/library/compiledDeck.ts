// A deck with functions in it, compiled by the engine. The engine never calls one: it says which are due, and they are
// called here, between its steps. See `crates/kinds/deck/src/hosted.rs`.

import { HostedDeck } from "../../dist/bindings/engine.js";
import type { Side } from "../kinds/deck/protocol";
import type { Card, Counts, DealerConfig, FlatCard, GameState } from "./types";
import { randomSeed } from "./wasm";

type Sides<Each> = Record<Side, Each>;
type Vars = Record<string, unknown>;
/** Calls the function of this number. */
type Call = (index: number) => unknown;

interface Description {
  cards: ({ name: string; source?: number; html?: number; text?: string; when: string[] } & Sides<{
    hint?: number;
    preview?: number;
    amounts: number[];
    cb?: number;
  }>)[];
  variables: string[];
  firstValues: Vars;
  stages: string[];
  longestCool: number;
  weighs: boolean;
}

export type CardFace = {
  html: string;
  cssClass: string;
  align: boolean;
  image?: string;
  speaker?: string;
  portrait?: string;
} & Sides<{
  hint: string;
  preview: string;
  meters: Record<string, number>;
  amounts: number[];
}>;

/** Objects under these keys are keyed by variable, and are no cards or groups. */
const BY_VARIABLE = new Set(["reward", "scaledReward", "meters"]);

const NESTING_KEYS = /^(cards?|cardSet|sequence|left|right|next|when|push|do)$/;

export class CompiledDeck {
  readonly description: Description;
  // biome-ignore lint/complexity/noBannedTypes: they are the page's, and take whatever the dealer passes
  readonly functions: Function[] = [];
  /** Each object as it was written, with the group that holds it. */
  private readonly sources: { written: Card; group?: number }[] = [];
  private readonly engine: HostedDeck;

  constructor({ cards, meters = [] }: DealerConfig) {
    const deck = { cards: this.encode(cards), meters: meters.map((meter) => this.encode(meter, undefined, true)) };
    try {
      this.engine = new HostedDeck(JSON.stringify(deck), randomSeed());
    } catch (reason) {
      throw new Error(`The deck cannot be played: ${reason}`);
    }
    this.description = this.ask({ step: "describe" });
  }

  private encode(value: unknown, group?: number, isPlain = false): unknown {
    if (typeof value === "function") return { $call: this.functions.push(value) - 1, $code: String(value) };
    if (Array.isArray(value)) return value.map((item) => this.encode(item, group));
    // JSON has no infinity, which pages use for "no limit" and "above all".
    if (typeof value === "number" && Math.abs(value) === Infinity) return Math.sign(value) * 1e300;
    if (typeof value !== "object" || value === null) return value;
    const $source = isPlain ? undefined : this.sources.push({ written: value, group }) - 1;
    // A page's own keys may hold anything, even a cycle, and mean nothing to the engine.
    const entries = Object.entries(value).filter(([key, inner]) => {
      if (key === "text" && "html" in value) return false;
      if (key === "hint" || key === "preview") return inner !== false && typeof inner !== "object";
      return typeof inner !== "object" || NESTING_KEYS.test(key) || BY_VARIABLE.has(key);
    });
    const inside = "cards" in value ? $source : group;
    return {
      ...Object.fromEntries(entries.map(([key, inner]) => [key, this.encode(inner, inside, BY_VARIABLE.has(key))])),
      $source,
    };
  }

  private ask<Answer>(request: object): Answer {
    try {
      return JSON.parse(this.engine.ask(JSON.stringify(request)));
    } catch (reason) {
      throw new Error(`The deck cannot go on: ${reason}`);
    }
  }

  private varsOf(gameState: GameState): Vars {
    return Object.fromEntries(this.description.variables.map((name) => [name, gameState[name]]));
  }

  /** The cards as a page sees them. */
  flatCards(): FlatCard[] {
    const inherited = (source: number | undefined): Card => {
      const { written, group } = this.sources[source ?? -1] ?? {};
      return written ? { ...inherited(group), ...written } : {};
    };
    return this.description.cards.map(({ source, html, when, text }, cardIndex) => {
      const { cards: _, ...card } = inherited(source);
      return {
        ...card,
        html: html === undefined ? (text ?? "") : (this.functions[html] as Card["html"]),
        when,
        cardIndex,
      };
    });
  }

  levels(gameState: GameState): number[] {
    return this.ask({ step: "levels", vars: this.varsOf(gameState) });
  }

  /** Picks the next card, or null if there is none. */
  deal(gameState: GameState, call: Call): { card: number; isLimited: boolean; type?: string } | null {
    const position = () => ({ ...this.topFrame(gameState._), vars: this.varsOf(gameState) });
    const due: number[] = this.description.weighs ? this.ask({ step: "weigh", ...position() }) : [];
    // A function that many cards inherit is asked for each of them, so its answers go back in order.
    const results = due
      .map((index) => call(index))
      .map((weight) => (typeof weight === "number" ? Math.min(weight, 1e100) : 0));
    return this.ask({ step: "deal", ...position(), results });
  }

  private topFrame({ stage, turns, history }: Counts): object {
    const [name, longest] = [stage.at(-1) ?? "", this.description.longestCool];
    return {
      stage: name,
      deals: turns.total,
      dealsInFrame: turns.byStage.at(-1),
      dealsAtStage: turns.totalByStage[name],
      byCard: turns.byCard,
      byType: turns.byType ?? {},
      recent: longest > 0 ? history.byStage.at(-1)?.slice(-longest) : [],
    };
  }

  /** What a card shows but for its `html`, if that is a function, and what each side will pay. */
  show(card: number, gameState: GameState, call: Call): CardFace {
    const described = this.description.cards[card];
    const due = [...(described?.left.amounts ?? []), ...(described?.right.amounts ?? [])];
    const results = due.map((index) => Number(call(index)));
    const face: CardFace = this.ask({ step: "show", card, vars: this.varsOf(gameState), results });
    for (const side of ["left", "right"] as const) {
      const { hint, preview } = described?.[side] ?? {};
      if (hint !== undefined) face[side].hint = String(call(hint) ?? "");
      if (preview !== undefined) face[side].preview = String(call(preview) ?? "");
      face[side].preview ||= face[side].hint;
    }
    return face;
  }

  /** Pays the rewards into `gameState` and runs `do`. */
  pay(card: number, side: Side, amounts: number[], gameState: GameState): { wasAtBound: boolean; outcome?: string } {
    const paid: { vars: Vars; wasAtBound: boolean; outcome?: string } = this.ask({
      step: "pay",
      card,
      side,
      amounts,
      vars: this.varsOf(gameState),
    });
    Object.assign(gameState, paid.vars);
    return paid;
  }

  /** How many frames the swipe keeps, and the stages that it pushes. */
  move(card: number, side: Side, wasAtBound: boolean, gameState: GameState): { kept: number; pushed: string[] } {
    const request = { step: "move", card, side, wasAtBound, stages: gameState._.stage, vars: this.varsOf(gameState) };
    const moved: { vars: Vars; kept: number; pushed: string[] } = this.ask(request);
    Object.assign(gameState, moved.vars);
    return moved;
  }
}
