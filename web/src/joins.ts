// In a game of several kinds, sorts out which view shows which events. A join is the event between two parts.

import { infoOf, viewKindOf } from "./kinds/registry";
import type { GameEvent, Join, Kind, Passage } from "./protocol";

const isJoin = (event: GameEvent): event is GameEvent & Join => event.type === "part";

/** The index of the first event after the last join. */
const startOfCurrentPart = (events: GameEvent[]) => events.findLastIndex(isJoin) + 1;

const eventsOfCurrentPart = (events: GameEvent[]) => events.slice(startOfCurrentPart(events));

/** Whether play has just come into a part from its beginning. */
export function isEntering(events: GameEvent[]): boolean {
  const join = events.findLast(isJoin);
  return join !== undefined && join.outcome === undefined;
}

const isDrawnAsStory = (kind: Kind) => viewKindOf(kind) === "story";

function eventsToRetell(kind: Kind, events: GameEvent[]): GameEvent[] {
  if (isDrawnAsStory(kind)) return events;
  return infoOf(kind).eventsToRetell?.(events) ?? events.filter((event) => event.type === "text");
}

/** The story's own events, with the last words of each other part and how it ended. */
function asStory({ events, kind }: Passage): GameEvent[] {
  let start = 0;
  const ofPartsLeft = events.flatMap((event, index) => {
    if (!isJoin(event)) return [];
    const ofPart = events.slice(start, index);
    start = index + 1;
    return [...eventsToRetell(event.from, ofPart), event];
  });
  return isDrawnAsStory(kind) ? [...ofPartsLeft, ...events.slice(start)] : ofPartsLeft;
}

/** Whether there is anything to read before the part that play has come to takes the screen. */
export function hasInterlude(now: Passage): boolean {
  const isWorthReading = (event: GameEvent) =>
    (event.type === "text" && event.text !== "") || event.type === "image" || (isJoin(event) && endsContest(event));
  return !isDrawnAsStory(now.kind) && asStory(now).some(isWorthReading);
}

/** Whether a part has just been won or lost. */
export const endsContest = ({ from, outcome }: Join) => outcome !== undefined && !!infoOf(from).isContest;

/** The passages as a view shows them, the present one last. */
export function forView(viewKind: Kind, passages: Passage[]): Passage[] {
  const now = passages.at(-1);
  if (viewKind === "story") {
    const retold = passages.map(asStoryPassage);
    return retold.filter(
      (passage, index) => passage.events.length > 0 || isDrawnAsStory(passage.kind) || passages[index] === now,
    );
  }
  const start = passages.findLastIndex(({ kind, events }) => kind === viewKind && isEntering(events));
  const ofView = passages.slice(Math.max(start, 0)).filter(({ kind }) => kind === viewKind);
  return ofView.map((passage) =>
    passage.events.some(isJoin) ? { ...passage, events: eventsOfCurrentPart(passage.events) } : passage,
  );
}

/** The story view redraws a passage only when its list of events is a new array, so each list is kept. */
const storyEventsCache = new WeakMap<GameEvent[], GameEvent[]>();

/** Every passage of a long game is asked for at every turn. */
const storyPassageCache = new WeakMap<Passage, Passage>();

function asStoryPassage(passage: Passage): Passage {
  let retold = storyPassageCache.get(passage);
  if (!retold) {
    const events = storyEventsCache.get(passage.events) ?? asStory(passage);
    retold = { ...passage, events, answer: isDrawnAsStory(passage.kind) ? passage.answer : null };
    storyEventsCache.set(passage.events, events);
    storyPassageCache.set(passage, retold);
  }
  return retold;
}
