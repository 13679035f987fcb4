// Ties the files, the editor, the map and the running game together.

import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Analysis } from "./analysis";
import { Documents, type FileEvent } from "./documents/documents";
import { visitEarlierPorts } from "./documents/handover";
import type { OpenFile } from "./documents/openFile";
import { markProblems, offsetOf, positionOf } from "./editor/marks";
import { languageSlot, stateFor, supportFor } from "./editor/setup";
import { noticeOf } from "./fileNotices";
import { Notices } from "./notices";
import { Operations } from "./operations";
import { Playtest, type Start } from "./playtest";
import type { Cursor, Fix, GameInfo, Language, Noun, Place, Problem, Site } from "./protocol";
import { coalesced } from "./scheduling";
import { Refusal, type Server } from "./server";

const POLL_EVERY = 800;

/** On a narrow screen, one is shown at a time. On a wide one, the last four share the space under the editor. */
export type Pane = "files" | "write" | "play" | Docked;
type Docked = "map" | "problems" | "balance" | "history";

export type DialogState =
  | { type: "export" | "new file" }
  | { type: "file"; path: string }
  | { type: "rename"; cursor: Cursor; name: string; noun: Noun }
  | { type: "uses"; name: string; uses: (Site & { line: string })[] };

export class Studio {
  readonly documents: Documents;
  readonly analysis: Analysis;
  readonly playtest: Playtest;
  readonly view: EditorView;
  /** The file that the editor shows. */
  activeFile: OpenFile | undefined;
  pane: Pane = "write";
  docked: Docked = "map";
  readonly notices = new Notices(() => this.redraw());
  readonly operations = new Operations(this);
  /** The file whose history is shown, if it is not the open one. */
  historyPath: string | undefined;
  dialog: DialogState | undefined;
  redraw = () => {};
  /** The language that each open file's editor was last given. */
  private readonly languages = new WeakMap<OpenFile, Language>();
  private readonly scrolls = new WeakMap<OpenFile, ReturnType<EditorView["scrollSnapshot"]>>();

  constructor(
    readonly server: Server,
    readonly game: GameInfo,
  ) {
    const redraw = () => this.redraw();
    this.view = new EditorView({
      dispatchTransactions: (all) => {
        this.view.update(all);
        if (this.activeFile) this.activeFile.state = this.view.state;
        if (all.some((change) => change.docChanged)) this.edited();
        if (all.some((change) => change.docChanged || change.selection)) this.redraw();
      },
    });
    this.documents = new Documents(server, game, {
      stateFor: (path, text) => stateFor(this, path, text),
      apply: (openFile, change) => {
        if (openFile === this.activeFile) return this.view.dispatch(change);
        openFile.state = change.state;
        if (change.docChanged) this.edited();
      },
      diskChanged: () => this.diskChanged(),
      notify: (event) => this.notify(event),
      redraw,
    });
    const path = () => this.activeFile?.path ?? "";
    this.analysis = new Analysis(server, this.documents, {
      path,
      problemsChanged: () => this.problemsChanged(),
      redraw,
    });
    this.playtest = new Playtest(server, {
      redraw,
      isWriting: () => this.view.hasFocus,
      write: async (path, base, text) => {
        this.documents.mergeIn(await this.documents.get(path, base === ""), base, text);
        await this.saved();
      },
    });
  }

  /** The command may stop at any moment, so whatever is still to be done is tried again at each poll. */
  start(): void {
    const { documents } = this;
    let hasVisited = false;
    const poll = coalesced(async () => {
      await documents.save();
      try {
        if (!this.activeFile) await this.openFirst();
        if (!hasVisited) await visitEarlierPorts(this.server, () => void documents.save());
        hasVisited = true;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!documents.saveError) this.notices.tell({ words: error.message });
      }
    });
    setInterval(
      () => !document.hidden && !documents.saveError && documents.unsaved.length === 0 && void poll(),
      POLL_EVERY,
    );
    setInterval(() => documents.saveError && void poll(), 2 * POLL_EVERY);
    // Out of sight, the page takes nothing in, but what another editor saves must still reach the history.
    setInterval(() => document.hidden && void this.server.ask("scan", {}).catch(() => {}), 4 * POLL_EVERY);
    void poll();
  }

  /** The file in the page's address; or else the game's first that can be read. */
  private async openFirst(): Promise<void> {
    const texts = this.documents.entries.filter((entry) => !entry.medium).map((entry) => entry.path);
    if (texts.length === 0) return;
    const { used } = await this.server.ask("diagnostics", {});
    const parts = used.flatMap(({ path, language }) => (language === "settings" ? [] : path));
    let failure: unknown;
    for (const path of [decodeURIComponent(location.hash.slice(1)), ...parts, ...texts]) {
      if (!this.activeFile && texts.includes(path)) await this.open(path).catch((error) => (failure ??= error));
    }
    if (!this.activeFile) throw failure;
    this.view.focus();
  }

  /** Does something that the server may refuse, and tells the writer if it does. */
  readonly attempt = (work: () => Promise<unknown>): void => {
    work().catch((error) =>
      error instanceof Refusal ? this.notices.tell({ words: error.message }) : Promise.reject(error),
    );
  };

  showDialog(dialog: DialogState | undefined): void {
    this.dialog = dialog;
    this.redraw();
  }

  show(pane: Pane): void {
    this.pane = pane;
    if (pane !== "files" && pane !== "write" && pane !== "play") this.docked = pane;
    this.redraw();
  }

  showHistory(path: string): void {
    this.historyPath = path === this.activeFile?.path ? undefined : path;
    this.show("history");
  }

  private edited(): void {
    this.documents.saveSoon();
    this.analysis.changed();
  }

  private diskChanged(): void {
    if (this.activeFile && this.documents.open.get(this.activeFile.path) !== this.activeFile) {
      this.activeFile = undefined;
      this.attempt(() => this.openFirst());
    }
    this.nameInAddress();
    // A file that was missing for a moment is back.
    this.notices.dismiss(({ deletedPath }) => this.documents.entries.some(({ path }) => path === deletedPath));
    this.analysis.changed();
    this.playtest.reload().catch(() => {});
    this.redraw();
  }

  private notify(event: FileEvent): void {
    if (event.type === "moved")
      this.notices.dismiss(({ deletedPath }) => event.moves.some(([from]) => from === deletedPath));
    this.notices.tell(noticeOf(event, this));
  }

  private problemsChanged(): void {
    const openFile = this.activeFile;
    if (openFile) {
      const language = this.languageOf(openFile.path);
      if (this.languages.get(openFile) !== language) {
        this.languages.set(openFile, language);
        this.view.dispatch({ effects: languageSlot.reconfigure(supportFor(language)) });
      }
      this.view.dispatch(markProblems(this, this.problemsHere));
    }
    this.redraw();
  }

  languageOf(path: string): Language {
    const listed = this.documents.entries.find((entry) => entry.path === path)?.language;
    return this.analysis.used.get(path)?.language ?? listed ?? "plain";
  }

  get problemsHere(): Problem[] {
    return this.analysis.problemList.problems.filter(({ file }) => file === this.activeFile?.path);
  }

  get cursor(): Cursor {
    return {
      path: this.activeFile?.path ?? "",
      at: positionOf(this.view.state.doc, this.view.state.selection.main.head),
    };
  }

  /** The section, stage, scene or level that the cursor is in. */
  get placeAtCursor(): Place | undefined {
    const { path, at } = this.cursor;
    const { places } = this.analysis.storyMap;
    const lineOf = (place: Place) => place.site?.range.start.line ?? 0;
    const here = places.filter((place) => place.isWritten && place.noun !== "pool" && place.site?.file === path);
    const above = here.filter((place) => lineOf(place) <= at.line).sort((a, b) => lineOf(b) - lineOf(a));
    const kind =
      this.analysis.used.get(path)?.kind ?? this.documents.entries.find((entry) => entry.path === path)?.kind;
    const wholePart = () =>
      places.find((place) => place.isWholePart && place.kind === kind && path.startsWith(place.part));
    return above[0] ?? here[0] ?? wholePart();
  }

  /** The label on the cursor's line, or else the place that the cursor is in. Play is never at the status page. */
  get startAtCursor(): Start | undefined {
    const [place, { line }] = [this.placeAtCursor, this.cursor.at];
    if (place?.isStatus) return undefined;
    const label = this.analysis.outline.find(({ noun, range }) => noun === "label" && range.start.line === line);
    return place && label ? { part: place.part, name: `${place.name}.${label.name}` } : place;
  }

  async open(path: string): Promise<void> {
    if (this.documents.entries.some((entry) => entry.path === path && entry.medium === "workbook"))
      throw new Refusal(`Edit \`${path}\` in your spreadsheet program. The game here follows each save.`);
    const openFile = await this.documents.get(path);
    if (openFile !== this.activeFile) {
      if (this.activeFile) this.scrolls.set(this.activeFile, this.view.scrollSnapshot());
      [this.activeFile, this.historyPath] = [openFile, undefined];
      this.view.setState(openFile.state);
      this.view.dispatch({ effects: this.scrolls.get(openFile) ?? EditorView.scrollIntoView(0) });
      this.analysis.outline = [];
      this.nameInAddress();
      this.problemsChanged();
      void this.analysis.refreshStructure();
    }
  }

  private nameInAddress(): void {
    const hash = `#${encodeURIComponent(this.activeFile?.path ?? "")}`;
    if (this.activeFile && location.hash !== hash) history.replaceState(null, "", hash);
  }

  /** For a state with the same text. */
  replaceState(openFile: OpenFile, state: EditorState): void {
    openFile.state = state;
    this.languages.delete(openFile);
    if (openFile !== this.activeFile) return;
    const scroll = this.view.scrollSnapshot();
    this.view.setState(state);
    this.view.dispatch({ effects: scroll });
    this.problemsChanged();
  }

  async goToOffset(path: string, offset: number): Promise<void> {
    await this.open(path);
    this.select({ anchor: Math.min(offset, this.view.state.doc.length) });
  }

  /** With a pane to `stay` in, the editor goes there without taking the keyboard or the screen. */
  async goTo({ file, range }: Site, stay?: Pane): Promise<void> {
    await this.open(file);
    this.select({ anchor: offsetOf(this.view.state.doc, range.start) }, stay);
  }

  private select(selection: { anchor: number; head?: number }, stay?: Pane): void {
    const { view } = this;
    const arrive = () => {
      view.dispatch({
        effects: EditorView.scrollIntoView(view.state.selection.main.from, { y: "start", yMargin: 56 }),
      });
      if (!stay) view.focus();
    };
    view.dispatch({ selection });
    this.show(stay ?? "write");
    // On a narrow screen, the editor is there only once the page is drawn again.
    if (view.dom.offsetParent) arrive();
    else requestAnimationFrame(arrive);
  }

  /** Makes the fix afresh from the text as it is now, since the one that was offered may be out of date. */
  async applyFix(problem: Problem, { title }: Fix): Promise<void> {
    await this.open(problem.file);
    const { doc } = this.view.state;
    const { problems } = await this.server.ask("diagnostics", {}, { typed: this.documents.typed });
    const distance = (candidate: Problem) => Math.abs(candidate.line - problem.line);
    const alike = problems.filter(
      (candidate) => candidate.file === problem.file && candidate.message === problem.message,
    );
    const fix = alike.sort((a, b) => distance(a) - distance(b))[0]?.fixes.find((offered) => offered.title === title);
    if (!fix || doc !== this.view.state.doc) return;
    const { edit, placeholder } = fix;
    const anchor =
      offsetOf(doc, edit.range.start) + (placeholder ? edit.text.lastIndexOf(placeholder) : edit.text.length);
    const changes = { from: offsetOf(doc, edit.range.start), to: offsetOf(doc, edit.range.end), insert: edit.text };
    this.view.dispatch({ changes, userEvent: "mend" });
    this.select({ anchor, head: anchor + (placeholder?.length ?? 0) });
  }

  /** The running game, the simulations and exports are all made from what is on disk. */
  async saved(): Promise<void> {
    if (!(await this.documents.save()) && this.documents.saveError) throw this.documents.saveError;
    await this.playtest.reload();
  }

  play(move: (playtest: Playtest) => Promise<void>): void {
    this.attempt(async () => {
      await this.saved();
      await move(this.playtest);
      this.show("play");
    });
  }

  playFromCursor(): void {
    this.play(async (playtest) => {
      await this.analysis.refreshStructure();
      await playtest.start(this.startAtCursor);
    });
  }
}
