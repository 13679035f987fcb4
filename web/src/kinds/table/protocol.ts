// What the engine tells the page of a table.

import type { ViewSource } from "../../engine";
import type { BoardView, SetupOptions } from "../../generated/table";
import type { Snapshot } from "../../snapshot";

export type * from "../../generated/table";

export const readBoardView = (source: ViewSource) => source.view<BoardView>("table");

export const readSetupOptions = (source: ViewSource) => source.view<SetupOptions>("setup");

/** Null once play has left the table. */
export const boardViewOf = ({ kind, state }: Snapshot) => (kind === "table" ? (state as BoardView | null) : null);
