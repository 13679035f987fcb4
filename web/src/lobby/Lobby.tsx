// The first page: make a table, or go back to one.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "#messages/lobby";
import type { LobbyLaunch } from "../generated/lobby";
import type { Artwork } from "../kinds/table/model";
import { type Picked, SetUp } from "../kinds/table/SetUp";
import { lookAt, makeTable } from "./api";
import { DATE_FORMAT } from "./dateFormat";
import { linkTo, type RecentTable, recentTables, rememberTable } from "./recentTables";

const TABLES_AT_FIRST = 3;

interface Props {
  launch: LobbyLaunch;
  game: Artwork;
  warn: (message: string | undefined) => void;
  open: (link: string) => void;
}

export function Lobby({ launch, game, warn, open }: Props) {
  const isMaking = useRef(false);
  const make = async ({ players, bots, mastermind, scheme, ...groups }: Picked) => {
    if (isMaking.current) return;
    isMaking.current = true;
    const seats = Array.from({ length: players }, (_, seat) => ({ bot: bots.includes(seat) }));
    const ownSeat = seats.findIndex(({ bot }) => !bot);
    const host = ownSeat < 0 ? undefined : ownSeat;
    const setUp = { seats, host, mastermind: mastermind.join(), scheme: scheme.join(), ...groups };
    try {
      const { id, tokens } = await makeTable(setUp);
      rememberTable(id, { tokens });
      warn(undefined);
      open(linkTo(id, tokens[ownSeat]));
    } catch (error) {
      warn((error as Error).message);
    }
    isMaking.current = false;
  };
  return (
    <SetUp
      game={game}
      about={launch.game}
      setupOptions={launch.game}
      vars={launch.vars}
      action={t("lobby-make-table")}
      begin={make}
    >
      <p class="pitch">{t("lobby-pitch")}</p>
      <OwnTables tables={recentTables()} open={open} />
    </SetUp>
  );
}

/** The others may have finished the game, or begun another, since this browser was there. */
function Status({ id, lastSeen }: { id: string; lastSeen: string | undefined }) {
  const [outcome, setOutcome] = useState(lastSeen);
  useEffect(() => {
    lookAt(id).then(
      ({ ending }) => setOutcome(ending?.outcome),
      () => {},
    );
  }, [id]);
  return outcome ? <b class="finished">{t("lobby-finished", { outcome })}</b> : null;
}

function OwnTables({ tables, open }: { tables: RecentTable[]; open: Props["open"] }) {
  const [shown, setShown] = useState(TABLES_AT_FIRST);
  if (tables.length === 0) return null;
  // The link opens within this page, since a new page could not tell that a tap was the second of a double tap.
  const follow = (event: MouseEvent, link: string) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    open(link);
  };
  return (
    <nav class="own-tables" aria-labelledby="own-tables">
      <h3 id="own-tables">{t("lobby-your-tables")}</h3>
      <div class="tiles">
        {tables.slice(0, shown).map(({ id, token, words, at, outcome }) => (
          <a key={id} href={linkTo(id, token)} onClick={(event) => follow(event, linkTo(id, token))}>
            <span>{words}</span>
            <small>
              <Status id={id} lastSeen={outcome} /> {DATE_FORMAT.format(at)}
            </small>
          </a>
        ))}
        {tables.length > shown && (
          <button type="button" onClick={() => setShown(tables.length)}>
            {t("lobby-show-more", { count: tables.length - shown })}
          </button>
        )}
      </div>
    </nav>
  );
}
