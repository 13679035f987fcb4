// What opens over the table: one card, or some piles.

import type { ComponentChildren } from "preact";
import { t } from "#messages/table";
import { Close } from "../../shell/Close";
import { Dialog } from "../../shell/Dialog";
import { isSeen, optionAt, pileName, pileOf, type Spot, STREETS, useActions } from "./board";
import { CardFace } from "./CardFace";
import { Card } from "./Cards";
import { meaningOf, termOfPile, termsOn } from "./glossary";
import type { TableModel } from "./model";
import type { Board, Face, TableCard } from "./protocol";
import { TermList } from "./Rules";
import { whyNot } from "./whyNot";

interface SheetProps {
  title: string;
  kind: string;
  close: () => void;
  children: ComponentChildren;
}

export function Sheet({ title, kind, close, children }: SheetProps) {
  return (
    <Dialog class={`table-sheet ${kind}`} label={title} close={close}>
      <div class="heading">
        <h2>{title}</h2>
        <Close close={close} />
      </div>
      {children}
    </Dialog>
  );
}

export function LargeCard({ location, index }: Spot) {
  const { game, board } = useActions();
  const pile = pileOf(board, location);
  const card = pile[index];
  const face = isSeen(card) && board.templates[card.templateId];
  const isHolder = index === 0 && [...STREETS, "mastermind", "scheme"].includes(location);
  const held = isHolder ? pile.slice(1).filter(isSeen) : [];
  return (
    <div class="large">
      {face ? <CardFace game={game} face={face} attack={card.attack} /> : <span class="back" />}
      {held.length > 0 && <p class="held">{t("table-holds", { cards: held.map(({ name }) => name) })}</p>}
    </div>
  );
}

/** A card that is being read: which one it is, and where it lay when it was opened. */
export interface Inspected extends Spot {
  card: TableCard | undefined;
  face: Face | undefined;
}

export function inspectedAt(board: Board, spot: Spot): Inspected {
  const card = pileOf(board, spot.location)[spot.index];
  return { ...spot, card, face: isSeen(card) ? board.templates[card.templateId] : undefined };
}

/** It stays with the card, which another player may move while it is being read. */
function spotOf({ location, index, card }: Inspected, board: Board): Spot | undefined {
  if (!isSeen(card)) return isSeen(pileOf(board, location)[index]) ? undefined : { location, index };
  const piles = location.startsWith("city") ? STREETS : [location];
  const spots = piles.map((pile) => ({
    location: pile,
    index: pileOf(board, pile).findIndex((other) => isSeen(other) && other.id === card.id),
  }));
  return spots.find((spot) => spot.index >= 0);
}

export function Inspector({ inspected, model, close }: { inspected: Inspected; model: TableModel; close: () => void }) {
  const { game, board, players, options, choose } = useActions();
  const [spot, { face }] = [spotOf(inspected, board), inspected];
  const option = spot && optionAt(options, spot);
  const refusal = spot ? !option && whyNot(model, spot) : t("table-card-moved");
  const isWoundInHand = face?.type === "wound" && spot?.location === `player-${model.seat}-hand`;
  const action = option ?? options.find(({ kind }) => kind === "heal" && isWoundInHand);
  const counted = (spot?.location === "scheme" && board.progress) || [];
  return (
    <Sheet title={pileName((spot ?? inspected).location, players)} kind="inspector" close={close}>
      {spot ? <LargeCard {...spot} /> : <div class="large">{face && <CardFace game={game} face={face} />}</div>}
      {counted.length > 0 && <p>{counted.map((progress) => t("table-scheme-progress", progress)).join(" · ")}</p>}
      {face && <TermList terms={termsOn(face)} />}
      <div class="use-card">
        <p class="why-not" role="status">
          {refusal}
        </p>
        {action && (
          <button type="button" class="button primary" onClick={() => choose(action)}>
            {action.kind === "card" ? t("table-choose-card") : action.text}
          </button>
        )}
      </div>
    </Sheet>
  );
}

export function Piles({ title, piles, close }: { title: string; piles: string[]; close: () => void }) {
  const { board } = useActions();
  return (
    <Sheet title={title} kind="piles" close={close}>
      {piles.map((location) => {
        const pile = pileOf(board, location);
        const term = termOfPile(location);
        const hidden = pile.filter((card) => !isSeen(card)).length;
        const places = new Map<string, number[]>();
        for (const [index, card] of pile.entries())
          if (isSeen(card)) places.set(card.templateId, [...(places.get(card.templateId) ?? []), index]);
        return (
          <section key={location}>
            {piles.length > 1 && <h3>{pileName(location)}</h3>}
            {term && <p class="meaning">{meaningOf(term)}</p>}
            <div class="cards">
              {[...places].map(([design, [index = 0, ...more]]) => (
                <Card key={design} location={location} index={index} note={more.length ? `× ${more.length + 1}` : ""} />
              ))}
            </div>
            {places.size === 0 || hidden > 0 ? (
              <p>{hidden > 0 ? t("table-pile-face-down", { count: hidden }) : t("table-pile-empty")}</p>
            ) : null}
          </section>
        );
      })}
    </Sheet>
  );
}
