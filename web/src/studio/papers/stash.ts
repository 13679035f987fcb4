// Keeps text in the browser while it cannot be saved, for the next page that opens this game to take in.

export interface Unsaved {
  path: string;
  base: string | null;
  text: string;
}

export class Stash {
  private readonly prefix: string;
  private readonly key: string;

  constructor(identity: string) {
    this.prefix = `talefold:unsaved:${identity}:`;
    this.key = this.prefix + crypto.randomUUID();
  }

  /** Says whether it is kept. */
  keep(all: Unsaved[]): boolean {
    try {
      if (all.length > 0) localStorage.setItem(this.key, JSON.stringify(all));
      else localStorage.removeItem(this.key);
      return true;
    } catch {
      return all.length === 0;
    }
  }

  /** Takes over what other pages have left. */
  take(): Unsaved[] {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      const all: Unsaved[] = keys.flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
      if (this.keep(all)) for (const key of keys) localStorage.removeItem(key);
      return all;
    } catch {
      return [];
    }
  }
}
