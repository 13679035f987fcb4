// How one game's saves lie in `localStorage`. This is a stored format: a change needs a new `LAYOUT`, a migration, and a
// sample under `tests/saves`.
//
// `talefold:game:NAME`        a `SlotHeader`
// `talefold:game:NAME:save`   a `SavedGame`: a line of JSON with all but its save, and then the save
// `talefold:game:NAME:last`   a list of `SavedGame`, the latest first
// `talefold:game:NAME:named`  a list of the saves that the player has named (`namedSaves.ts`)
// `talefold:game:NAME:read`   the lines of a visual novel that have been read (`kinds/story/novel/readLines.ts`)

import { fingerprint, nameOf, type Owner } from "./owner";
import type { Screen } from "./screen";
import { parseJson, readItem, storedKeys, type Write } from "./storage";

const LAYOUT = 2;
const HEADER_KEY = /^talefold:game:[^:]+$/;

export interface SlotHeader extends Owner {
  /** The name of the edits made during play, in IndexedDB. */
  edits: string;
  /** Each release of the game that has opened these saves, in the order that they first did. */
  releases: string[];
  /** Fingerprints of the saves of layout 1 that have been copied here. */
  migrated: string[];
  hasAskedToPersist: boolean;
}

export interface SavedGame {
  save: string;
  turn: number;
  /** How far it has come, in words for the player to know it by. */
  place?: string;
  /** In milliseconds since 1970. It is 0 until there has been an input, and for a save of layout 1. */
  playedAt: number;
  /** The release of the game that wrote it. */
  release: string;
  screen: Screen;
  /** The run of `--replay` or `--record` that it belongs to. */
  run?: string;
  /** Whether an older release has taken its place. Its own release puts it back. */
  isHeld?: boolean;
}

function savedGameOf(stored: Partial<SavedGame> | null | undefined): SavedGame {
  return { save: "", turn: 0, playedAt: 0, release: "", ...stored, screen: { ...stored?.screen } };
}

export class Slot {
  private constructor(readonly key: string) {}

  static all(): Slot[] {
    return storedKeys().flatMap((key) => (HEADER_KEY.test(key) ? new Slot(key) : []));
  }

  /** Two tabs that open a game for the first time at once come to the same one. */
  static unused(owner: Owner): Slot {
    for (let count = 1; ; count++) {
      const slot = new Slot(`talefold:game:${fingerprint(nameOf(owner))}-${count}`);
      if (readItem(slot.key) === null && slot.text === null) return slot;
    }
  }

  /** Undefined if it is damaged, or of a later layout. */
  get header(): SlotHeader | undefined {
    const { layout, ...header } = parseJson<SlotHeader & { layout: number }>(readItem(this.key)) ?? {};
    const isValid = typeof header.address === "string" && [header.releases, header.migrated].every(Array.isArray);
    return layout === LAYOUT && isValid ? (header as SlotHeader) : undefined;
  }

  /** The stored text of the game being played. It changes at every write. */
  get text(): string | null {
    return readItem(`${this.key}:save`);
  }

  get game(): SavedGame | undefined {
    const { text } = this;
    if (text === null) return undefined;
    const end = text.indexOf("\n");
    return savedGameOf({ ...parseJson<SavedGame>(text.slice(0, end + 1)), save: text.slice(end + 1) });
  }

  get lastGames(): SavedGame[] {
    const games = parseJson<SavedGame[]>(readItem(`${this.key}:last`));
    return Array.isArray(games) ? games.map(savedGameOf) : [];
  }

  /** Without `lastGames`, those stay as they are. */
  writes(header: SlotHeader, game: SavedGame, lastGames?: SavedGame[]): Write[] {
    // Always in one order, so that a game which was only read is not written again.
    const { save, turn, place, playedAt, release, run, screen } = game;
    const writes: Write[] = [
      [this.key, JSON.stringify({ layout: LAYOUT, ...header })],
      [`${this.key}:save`, `${JSON.stringify({ turn, place, playedAt, release, run, screen })}\n${save}`],
    ];
    if (lastGames) writes.push([`${this.key}:last`, lastGames.length > 0 ? JSON.stringify(lastGames) : null]);
    return writes;
  }
}
