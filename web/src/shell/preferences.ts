// How this reader likes to read. Shared by every game on the origin.

import { useEffect, useState } from "preact/hooks";
import { parseJson, readItem, writeAll } from "../saves/storage";

export const THEMES = ["auto", "light", "dark"] as const;
export const TEXT_SIZES: readonly number[] = [80, 90, 100, 115, 130, 150, 175, 200];

/** In letters a second. */
export const TEXT_SPEEDS: readonly number[] = [20, 32, 50, 90, Number.POSITIVE_INFINITY];

export interface Preferences {
  theme: (typeof THEMES)[number];
  /** Per cent. */
  textSize: number;
  muted: boolean;
  /** Both per cent. */
  musicVolume: number;
  soundVolume: number;
  /** Of a visual novel's lines, as an index of `TEXT_SPEEDS`. */
  textSpeed: number;
}

const KEY = "talefold:preferences";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export function loadPreferences(): Preferences {
  const stored = parseJson<Preferences>(readItem(KEY));
  const upTo = (most: number, value = -1) =>
    Number.isInteger(value) && value >= 0 && value <= most ? value : undefined;
  return {
    theme: THEMES.find((theme) => theme === stored?.theme) ?? "auto",
    textSize: TEXT_SIZES.find((size) => size === stored?.textSize) ?? 100,
    muted: stored?.muted === true,
    musicVolume: upTo(100, stored?.musicVolume) ?? 100,
    soundVolume: upTo(100, stored?.soundVolume) ?? 100,
    textSpeed: upTo(TEXT_SPEEDS.length - 1, stored?.textSpeed) ?? 2,
  };
}

export function applyPreferences({ theme, textSize }: Preferences): void {
  const page = document.documentElement;
  page.dataset.theme = theme === "auto" ? (prefersDark.matches ? "dark" : "light") : theme;
  page.style.setProperty("--text-scale", String(textSize / 100));
  // From here on, what is laid out to fit the window is laid out to scroll instead.
  page.toggleAttribute("data-large-text", textSize >= 130);
}

export function usePreferences(): [Preferences, (change: Partial<Preferences>) => void] {
  const [preferences, setPreferences] = useState(loadPreferences);
  useEffect(() => {
    const follow = () => applyPreferences(preferences);
    prefersDark.addEventListener("change", follow);
    return () => prefersDark.removeEventListener("change", follow);
  }, [preferences]);
  useEffect(() => {
    const follow = ({ key }: StorageEvent) => {
      if (key !== KEY) return;
      applyPreferences(loadPreferences());
      setPreferences(loadPreferences());
    };
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, []);
  const change = (changed: Partial<Preferences>) => {
    const next = { ...preferences, ...changed };
    applyPreferences(next);
    setPreferences(next);
    // If storage is refused, they still hold until the page is closed.
    writeAll([[KEY, JSON.stringify(next)]]);
  };
  return [preferences, change];
}
