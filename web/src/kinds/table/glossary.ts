// The table's terms, and which of them a card or a pile is about.

import { t } from "#messages/rules";
import { capitalised, term as wordFor } from "../../messages";
import type { CardType, Face } from "./protocol";

/** In the order that the rules list them. */
export const TERMS = [
  "attack",
  "recruit",
  "cost",
  "plus",
  "vp",
  "hero",
  "class",
  "team",
  "officer",
  "hq",
  "hero-deck",
  "villain",
  "city",
  "villain-deck",
  "ambush",
  "fight",
  "escape",
  "mastermind",
  "tactic",
  "strike",
  "scheme",
  "twist",
  "bystander",
  "wound",
  "ko",
  "hand",
  "played",
  "playerdeck",
  "discard",
  "victory",
  "draw",
] as const;

export type Term = (typeof TERMS)[number];

export const nameOf = (term: Term): string => capitalised(t("rules-name", { term }));
export const meaningOf = (term: Term): string => t("rules-meaning", { term });

const OF_TYPE: Record<CardType, Term> = {
  hero: "hero",
  enemy: "villain",
  mastermind: "mastermind",
  "mastermind-tactic": "tactic",
  scheme: "scheme",
  bystander: "bystander",
  wound: "wound",
  twist: "twist",
  masterstrike: "strike",
};
const OF_PILE: Record<string, Term> = { shield: "officer", escaped: "escape" };
/** Those that a card's text does not use in their everyday sense. */
const FOUND_IN_TEXT: Term[] = [
  "attack",
  "recruit",
  "officer",
  "hq",
  "city",
  "ambush",
  "fight",
  "escape",
  "mastermind",
  "tactic",
  "strike",
  "scheme",
  "twist",
  "bystander",
  "wound",
  "ko",
];

export function termOfPile(location: string): Term | undefined {
  const pile = location.replace(/^player-\d-|-\d$/, "");
  return OF_PILE[pile] ?? TERMS.find((term) => term === pile);
}

/** What sort of card it is, each of its icons, and each term in its text. */
export function termsOn(face: Face): Term[] {
  const words = ` ${face.text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")}`;
  const mentions = (word: string) => word !== "" && words.includes(` ${word.toLowerCase()}`);
  const found: (Term | false)[] = [
    OF_TYPE[face.type],
    face.attack !== null && "attack",
    face.recruit !== null && "recruit",
    !!face.cost && "cost",
    [face.attack, face.recruit, face.vp].some((number) => number?.endsWith("+")) && "plus",
    face.vp !== null && "vp",
    face.class !== "" && "class",
    face.team !== "" && "team",
    mentions(wordFor("street")) && "city",
    ...FOUND_IN_TEXT.filter((term) => mentions(nameOf(term))),
  ];
  return [...new Set(found.filter((term) => term !== false))];
}
