import { type CardSide, DEFAULT_SETTINGS } from "../kinds/deck/card";
import { sanitizeIcon } from "../kinds/deck/sanitize";
import { restartWords } from "../kinds/deck/status";
import { SwipeScreen } from "../kinds/deck/swipeScreen";
import { element } from "../shell/dom";
import { keepScrollingInFrame } from "../shell/iframe";
import type { Display, LastGame, ShownCard, ShownMeter, ShownSide } from "./types";

export interface CarderOptions {
  /** The id of the element to fill. */
  parent?: string;
  /** Taken, but not needed: the controls are drawn without files. */
  iconPrefix?: string;
  /** Called for a side that has no `cb`. */
  defaultCallback?: () => void;
}

/** The page's own HTML, which is trusted as its scripts are. An element or a jQuery object is taken as it is. */
function toNode(html: unknown): Node {
  const template = document.createElement("template");
  if (html instanceof Node) return html;
  if (typeof html === "object" && html !== null && "jquery" in html)
    template.content.append(...Array.from(html as unknown as ArrayLike<Node>));
  else template.innerHTML = String(html ?? "");
  return template.content;
}

/** Shows cards and meters, and tells of each swipe. It knows no rules. */
export class Carder implements Display {
  // These are on the prototype, where a page may change them for every Carder, or on one for that one.
  declare throwOutConfidenceThreshold: number;
  /** In milliseconds. */
  declare cardFadeTime: number;
  declare meterAnimFrames: number;
  declare maxCardTextShrink: number;
  declare maxHintTextShrink: number;
  declare maxPreviewTextShrink: number;
  declare defaultCardClass: string;
  declare defaultTheme: string;
  /** Whether idle prompts move on a device with a mouse. */
  declare doAnimationsOnDesktop: boolean;
  readonly #screen: SwipeScreen;
  readonly #defaultCallback: (() => void) | undefined;
  #meters: { meter: ShownMeter; icon: SVGSVGElement | null }[] = [];

  constructor({ parent = "carder", defaultCallback }: CarderOptions = {}) {
    this.#defaultCallback = defaultCallback;
    this.#screen = new SwipeScreen(this);
    this.#screen.element.classList.add(this.defaultTheme);
    this.#screen.onResize = () => this.drawMeters();
    const host = document.getElementById(parent) ?? document.body.appendChild(element("div", { id: parent }));
    host.replaceChildren();
    // An element that has a height of its own is filled. Otherwise the window is.
    if (host.clientHeight === 0) {
      this.#screen.element.style.height = "100dvh";
      if (host.parentElement === document.body) document.body.style.margin = "0";
      keepScrollingInFrame();
    }
    if (!document.querySelector("meta[name=viewport]")) {
      document.head.append(element("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }));
    }
    if (!host.closest("main, [role=main]") && !document.querySelector("main")) this.#screen.element.role = "main";
    host.append(this.#screen.element);
  }

  /** Replaces the card. */
  dealCard(card: ShownCard): void {
    const side = ({ hint, preview, meters }: ShownSide = {}): CardSide => ({
      hint: String(hint ?? ""),
      preview: preview ? toNode(preview) : new Text(String(hint ?? "")),
      meters: meters ?? {},
    });
    this.#screen.show({
      content: toNode(card.html),
      cssClass: card.cssClass || this.defaultCardClass,
      align: Boolean(card.align),
      image: card.image,
      speaker: card.speaker,
      portrait: card.portrait,
      noThrowIn: card.noThrowIn,
      sides: { left: side(card.left ?? undefined), right: side(card.right ?? undefined) },
      thrown: (thrown) => (card[thrown]?.cb ?? this.#defaultCallback)?.(),
      settled: () => this.drawMeters(),
    });
  }

  /** Resolves once the meter is added. An icon that cannot be fetched gets a placeholder. */
  async addMeter(meter: ShownMeter, suppressRedraw = false): Promise<void> {
    // Its place is taken at once, so that meters keep their order however their icons arrive.
    const entry: { meter: ShownMeter; icon: SVGSVGElement | null } = { meter, icon: null };
    this.#meters = [...this.#meters.filter((other) => other.meter.name !== meter.name), entry];
    try {
      const response = meter.icon ? await fetch(meter.icon, { signal: AbortSignal.timeout(5000) }) : undefined;
      if (response?.ok) entry.icon = sanitizeIcon(await response.text());
    } catch {
      // The placeholder is drawn.
    }
    this.#setMeters();
    if (!suppressRedraw) this.drawMeters();
  }

  removeMeter(name: string): void {
    this.#meters = this.#meters.filter(({ meter }) => meter.name !== name);
    this.#setMeters();
    this.drawMeters();
  }

  /** Reads every level, and slides to it. */
  drawMeters(): void {
    for (const { meter } of this.#meters) this.#screen.meters.setLevel(meter.name, meter.level?.() ?? 0);
  }

  /** `status` gives HTML, and is called each time that the status page opens. */
  setStatus(status: () => string): void {
    this.#screen.status.content = status && (() => toNode(status()));
    this.#screen.refresh();
  }

  setRestart(restart: () => void, text?: string, confirm?: string): void {
    const run = () => {
      this.#screen.toggleStatus(false);
      restart();
    };
    this.#screen.status.restart = { ...restartWords(text, confirm), run, ask: (words) => window.confirm(words) };
    this.#screen.refresh();
  }

  /** `list` is called each time that the status page opens, which has a button for each game. */
  setLastGames(list: () => LastGame[]): void {
    this.#screen.status.lastGames = list;
  }

  /** Clears the card, and keeps the meters, the status and the restart button. */
  reset(): void {
    this.#screen.toggleStatus(false);
    this.#screen.show();
    this.drawMeters();
  }

  throwLeft(): void {
    this.#screen.throwCard("left");
  }

  throwRight(): void {
    this.#screen.throwCard("right");
  }

  toggleStatus(): void {
    this.#screen.toggleStatus();
  }

  #setMeters(): void {
    this.#screen.meters.set(this.#meters.map(({ meter: { name, label }, icon }) => ({ name, label, icon })));
    this.#screen.refresh();
  }
}

Object.assign(Carder.prototype, DEFAULT_SETTINGS, { defaultCardClass: "basic", defaultTheme: "plain" });
