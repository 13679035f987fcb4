// A story as a book that grows at the foot of the page.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "#messages/story";
import type { Game } from "../../engine";
import { WHOLE } from "../../reading";
import type { Session } from "../../session";
import { prefersReducedMotion } from "../../shell/dom";
import type { Snapshot } from "../../snapshot";
import { Examples } from "./Examples";
import { linkedOptions } from "./links";
import { Passages } from "./Passages";
import { Pause } from "./Pause";
import { ContinueButton, PromptView } from "./PromptView";
import { readingLineOf, scrollerOf } from "./scroller";

export function StoryView({ snapshot, session }: { snapshot: Snapshot; session: Session }) {
  const { game, frame, turn, shown, cause } = snapshot;
  const examples = HAS_TOOLS && session.examples?.length ? session.examples : undefined;
  const page = useRef<HTMLElement>(null);
  const isPaused = HAS_STAGING && shown !== WHOLE;
  const links = useMemo(
    () => new Map(isPaused ? [] : linkedOptions(frame).map((choose) => [choose, () => session.send({ choose })])),
    [frame, session],
  );
  /** The last paragraph that was drawn before this change. */
  const before = cause === "read" ? page.current?.querySelector(".current > :last-child") : undefined;
  useLayoutEffect(
    () => (cause === "read" ? showAfter(before, page.current) : scrollToNewText(snapshot, page.current)),
    [snapshot],
  );
  const foot = () => {
    if (HAS_STAGING && isPaused) return <Pause snapshot={snapshot} readOn={() => session.readOn(1)} />;
    if (snapshot.isInterlude) return <ContinueButton key={turn} press={() => session.leaveInterlude()} />;
    return <PromptView key={turn} snapshot={snapshot} send={(input) => session.send(input)} />;
  };
  return (
    <main class={snapshot.scenery.background ? "story over-background" : "story"} ref={page} data-at={frame.at}>
      <div lang={game.about.language ?? undefined}>
        <TitlePage game={game} linksToExamples={examples !== undefined && turn === 0} />
        <Passages snapshot={snapshot} links={links} announces={cause === "answered" || cause === "read"} />
      </div>
      {foot()}
      {HAS_TOOLS && examples && !isPaused && (turn === 0 || frame.prompt.type === "end") && (
        <Examples examples={examples} />
      )}
    </main>
  );
}

function TitlePage({ game, linksToExamples }: { game: Game; linksToExamples: boolean }) {
  const { title, subtitle, author } = game.about;
  return (
    <div class="title-page">
      <h1 dir="auto" tabIndex={-1}>
        {title}
      </h1>
      {subtitle && (
        <p class="subtitle" dir="auto">
          {subtitle}
        </p>
      )}
      {author && (
        <p class="author" dir="auto">
          {author}
        </p>
      )}
      {linksToExamples && (
        <a class="to-examples" href="#examples">
          {t("story-to-examples")}
        </a>
      )}
      <div class="ornament" />
    </div>
  );
}

/** Brings what a pause held back into view, if it is not, and keeps the focus in the story. */
function showAfter(before: Element | null | undefined, page: HTMLElement | null): void {
  const passage = page?.querySelector<HTMLElement>(".current");
  if (!page || !passage) return;
  if (!page.contains(document.activeElement)) passage.focus({ preventScroll: true });
  const scroller = scrollerOf(page);
  const hidden = (page.lastElementChild?.getBoundingClientRect().bottom ?? 0) + 24 - innerHeight;
  const room = (before?.nextElementSibling ?? before ?? passage).getBoundingClientRect().top - readingLineOf(scroller);
  if (hidden > 0)
    scroller.scrollBy({ top: Math.min(hidden, room), behavior: prefersReducedMotion() ? "instant" : "smooth" });
}

/** Scrolls, and moves the focus, to the start of what is new. An edit leaves both alone. */
function scrollToNewText({ cause, turn }: Snapshot, page: HTMLElement | null): void {
  const start = page?.querySelector<HTMLElement>(turn === 0 ? "h1" : ".current");
  if (!page || !start || cause === "edited") return;
  history.scrollRestoration = "manual";
  const scroll = (behavior: ScrollBehavior) => {
    // Room below, so that even a short passage, or one whose picture is still loading, can rise to the top.
    page.style.minHeight = turn === 0 ? "" : `calc(${start.offsetTop}px + 100svh - var(--reading-line))`;
    const scroller = scrollerOf(page);
    const passage = page.querySelector(".current");
    if (!passage || (turn === 0 && cause !== "undone")) return scroller.scrollTo({ top: 0, behavior: "instant" });
    const readingLine = readingLineOf(scroller);
    scroller.scrollTo({ top: scroller.scrollTop + passage.getBoundingClientRect().top - readingLine, behavior });
  };
  scroll(cause === "answered" && !prefersReducedMotion() ? "smooth" : "instant");
  if (cause !== "opened") start.focus({ preventScroll: true });
  if (turn > 0 && (cause === "opened" || cause === "loaded")) {
    // The pictures and the font above push the place down as they come in.
    const pictures = [...page.querySelectorAll("img")].map((picture) => picture.decode());
    void Promise.allSettled([...pictures, document.fonts.ready]).then(
      () => start.matches(".current") && scroll("instant"),
    );
  }
}
