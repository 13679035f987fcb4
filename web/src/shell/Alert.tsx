import { Close } from "./Close";

/** Its region is always there, so that a screen reader hears what comes into it. */
export function Alert({ words, dismiss }: { words: string | undefined; dismiss: () => void }) {
  return (
    <div role="alert">
      {words && (
        <div class="alert">
          <p>{words}</p>
          <Close label="Dismiss" close={dismiss} />
        </div>
      )}
    </div>
  );
}
