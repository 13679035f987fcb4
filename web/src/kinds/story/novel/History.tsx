import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "#messages/staging";
import { Sheet } from "../../../shell/Sheet";
import type { Snapshot } from "../../../snapshot";
import { Passages } from "../Passages";

/** All that has been read, as a book page. It opens at the latest line. */
export function History({ snapshot, close }: { snapshot: Snapshot; close: () => void }) {
  const page = useRef<HTMLElement>(null);
  // After the dialog has opened, since until then it has no height.
  useLayoutEffect(() => page.current?.scrollTo({ top: page.current.scrollHeight }), []);
  return (
    <Sheet class="history" title={t("staging-history")} close={close}>
      <section
        ref={page}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        tabIndex={0}
        aria-label={t("staging-history")}
        lang={snapshot.game.about.language ?? undefined}
      >
        <Passages snapshot={snapshot} />
      </section>
    </Sheet>
  );
}
