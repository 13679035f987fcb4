// The shape that indentation gives a story: what folds, and where a line belongs. `crates/lsp/src/blocks.rs` says the same to other editors.

import type { Line, Text } from "@codemirror/state";

export const HEADER = /^(<[^<>]*[^<>\s]\s*>|\|[^|]*[^|\s]\s*\|)\s*$/;
/** A jump that ends an option. The spaces tell it from `Stop! Thief!` and from `Halte ! Au voleur !`. */
export const LAST_JUMP = /(?<=[\s>\]])![^!\s][^!{}]*!+(?=(\s*\{[#@].*\})?\s*$)/;
export const IN_STARS = /^\*[^*]*[^*\s]\s*\*$/;
const PICTURE = /^[^>~].*\.(png|jpe?g|gif|svg|webp|avif|bmp)$/i;
const UNDER_HEADER = /^~\s*(was|storylet|weight|priority)\b/i;
const IF = /^~\s*(else\s+)?if\s*\[.*\]$/i;
const ELSE = /^~\s*else(\s+if\s*\[.*\])?$/i;
/** Play never gets past a plain jump, a check with two jumps, or `~ end`. */
const EXIT = /^(!.*!|\[.*\]\s*![^!]+!+\s*!.+!|~\s*end(\s+["“][^=]*)?)$/i;
/** A file's step of indentation is looked for in this many lines. */
const SAMPLE = 500;

export const spacesOf = (text: string) => text.slice(0, text.length - text.trimStart().length);

/** A tab reaches the next multiple of four, and a full-width space counts two. */
export function indentOf(text: string): number {
  return [...spacesOf(text)].reduce(
    (at, space) => at + (space === "\t" ? 4 - (at % 4) : space === "\u3000" ? 2 : 1),
    0,
  );
}

type Written = Line & { words: string; indent: number };

/** The lines below this one, or above it, that are neither blank nor comments. */
function* linesFrom(doc: Text, { number }: Line, step: 1 | -1): Generator<Written, undefined> {
  for (let at = number + step; at >= 1 && at <= doc.lines; at += step) {
    const line = doc.line(at);
    const words = line.text.trim();
    if (words && !words.startsWith("//")) yield Object.assign(line, { words, indent: indentOf(line.text) });
  }
}

function isHeader(doc: Text, line: Line): boolean {
  const words = line.text.trim();
  if (!IN_STARS.test(words)) return HEADER.test(words);
  for (const below of linesFrom(doc, line, 1)) if (!UNDER_HEADER.test(below.words)) return PICTURE.test(below.words);
  return false;
}

const opensBlock = (words: string) =>
  words.startsWith(">") ? !LAST_JUMP.test(words) : IF.test(words) || ELSE.test(words);

/** The lines above in its section, each less indented than the last, and none more than `indent`. */
function* outward(doc: Text, line: Line, indent: number): Generator<Written, undefined> {
  for (const above of linesFrom(doc, line, -1)) {
    if (indent < 0 || HEADER.test(above.words)) return;
    if (above.indent > indent) continue;
    yield above;
    indent = above.indent - 1;
  }
}

/** Where the section, the option or the `~ if` block that starts on this line ends, if it has other lines. */
export function endOfBlock(doc: Text, line: Line): number | undefined {
  const [words, isSection] = [line.text.trim(), isHeader(doc, line)];
  if (!isSection && !words.startsWith(">") && !opensBlock(words)) return undefined;
  const indent = isSection ? -1 : indentOf(line.text);
  let end: number | undefined;
  for (const below of linesFrom(doc, line, 1)) {
    if (below.indent <= indent || isHeader(doc, below)) break;
    end = below.to;
  }
  return end;
}

/** One step of indentation, as the file has it so far. */
export function stepOf(doc: Text): string {
  let opener: string | undefined;
  for (const text of doc.iterLines(1, Math.min(doc.lines, SAMPLE) + 1)) {
    const [spaces, words] = [spacesOf(text), text.trim()];
    const step = opener !== undefined && words && spaces.startsWith(opener) ? spaces.slice(opener.length) : "";
    if (/^( +|\t+|\u3000+)$/.test(step)) return step;
    if (words) opener = opensBlock(words) ? spaces : undefined;
  }
  return "  ";
}

/** The spaces for a new line under `line`, of which `kept` stays above it. */
export function spacesAfter(doc: Text, line: Line, kept: string): string {
  const [words, spaces, indent] = [kept.trim(), spacesOf(kept), indentOf(kept)];
  if (opensBlock(words)) {
    const below = linesFrom(doc, line, 1).next().value;
    return below && below.indent > indentOf(line.text) ? spacesOf(below.text) : spaces + stepOf(doc);
  }
  const outer = EXIT.test(words) ? outward(doc, line, indent - 1).next().value : undefined;
  return outer ? spacesOf(outer.text) : spaces;
}

/** The spaces that a line should have, if it has just become a header, an `~ else`, or the next option of a list. */
export function spacesFor(doc: Text, line: Line): string | undefined {
  const words = line.text.trim();
  if (HEADER.test(words)) return "";
  if (words === ">") {
    const above = linesFrom(doc, line, -1).next().value;
    return above?.words.startsWith(">") && above.indent < indentOf(line.text) ? spacesOf(above.text) : undefined;
  }
  if (!ELSE.test(words)) return undefined;
  for (const above of outward(doc, line, indentOf(line.text))) if (IF.test(above.words)) return spacesOf(above.text);
  return undefined;
}
