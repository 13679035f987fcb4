// Pieces that several screens have.

import { useState } from "preact/hooks";
import { t } from "#messages/dungeon";
import type { Game } from "../../engine";
import { clock } from "../../shell/clock";
import { Marked } from "../../shell/Marked";
import { colorOf, iconOf } from "./draw/bitmaps";
import type { Arena, Look } from "./protocol";
import type { Device, ScreenProps } from "./screenProps";

export function HowToPlay({ device, hasDash }: { device: Device; hasDash: boolean }) {
  const rows = [
    [t("dungeon-move"), t("dungeon-how-to-move", { device })],
    [t("dungeon-attack"), t("dungeon-how-to-attack", { device })],
    [t("dungeon-dash"), hasDash && t("dungeon-how-to-dash", { device })],
    [t("dungeon-dodge"), t("dungeon-how-to-dodge")],
  ] as const;
  return (
    <dl class="controls-help">
      {rows.map(
        ([action, how]) =>
          how && (
            <div key={action}>
              <dt>{action}</dt>
              <dd>{how}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function DifficultyPicker({ difficulty: picked, setDifficulty }: ScreenProps) {
  return (
    <fieldset class="difficulty" aria-label={t("dungeon-difficulty")}>
      {(["easy", "normal", "hard"] as const).map((difficulty) => (
        <button
          key={difficulty}
          type="button"
          aria-pressed={difficulty === picked}
          onClick={() => setDifficulty(difficulty)}
        >
          {t("dungeon-difficulty-name", { difficulty })}
        </button>
      ))}
    </fieldset>
  );
}

export function LookIcon({ game, looks, look }: { game: Game; looks: Look[]; look: number }) {
  const drawn = looks[look];
  const [image, icon] = [game.addressOf(drawn?.image), drawn && iconOf(game, drawn)];
  const mask = icon && `url("${icon}")`;
  return (
    <span class="look-icon" style={{ "--tint": colorOf(looks, look) }}>
      {image ? <img src={image} alt="" /> : mask && <i style={{ maskImage: mask, WebkitMaskImage: mask }} />}
    </span>
  );
}

/** The run so far, and its seed to pass on. */
export function RunSummary({ game, arena }: { game: Game; arena: Arena }) {
  const [isCopied, setCopied] = useState(false);
  const { kills, time, seed, taken, looks, stage } = arena;
  // Only a page of its own on the web has an address that a friend can open.
  const isShared = location.protocol.startsWith("http") && window.parent === window;
  const copy = () =>
    navigator.clipboard?.writeText(isShared ? new URL(`#seed=${seed}`, location.href).href : String(seed)).then(
      () => setCopied(true),
      () => {},
    );
  return (
    <footer class="run-summary">
      {taken.length > 0 && (
        <ul aria-label={t("dungeon-upgrades")}>
          {[...new Set(taken)].map((look) => {
            const times = taken.filter((upgrade) => upgrade === look).length;
            const name = looks[look]?.name ?? "";
            return (
              <li key={look} title={looks[look]?.effect}>
                <LookIcon game={game} looks={looks} look={look} />{" "}
                {times > 1 ? t("dungeon-upgrade-repeated", { name, times }) : name}
              </li>
            );
          })}
        </ul>
      )}
      <p>
        {stage !== "fighting" && `${t("dungeon-kills", { kills, time: clock(time / 1000) })} · `}
        <Marked text={t("dungeon-seed", { seed: String(seed) })} mark={(digits) => <b>{digits}</b>} />{" "}
        <button type="button" onClick={copy}>
          {t(isCopied ? "dungeon-copied" : isShared ? "dungeon-copy-link" : "dungeon-copy-seed")}
        </button>
      </p>
    </footer>
  );
}
