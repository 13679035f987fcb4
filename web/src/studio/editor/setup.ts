// What each file's editor is made of.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  type StreamParser,
  syntaxHighlighting,
} from "@codemirror/language";
import { css } from "@codemirror/legacy-modes/mode/css";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { undoingOperations } from "../operations";
import type { Language } from "../protocol";
import type { Studio } from "../studio";
import { storyFolding } from "./folding";
import { help } from "./help";
import { storyIndenting } from "./indenting";
import { grow, lisp, sheet, withBraces, world } from "./modes";
import { speakerColours } from "./speakers";
import { story } from "./story";
import { tabIndents } from "./tabKey";

/** A language that has none is not coloured. */
const MODES: Partial<Record<Language, StreamParser<unknown>>> = {
  story,
  lisp,
  json: withBraces(json),
  sheet: withBraces(sheet),
  grow,
  world,
  toml,
  settings: toml,
  style: css,
};

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "is-comment" },
  { tag: tags.heading, class: "is-heading" },
  { tag: tags.link, class: "is-jump" },
  { tag: [tags.keyword, tags.meta, tags.tagName], class: "is-keyword" },
  { tag: [tags.variableName, tags.propertyName], class: "is-name" },
  { tag: [tags.number, tags.atom, tags.bool], class: "is-value" },
  { tag: tags.string, class: "is-text" },
  { tag: [tags.operator, tags.punctuation], class: "is-mark" },
  { tag: tags.typeName, class: "is-speaker" },
  { tag: tags.labelName, class: "is-option" },
  { tag: tags.emphasis, class: "is-italic" },
  { tag: tags.strong, class: "is-bold" },
]);

export const languageSlot = new Compartment();

export function supportFor(language: Language): Extension {
  const isProse = ["story", "grow", "world", "plain"].includes(language);
  const mode = MODES[language];
  return [
    mode ? StreamLanguage.define(mode) : [],
    EditorView.editorAttributes.of({ "data-language": language }),
    language === "story" ? [storyIndenting, storyFolding, tabIndents] : [],
    isProse
      ? EditorView.contentAttributes.of({ spellcheck: "true" })
      : [bracketMatching(), indentOnInput(), language === "sheet" ? [] : closeBrackets()],
  ];
}

export function stateFor(studio: Studio, path: string, doc: string): EditorState {
  const extensions = [
    lineNumbers(),
    languageSlot.of(supportFor(studio.languageOf(path))),
    help(studio),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    drawSelection(),
    history(),
    undoingOperations(studio),
    search({ top: true }),
    syntaxHighlighting(colours),
    speakerColours(() => studio.analysis.used.get(studio.activeFile?.path ?? path)?.speakers ?? []),
    tooltips({ parent: document.getElementById("talefold") ?? undefined }),
    EditorView.lineWrapping,
    EditorView.perLineTextDirection.of(true),
    EditorView.contentAttributes.of(() => ({ "aria-label": studio.activeFile?.path ?? path, tabindex: "0" })),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...searchKeymap,
      ...historyKeymap,
      ...lintKeymap.filter(({ key }) => key === "F8"),
    ]),
  ];
  return EditorState.create({ doc, extensions });
}
