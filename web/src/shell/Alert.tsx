import { Icon } from "./Icon";

/** Its region is always there, so that a screen reader hears what comes into it. */
export function Alert({ words, dismiss }: { words: string | undefined; dismiss: () => void }) {
  return (
    <div role="alert">
      {words && (
        <div class="alert">
          <p>{words}</p>
          <button type="button" class="tool" aria-label="Dismiss" onClick={dismiss}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
