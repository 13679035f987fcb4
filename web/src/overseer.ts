import type { Launch } from "./protocol";
import type { Overseer } from "./views";

/** The studio, if this page is in its frame. */
export const overseerOf = (launch: Launch): Overseer | undefined =>
  launch.live && frameElement ? parent.window.talefoldOverseer : undefined;
