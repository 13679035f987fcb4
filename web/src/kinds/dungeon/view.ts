// The player's view of a dungeon. It is a script of its own, which only a page with a dungeon in it carries.

import { t } from "#messages/dungeon";
import { registerKind } from "../../plugin";
import { DungeonView } from "./dungeonView";
import { readArena } from "./protocol";
import styles from "./styles/index.css?inline";

registerKind("dungeon", {
  readState: readArena,
  createView: (context) => new DungeonView(context),
  styles,
  keyHints: t("dungeon-keys"),
  hasSoundEffects: true,
  hasTitleScreen: true,
  isInRealTime: (arena) => arena.stage === "fighting",
  // Its turns are ticks, which mean nothing to a player.
  describeProgress(source) {
    const arena = readArena(source);
    return arena ? t("dungeon-level", { level: arena.level }) : undefined;
  },
});
