// Starts the player in a page that the `talefold` command wrote.

import { render } from "preact";
import { saveNameOf } from "./autosave";
import { Game, startEngine } from "./engine";
import type { Launch } from "./protocol";
import { App } from "./shell/App";
import { applyPreferences, loadPreferences } from "./shell/preferences";
import "./styles/index.css";

function contentOf(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

async function start(root: HTMLElement): Promise<void> {
  applyPreferences(loadPreferences());
  root.replaceChildren();
  try {
    await startEngine(contentOf("talefold-engine"));
    const launch: Launch = JSON.parse(contentOf("talefold-launch"));
    const saveName = () => launch.saveName ?? (launch.game ? saveNameOf(new Game(launch.game).about) : "");
    const desk = globalThis.talefoldDesk && (await globalThis.talefoldDesk(launch, saveName()));
    render(<App launch={launch} desk={desk} />, root);
  } catch (error) {
    render(
      <main class="fallback">
        <h1>This game cannot start</h1>
        <p>It needs a browser from 2023 or later, with WebAssembly turned on.</p>
        <p>{String(error)}</p>
      </main>,
      root,
    );
  }
}

const root = document.getElementById("talefold");
if (root) void start(root);
