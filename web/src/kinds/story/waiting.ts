// The ways to read on from a line or a pause.

import { useEffect, useLayoutEffect } from "preact/hooks";
import { openDialog } from "../../shell/dom";
import { isKeyTaken } from "../../shell/keyboard";

const CONTROLS = "button, a[href], input, label, summary, dialog, .bar";
/** How often a wait that is over looks again at whether the player is back. */
const RETRY_MS = 500;

/** Runs `readOn` at a tap, Space or Enter that works no control. A tap that ends a selection of text is no request. */
export function useTapOrKey(readOn: () => void): void {
  useLayoutEffect(() => {
    const isFree = ({ target }: Event) => target instanceof Element && target.isConnected && !target.closest(CONTROLS);
    const tap = (event: MouseEvent) => isFree(event) && !String(getSelection()) && readOn();
    const press = (event: KeyboardEvent) => {
      const isMeant = event.key === "ArrowRight" || ((event.key === " " || event.key === "Enter") && isFree(event));
      if (!isMeant || isKeyTaken(event)) return;
      event.preventDefault();
      if (!event.repeat) readOn();
    };
    const listening = new AbortController();
    // Safari reports no tap on plain text to the window.
    document.getElementById("talefold")?.addEventListener("click", tap, listening);
    addEventListener("keydown", press, listening);
    return () => listening.abort();
  });
}

/** Runs `readOn` after so many milliseconds, and not before the player is looking at the game. A new `place` starts again. */
export function useTimer(readOn: () => void, wait: number | undefined, place: unknown): void {
  useEffect(() => {
    if (wait === undefined) return undefined;
    const finish = () => {
      if (openDialog() || document.hidden) timer = setTimeout(finish, RETRY_MS);
      else readOn();
    };
    let timer = setTimeout(finish, wait);
    return () => clearTimeout(timer);
  }, [wait, place]);
}
