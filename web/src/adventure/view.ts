// The player's view of an adventure. It is a script of its own, which only a page with an adventure in it carries.

import { createElement, render } from "preact";
import type { MakeView } from "../views";
import { Adventure } from "./Adventure";
import { PageDesk } from "./desk";
import styles from "./styles/index.css?inline";

const adventure: MakeView = (host, session, jukebox) => {
  const { desk } = session;
  // Straight after the player's own, so that the author's come later and win.
  const sheet = Object.assign(document.createElement("style"), { textContent: styles });
  document.querySelector("style")?.after(sheet);
  return {
    show(scene) {
      const { scenery } = scene;
      if (scenery && desk instanceof PageDesk)
        render(createElement(Adventure, { scene, scenery, session, desk, jukebox }), host);
    },
    remove() {
      render(null, host);
      sheet.remove();
    },
  };
};

globalThis.talefoldViews = { ...globalThis.talefoldViews, adventure };
globalThis.talefoldDesk = PageDesk.open;
