// Keeps each hand secret when several people share one screen.

import { useState } from "preact/hooks";
import { t } from "#messages/table";
import { playerName, type TableModel } from "./model";

/** It lasts as long as the tab, since other people may play next time. */
const OPEN_HANDS = "talefold:open-hands";

/** Whether the players have chosen to see each other's hands, and the way to choose that. */
export function useOpenHands(): [boolean, () => void] {
  const [areOpen, setOpen] = useState(() => {
    try {
      return sessionStorage.getItem(OPEN_HANDS) !== null;
    } catch {
      return false;
    }
  });
  const open = () => {
    setOpen(true);
    try {
      sessionStorage.setItem(OPEN_HANDS, "yes");
    } catch {
      // They are asked again after a reload.
    }
  };
  return [areOpen, open];
}

/** The table with nothing on it that only its seat may see. */
export function covered(model: TableModel): TableModel {
  const secret = ["hand", "playerdeck", "working"].map((pile) => `player-${model.seat}-${pile}`);
  const piles = Object.entries(model.board.cards).map(([name, cards = []]) => [
    name,
    secret.includes(name) ? cards.map(() => ({ visible: "Hidden" })) : cards,
  ]);
  const board = { ...model.board, cards: Object.fromEntries(piles) };
  return { ...model, board, question: "", options: [], advice: null, playAll: null, botMove: null };
}

export function PassDevice({ seat, take, openHands }: { seat: number; take: () => void; openHands: () => void }) {
  const name = playerName(seat);
  return (
    <section class="controls pass-device" aria-labelledby="pass-device">
      <div>
        <h2 id="pass-device" aria-live="polite">
          {t("table-pass-device", { name })}
        </h2>
        <p>{t("table-pass-device-why")}</p>
        <button type="button" class="button primary" onClick={take}>
          {t("table-take-device", { name })}
        </button>
        <button type="button" class="open-hands" onClick={openHands}>
          {t("table-open-hands")}
        </button>
      </div>
    </section>
  );
}
