// Keeps each hand secret when several people share one screen.

import { t } from "#messages/table";
import { playerName, type TableModel } from "./model";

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
