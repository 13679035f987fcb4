// Colours what every kind of game shares: expressions, statements, and text with `{…}` in it.
// It only has to look right: what a line really is, the server says.

import type { StringStream } from "@codemirror/language";

/** What each open brace, check or quote is in the middle of, the innermost last. */
export type Open = ("check" | "value" | "count" | "words" | "plural" | "tag" | "link" | "quoted")[];

export interface Prose {
  open: Open;
  /** Only a story has glue, labels and links. */
  isStory?: boolean;
}

export interface Statement extends Prose {
  /** Whether nothing of this statement has been read, but perhaps a check. */
  isAtStart: boolean;
  /** Its first word, if that is a keyword. */
  keyword: string;
  /** Whether the last thing read was that word. */
  isAfterKeyword: boolean;
  /** Whether it is before a story's first section. */
  isInPreamble?: boolean;
}

export const newStatement = (): Statement => ({ open: [], isAtStart: true, keyword: "", isAfterKeyword: false });

/** `~ draw count = 1` sets a variable. */
const KEYWORD =
  /^((var|define)(?=\s+[^\s=+-])|(include|call|was|play|end|music|image|if|else|ask|expect|storylet|weight|priority|draw|offer)(?![\p{L}\p{N}_])(?![\p{L}\p{M}\p{N}_\s]*[+-]?=(?!=)))/iu;
/** `sound(2)` calls a host's function, and `sound level = 3` sets a variable. */
const STAGING =
  /^(sound|background|pause|award|checkpoint|reset)(?![\p{L}\p{N}_(])(?![\p{L}\p{M}\p{N}_\s]*[+-]?=(?!=))/iu;
/** In a section, `keep calm = 1` sets a variable. */
const PREAMBLE = /^(keep(?=\s+[^\s=+-])|(speaker|status)(?=(\s[^=]*)?$))/i;
const POOL = /^[^;"“[]+?(?=(\s+\d+)?\s*([;"“[]|$))/;
const PATH = /^[^;`\]]+/;
/** What follows a keyword, where that is no expression. */
const ARGUMENTS: Partial<Record<string, [RegExp, string]>> = {
  call: [PATH, "link"],
  status: [/^.*\S/, "link"],
  speaker: [/^[^"“{]*[^"“{\s]/, "typeName"],
  checkpoint: [/^[^;`\]"“']+/, "string"],
  define: [/^[^(=;]*[^(=;\s]/, "heading"],
  ...Object.fromEntries(["storylet", "draw", "offer"].map((keyword) => [keyword, [POOL, "link"]])),
  ...Object.fromEntries(
    ["include", "was", "play", "music", "image", "sound", "background"].map((keyword) => [keyword, [PATH, "string"]]),
  ),
};
const HAS_WORDS = ["ask", "expect", "storylet"];

export function expression(stream: StringStream): string | null {
  if (stream.eatSpace()) return null;
  if (stream.match(/^("[^"]*"|“[^”]*”|'[^']*')/)) return "string";
  if (stream.match(/^(\d+(\.\d+)?|true|false)(?![\p{L}_])/iu)) return "number";
  if (stream.match(/^((and|or|not|once)(?![\p{L}\p{N}_])|[\p{L}_]+(?=\())/iu)) return "keyword";
  if (stream.match(/^[\p{L}\p{M}\p{N}_]+/u)) return "variableName";
  stream.next();
  return "operator";
}

export function statement(stream: StringStream, state: Statement): string | null {
  if (state.open.length > 0) return words(stream, state, /^[^{}|*]+/, "string");
  if (stream.eatSpace()) return null;
  if (stream.eat("[")) return opened(state.open, "check", "punctuation");
  const { isAtStart, isAfterKeyword, keyword } = state;
  Object.assign(state, { isAtStart: stream.peek() === ";", isAfterKeyword: false });
  if (state.isAtStart) state.keyword = "";
  const mayBeKeyword = isAtStart || (isAfterKeyword && keyword === "else");
  if (mayBeKeyword && (stream.match(KEYWORD) || stream.match(state.isInPreamble ? PREAMBLE : STAGING))) {
    Object.assign(state, { keyword: stream.current().toLowerCase(), isAfterKeyword: true });
    return "keyword";
  }
  const argument = isAfterKeyword ? ARGUMENTS[keyword] : undefined;
  if (argument && stream.match(argument[0])) return argument[1];
  return HAS_WORDS.includes(keyword) && stream.eat(/["“]/)
    ? opened(state.open, "quoted", "string")
    : expression(stream);
}

function opened(open: Open, what: Open[number], style: string): string {
  open.push(what);
  return style;
}

function inCheck(stream: StringStream, open: Open): string | null {
  if (stream.match(/^else(?=\s*(["“\]]|and\b))/i)) return "keyword";
  const isReason = /["“]/.test(stream.peek() ?? "") && /\belse\s*$/i.test(stream.string.slice(0, stream.pos));
  if (isReason) stream.next();
  return isReason ? opened(open, "quoted", "string") : expression(stream);
}

/** A form that starts with a brace. */
function brace(stream: StringStream, { open, isStory }: Prose, plainStyle: string | null): string | null {
  if (!isStory && stream.match(/^\{\s*[+#>][^{}]*\}?/)) return plainStyle;
  if (stream.match(/^\{\s*\+\s*\}/)) return "keyword";
  if (stream.match(/^\{\s*#[^{}]*\}/)) return "heading";
  if (stream.match(/^\{\s*@[\p{L}\p{M}\p{N}_-]*/u)) return opened(open, "tag", "keyword");
  if (stream.match(/^\{\s*>/)) return opened(open, "link", "punctuation");
  if (stream.match(/^\{\s*~\s*(then|cycle|shuffle)\s*:/i)) return opened(open, "words", "keyword");
  if (stream.match(/^\{\s*~\s*plural\b/i)) return opened(open, "count", "keyword");
  stream.next();
  return opened(open, "value", "punctuation");
}

/** Text with `{…}` in it. `plain` matches a run that has no mark. */
export function words(stream: StringStream, prose: Prose, plain: RegExp, outer: string | null): string | null {
  const { open } = prose;
  const inner = open.at(-1);
  const mark = (style: string, next: Open) => {
    stream.next();
    open.splice(-1, 1, ...next);
    return style;
  };
  const next = stream.peek() ?? "";
  if (inner === "check") return next === "]" ? mark("punctuation", []) : inCheck(stream, open);
  if (inner === "quoted" && /["”]/.test(next)) return mark("string", []);
  if (inner && inner !== "quoted" && next === "}") return mark(inner === "tag" ? "keyword" : "punctuation", []);
  if (inner === "value" || inner === "count")
    return next === ":" ? mark("punctuation", [inner === "count" ? "plural" : "words"]) : expression(stream);
  if ((inner === "words" || inner === "plural") && stream.eat("|")) return "punctuation";
  if (inner === "plural" && stream.eat("#")) return "number";
  if (inner === "link" && stream.match(/^![^!\s][^!{}]*!+(?=\s*\})/)) return "link";
  const isQuoted = open.includes("quoted") || open.includes("tag");
  const style = isQuoted ? "string" : open.includes("link") ? "labelName" : outer;
  if (stream.match("{{")) return style;
  if (stream.match(/^\{(?=.*\})/, false)) return brace(stream, prose, style);
  if (!isQuoted && stream.match(/^\*\*[^*\s{}][^*{}]*\*\*/)) return "strong";
  if (!isQuoted && stream.match(/^\*[^*\s{}][^*{}]*\*/)) return "emphasis";
  if (!stream.match(inner ? /^[^{}|*#!"”`\]]+/ : plain)) stream.next();
  return style;
}
