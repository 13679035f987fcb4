// The game's files, and what the open one defines.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { infoOf } from "../kinds/registry";
import { Stroke } from "../shell/Icon";
import { wordFor } from "./nouns";
import type { FileEntry, OutlineItem } from "./protocol";
import { Refusal } from "./server";
import type { Studio } from "./studio";
import { ICONS, Tool } from "./Tool";

function iconOf(studio: Studio, { path, kind: kindByName }: FileEntry): string {
  const kind = studio.analysis.used.get(path)?.kind ?? kindByName;
  if (kind) return infoOf(kind).icon;
  return studio.languageOf(path) === "settings" ? ICONS.settings : ICONS.page;
}

/** Copies pictures and sounds into the game, beside the open file. */
export async function addMedia(studio: Studio, files: File[]): Promise<void> {
  const folder = studio.activeFile?.path.replace(/[^/]*$/, "") ?? "";
  for (const file of files) {
    if (file.size > 512 * 2 ** 20) throw new Refusal(`\`${file.name}\` is over 512 MB, which is too large for a game.`);
    await studio.server.ask("upload", { path: folder + file.name }, { file });
    await studio.documents.save();
    const medium = studio.documents.entries.find(({ path }) => path === folder + file.name)?.medium;
    const keywords = medium === "sound" ? ["music", "sound"] : ["image", "background"];
    const statements = keywords.map((keyword) => `\`~ ${keyword} ${file.name}\``).join(" or ");
    const how = medium === "font" ? "name it in a style sheet" : `write ${statements}`;
    studio.notices.tell({ words: `\`${file.name}\` is now in the game. To use it, ${how}.` });
  }
}

export function Sidebar({ studio }: { studio: Studio }) {
  const { entries } = studio.documents;
  const { problemList } = studio.analysis;
  const used = [...studio.analysis.used.keys()];
  const rank = ({ path }: FileEntry) =>
    !used.includes(path) ? used.length + 1 : studio.languageOf(path) === "settings" ? used.length : used.indexOf(path);
  const isPart = ({ medium }: FileEntry) => !medium || medium === "workbook";
  const texts = entries.filter(isPart).sort((a, b) => rank(a) - rank(b));
  const media = entries.filter((entry) => !isPart(entry));
  const open = (path: string, isWorkbook: boolean) => async () => {
    if (isWorkbook) return studio.showDialog({ type: "file", path });
    await studio.open(path);
    studio.show("write");
  };
  return (
    <nav class="sidebar" aria-label="Files and outline">
      <div class="strip">
        <h2>Files</h2>
        <Tool icon="plus" label="Add a file" onClick={() => studio.showDialog({ type: "new file" })} />
      </div>
      <ul class="listing files">
        {texts.map((entry) => {
          const { path, medium } = entry;
          const problems = problemList.problems.filter(({ file, severity }) => file === path && severity !== "note");
          const isOpen = path === studio.activeFile?.path;
          return (
            <li key={path} class={used.includes(path) ? "" : "unused"}>
              <button
                type="button"
                aria-current={isOpen}
                title={path}
                onClick={() => studio.attempt(open(path, medium === "workbook"))}
              >
                <Stroke path={iconOf(studio, entry)} />
                <span dir="auto">{path}</span>
                {problems.length > 0 && (
                  <i class={problems.some((problem) => problem.severity === "error") ? "dot error" : "dot"} />
                )}
              </button>
            </li>
          );
        })}
        {media.length > 0 && (
          <li>
            <details>
              <summary>Pictures and sounds ({media.length})</summary>
              {media.map(({ path, medium }) => (
                <button
                  key={path}
                  type="button"
                  title={`Rename or delete ${path}`}
                  onClick={() => studio.showDialog({ type: "file", path })}
                >
                  <Stroke path={ICONS[medium === "picture" ? "picture" : medium === "sound" ? "sound" : "page"]} />
                  <span dir="auto">{path}</span>
                </button>
              ))}
            </details>
          </li>
        )}
      </ul>
      <div class="strip">
        <h2>In this file</h2>
      </div>
      <Outline studio={studio} />
    </nav>
  );
}

/** The browser skips a group of rows that is out of sight. To watch each row would cost more than it saved. */
const GROUP_SIZE = 50;

function Outline({ studio }: { studio: Studio }) {
  const { outline } = studio.analysis;
  const { path, at } = studio.cursor;
  const current = outline.findLastIndex(({ extent }) => extent.start.line <= at.line);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => void list.current?.querySelectorAll("li")[current]?.scrollIntoView({ block: "nearest" }),
    [current],
  );
  const row = ({ name, noun, detail, range }: OutlineItem, index: number) => (
    <li key={index} class={noun === "label" ? "inner" : undefined}>
      <button
        type="button"
        aria-current={index === current}
        title={`${name}: ${detail || noun}`}
        onClick={() => studio.attempt(() => studio.goTo({ file: path, range }))}
      >
        <span dir="auto">{name}</span>
        <small>{noun === "section" || (noun === "card" && detail) ? detail : wordFor(noun)}</small>
      </button>
    </li>
  );
  const group = (_: unknown, index: number) => {
    const rows = outline
      .slice(index * GROUP_SIZE, (index + 1) * GROUP_SIZE)
      .map((heading, within) => row(heading, index * GROUP_SIZE + within));
    return (
      <ul key={index} style={{ "--rows": rows.length }}>
        {rows}
      </ul>
    );
  };
  return useMemo(
    () => (
      <div class="listing outline" ref={list}>
        {Array.from({ length: Math.ceil(outline.length / GROUP_SIZE) }, group)}
      </div>
    ),
    [studio, outline, current, path],
  );
}
