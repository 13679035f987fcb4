// The screen before a run, where its seed can be changed.

import { useState } from "preact/hooks";
import { t } from "#messages/dungeon";
import type { KindSession } from "../../plugin";
import { DifficultyPicker, HowToPlay, LookIcon } from "./ScreenParts";
import type { ScreenProps } from "./screenProps";

/** A seed that a link brought, until it has been played. */
let linkedSeed = /^#seed=(\d{1,9})$/.exec(location.hash)?.[1];
let isSeedChosen = false;

/** A seed of 0 means a random one, in place of any that was typed or linked to. */
export function restartWithSeed(session: KindSession, seed: number): void {
  if (seed > 0 || isSeedChosen) session.restartWith([["dungeon_seed", String(seed)]]);
  else session.send({ restart: true });
  isSeedChosen = seed > 0;
}

export function Title(props: ScreenProps) {
  const { snapshot, arena, session, play, skipTitle } = props;
  const { game } = snapshot;
  const [typed, setTyped] = useState(session.screen.seed ?? linkedSeed);
  const type = (seed: string) => session.updateScreen({ seed }) && setTyped(seed);
  const cover = game.addressOf(game.about.cover);
  const begin = (event: Event) => {
    event.preventDefault();
    linkedSeed = undefined;
    if (typed === undefined || Number(typed) === arena.seed) return play();
    skipTitle();
    restartWithSeed(session, Number(typed));
  };
  return (
    <form onSubmit={begin}>
      {cover ? <img class="cover" src={cover} alt="" /> : <LookIcon game={game} looks={arena.looks} look={0} />}
      <div class="title-text">
        <h2 id="screen-heading" dir="auto">
          {game.about.title}
        </h2>
        {[game.about.subtitle, game.about.author].filter(Boolean).map((line) => (
          <p key={line} class="screen-text" dir="auto">
            {line}
          </p>
        ))}
        <button type="submit" class="button primary">
          {t("dungeon-play")}
        </button>
        <DifficultyPicker {...props} />
        <HowToPlay {...props} />
        <label class="seed">
          {t("dungeon-seed-label")}{" "}
          <input
            inputMode="numeric"
            pattern="[0-9]*"
            maxLength={9}
            title={t("dungeon-seed-help")}
            placeholder={t("dungeon-any-seed")}
            value={typed ?? arena.seed}
            onInput={(event) => type(event.currentTarget.value)}
          />
        </label>
      </div>
    </form>
  );
}
