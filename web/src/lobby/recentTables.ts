// The tables that this browser has made or sat at. The server keeps no copy of a seat's link.

import { t } from "#messages/lobby";

const KEY = "talefold:tables";
const MOST_TABLES = 50;

/** These are the keys in the browser's storage, so they cannot be renamed. */
export interface RecentTable {
  id: string;
  /** Milliseconds since 1970, of the last visit. */
  at: number;
  /** Who plays, and against what. */
  words: string;
  /** Of the seat that this browser took. */
  token?: string;
  /** Of every seat, if it made the table; and of any that it has given a new link. */
  tokens?: (string | null)[];
  /** Of its game, if that was over at the last visit. */
  outcome?: string;
  /** Whether the seats have been shown. */
  isWelcomed?: boolean;
  /** The number of the last game whose result has been shown. */
  endingsSeen?: number;
}

export function recentTables(): RecentTable[] {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return Array.isArray(stored) ? stored.filter((table) => typeof table?.id === "string") : [];
  } catch {
    return [];
  }
}

/** Holds the tables instead, in a browser that will store nothing. */
const unstored = new Map<string, RecentTable>();

export const recentTable = (id: string): RecentTable | undefined =>
  unstored.get(id) ?? recentTables().find((table) => table.id === id);

export function rememberTable(id: string, changes: Partial<RecentTable>): void {
  const table = { id, words: t("lobby-new-table"), ...recentTable(id), ...changes, at: Date.now() };
  try {
    localStorage.setItem(
      KEY,
      JSON.stringify([table, ...recentTables().filter((other) => other.id !== id)].slice(0, MOST_TABLES)),
    );
  } catch {
    unstored.set(id, table);
  }
}

/** The token is after the `#`, which a browser sends to no server. */
export const linkTo = (id: string, token?: string): string => `${location.origin}/t/${id}${token ? `#${token}` : ""}`;
