// What the writer is told while the game's files are being watched. Players of an export never see these.

import type { Diagnostic, Location } from "../protocol";
import { counted } from "./counted";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { Quoted } from "./Quoted";

const MOST_SHOWN = 50;

/** Covers the page until the game can be played again. */
export function Blocking({ diagnostics }: { diagnostics: Diagnostic[] }) {
  // Those that stop the game come before a draft's unwritten pieces.
  const errors = diagnostics
    .filter((found) => found.severity === "error")
    .sort((one, other) => Number(one.playable) - Number(other.playable));
  return (
    <Dialog class="blocking" label="Errors in the game">
      {/* Focus starts here, so that a screen reader reads the errors and the keyboard can scroll them. */}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section class="scroller" tabIndex={0} aria-labelledby="errors-heading">
        <h2 id="errors-heading">{counted(errors.length, "error")} to mend</h2>
        <p class="reassurance">Save the file, and the game carries on from where it was.</p>
        <List diagnostics={errors} />
      </section>
    </Dialog>
  );
}

/** Beside the page, for a draft that plays all the same. An error unfolds it; warnings wait to be asked for. */
export function Margin({ diagnostics, isCutOff }: { diagnostics: Diagnostic[]; isCutOff: boolean }) {
  if (isCutOff) {
    return (
      <p class="margin cut-off" role="status">
        Edits will not show until <code>talefold play</code> is running again.
      </p>
    );
  }
  if (diagnostics.length === 0) return null;
  const errors = diagnostics.filter((found) => found.severity === "error");
  const warnings = diagnostics.filter((found) => found.severity === "warning");
  const counts = [
    errors.length && counted(errors.length, "error"),
    warnings.length && counted(warnings.length, "warning"),
  ];
  return (
    <details class="margin" key={errors.map((error) => error.message).join()} open={errors.length > 0}>
      <summary>
        <span class={errors.length > 0 ? "dot error" : "dot"} />
        {counts.filter(Boolean).join(", ")}
        <Icon name="down" />
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section class="scroller" tabIndex={0} aria-label="Problems in the draft">
        <List diagnostics={[...errors, ...warnings]} />
      </section>
    </details>
  );
}

function List({ diagnostics }: { diagnostics: Diagnostic[] }) {
  return (
    <ul class="problems">
      {diagnostics.slice(0, MOST_SHOWN).map((found) => (
        <li
          key={`${found.file}:${found.line}:${found.column}:${found.message}`}
          class={found.severity === "error" ? "is-error" : ""}
        >
          <p class="message">
            <Quoted text={found.message} />
          </p>
          <Excerpt location={found} />
          {found.note && <Excerpt location={found.note} label={found.note.message} />}
          <p class="hint">
            <Quoted text={found.hint} />
          </p>
        </li>
      ))}
      {diagnostics.length > MOST_SHOWN && <li>And {diagnostics.length - MOST_SHOWN} more, listed in the terminal.</li>}
    </ul>
  );
}

function Excerpt({ location: { file, line, excerpt }, label }: { location: Location; label?: string }) {
  return (
    <div class="excerpt">
      <p>
        {file}, line {line}
        {label && `: ${label}`}
      </p>
      <pre dir="auto">
        {excerpt[0].trimStart()}
        <mark>{excerpt[1] || " "}</mark>
        {excerpt[2]}
      </pre>
    </div>
  );
}
