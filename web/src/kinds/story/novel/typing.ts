// Shows a line a letter at a time.
//
// The whole line is in the page from the start, and a highlight hides what is still to come. So no word jumps to the next
// row, joined scripts keep their shapes, and a screen reader has the line at once. A browser with no highlights shows it all.

import { useLayoutEffect, useState } from "preact/hooks";
import { prefersReducedMotion } from "../../../shell/dom";

/** As in `novel.css`. */
const HIGHLIGHT = "untyped";

/** Gives whether the text in `box` is still appearing, and the way to finish it. `line` tells one line from the next. */
export function useTyping(
  box: { current: Element | null },
  line: unknown,
  lettersPerSecond: number,
): [boolean, () => void] {
  const [finished, setFinished] = useState<unknown>();
  const canType = Number.isFinite(lettersPerSecond) && !!CSS.highlights && !prefersReducedMotion();
  const isTyping = canType && line !== undefined && finished !== line;
  useLayoutEffect(() => {
    const text = box.current?.querySelector(".text");
    if (!isTyping || !text) return void setFinished(line);
    const [range, started] = [new Range(), performance.now()];
    range.selectNodeContents(text);
    CSS.highlights.set(HIGHLIGHT, new Highlight(range));
    let request = 0;
    const type = () => {
      let count = Math.floor((Math.max(performance.now() - started, 0) * lettersPerSecond) / 1000);
      const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
        if (count < node.length) {
          range.setStart(node, count);
          request = requestAnimationFrame(type);
          return;
        }
        count -= node.length;
      }
      setFinished(line);
    };
    type();
    return () => {
      cancelAnimationFrame(request);
      CSS.highlights.delete(HIGHLIGHT);
    };
  }, [line, isTyping]);
  return [isTyping, () => setFinished(line)];
}
