import type { ComponentChildren } from "preact";
import { t } from "#messages/staging";
import type { Game } from "../engine";
import type { EmphasisRun, Frame, Prose, TextBar } from "../protocol";
import { clamp } from "./clamp";
import { valuesToIsolate, withIsolated } from "./direction";

/** What a press does, for each link that can be taken, by its option's index. */
export type LiveLinks = ReadonlyMap<number, () => void>;

interface Props {
  game: Game;
  prose: Prose;
  /** The values that may be among the words. */
  vars: Frame["vars"];
  links?: LiveLinks;
}

/** The author's words with their emphasis and links. They only ever become text nodes. */
export function Words({ game, prose, vars, links }: Props) {
  const isolated = valuesToIsolate(prose.text, vars);
  const plainly = (text: string) => withIsolated(text, isolated, (value) => <bdi>{value}</bdi>);
  const bars = [...(prose.bars ?? [])];
  const meter = ({ value = 0, max = 0 }: Partial<TextBar> = {}) => (
    // biome-ignore lint/a11y/useSemanticElements: no two browsers let a `meter` be styled alike
    <span
      class="meter-bar"
      role="meter"
      aria-label={t("staging-bar", { value, max })}
      aria-valuemin={0}
      aria-valuemax={max}
      aria-valuenow={clamp(value, 0, max)}
      style={{ "--filled": `${max > 0 ? clamp((100 * value) / max, 0, 100) : 0}%` }}
    />
  );
  const draw = ({ text, italic, bold }: EmphasisRun) => {
    const words =
      HAS_STAGING && prose.bars
        ? text
            .split(BAR.repeat(bars[0] ? bars[0].end - bars[0].start : 1))
            .map((piece, index) => [index > 0 && meter(bars.shift()), plainly(piece)])
        : plainly(text);
    const slanted = italic ? <em>{words}</em> : words;
    return bold ? <strong>{slanted}</strong> : slanted;
  };
  const pieces = byLink(game.emphasisRuns(HAS_STAGING ? withBarsMarked(prose) : prose) ?? []).map(({ link, runs }) =>
    link === undefined ? runs.map(draw) : <Link take={links?.get(link)}>{runs.map(draw)}</Link>,
  );
  return <>{pieces.length > 0 ? pieces : prose.text}</>;
}

/** No text has this character. */
const BAR = "\ufdd3";

/** Each character of a bar becomes `BAR`, so that it is found again among the runs. */
function withBarsMarked(prose: Prose): Prose {
  if (!prose.bars) return prose;
  const letters = [...prose.text];
  for (const { start, end } of prose.bars) letters.fill(BAR, start, end);
  return { ...prose, text: letters.join("") };
}

/** Emphasis can split one link into several runs. */
function byLink(runs: EmphasisRun[]) {
  const groups: { link: number | undefined; runs: EmphasisRun[] }[] = [];
  for (const run of runs) {
    const [last, link] = [groups.at(-1), run.link ?? undefined];
    if (last && last.link === link) last.runs.push(run);
    else groups.push({ link, runs: [run] });
  }
  return groups;
}

/**
 * It is no button, since a button cannot break across lines. A dead link keeps its element, so that a screen reader
 * does not take its words for new ones.
 */
function Link({ take, children }: { take: (() => void) | undefined; children: ComponentChildren }) {
  const onClick = (event: Event) => {
    event.preventDefault();
    take?.();
  };
  // Safari's Tab passes over a link that has no `tabindex`.
  const whileLive = take && { class: "link", href: "#", tabIndex: 0, draggable: false, "data-guard": "run", onClick };
  return (
    <a {...whileLive}>
      <span>{children}</span>
    </a>
  );
}
