// Colours the name that starts a spoken line. Speakers may be declared in any file, so the server says who they are.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const NAME = /^(\s*)([^:：]{0,200}[^:：\s])\s*[:：]/;
const MARK = Decoration.mark({ class: "is-speaker" });

const keyOf = (name: string) => name.normalize().toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");

export function speakerColours(speakers: () => string[]): Extension {
  return EditorView.decorations.of(({ state: { doc }, viewport }) => {
    const keys = new Set(speakers().map(keyOf));
    const marks = [];
    for (let at = viewport.from; keys.size > 0 && at <= viewport.to; at = doc.lineAt(at).to + 1) {
      const { from, text } = doc.lineAt(at);
      const [, spaces = "", name] = NAME.exec(text) ?? [];
      const start = from + spaces.length;
      if (name && keys.has(keyOf(name))) marks.push(MARK.range(start, start + name.length));
    }
    return Decoration.set(marks);
  });
}
