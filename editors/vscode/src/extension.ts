import { homedir } from "node:os";
import { basename, sep } from "node:path";
import { commands, type ExtensionContext, languages, type Terminal, Uri, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { folds } from "./folds";
import { findProgram } from "./program";

// The server ignores any file that is no part of a game.
const DOCUMENTS = [
  ...["talefold-story", "talefold-cards"].flatMap((language) => [
    { language, scheme: "file" },
    { language, scheme: "untitled" },
  ]),
  ...["**/talefold.toml", "**/*.toml", "**/*.{json,jsonc,csv,tsv}", "**/*_world.txt", "**/*.world"].map((pattern) => ({
    pattern,
    scheme: "file",
  })),
];

let client: LanguageClient | undefined;
/** Starts and stops wait for one another, so that there is never a second server. */
let lastRestart: Promise<void> = Promise.resolve();

/** Where the program is. If it is nowhere, says what to do. */
function program(context: ExtensionContext): string | undefined {
  const setting = workspace.getConfiguration("talefold").get<string | null>("path") ?? "";
  const found = findProgram({
    setting,
    extension: context.extensionPath,
    path: process.env.PATH ?? "",
    home: homedir(),
  });
  if (found) return found;
  const message = setting.trim()
    ? `There is no program at ${setting}. Change the setting talefold.path to the full path of talefold, or clear it.`
    : 'The talefold program was not found. Install it with "cargo install --path ." in Talefold\'s folder, or put its full path in the setting talefold.path.';
  void window.showWarningMessage(message, "Open Settings").then((chosen) => {
    if (chosen) void commands.executeCommand("workbench.action.openSettings", "talefold.path");
  });
  return undefined;
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  // It refuses if the server has died or never started, and then there is nothing to stop.
  await stopping?.dispose().catch(() => {});
}

interface Game {
  /** What to name to the program. */
  path: string;
  folder: string;
}

/** The game that the server finds for a file, or else the open folder. Throws if the server cannot be asked. */
async function gameOf(uri?: Uri): Promise<Game | undefined> {
  if (uri?.scheme === "file") {
    await lastRestart;
    if (!client) throw new Error("it is not running");
    const game = await client.sendRequest<Game | null>("talefold/game", { textDocument: { uri: uri.toString() } });
    if (game) return game;
  }
  const open = ((uri && workspace.getWorkspaceFolder(uri)) ?? workspace.workspaceFolders?.[0])?.uri;
  return open?.scheme === "file" ? { path: open.fsPath, folder: open.fsPath } : undefined;
}

/** Runs `talefold play` or `talefold edit` on the game that is being written, in place of the last such run. */
async function run(context: ExtensionContext, terminals: Map<string, Terminal>, verb: string, clicked?: unknown) {
  const uri = clicked instanceof Uri ? clicked : window.activeTextEditor?.document.uri;
  if (uri?.scheme === "untitled") return void window.showInformationMessage("Save this file first.");
  const shellPath = program(context);
  if (!shellPath) return;
  let found: Game | undefined;
  try {
    found = await gameOf(uri);
  } catch {
    const message =
      'The language server did not say which game this file is in. Run "Talefold: Restart the Language Server".';
    return void window.showWarningMessage(message);
  }
  if (!found) return void window.showInformationMessage("Open a game first.");

  const { path: game, folder: cwd } = found;
  const unsaved = workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.fsPath.startsWith(cwd + sep));
  await Promise.all(unsaved.map((document) => document.save()));

  const key = `${verb} ${game}`;
  terminals.get(key)?.dispose();
  const name = `talefold ${verb} ${basename(game)}`;
  const terminal = window.createTerminal({ name, shellPath, shellArgs: [verb, game], cwd, isTransient: true });
  terminals.set(key, terminal);
  terminal.show(true);
}

export function activate(context: ExtensionContext): void {
  const outputChannel = window.createOutputChannel("Talefold", { log: true });
  const terminals = new Map<string, Terminal>();

  async function start() {
    const command = program(context);
    if (!command) return;
    const keepSavesOnRename = workspace.getConfiguration("talefold").get("keepSavesOnRename") !== false;
    // With no transport named, it is stdio. Naming that would add `--stdio` to the arguments.
    client = new LanguageClient(
      "talefold",
      "Talefold",
      { command, args: ["lsp"] },
      {
        documentSelector: DOCUMENTS,
        initializationOptions: { keepSavesOnRename },
        outputChannel,
      },
    );
    // The client reports its own failure to start.
    await client.start().catch(() => {});
  }

  function restart() {
    lastRestart = lastRestart.then(stop).then(start);
    return lastRestart;
  }

  context.subscriptions.push(
    outputChannel,
    commands.registerCommand("talefold.play", (clicked) => run(context, terminals, "play", clicked)),
    commands.registerCommand("talefold.openStudio", (clicked) => run(context, terminals, "edit", clicked)),
    commands.registerCommand("talefold.restartServer", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("talefold") && restart()),
    languages.registerFoldingRangeProvider("talefold-story", {
      provideFoldingRanges: (document) => folds(document.getText()),
    }),
  );
  // Not waited for, so that a slow server does not hold up the editor's start.
  void restart();
}

export function deactivate(): Promise<void> {
  return stop();
}
