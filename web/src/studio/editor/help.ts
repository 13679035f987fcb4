// Completion, hover, and the commands on a name. The server knows the languages; this only carries its answers.

import { autocompletion, type Completion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { element } from "../../shell/dom";
import type { Cursor } from "../protocol";
import { Refusal } from "../server";
import type { Studio } from "../studio";
import { offsetOf, positionOf, sentence } from "./marks";

const MOST_USES = 200;
const INVITING =
  /(^\s*!|\] *!|! +!|[{[]|[{]~|~ |(call|play|include|image|music|draw|offer|storylet|ask|sound|background|award|checkpoint|status|@mood) |")$/;

export async function goToDefinition(studio: Studio, cursor = studio.cursor): Promise<void> {
  const site = await studio.server.ask("definition", cursor, { typed: studio.documents.typed });
  if (!site) throw new Refusal("Put the cursor on a name that is defined in the game.");
  await studio.goTo(site);
}

export async function listUses(studio: Studio): Promise<void> {
  const sites = await studio.server.ask("references", studio.cursor, { typed: studio.documents.typed });
  const uses = [];
  for (const site of sites.slice(0, MOST_USES)) {
    const { doc } = (await studio.documents.get(site.file)).state;
    uses.push({ ...site, line: doc.lineAt(offsetOf(doc, site.range.start)).text });
  }
  if (!uses[0]) throw new Refusal("Put the cursor on the name of a section, a variable or the like.");
  const { line, range } = uses[0];
  studio.showDialog({ type: "uses", name: line.slice(range.start.character, range.end.character), uses });
}

export async function offerRename(studio: Studio): Promise<void> {
  const { cursor } = studio;
  studio.showDialog({
    type: "rename",
    cursor,
    ...(await studio.server.ask("prepareRename", cursor, { typed: studio.documents.typed })),
  });
}

export function help(studio: Studio): Extension {
  const ask = <Name extends "complete" | "hover">(name: Name, at: Cursor["at"]) =>
    studio.server.ask(name, { ...studio.cursor, at } as never, { typed: studio.documents.typed }).catch(() => null);

  const complete: CompletionSource = async ({ state, pos, explicit }) => {
    const found = await ask("complete", positionOf(state.doc, pos));
    if (!found) return null;
    const [from, to] = [offsetOf(state.doc, found.range.start), offsetOf(state.doc, found.range.end)];
    // With nothing typed, a list opens by itself only after a mark that can only start a name.
    const isInvited = INVITING.test(state.sliceDoc(state.doc.lineAt(pos).from, pos));
    const typed = state.sliceDoc(from, pos).toLowerCase();
    // Once a name is whole, Enter starts a new line.
    const isWhole = found.items.some(({ text }) => text.toLowerCase() === typed);
    if (!explicit && (isWhole || (from === pos && !isInvited))) return null;
    const options = found.items.map(
      ({ label, text, kind, detail, about }, rank): Completion => ({
        label,
        detail,
        type: kind,
        boost: -Math.min(rank, 99) / 100,
        info: about ? () => sentence(about) : undefined,
        apply: (view, _, start, end) =>
          view.dispatch({
            changes: { from: start, to: Math.min(end + to - pos, view.state.doc.length), insert: text },
            selection: { anchor: start + text.length },
            userEvent: "input.complete",
          }),
      }),
    );
    return { from, options };
  };

  const hover = hoverTooltip(
    async ({ state: { doc } }, pos) => {
      const found = await ask("hover", positionOf(doc, pos));
      if (!found) return null;
      const { range, title, about, excerpt } = found;
      const parts = [element("code", {}, title), about && sentence(about), excerpt && element("pre", {}, excerpt)];
      const create = () => ({ dom: element("div", { class: "hover-help" }, ...parts) });
      return { pos: offsetOf(doc, range.start), end: offsetOf(doc, range.end), above: true, create };
    },
    { hideOnChange: true },
  );

  const command = (key: string, work: (studio: Studio) => Promise<void> | void) => ({
    key,
    run: () => {
      studio.attempt(async () => work(studio));
      return true;
    },
  });
  const followClick = (event: MouseEvent, view: EditorView) => {
    const pos = (event.ctrlKey || event.metaKey) && view.posAtCoords(event);
    if (typeof pos === "number")
      studio.attempt(() => goToDefinition(studio, { ...studio.cursor, at: positionOf(view.state.doc, pos) }));
    return typeof pos === "number";
  };
  return [
    autocompletion({ override: [complete], icons: false, activateOnTypingDelay: 40 }),
    hover,
    keymap.of([
      command("F12", goToDefinition),
      command("Shift-F12", listUses),
      command("F2", offerRename),
      command("Mod-Enter", () => studio.playFromCursor()),
    ]),
    EditorView.domEventHandlers({ mousedown: followClick }),
  ];
}
