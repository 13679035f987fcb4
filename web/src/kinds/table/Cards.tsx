// Cards and piles as they lie on the table.

import { useRef } from "preact/hooks";
import { t } from "#messages/table";
import { shortcutOf } from "../../shell/keyboard";
import { isSeen, optionAt, pileName, pileOf, type Spot, useActions } from "./board";
import { CardFace } from "./CardFace";
import { termOfPile } from "./glossary";

/** A click does what is on offer. A finger cannot hover, so a tap first shows any card that has something to read. */
export function Card({ location, index, note }: Spot & { note?: string }) {
  const { game, board, options, choose, inspect, preview, pointedAt } = useActions();
  const [spot, isTouched] = [{ location, index }, useRef(false)];
  const [card, option] = [pileOf(board, location)[index], optionAt(options, spot)];
  const seen = isSeen(card) ? card : undefined;
  const face = seen && board.templates[seen.templateId];
  const needsReading = () => isTouched.current && face && (face.text !== "" || option?.kind !== "play");
  const read = (event: Event) => {
    event.preventDefault();
    inspect(spot);
  };
  return (
    <button
      type="button"
      class={option ? "table-card offered" : "table-card"}
      data-id={seen?.id}
      data-pointed={(pointedAt?.location === location && pointedAt.index === index) || undefined}
      data-offer={option?.kind}
      // A hand is played card after card. The order matters only for a card with rules.
      data-guard={option?.kind === "play" ? (face?.text ? "run" : "repeat") : undefined}
      aria-label={option?.text ?? [face?.name ?? t("table-face-down"), note].filter(Boolean).join(", ")}
      onPointerDown={(event) => {
        isTouched.current = event.pointerType !== "mouse";
      }}
      onClick={() => (option && !needsReading() ? choose(option) : inspect(spot))}
      onContextMenu={read}
      onKeyDown={(event) => {
        isTouched.current = false;
        if (shortcutOf(event) === "i" && !event.ctrlKey && !event.metaKey) read(event);
      }}
      onPointerMove={() => preview(spot)}
      onFocus={() => preview(spot)}
    >
      {face ? <CardFace game={game} face={face} attack={seen?.attack} note={note} /> : <span class="back" />}
    </button>
  );
}

/** Every card of a pile, side by side. */
export function Spread({ location }: { location: string }) {
  return (
    <>
      {pileOf(useActions().board, location).map((card, index) => (
        <Card key={isSeen(card) ? card.id : `back-${index}`} location={location} index={index} />
      ))}
    </>
  );
}

/** The first card of a pile, with a count of those that it holds. */
export function Space({ location }: { location: string }) {
  const { board, explain } = useActions();
  const [first, ...rest] = pileOf(board, location);
  const held = location === "shield" ? 0 : rest.filter(isSeen).length;
  const note = held > 0 ? t("table-holds-count", { count: held }) : "";
  return (
    <div class="space" data-pile={location}>
      {first ? (
        <Card key={isSeen(first) ? first.id : "back"} location={location} index={0} note={note} />
      ) : (
        <button type="button" class="vacant" onClick={() => explain(termOfPile(location) ?? "city")}>
          {pileName(location)}
        </button>
      )}
    </div>
  );
}

export function Stack({ location }: { location: string }) {
  const { board, players, openPiles } = useActions();
  return (
    <button
      type="button"
      class="stack"
      data-pile={location}
      onClick={() => openPiles(pileName(location, players), [location])}
    >
      <span class="count">{pileOf(board, location).length}</span> <span>{pileName(location)}</span>
    </button>
  );
}
