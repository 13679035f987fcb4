// What is typed into the panel but not yet saved. It outlives closing the panel, leaving the scene and reloading.

import { useState } from "preact/hooks";

/** For a browser that refuses storage. */
const memory = new Map<string, string>();

function read(key: string): string | undefined {
  try {
    return memory.get(key) ?? sessionStorage.getItem(`talefold:typing:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** As `useState`, by a key that must not change while the component is drawn. Setting `undefined` forgets it. */
export function useKept<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const [value, setValue] = useState<Value | undefined>(() => JSON.parse(read(key) ?? "{}").value);
  const set = (value: Value | undefined) => {
    setValue(value);
    memory.set(key, JSON.stringify({ value }));
    try {
      if (value === undefined) sessionStorage.removeItem(`talefold:typing:${key}`);
      else sessionStorage.setItem(`talefold:typing:${key}`, JSON.stringify({ value }));
    } catch {
      // It still lasts until the page is closed.
    }
  };
  return [value, set];
}
