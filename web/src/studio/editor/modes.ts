// Colours card code, adventures and decks.

import type { StreamParser, StringStream } from "@codemirror/language";
import { expression, newStatement, type Open, type Statement, statement, words } from "./expressions";

const NAME = /^[\p{L}\p{M}\p{N}+*/<=>_.-]+/u;
const FORM = /^(defn?|fn|let|if|hero-set|villain-group|make-[a-z-]+)$/;

interface Code {
  isInText: boolean;
  /** The token before, if that was a bracket or a word. */
  last: string;
  /** How far in each open bracket's next line goes. */
  indents: number[];
}

export const lisp: StreamParser<Code> = {
  name: "lisp",
  startState: () => ({ isInText: false, last: "", indents: [] }),
  token(stream, state) {
    if (!state.isInText && stream.eatSpace()) return null;
    const { last } = state;
    state.last = "";
    if (state.isInText || stream.eat('"')) {
      stream.match(/^(\\.|[^"\\])*/);
      state.isInText = !stream.eat('"');
      if (state.isInText) stream.skipToEnd();
      return "string";
    }
    if (stream.match(/^;.*/)) return "comment";
    if (stream.match(NAME)) {
      state.last = stream.current();
      if (/^(-?\d+|true|false)$/.test(state.last)) return "number";
      if (last === "def" || last === "defn") return "heading";
      return last !== "(" ? null : FORM.test(state.last) ? "keyword" : "variableName";
    }
    state.last = stream.next() ?? "";
    if ("([".includes(state.last)) state.indents.push(stream.column() + (state.last === "(" ? 2 : 1));
    if (")]".includes(state.last)) state.indents.pop();
    return state.last === "@" ? "keyword" : "punctuation";
  },
  indent: (state) => (state.isInText ? 0 : (state.indents.at(-1) ?? 0)),
  languageData: { commentTokens: { line: ";" }, closeBrackets: { brackets: ["(", "[", '"'] } },
};

interface Rule extends Statement {
  side: "none" | "patterns" | "actions";
  /** The first letter of the item that is being read. */
  item: string | undefined;
}

const outside = (): Rule => ({ ...newStatement(), side: "none", item: undefined });

function item(stream: StringStream, state: Rule): string | null {
  if (state.item === undefined) {
    if (state.side === "actions" && stream.match(/^((move|open|close|lock|unlock|do) |continue\b)/)) {
      state.item = "g";
      return "keyword";
    }
    state.item = state.side === "actions" || stream.peek() === "?" ? (stream.next() ?? "") : "";
    if (state.item) return "keyword";
  }
  if (state.item === "?") return expression(stream);
  if (state.item === "~") return statement(stream, state);
  if (state.item === "p") return words(stream, state, /^[^{}|*`\]]+/, null);
  if (!stream.match(/^[^`\]]+/)) stream.next();
  return state.item === "g" ? "link" : state.item ? "number" : "string";
}

/** A file of rules. `lineStart` colours the start of any other line. */
const withRules = (name: string, lineStart: (stream: StringStream) => string | undefined): StreamParser<Rule> => ({
  name,
  startState: outside,
  token(stream, state) {
    const mark = (side: Rule["side"]) => {
      Object.assign(state, outside(), { side });
      return "punctuation";
    };
    if (stream.sol()) {
      mark("none");
      const style = stream.match(/^\s*\[/) ? mark("patterns") : lineStart(stream);
      if (style) return style;
    }
    if (state.side === "none") return words(stream, state, /^[^{}|*]+/, null);
    if (state.side === "patterns" && stream.match(/^\]\s*->\s*\[/)) return mark("actions");
    return stream.match(/^(`|\]\s*$)/) ? mark(state.side) : item(stream, state);
  },
});

export const grow = withRules("grow", (stream) => {
  if (stream.match(/^Name:.*/)) return "heading";
  if (stream.match(/^(Start|Description):/)) return "keyword";
  return stream.match("```") ? "comment" : undefined;
});

export const world: StreamParser<Rule> = {
  ...withRules("world", (stream) => {
    if (stream.match(/^\s*#.*/)) return "comment";
    if (stream.match(/^\s*(Thing|Exits|Everywhere|Answers|Upgrade)\s*(:.*|$)/i)) return "heading";
    return stream.match(/^[^:]+:/) ? "keyword" : undefined;
  }),
  languageData: { commentTokens: { line: "#" } },
};

const COLUMNS = [null, "variableName", "string", "keyword"];

/** Neighbouring columns differ in colour, since nothing lines them up. */
export const sheet: StreamParser<{ row: number; column: number; isQuoted: boolean; separator: string }> = {
  name: "sheet",
  startState: () => ({ row: 0, column: 0, isQuoted: false, separator: "" }),
  token(stream, state) {
    if (stream.sol() && !state.isQuoted) Object.assign(state, { row: state.row + 1, column: 0 });
    state.separator ||= /[,;\t]/.exec(stream.string)?.[0] ?? ",";
    if (!state.isQuoted && stream.eat(state.separator)) {
      state.column += 1;
      return "punctuation";
    }
    while (!stream.eol() && (state.isQuoted || stream.peek() !== state.separator)) {
      if (stream.next() === '"') state.isQuoted = !state.isQuoted;
    }
    return [COLUMNS[state.column % COLUMNS.length], state.row === 1 && "strong"].filter(Boolean).join(" ") || null;
  },
};

/** As the editor copies the state of a mode that does not say how. */
function shallowCopy<State>(state: State): State {
  const fields = Object.entries(state as object).map(([key, value]) => [
    key,
    Array.isArray(value) ? [...value] : value,
  ]);
  return Object.fromEntries(fields);
}

interface Braced<State> {
  inner: State;
  /** The token of the inner mode that is being read again for its braces. */
  token: { end: number; style: string | null } | undefined;
  open: Open;
}

/** A mode of data, with the `{…}` forms in its texts coloured as they are in a story. */
export function withBraces<State>(mode: StreamParser<State>): StreamParser<Braced<State>> {
  const { name, startState, copyState = shallowCopy, indent, languageData } = mode;
  return {
    name,
    languageData,
    startState: (unit) => ({ inner: startState?.(unit) as State, token: undefined, open: [] }),
    copyState: ({ inner }) => ({ inner: copyState(inner), token: undefined, open: [] }),
    indent: ({ inner }, after, context) => indent?.(inner, after, context) ?? null,
    token(stream, state) {
      if (!state.token) {
        const style = mode.token(stream, state.inner);
        if (style === "comment" || !/\{.*\}/.test(stream.current())) return style;
        [state.token, state.open, stream.pos] = [{ end: stream.pos, style }, [], stream.start];
      }
      const [line, { end, style }] = [stream.string, state.token];
      stream.string = line.slice(0, end);
      const found = words(stream, state, /^[^{]+/, style);
      stream.string = line;
      if (stream.pos === end) state.token = undefined;
      return found;
    },
  };
}
