// Starts the page of a server of tables: the lobby, or one table. It holds no engine.

import { render } from "preact";
import { keepScrollingInFrame } from "../shell/iframe";
import "../shell/guard";
import type { LobbyLaunch } from "../generated/lobby";
import type { Artwork } from "../kinds/table/model";
import { Motion } from "../kinds/table/motion";
import tableStyles from "../kinds/table/styles/index.css?inline";
import { setTerms } from "../messages";
import { applyPreferences, loadPreferences } from "../shell/preferences";
import { addStyles } from "../shell/styles";
import { AtTable } from "./AtTable";
import { Connection } from "./connection";
import { Lobby } from "./Lobby";
import lobbyStyles from "./lobby.css?inline";
import { Shell } from "./Shell";

function start(root: HTMLElement): void {
  const launch: LobbyLaunch = JSON.parse(document.getElementById("talefold-launch")?.textContent ?? "");
  const { media, icons, style } = launch;
  const game: Artwork = {
    bundle: { icons },
    addressOf: (path) => (Object.hasOwn(media, path) ? media[path] : undefined),
  };
  setTerms(launch.game.terms);
  applyPreferences(loadPreferences());
  addStyles(tableStyles + lobbyStyles + style);
  keepScrollingInFrame();
  root.replaceChildren();

  const motion = new Motion(root);
  let connection: Connection | undefined;
  let isDrawingSoon = false;
  let warning: string | undefined;
  const warn = (message: string | undefined) => {
    warning = message;
    drawSoon();
  };
  // All that has come by then is drawn at once, so that a slow phone skips ahead and does not fall behind.
  const drawSoon = () => {
    if (!isDrawingSoon) setTimeout(draw);
    isDrawingSoon = true;
  };
  const open = () => {
    const id = /^\/t\/([^/]+)/.exec(location.pathname)?.[1];
    connection = id ? new Connection(id, location.hash.slice(1) || undefined, { changed: drawSoon, warn }) : undefined;
    draw();
  };
  const goTo = (link: string) => {
    history.pushState(null, "", link);
    open();
  };
  function draw(): void {
    isDrawingSoon = false;
    const shell = { launch, warning, warn };
    const page = connection ? (
      <AtTable {...shell} game={game} connection={connection} />
    ) : (
      <Shell {...shell}>
        <Lobby launch={launch} game={game} warn={warn} open={goTo} />
      </Shell>
    );
    motion.around(connection?.table?.board, () => render(page, root));
  }
  // Another seat's link, or the way back to the lobby.
  addEventListener("popstate", () => location.reload());
  open();
}

const root = document.getElementById("talefold");
if (root) start(root);
