// The screen before a game.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t as rules } from "#messages/rules";
import { t } from "#messages/table";
import type { About } from "../../protocol";
import { Art, CardText } from "./CardFace";
import { type Artwork, playerName } from "./model";
import type { Listing, SetupOptions } from "./protocol";
import { HowToPlay } from "./Rules";

const SEATS = [0, 1, 2, 3, 4];

/** What is left out of the lists is drawn at random. */
export interface Picked {
  players: number;
  bots: number[];
  mastermind: string[];
  scheme: string[];
  heroes: string[];
  villains: string[];
  henchmen: string[];
}

interface Props {
  game: Artwork;
  about: Pick<About, "title" | "subtitle">;
  setupOptions: SetupOptions;
  /** The table's variables, which say what is picked at first. */
  vars: Record<string, unknown>;
  /** What the player has picked before, which comes before the variables. */
  picked?: Partial<Picked>;
  changed?: (picked: Picked) => void;
  action: string;
  begin: (picked: Picked) => void;
  /** Goes under the title. */
  children?: ComponentChildren;
}

/** Those of the listings that a variable names. */
function namedIn(text: unknown, listings: Listing[]): string[] {
  const names = [String(text), ...String(text).split(",")].map((name) => name.trim().toLowerCase());
  return listings.map(({ name }) => name).filter((name) => names.includes(name.toLowerCase()));
}

const toggled = <T,>(all: T[], item: T) =>
  all.includes(item) ? all.filter((other) => other !== item) : [...all, item];

function pickedBy(vars: Props["vars"], setupOptions: SetupOptions): Picked {
  return {
    players: Number(vars.table_players),
    bots: SEATS.filter((seat) => String(vars.table_bots).includes(`${seat + 1}`)),
    mastermind: namedIn(vars.table_mastermind, setupOptions.masterminds),
    scheme: namedIn(vars.table_scheme, setupOptions.schemes),
    heroes: namedIn(vars.table_heroes, setupOptions.heroes),
    villains: namedIn(vars.table_villains, setupOptions.villains),
    henchmen: namedIn(vars.table_henchmen, setupOptions.henchmen),
  };
}

export function SetUp({ game, about, setupOptions, vars, picked, changed, action, begin, children }: Props) {
  const [wanted, setWanted] = useState({ ...pickedBy(vars, setupOptions), ...picked });
  // Another tab may change them.
  useLayoutEffect(() => picked && setWanted((old) => ({ ...old, ...picked })), [picked]);
  const setter =
    <Key extends keyof Picked>(key: Key) =>
    (value: Picked[Key]) => {
      setWanted({ ...wanted, [key]: value });
      changed?.({ ...wanted, [key]: value });
    };
  const [setPlayers, setBots] = [setter("players"), setter("bots")];
  const [setMastermind, setScheme, setHeroes] = [setter("mastermind"), setter("scheme"), setter("heroes")];
  const { players, bots } = wanted;
  const schemes = setupOptions.schemes.filter(({ minPlayers }) => minPlayers <= players);
  // An update may have taken away what was picked before it.
  const among = (names: string[], listings: Listing[]) =>
    names.filter((name) => listings.some((listing) => listing.name === name));
  const mastermind = among(wanted.mastermind, setupOptions.masterminds);
  const [scheme, heroes] = [among(wanted.scheme, schemes), among(wanted.heroes, setupOptions.heroes)];
  const villains = among(wanted.villains, setupOptions.villains);
  const henchmen = among(wanted.henchmen, setupOptions.henchmen);
  const start = () => begin({ players, bots, mastermind, scheme, heroes, villains, henchmen });
  return (
    <div class="set-up">
      <div class="choices">
        <header>
          <h2 dir="auto">{about.title}</h2>
          {about.subtitle && <p dir="auto">{about.subtitle}</p>}
        </header>
        <details>
          <summary>{rules("rules-how-to-play")}</summary>
          <HowToPlay players={players} />
        </details>
        {children}
        <fieldset>
          <legend>{t("table-players")}</legend>
          <div class="segments">
            {SEATS.map((seat) => (
              <label key={seat}>
                <input
                  type="radio"
                  name="players"
                  checked={players === seat + 1}
                  onChange={() => setPlayers(seat + 1)}
                />
                <span>{seat + 1}</span>
              </label>
            ))}
          </div>
          <div class="bots">
            {SEATS.slice(0, players).map((seat) => (
              <label key={seat}>
                <input
                  type="checkbox"
                  aria-label={t("table-is-bot", { name: playerName(seat) })}
                  checked={bots.includes(seat)}
                  onChange={() => setBots(toggled(bots, seat))}
                />
                {playerName(seat)} <span>{bots.includes(seat) ? t("table-bot") : t("table-person")}</span>
              </label>
            ))}
          </div>
        </fieldset>
        <Picker
          game={game}
          legend={t("table-pick-mastermind")}
          listings={setupOptions.masterminds}
          picked={mastermind}
          pick={setMastermind}
        />
        <Picker game={game} legend={t("table-pick-scheme")} listings={schemes} picked={scheme} pick={setScheme} />
        <Picker
          game={game}
          legend={t("table-pick-heroes")}
          listings={setupOptions.heroes}
          picked={heroes}
          pick={setHeroes}
          takesMany
        />
        <Picker
          game={game}
          legend={t("table-pick-villains")}
          listings={setupOptions.villains}
          picked={villains}
          pick={setter("villains")}
          takesMany
        />
        <Picker
          game={game}
          legend={t("table-pick-henchmen")}
          listings={setupOptions.henchmen}
          picked={henchmen}
          pick={setter("henchmen")}
          takesMany
        />
      </div>
      <footer>
        <button type="button" class="button primary" onClick={start}>
          {action}
        </button>
      </footer>
    </div>
  );
}

interface PickerProps {
  game: Artwork;
  legend: string;
  listings: Listing[];
  picked: string[];
  pick: (names: string[]) => void;
  takesMany?: boolean;
}

function Picker({ game, legend, listings, picked, pick, takesMany }: PickerProps) {
  const toggle = (name: string) => pick(toggled(picked, name).slice(takesMany ? 0 : -1));
  const remark = picked.length === 0 ? t("table-picked-none") : takesMany && t("table-picked-some");
  const isGroup = (rest: unknown[]) => takesMany && rest.length > 0;
  return (
    <fieldset>
      <legend>
        {legend} <span>{remark}</span>
      </legend>
      <div class={takesMany ? "tiles many" : "tiles"}>
        {listings.map(({ name, faces: [first, ...rest] }) => (
          <label key={name} class="tile" data-type={first?.type}>
            <input type="checkbox" aria-label={name} checked={picked.includes(name)} onChange={() => toggle(name)} />
            {first && <Art game={game} face={takesMany ? (rest.at(-1) ?? first) : first} />}
            <span class="name">{name}</span>
            <CardText
              text={isGroup(rest) ? [first, ...rest].map((face) => face?.name).join(" · ") : (first?.text ?? "")}
              labels={isGroup(rest) ? [] : first?.labels}
            />
          </label>
        ))}
      </div>
    </fieldset>
  );
}
