// A line that is too long for its box is read a boxful at a time.

import { useLayoutEffect, useState } from "preact/hooks";

/** In pixels. Less than this is only the space under the last row. */
const SLACK = 6;

/** Gives how many pixels of the line are still below the box, and the way to bring up more. */
export function useOverflow(box: { current: Element | null }, line: unknown): [number, () => void] {
  const [hidden, setHidden] = useState(0);
  const measure = () => {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = box.current ?? {};
    const rest = scrollHeight - scrollTop - clientHeight;
    setHidden(rest > SLACK ? rest : 0);
  };
  useLayoutEffect(() => {
    const [element, observer] = [box.current, new ResizeObserver(measure)];
    element?.scrollTo({ top: 0, behavior: "instant" });
    measure();
    for (const each of element ? [element, ...element.children] : []) observer.observe(each);
    element?.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      element?.removeEventListener("scroll", measure);
    };
  }, [line]);
  const showMore = () => {
    box.current?.scrollBy({ top: 0.7 * box.current.clientHeight, behavior: "instant" });
    measure();
  };
  return [hidden, showMore];
}
