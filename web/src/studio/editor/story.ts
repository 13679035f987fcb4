// Colours a story, a line at a time. It only has to look right: what a line really is, the server says.

import type { StreamParser, StringStream } from "@codemirror/language";

/** What each open brace or check is in the middle of, the innermost last. */
export type Open = ("check" | "value" | "words")[];

const STATEMENT = /^(var|include|call|was|play|end|music|image)\b(?!\s*[+-]?=)/i;
const JUMP = /^!.*[^!\s].*!\s*$/;

export function expression(stream: StringStream): string | null {
  if (stream.eatSpace()) return null;
  if (stream.match(/^("[^"]*"|“[^”]*”|'[^']*')/)) return "string";
  if (stream.match(/^(\d+(\.\d+)?|true|false)(?![\p{L}_])/iu)) return "number";
  if (stream.match(/^((and|or|not|once)(?![\p{L}\p{N}_])|[\p{L}_]+(?=\())/iu)) return "keyword";
  if (stream.match(/^[\p{L}\p{M}\p{N}_]+/u)) return "variableName";
  stream.next();
  return "operator";
}

/** `isAtStart` is whether nothing of this statement has been read. */
export function statement(stream: StringStream, state: { isAtStart: boolean; argument: string }): string | null {
  if (stream.eatSpace()) return null;
  const [isAtStart, argument] = [state.isAtStart, state.argument];
  state.isAtStart = stream.peek() === ";";
  const keyword = isAtStart && stream.match(STATEMENT) ? stream.current().toLowerCase() : "";
  state.argument = ["", "var", "end"].includes(keyword) ? "" : keyword === "call" ? "link" : "string";
  if (keyword) return "keyword";
  return argument && stream.match(/^[^;`\]]+/) ? argument : expression(stream);
}

/** Text with `{…}` in it. `plain` matches a run that has no mark. */
export function words(stream: StringStream, open: Open, plain: RegExp, style: string | null): string | null {
  const inner = open.at(-1);
  const mark = (change: () => unknown) => {
    stream.next();
    change();
    return "punctuation";
  };
  if (inner === "check") return stream.peek() === "]" ? mark(() => open.pop()) : expression(stream);
  if (inner && stream.peek() === "}") return mark(() => open.pop());
  if (inner === "value") return stream.peek() === ":" ? mark(() => open.splice(-1, 1, "words")) : expression(stream);
  if (inner && stream.peek() === "|") return mark(() => {});
  if (stream.match("{{")) return style;
  if (stream.match(/^\{(?=.*\})/, false)) return mark(() => open.push("value"));
  if (stream.match(/^\*\*[^*\s{}][^*{}]*\*\*/)) return "strong";
  if (stream.match(/^\*[^*\s{}][^*{}]*\*/)) return "emphasis";
  if (!stream.match(plain)) stream.next();
  return style;
}

interface State {
  line: "text" | "option" | "statement" | "jump";
  open: Open;
  isAtStart: boolean;
  argument: string;
}

const fresh = (): State => ({ line: "text", open: [], isAtStart: true, argument: "" });

function lineStart(stream: StringStream, state: State): string | null | undefined {
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^(<[^<>]*[^<>\s][^<>]*>|\|[^|]*[^|\s][^|]*\|)\s*$/)) return "heading";
  if (stream.match(JUMP)) return "link";
  if (stream.match(/^\\\S/)) return null;
  if (stream.match(/^>\s*/)) {
    state.line = "option";
    if (stream.match(/^\[(?=.*\])/)) state.open.push("check");
    return "punctuation";
  }
  if (stream.eat("~")) state.line = "statement";
  else if (stream.match(/^\[(?=.*\]\s*!.*!\s*$)/)) Object.assign(state, { line: "jump", open: ["check"] });
  else return undefined;
  return "punctuation";
}

export const story: StreamParser<State> = {
  name: "story",
  startState: fresh,
  token(stream, state) {
    if (stream.sol()) Object.assign(state, fresh());
    const isFirst = stream.pos <= stream.string.length - stream.string.trimStart().length;
    const opening = isFirst ? lineStart(stream, state) : undefined;
    if (opening !== undefined) return opening;
    if (state.line === "statement") return statement(stream, state);
    if (state.line === "jump" && state.open.length === 0 && stream.match(/^.+/)) return "link";
    return words(stream, state.open, /^[^{}|*]+/, state.line === "option" ? "labelName" : null);
  },
  languageData: { commentTokens: { line: "//" } },
};
