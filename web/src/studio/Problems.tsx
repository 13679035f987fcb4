// Every mistake, and all that the search for dead ends has found.

import { Stroke } from "../shell/Icon";
import { Quoted } from "../shell/Quoted";
import type { Analysis } from "./analysis";
import { counted } from "./counted";
import type { Problem, Replay, Route } from "./protocol";
import type { Studio } from "./studio";
import { ICONS } from "./Tool";

const LONGER_SECONDS = 20;
const ORDER = ["error", "warning", "note"];

export function Fixes({ studio, problem }: { studio: Studio; problem: Problem }) {
  const { fixes, route } = problem;
  const replay = (walkthrough: Replay) => {
    studio.attempt(() => studio.goTo(problem, studio.pane));
    studio.play((playtest) => playtest.replay(walkthrough));
  };
  return (
    <div class="fixes">
      {fixes.map((fix) => (
        <button
          key={fix.title}
          type="button"
          class="button small"
          onClick={() => studio.attempt(() => studio.applyFix(problem, fix))}
        >
          <span>{fix.title}</span>
        </button>
      ))}
      {route && (
        <button type="button" class="button small" onClick={() => replay(route.walkthrough)}>
          <Stroke path={ICONS.play} />
          Replay
        </button>
      )}
    </div>
  );
}

function describeCoverage({ compileReport, checkReport, isCheckCurrent, isChecking }: Analysis): string {
  if (compileReport && !compileReport.title)
    return "Once these errors are mended, every way to play is searched for dead ends.";
  if (isChecking || !checkReport || !isCheckCurrent) return "Searching every way to play…";
  const states = counted(checkReport.states, "state");
  switch (checkReport.coverage) {
    case "complete":
      return `Every way to play has been searched (${states}).`;
    case "sampled":
      return `Bots tried a sample of each ${new Intl.ListFormat("en").format(checkReport.sampledKinds)}. Every way through the rest was searched.`;
    default:
      return `The search stopped at ${states}, and was not complete.`;
  }
}

export function Problems({ studio }: { studio: Studio }) {
  const { analysis } = studio;
  const { problems, more } = analysis.problemList;
  const canGoOn = analysis.isCheckCurrent && !analysis.isChecking && analysis.checkReport?.coverage === "outOfTime";
  const sorted = problems.toSorted((a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity));
  return (
    <div class="problem-list">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ul tabIndex={0} aria-label="Problems">
        {problems.length === 0 && (
          <li class="empty-state">
            <Stroke path={ICONS.tick} />
            No mistakes found.
          </li>
        )}
        {sorted.map((problem, index) => (
          <li key={index} class={problem.severity}>
            <button type="button" class="problem-text" onClick={() => studio.attempt(() => studio.goTo(problem))}>
              <small>
                <b>{problem.severity}</b> {problem.file}, line {problem.line}
              </small>
              <Quoted text={`${problem.message}.`} />{" "}
              <span class="faint">
                <Quoted text={problem.hint} />
              </span>
              {problem.route && <RouteSummary route={problem.route} />}
            </button>
            <Fixes studio={studio} problem={problem} />
          </li>
        ))}
        {more > 0 && (
          <li class="faint">
            And {more} more, which <code>talefold check</code> lists.
          </li>
        )}
      </ul>
      <div class="map-tools">
        <span class="legend" role="status">
          {describeCoverage(analysis)}
        </span>
        {canGoOn && (
          <button type="button" class="button small" onClick={() => analysis.checkFor(LONGER_SECONDS)}>
            Search for {LONGER_SECONDS} seconds
          </button>
        )}
      </div>
    </div>
  );
}

function RouteSummary({ route: { length, last } }: { route: Route }) {
  return (
    <small class="route">
      {length === 0
        ? "Reached before any input."
        : `Reached in ${counted(length, "input")}: ${length > last.length ? "… " : ""}`}
      {last.map((input, index) => (
        <i key={index} dir="auto">
          {input.replace(/^>!? /, "")}
        </i>
      ))}
    </small>
  );
}
