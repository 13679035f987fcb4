// Joins what has been typed here to what another program has saved, and loses neither.

import { presentableDiff } from "@codemirror/merge";
import { ChangeSet } from "@codemirror/state";

interface Change {
  from: number;
  to: number;
  insert: string;
}

function changes(base: string, text: string): Change[] {
  const found = presentableDiff(base, text, { scanLimit: 20_000, timeout: 500 });
  return found.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: text.slice(fromB, toB) }));
}

const isSame = (one: Change, other: Change) =>
  one.from === other.from && one.to === other.to && one.insert === other.insert;

/** Whether applying both would run their words together. */
const clash = (one: Change, other: Change) =>
  !isSame(one, other) && (one.from === other.from || (one.from < other.to && other.from < one.to));

/** The changes, in runs that share no line with one another, each with its whole lines. */
function byLines(base: string, all: Change[]): { from: number; to: number; members: Change[] }[] {
  const runs: ReturnType<typeof byLines> = [];
  for (const change of all.toSorted((one, other) => one.from - other.from)) {
    const from = change.from === 0 ? 0 : base.lastIndexOf("\n", change.from - 1) + 1;
    const to = `${base}\n`.indexOf("\n", change.to);
    const last = runs.at(-1);
    if (last && from <= last.to) Object.assign(last, { to: Math.max(to, last.to) }).members.push(change);
    else runs.push({ from, to, members: [change] });
  }
  return runs;
}

/**
 * The changes that bring `theirs` into `mine`, both being edits of `base`. Where both changed the same words, their
 * lines are put in under mine, and `clashes` has where in the result.
 */
export function merge(base: string, mine: string, theirs: string): { changes: ChangeSet; clashes: number[] } {
  const own = new Set(base === mine ? [] : changes(base, mine));
  const typed = ChangeSet.of([...own], base.length);
  const wanted: Change[] = [];
  const clashes: number[] = [];
  for (const { from, to, members } of byLines(base, [...own, ...changes(base, theirs)])) {
    const [ours, others] = [members.filter((change) => own.has(change)), members.filter((change) => !own.has(change))];
    if (others.some((other) => ours.some((change) => clash(change, other)))) {
      const lines = others.reduceRight(
        (text, change) => text.slice(0, change.from - from) + change.insert + text.slice(change.to - from),
        base.slice(from, to),
      );
      const end = typed.mapPos(to, 1);
      wanted.push({ from: end, to: end, insert: `\n${lines}` });
      clashes.push(end);
      continue;
    }
    for (const other of others.filter((other) => !ours.some((change) => isSame(change, other)))) {
      const start = typed.mapPos(other.from, 1);
      wanted.push({ from: start, to: Math.max(start, typed.mapPos(other.to, -1)), insert: other.insert });
    }
  }
  const result = ChangeSet.of(wanted, mine.length);
  return { changes: result, clashes: clashes.map((at) => result.mapPos(at, -1) + 1) };
}
