// The player's view of a table. It is a script of its own, which only a page with a table in it carries.

import { createElement, render } from "preact";
import { t } from "#messages/table";
import { setTerms } from "../../messages";
import { registerKind, type View, type ViewContext } from "../../plugin";
import { KEY_HINTS } from "./keyHints";
import { Motion } from "./motion";
import { type BoardView, boardViewOf, readBoardView } from "./protocol";
import styles from "./styles/index.css?inline";
import { TableView } from "./TableView";

function createView({ host, session, guard }: ViewContext): View<BoardView> {
  const motion = new Motion(host);
  let wasBotAsked = false;
  return {
    show(snapshot, boardView) {
      setTerms(boardView.terms);
      // A bot has ended the game, while the player may be tapping cards to read them.
      if (wasBotAsked && snapshot.frame.prompt.type === "end") guard.taps.guardWholeWindow();
      wasBotAsked = boardView.isBotAsked;
      motion.around(boardView.board, () => render(createElement(TableView, { snapshot, boardView, session }), host));
    },
    takeBack() {
      if (!session.snapshot.canUndo) return false;
      // A bot would only answer the same again.
      do session.send({ undo: 1 });
      while (session.snapshot.canUndo && boardViewOf(session.snapshot)?.isBotAsked);
      return true;
    },
    remove: () => render(null, host),
  };
}

registerKind("table", {
  readState: readBoardView,
  createView,
  styles,
  keyHints: KEY_HINTS,
  loadSkipsSetUp: true,
  describeProgress(source) {
    const board = readBoardView(source)?.board;
    const nameAt = (pile: string) => board?.cards[pile]?.flatMap((card) => ("name" in card ? card.name : []))[0];
    const [mastermind, scheme] = [nameAt("mastermind"), nameAt("scheme")];
    return board && mastermind && scheme ? t("table-progress", { turn: board.turn, mastermind, scheme }) : undefined;
  },
});
