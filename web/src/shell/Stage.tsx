import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../session";
import type { MakeView, View } from "../views";

interface Props {
  session: Session;
  makeView: MakeView;
  /** Is given the view. */
  view: { current: View | undefined };
  textSize: number;
}

/** Gives the whole window below the bar to a view that draws itself. */
export function Stage({ session, makeView, view, textSize }: Props) {
  const { scene } = session;
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (host.current) view.current = makeView(host.current, (input) => session.send(input));
    return () => {
      view.current?.remove();
      view.current = undefined;
    };
  }, [session, makeView, view]);
  useLayoutEffect(() => view.current?.show(scene), [scene, view]);
  useLayoutEffect(() => view.current?.resized(), [textSize, view]);
  return (
    <main class="stage" data-at={scene.frame.at}>
      <h1 class="unseen">{scene.game.about.title}</h1>
      <div ref={host} lang={scene.game.about.language ?? undefined} />
    </main>
  );
}
