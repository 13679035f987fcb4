// Every mistake, and all that the search for dead ends has found.

import { counted } from "../shell/counted";
import { Stroke } from "../shell/Icon";
import { Quoted } from "../shell/Quoted";
import type { Insight } from "./insight";
import type { Remark } from "./protocol";
import type { Studio } from "./studio";
import { ICONS } from "./Tool";

const LONGER_SECONDS = 20;
const ORDER = ["error", "warning", "note"];

export function Fixes({ studio, remark }: { studio: Studio; remark: Remark }) {
  const { fixes, way } = remark;
  const replay = (walkthrough: object) => {
    studio.attempt(() => studio.goTo(remark, studio.pane));
    studio.play((playtest) => playtest.replay(walkthrough));
  };
  return (
    <div class="fixes">
      {fixes.map((fix) => (
        <button
          key={fix.title}
          type="button"
          class="button small"
          onClick={() => studio.attempt(() => studio.mend(remark, fix))}
        >
          <span>{fix.title}</span>
        </button>
      ))}
      {way && (
        <button type="button" class="button small" onClick={() => replay(way.walkthrough)}>
          <Stroke path={ICONS.play} />
          Replay
        </button>
      )}
    </div>
  );
}

function extentOf({ verdict, search, isSearchCurrent, isSearching }: Insight): string {
  if (verdict && !verdict.title) return "Once these errors are mended, every way to play is searched for dead ends.";
  if (isSearching || !search || !isSearchCurrent) return "Searching every way to play…";
  const { complete, states, stopped_by: limit } = search.extent;
  if (complete) return `Every way to play has been searched (${counted(states, "state")}).`;
  return limit
    ? `The search stopped at ${counted(states, "state")}, and was not complete.`
    : "Bots tried a sample of each table and dungeon. Every way through the rest was searched.";
}

export function Problems({ studio }: { studio: Studio }) {
  const { insight } = studio;
  const { remarks, more } = insight.problems;
  const canGoOn = insight.isSearchCurrent && !insight.isSearching && insight.search?.extent.stopped_by === "time";
  const sorted = remarks.toSorted((one, other) => ORDER.indexOf(one.severity) - ORDER.indexOf(other.severity));
  return (
    <div class="findings">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ul tabIndex={0} aria-label="Problems">
        {remarks.length === 0 && (
          <li class="nothing">
            <Stroke path={ICONS.tick} />
            No mistakes found.
          </li>
        )}
        {sorted.map((remark, index) => (
          <li key={index} class={remark.severity}>
            <button type="button" class="said" onClick={() => studio.attempt(() => studio.goTo(remark))}>
              <small>
                <b>{remark.severity}</b> {remark.file}, line {remark.line}
              </small>
              <Quoted text={`${remark.message}.`} />{" "}
              <span class="faint">
                <Quoted text={remark.hint} />
              </span>
              {remark.way && <Way way={remark.way} />}
            </button>
            <Fixes studio={studio} remark={remark} />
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
          {extentOf(insight)}
        </span>
        {canGoOn && (
          <button type="button" class="button small" onClick={() => insight.searchFor(LONGER_SECONDS)}>
            Search for {LONGER_SECONDS} seconds
          </button>
        )}
      </div>
    </div>
  );
}

function Way({ way: { length, last } }: { way: NonNullable<Remark["way"]> }) {
  return (
    <small class="route">
      {length === 0
        ? "Reached before any input."
        : `Reached in ${counted(length, "input")}: ${length > last.length ? "… " : ""}`}
      {last.map((input, index) => (
        <i key={index} dir="auto">
          {input.replace(/^> /, "")}
        </i>
      ))}
    </small>
  );
}
