// The player's view of a deck. It is a script of its own, which only a page with a deck in it carries.

import { t } from "#messages/deck";
import { t as ending } from "#messages/ending";
import { registerKind, type View } from "../../plugin";
import type { Frame, Input } from "../../protocol";
import { button, element } from "../../shell/dom";
import { describeFault } from "../../shell/fault";
import type { Snapshot } from "../../snapshot";
import type { CardSide } from "./card";
import { isolateValues } from "./isolate";
import { OddsPanel } from "./odds";
import type { Dashboard, Odds, Swipe } from "./protocol";
import { readDashboard, readOdds } from "./protocol";
import { sanitizeHtml, sanitizeIcon } from "./sanitize";
import { restartWords } from "./status";
import { type DealtCard, SwipeScreen } from "./swipeScreen";

interface DeckState {
  dashboard: Dashboard;
  /** Present under `--debug`. */
  odds: Odds[] | undefined;
}

class DeckView implements View<DeckState> {
  private readonly screen = new SwipeScreen();
  private readonly oddsPanel = new OddsPanel();
  private meterSpecsJson = "";

  constructor(
    host: HTMLElement,
    private readonly send: (input: Input) => void,
  ) {
    this.screen.element.classList.add("plain");
    host.append(this.screen.element);
  }

  show(snapshot: Snapshot, { dashboard, odds }: DeckState): void {
    const { game, frame, cause } = snapshot;
    const { screen } = this;
    const addressOf = (src: string) => game.addressOf(dashboard.pictures.find(([written]) => written === src)?.[1]);
    const sanitize = (html: string) => isolateValues(sanitizeHtml(html, addressOf), frame.vars);
    screen.element.classList.toggle("over-background", !!frame.background);
    this.setMeters(dashboard, game.bundle.icons);
    const { status, resetText, resetConfirmText } = dashboard;
    screen.status.content = status === null ? undefined : () => sanitize(status);
    screen.status.restart = {
      ...restartWords(resetText, resetConfirmText),
      run: () => this.send({ restart: true }),
    };
    if (cause === "edited" && screen.isFlipped) screen.status.open();
    else screen.toggleStatus(false);
    const drawLevels = () => {
      for (const { name, level } of dashboard.gauges) screen.meters.setLevel(name, level);
    };
    const deal =
      frame.prompt.type === "swipe" ? this.card(frame.prompt, snapshot, sanitize) : this.endingCard(snapshot);
    const content = element("div", {}, ...eventsOf(frame, snapshot), deal.content);
    screen.show({ ...deal, content, noThrowIn: cause === "edited", settled: drawLevels });
    if (cause !== "answered") drawLevels();
    if (odds) screen.element.append(this.oddsPanel.show(odds));
  }

  takeBack(): boolean {
    return this.screen.cancelThrow();
  }

  resized(): void {
    this.screen.resized();
  }

  remove(): void {
    this.screen.remove();
  }

  private setMeters({ gauges }: Dashboard, icons: Record<string, string>): void {
    const specs = gauges.map(({ name, label, icon }) => ({
      name,
      label,
      svg: Object.hasOwn(icons, icon) ? icons[icon] : undefined,
    }));
    if (JSON.stringify(specs) === this.meterSpecsJson) return;
    this.meterSpecsJson = JSON.stringify(specs);
    this.screen.meters.set(specs.map(({ svg, ...spec }) => ({ ...spec, icon: svg ? sanitizeIcon(svg) : null })));
  }

  private card(card: Swipe, { game }: Snapshot, sanitize: (html: string) => Node): DealtCard {
    const side = ({ hint, preview, meters }: Swipe["left"]): CardSide => ({
      hint,
      meters,
      preview: preview === hint ? new Text(hint) : sanitize(preview),
    });
    return {
      // Words with no markup keep their lines, as in a spreadsheet's cell.
      content: sanitize(card.html.includes("<") ? card.html : card.html.trim().replaceAll("\n", "<br>")),
      cssClass: card.cssClass,
      align: card.align,
      tags: card.tags,
      image: game.addressOf(card.image),
      speaker: card.speaker,
      portrait: game.addressOf(card.portrait),
      sides: { left: side(card.left), right: side(card.right) },
      thrown: (swipe) => this.send({ swipe }),
    };
  }

  /** The ending, or the fault that stopped the deck. */
  private endingCard({ frame: { prompt, checkpoints = [] }, canUndo, turn }: Snapshot): DealtCard {
    const words =
      prompt.type === "fault"
        ? [
            element("h2", {}, ending("ending-fault-title")),
            element("p", { class: "small" }, describeFault(prompt)),
            element("p", { class: "small" }, prompt.hint),
          ]
        : [
            element("h2", { class: "the-end" }, ending("ending-title")),
            prompt.type === "end" && prompt.outcome !== "done" && element("p", { class: "outcome" }, prompt.outcome),
            element("p", { class: "small" }, t("deck-cards-played", { count: turn })),
          ];
    const buttons = element(
      "div",
      { class: "ending-buttons" },
      button("plain-button strong", ending("ending-play-again"), () => this.send({ restart: true })),
      canUndo && button("plain-button", ending("ending-go-back"), () => this.send({ undo: 1 })),
      ...checkpoints
        .toReversed()
        .map((checkpoint) =>
          button("plain-button", t("deck-back-to", { checkpoint }), () => this.send({ checkpoint })),
        ),
    );
    return { content: element("div", {}, ...words, buttons), cssClass: "closing" };
  }
}

/** What was shown on the way to this card: a notice, or a picture. */
function eventsOf({ events }: Frame, { game }: Snapshot): HTMLElement[] {
  return events.flatMap((event) => {
    if (event.type === "text" || event.type === "notice")
      return event.text ? element("p", { class: "small" }, event.text) : [];
    const src = event.type === "image" && game.addressOf(event.src);
    return src ? element("img", { src, alt: event.alt ?? "", draggable: "false" }) : [];
  });
}

registerKind("deck", {
  readState(source, isDebugging): DeckState | null {
    const dashboard = readDashboard(source);
    return dashboard && { dashboard, odds: isDebugging ? readOdds(source) : undefined };
  },
  createView: ({ host, session }) => new DeckView(host, (input) => session.send(input)),
  keyHints: t("deck-keys"),
});
