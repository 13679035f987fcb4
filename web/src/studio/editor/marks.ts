// Problems, as marks in the editor.

import { setDiagnostics } from "@codemirror/lint";
import type { Text, TransactionSpec } from "@codemirror/state";
import { h, render } from "preact";
import { Quoted } from "../../shell/Quoted";
import type { Position, Remark } from "../protocol";
import type { Studio } from "../studio";

export function offsetOf(doc: Text, { line, character }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(from + character, to);
}

export function positionOf(doc: Text, offset: number): Position {
  const { number, from } = doc.lineAt(offset);
  return { line: number - 1, character: offset - from };
}

/** One of the engine's messages, for a place that Preact does not draw. */
export function sentence(text: string): HTMLElement {
  const element = document.createElement("p");
  render(h(Quoted, { text }), element);
  return element;
}

export function markProblems(studio: Studio, remarks: Remark[]): TransactionSpec {
  const { state } = studio.view;
  const marks = remarks.map((remark) => ({
    from: offsetOf(state.doc, remark.range.start),
    to: offsetOf(state.doc, remark.range.end),
    severity: remark.severity === "note" ? ("info" as const) : remark.severity,
    message: remark.message,
    renderMessage: () => sentence(`${remark.message}. ${remark.hint}`),
    actions: remark.fixes.map((fix) => ({
      name: fix.title,
      apply: () => studio.attempt(() => studio.mend(remark, fix)),
    })),
  }));
  return setDiagnostics(state, marks);
}
