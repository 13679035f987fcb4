// The game's files, kept in step with the disk. A save names the text that it was made to, so that it can never replace
// another program's work: that is merged in first.

import { type EditorState, Transaction, type TransactionSpec } from "@codemirror/state";
import { settled } from "../pacing";
import type { Edit, Entry } from "../protocol";
import { Refusal, type Server } from "../server";
import { merge } from "./merge";
import { Stash, type Unsaved } from "./stash";

const QUIET = 350;
const LONGEST_UNSAVED = 1500;

export class Paper {
  /** The text on disk, as far as is known. Null if it is not there. */
  base: string | null;
  /** What was last sent to be saved, in case only the reply was lost. */
  sent: string | undefined;
  revision = "";
  private written: { doc: EditorState["doc"]; text: string } | undefined;

  constructor(
    readonly path: string,
    public state: EditorState,
  ) {
    this.base = this.text;
  }

  get text(): string {
    const { doc } = this.state;
    if (this.written?.doc !== doc) this.written = { doc, text: doc.toString() };
    return this.written.text;
  }

  get isUnsaved(): boolean {
    return this.text !== this.base;
  }
}

interface Listener {
  stateFor(path: string, text: string): EditorState;
  /** Applies a change, through the editor if that is showing the file. */
  apply(paper: Paper, change: Transaction): void;
  /** Any file on disk is other than it was. */
  diskChanged(): void;
  /** `before` is its text until then. */
  tookIn(paper: Paper, before: string, clashes: number[]): void;
  /** Another program has moved or deleted the file. */
  lost(paper: Paper): void;
  redraw(): void;
}

export class Papers {
  entries: Entry[] = [];
  /** Why the last save, or look at the disk, failed. */
  trouble: Refusal | undefined;
  readonly open = new Map<string, Paper>();
  private readonly stash: Stash;
  /** Reads and writes take turns, so that neither acts on a `base` that the other has moved. */
  private queue: Promise<unknown> = Promise.resolve();
  readonly saveSoon = settled(() => this.save(), QUIET, LONGEST_UNSAVED);

  constructor(
    private readonly server: Server,
    identity: string,
    private readonly listener: Listener,
  ) {
    this.stash = new Stash(identity);
  }

  get unsaved(): Paper[] {
    return [...this.open.values()].filter((paper) => paper.isUnsaved);
  }

  get typed(): Record<string, string> {
    return Object.fromEntries(this.unsaved.map(({ path, text }) => [path, text]));
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  get(path: string): Promise<Paper> {
    return Promise.resolve(this.open.get(path) ?? this.inTurn(() => this.read(path)));
  }

  private async read(path: string, orElse?: string): Promise<Paper> {
    const text = await this.server.ask("read", { path });
    if (text === null && orElse === undefined) throw new Refusal(`\`${path}\` is no longer there.`);
    const fresh = () =>
      Object.assign(new Paper(path, this.listener.stateFor(path, text ?? orElse ?? "")), { base: text });
    const paper = this.open.get(path) ?? fresh();
    this.open.set(path, paper);
    return paper;
  }

  change(paper: Paper, spec: TransactionSpec): void {
    this.listener.apply(paper, paper.state.update(spec));
  }

  /** Makes the changes that lead from `base` to `text`, whatever has been typed since. Gives where they clash. */
  bringIn(paper: Paper, base: string, text: string, annotations?: TransactionSpec["annotations"]): number[] {
    const { changes, clashes } = merge(base, paper.text, text);
    if (!changes.empty) this.change(paper, { changes, annotations });
    return clashes;
  }

  /** Takes in what an earlier page could not save, and gives the paths. */
  recover(): Promise<string[]> {
    return this.inTurn(async () => {
      const all = this.stash.take();
      for (const { path, base, text } of all) {
        const paper = await this.read(path, base ?? "");
        const [before, clashes] = [paper.text, this.bringIn(paper, base ?? "", text)];
        if (clashes.length > 0) this.listener.tookIn(paper, before, clashes);
      }
      return all.map(({ path }) => path);
    });
  }

  /** Says whether all that is typed is now on disk. */
  save(): Promise<boolean> {
    return this.attempt(async () => {
      let failure: unknown;
      for (const paper of this.unsaved) await this.write(paper).catch((error) => (failure = error));
      if (failure) throw failure;
      await this.look();
    });
  }

  private async write(paper: Paper): Promise<void> {
    const { path, base, text } = paper;
    const earlier = paper.sent;
    paper.sent = text;
    const refusal = await this.server.ask("save", { path, base, text });
    paper.sent = undefined;
    if (!refusal) paper.base = text;
    else if (refusal.changed === earlier) paper.base = earlier;
    else this.takeIn(paper, refusal.changed);
    if (refusal && paper.isUnsaved) await this.write(paper);
  }

  private takeIn(paper: Paper, theirs: string | null): void {
    if (theirs === paper.base) return;
    const [before, base] = [paper.text, paper.base ?? ""];
    paper.base = theirs;
    // Ctrl-Z is for the writer's own typing.
    const clashes = this.bringIn(paper, base, theirs ?? base, Transaction.addToHistory.of(false));
    if (paper.text !== before) this.listener.tookIn(paper, before, clashes);
  }

  private async look(): Promise<void> {
    const entries = (await this.server.ask("look", {})) ?? this.entries;
    const isNews = JSON.stringify(entries) !== JSON.stringify(this.entries);
    for (const paper of this.open.values()) {
      const revision = entries.find(({ path }) => path === paper.path)?.revision ?? "gone";
      if (revision === paper.revision) continue;
      const text = await this.server.ask("read", { path: paper.path });
      if (text === null && !paper.isUnsaved) this.listener.lost(paper);
      else this.takeIn(paper, text);
      paper.revision = revision;
    }
    this.entries = entries;
    if (isNews) this.listener.diskChanged();
  }

  private async attempt(work: () => Promise<void>): Promise<boolean> {
    const before = [this.trouble?.message, this.unsaved.length];
    this.trouble = await this.inTurn(work).then(
      () => undefined,
      (error) => (error instanceof Refusal ? error : Promise.reject(error)),
    );
    this.keep(this.trouble ? this.unsaved : []);
    if (before[0] !== this.trouble?.message || before[1] !== this.unsaved.length) this.listener.redraw();
    return !this.trouble && this.unsaved.length === 0;
  }

  /** Puts what is not saved in the browser's storage, and says whether that could be done. */
  keep(papers = this.unsaved): boolean {
    return this.stash.keep(papers.map(({ path, base, text }): Unsaved => ({ path, base, text })));
  }

  /** Refused if there is such a file. */
  async make(path: string, text: string): Promise<void> {
    const taken = new Refusal(`There is a file called \`${path}\` already.`);
    await this.inTurn(async () => {
      if ((await this.server.ask("read", { path })) !== null) throw taken;
      if (await this.server.ask("save", { path, base: null, text })) throw taken;
      await this.look();
    });
  }

  /** Gives the edits that keep other files naming it. */
  move(from: string, to: string): Promise<Edit[]> {
    return this.inTurn(async () => {
      const edits = await this.server.ask("move", { from, to });
      this.open.delete(from);
      return edits;
    });
  }

  /** Refused if it has just been changed. */
  async remove({ path, base }: Paper): Promise<void> {
    await this.inTurn(async () => {
      const refusal = await this.server.ask("save", { path, base, text: null });
      if (refusal) throw new Refusal(`\`${path}\` has just been changed by another program, so it is kept.`);
      this.open.delete(path);
      await this.look();
    });
  }
}
