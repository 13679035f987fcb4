// Draws what is printed on a card. Its size comes from where it is put, and the styles leave out what will not fit.

import type { ComponentChild } from "preact";
import { t } from "#messages/table";
import type { Artwork } from "./model";
import type { CardType, Face } from "./protocol";

const typeNames = (): Partial<Record<CardType, string>> => ({
  enemy: t("table-type-villain"),
  mastermind: t("table-type-mastermind"),
  "mastermind-tactic": t("table-type-tactic"),
  scheme: t("table-type-scheme"),
});
const HUES = [150, 28, 250, 330, 200, 75, 290, 110];

/** A class has the same colour in every game, whatever it is called. */
function hueOf(name: string): number | undefined {
  if (name === "" || name === "Basic") return undefined;
  return HUES[[...name].reduce((hash, letter) => (hash * 59 + (letter.codePointAt(0) ?? 0)) % 9973, 0) % HUES.length];
}

export function Art({ game, face }: { game: Artwork; face: Face }) {
  const [picture, { icons }] = [game.addressOf(face.art), game.bundle];
  const icon = Object.hasOwn(icons, face.art) ? icons[face.art] : undefined;
  // As a mask, a drawing can run nothing and fetch nothing.
  const mask = icon && `url("data:image/svg+xml,${encodeURIComponent(icon)}")`;
  return (
    <span class="art" aria-hidden="true">
      {picture ? (
        <img src={picture} alt="" />
      ) : mask ? (
        <span class="emblem" style={{ maskImage: mask, WebkitMaskImage: mask }} />
      ) : (
        <span class="initial">{[...face.name][0]}</span>
      )}
    </span>
  );
}

export function Points({ kind, value }: { kind: "attack" | "recruit" | "cost" | "vp"; value: string | number | null }) {
  if (value === null) return null;
  const label = t("table-points", { kind });
  return (
    <span class={`points ${kind}`} title={label} data-label={label}>
      {value}
      <span class="unseen"> {label}</span>
    </span>
  );
}

/** A card's text, with emphasis on the labels that say when each effect happens. */
export function CardText({ text, labels = [] }: Pick<Face, "text" | "labels">) {
  let rest = text.replace(/\|([\p{L}-]+)\|/gu, (_, word: string) => word.toUpperCase());
  const pieces: ComponentChild[] = [];
  for (const label of labels) {
    const at = rest.indexOf(label.text);
    if (at < 0) continue;
    pieces.push(rest.slice(0, at), <em class={at === 0 && pieces.length === 0 ? "first" : ""}>{label.text}</em>);
    rest = rest.slice(at + label.text.length);
  }
  return (
    <span class="rules" dir="auto">
      {pieces}
      {rest}
    </span>
  );
}

function typeLine(face: Face): string {
  const parts = face.type === "hero" ? [face.class, face.group, face.team] : [typeNames()[face.type], face.group];
  return parts.filter(Boolean).join(" · ");
}

/** `attack` is what it costs to fight just now. */
export function CardFace({ game, face, attack, note }: { game: Artwork; face: Face; attack?: number; note?: string }) {
  const hue = hueOf(face.class);
  return (
    <span class="face" data-type={face.type} style={hue === undefined ? undefined : { "--hue": hue, "--chroma": 0.1 }}>
      <Art game={game} face={face} />
      {note && <span class="note">{note}</span>}
      <span class="name" dir="auto">
        {face.name}
      </span>
      <span class="type-line">{typeLine(face)}</span>
      <CardText text={face.text} labels={face.labels} />
      <span class="stats">
        <Points kind="attack" value={attack ?? face.attack} />
        <Points kind="recruit" value={face.recruit} />
      </span>
      <span class="value">
        <Points kind="cost" value={face.cost || null} />
        <Points kind="vp" value={face.vp} />
      </span>
    </span>
  );
}
