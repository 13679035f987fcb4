// One card: what it shows, and how it moves.

import { t } from "#messages/deck";
import { element, prefersReducedMotion, textScale } from "../../shell/dom";
import { tagAttributes } from "../../shell/tags";
import type { Drag } from "./drag";
import { glyph } from "./glyphs";
import type { MeterChanges } from "./meters";
import type { Side, Swipe } from "./protocol";
import { fitText, textSize } from "./textSize";

export const SIDES = ["left", "right"] as const;

export interface CardSide {
  hint: string;
  preview: Node;
  meters: MeterChanges;
}

export interface CardContent {
  content: Node;
  cssClass: string;
  align?: boolean;
  tags?: Swipe["tags"];
  /** The address of a picture for the top of the card. */
  image?: string;
  speaker?: string;
  /** The address of the speaker's picture. */
  portrait?: string;
  /** Without sides, the card cannot be thrown. */
  sides?: Record<Side, CardSide>;
}

/** The numbers that a page may change, as `Carder` names them. */
export interface Settings {
  throwOutConfidenceThreshold: number;
  cardFadeTime: number;
  meterAnimFrames: number;
  maxCardTextShrink: number;
  maxHintTextShrink: number;
  maxPreviewTextShrink: number;
  doAnimationsOnDesktop: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
  throwOutConfidenceThreshold: 0.25,
  cardFadeTime: 300,
  meterAnimFrames: 40,
  maxCardTextShrink: 4,
  maxHintTextShrink: 4,
  maxPreviewTextShrink: 4,
  doAnimationsOnDesktop: true,
};

/** A card's own picture takes the portrait's place, since a phone has no room for both. */
function speakerOf({ speaker, portrait, image }: CardContent): HTMLElement | undefined {
  if (!speaker && !portrait) return undefined;
  const picture = !image && portrait && element("img", { src: portrait, alt: "", draggable: "false" });
  return element("div", { class: "card-speaker" }, picture, speaker && element("p", { dir: "auto" }, speaker));
}

export class Card {
  /** Round the card, to give it a little roll of its own even when it is dragged straight across. */
  readonly holder: HTMLElement;
  readonly element: HTMLElement;
  readonly content: HTMLElement;
  private readonly inner: HTMLElement;
  private readonly hints: HTMLElement[];

  constructor(
    card: CardContent,
    private readonly settings: Settings,
  ) {
    this.content = element("div", { class: "content", dir: "auto" }, card.content);
    const portrait = card.image && element("img", { class: "portrait", src: card.image, alt: "", draggable: "false" });
    this.inner = element(
      "div",
      { class: "inner", role: "group", "aria-label": t("deck-card") },
      portrait,
      speakerOf(card),
      this.content,
    );
    const { sides } = card;
    this.hints = SIDES.flatMap((side) =>
      sides
        ? element(
            "div",
            { class: `hint-arrow ${side}` },
            glyph(side),
            element("span", { dir: "auto" }, sides[side].hint),
          )
        : [],
    );
    const footer = sides && element("div", { class: "hints", "aria-hidden": "true" }, ...this.hints);
    // While the card is dragged, its hint is written large on the corner that stays in view.
    const banners = SIDES.map(
      (side) =>
        sides?.[side].hint && element("div", { class: `banner ${side}`, "aria-hidden": "true" }, sides[side].hint),
    );
    this.element = element(
      "div",
      { class: `card ${card.cssClass}${card.align ? " aligntop" : ""}`, ...tagAttributes(card) },
      this.inner,
      footer,
      ...banners,
    );
    this.holder = element("div", { class: "holder" }, this.element);
    // A picture in the text takes its room only once it has loaded.
    this.content.addEventListener("load", () => this.fit(), true);
  }

  fit(): void {
    // Fitted at the usual size and only then enlarged, or fitting would take back what the player has asked for.
    this.element.classList.add("fitting");
    const size = fitText(this.inner, this.content, textSize(0.03, 16, 24), this.settings.maxCardTextShrink, 14);
    const hints = this.hints.map((hint) => hint.lastElementChild as HTMLElement);
    const hintSizes = hints.map((words) => {
      // On one line if shrinking can do it, and only then on two.
      words.style.whiteSpace = "nowrap";
      const hintSize = fitText(words, words, textSize(0.02, 14, 16), this.settings.maxHintTextShrink, 12);
      if (words.scrollWidth > words.clientWidth + 1 || textScale() > 1) words.style.whiteSpace = "normal";
      return hintSize;
    });
    this.element.classList.remove("fitting");
    this.content.style.fontSize = `${size * textScale()}px`;
    for (const words of hints) words.style.fontSize = `${Math.min(...hintSizes) * textScale()}px`;
    const scrolls = this.inner.scrollHeight > this.inner.clientHeight + 1;
    this.element.classList.toggle("scrolls", scrolls);
    this.inner.tabIndex = scrolls ? 0 : -1;
  }

  /** Resolves when it has settled. */
  async enter(): Promise<void> {
    if (prefersReducedMotion()) return;
    const from = { translate: "0 -25vh", opacity: 0, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" };
    const entry = this.holder.animate(
      [from, { translate: "0 0.6rem", opacity: 1, offset: 0.6, easing: "ease-in-out" }, { translate: "0 0" }],
      420,
    );
    await entry.finished.catch(() => {});
  }

  moveTo({ dx, dy, tilt }: Omit<Drag, "confidence">): void {
    const isAtRest = dx === 0 && dy === 0;
    this.element.style.transform = isAtRest ? "" : `translate(${dx}px, ${dy}px) rotate(${tilt}deg)`;
    this.holder.style.rotate = isAtRest ? "" : `${(8 * dx) / this.element.offsetWidth}deg`;
  }

  /** Resolves when it has faded. */
  async flyOff(side: Side, drag: Drag | undefined): Promise<void> {
    const [away, time] = [side === "left" ? -1 : 1, this.settings.cardFadeTime];
    const flight = {
      transform: `translate(${(drag?.dx ?? 0) + away * this.element.offsetWidth}px, ${(drag?.dy ?? 0) + 30}px) rotate(${(drag?.tilt ?? 0) + away * 14}deg)`,
    };
    this.element.animate(
      { opacity: 0, ...(prefersReducedMotion() ? {} : flight) },
      { duration: time, easing: "cubic-bezier(0.3, 0.4, 0.6, 1)", fill: "forwards" },
    );
    // By the clock, since an animation in a hidden tab may never finish.
    await new Promise((faded) => setTimeout(faded, time));
  }
}
