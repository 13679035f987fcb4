// The background picture, which fades from one to the next.

import { useLayoutEffect, useState } from "preact/hooks";
import { prefersReducedMotion } from "./dom";

/** As in `staging.css`. */
const FADE_MS = 700;

export function Backdrop({ address }: { address: string | undefined }) {
  /** The picture that is being faded over, and then the one that is coming. Each is "" for none. */
  const [layers, setLayers] = useState([address ?? ""]);
  useLayoutEffect(() => {
    let [isWanted, timer]: [boolean, ReturnType<typeof setTimeout>?] = [true];
    const now = address ?? "";
    const show = () => {
      if (!isWanted) return;
      setLayers((before) => [...before.filter((layer) => layer !== now && !prefersReducedMotion()).slice(-1), now]);
      timer = setTimeout(() => setLayers([now]), FADE_MS);
    };
    // The old one stays until the new one can be drawn.
    if (address) Object.assign(new Image(), { src: address }).decode().then(show, show);
    else show();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [address]);
  if (!layers.some(Boolean)) return null;
  return (
    <div class="backdrop" aria-hidden="true">
      {layers.map((layer) => (
        <div key={layer}>{layer && <img src={layer} alt="" />}</div>
      ))}
    </div>
  );
}
