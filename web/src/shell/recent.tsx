// Keeps a long game's page short: only the latest passages are drawn, and earlier ones as the player scrolls back.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "#messages/story";
import { boxesFrom, scrolls } from "./scrolling";

const AT_ONCE = 40;

/**
 * Gives how many of the first passages to leave out, the control that stands for them, and the ref for the element that
 * holds the rest. Whatever is in view stays where it is. When `turn` changes, the page is made short again.
 */
export function useRecent(count: number, turn: number) {
  const [asked, setAsked] = useState({ turn, count: AT_ONCE });
  const wanted = asked.turn === turn ? asked.count : AT_ONCE;
  const skipped = Math.max(count - wanted, 0);
  const [holder, button] = [useRef<HTMLDivElement>(null), useRef<HTMLButtonElement>(null)];
  const showMore = () => setAsked({ turn, count: wanted + AT_ONCE });
  const drawnWith = useRef(skipped);
  // Safari does not keep the place by itself when something above it comes or goes.
  const anchor = drawnWith.current === skipped ? undefined : holder.current?.querySelector(".current");
  const top = anchor?.getBoundingClientRect().top ?? 0;
  useLayoutEffect(() => {
    drawnWith.current = skipped;
    if (!anchor?.isConnected) return;
    const scroller = boxesFrom(anchor).find((box) => scrolls(box, "y"));
    scroller?.scrollBy({ top: anchor.getBoundingClientRect().top - top, behavior: "instant" });
  });
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && showMore());
    if (button.current) observer.observe(button.current);
    return () => observer.disconnect();
  }, [skipped, turn]);
  const earlier = skipped > 0 && (
    <button type="button" class="button earlier" lang="en" ref={button} data-guard="repeat" onClick={showMore}>
      {t("story-earlier")}
    </button>
  );
  /** False while earlier passages are being put back, which a screen reader must not read out as new. */
  const isLive = wanted === AT_ONCE;
  return { skipped, earlier, holder, isLive };
}
