import type { Game } from "../engine";
import type { Prose } from "../protocol";

/** The author's words with their emphasis. They only ever become text nodes. */
export function Words({ game, prose }: { game: Game; prose: Prose }) {
  const words = game.runsOf(prose)?.map(({ text, italic, bold }) => {
    const slanted = italic ? <em>{text}</em> : text;
    return bold ? <strong>{slanted}</strong> : slanted;
  });
  return <>{words ?? prose.text}</>;
}
