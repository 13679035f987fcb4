// Colours a story, a line at a time.

import type { StreamParser, StringStream } from "@codemirror/language";
import { HEADER, IN_STARS, LAST_JUMP } from "./blocks";
import { newStatement, type Statement, statement, words } from "./expressions";

const JUMP = /^!.*[^!\s].*!\s*$/;
/** Such as `~ Sound and Fury ~`. */
const TITLE = /^~[^=]*~\s*$/;

interface State extends Statement {
  line: "text" | "option" | "statement" | "jump";
  /** Where the jump that ends an option starts, or -1. */
  jumpAt: number;
}

const fresh = (): State => ({ ...newStatement(), isStory: true, line: "text", jumpAt: -1 });

function lineStart(stream: StringStream, state: State): string | null | undefined {
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  // A line in stars is a header if a picture follows, as one usually does if it starts the story.
  if (stream.match(HEADER, false) || IN_STARS.test(stream.string.trim())) state.isInPreamble = false;
  if (stream.match(HEADER)) return "heading";
  if (state.isInPreamble && stream.match(TITLE)) return null;
  if (stream.match(JUMP)) return "link";
  if (stream.match(/^\\\S/)) return null;
  if (stream.match(/^>\s*/)) {
    Object.assign(state, { line: "option", jumpAt: stream.string.search(LAST_JUMP) });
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
  startState: () => ({ ...fresh(), isInPreamble: true }),
  token(stream, state) {
    if (stream.sol()) Object.assign(state, fresh());
    const isFirst = stream.pos <= stream.string.length - stream.string.trimStart().length;
    const opening = isFirst ? lineStart(stream, state) : undefined;
    if (opening !== undefined) return opening;
    if (state.line === "statement") return statement(stream, state);
    if (state.line === "jump" && state.open.length === 0 && stream.match(/^.+/)) return "link";
    if (stream.pos === state.jumpAt && stream.match(/^![^!]+!+/)) return "link";
    if (state.line === "option") return words(stream, state, /^[^{}|*!]+/, "labelName");
    return words(stream, state, /^[^{}|*]+/, null);
  },
  languageData: { commentTokens: { line: "//" } },
};
