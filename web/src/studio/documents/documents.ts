// The game's files, kept in step with the disk. A save names the text that it was made to, so that it can never replace
// another program's work: that is merged in first.

import { type EditorState, Transaction, type TransactionSpec } from "@codemirror/state";
import type { FileEntry, FolderState, GameInfo, PendingEdit } from "../protocol";
import { debounced } from "../scheduling";
import { Disconnected, Refusal, type Server } from "../server";
import { merge } from "./merge";
import { OpenFile } from "./openFile";
import { Stash, sendToServer } from "./stash";

const QUIET = 350;
const LONGEST_UNSAVED = 1500;
/** How often, and how many milliseconds apart, a file that has been emptied is read again. */
const REREADS = 10;
const REREAD_EVERY = 100;

/** What has happened that the writer did not do here. `conflicts` has where two versions of a line were both kept. */
export type FileEvent =
  | { type: "changed"; openFile: OpenFile; before: string; conflicts: number[] }
  | { type: "overwritten"; openFile: OpenFile; theirs: string; conflicts: number[] }
  | { type: "recovered"; openFile: OpenFile; conflicts: number[] }
  | { type: "unmergeable"; path: string; why: string; id: string | undefined }
  | { type: "moved"; moves: [from: string, to: string][] }
  | { type: "deleted"; openFile: OpenFile }
  | { type: "closedFileDeleted"; path: string }
  | { type: "historyError"; why: string };

interface Listener {
  stateFor(path: string, text: string): EditorState;
  /** Applies a change, through the editor if that is showing the file. */
  apply(openFile: OpenFile, change: Transaction): void;
  /** Any file on disk is other than it was. */
  diskChanged(): void;
  notify(event: FileEvent): void;
  redraw(): void;
}

export class Documents {
  entries: FileEntry[] = [];
  /** Why the last save, or scan, failed. */
  saveError: Refusal | undefined;
  readonly open = new Map<string, OpenFile>();
  private readonly stash: Stash;
  private hasRecovered = false;
  private historyError: string | null = null;
  /** The ids of the pending edits that have been dealt with. */
  private readonly merged = new Set<string>();
  /** Reads and writes take turns, so that neither acts on a `base` that the other has moved. */
  private queue: Promise<unknown> = Promise.resolve();
  readonly saveSoon = debounced(() => this.save(), QUIET, LONGEST_UNSAVED);

  constructor(
    private readonly server: Server,
    private readonly game: GameInfo,
    private readonly listener: Listener,
  ) {
    this.stash = new Stash(game.folderIdentity);
  }

  get unsaved(): OpenFile[] {
    return [...this.open.values()].filter((openFile) => openFile.isUnsaved);
  }

  get typed(): Record<string, string> {
    return Object.fromEntries(this.unsaved.map(({ path, text }) => [path, text]));
  }

  private enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  /** With `mayBeNew`, a file that is not there is opened empty, and made when it is saved. */
  get(path: string, mayBeNew = false): Promise<OpenFile> {
    const read = async () => {
      const text = await this.server.ask("read", { path });
      if (text === null && !mayBeNew) throw new Refusal(`\`${path}\` is no longer there.`);
      return this.openFileFor(path, text, text ?? "");
    };
    return Promise.resolve(this.open.get(path) ?? this.enqueue(read));
  }

  private openFileFor(path: string, base: string | null, text: string): OpenFile {
    const openFile =
      this.open.get(path) ?? Object.assign(new OpenFile(path, this.listener.stateFor(path, text)), { base });
    this.open.set(path, openFile);
    return openFile;
  }

  change(openFile: OpenFile, spec: TransactionSpec): void {
    this.listener.apply(openFile, openFile.state.update(spec));
  }

  /** Makes the changes that lead from `base` to `text`, whatever has been typed since. Gives where they clash. */
  mergeIn(openFile: OpenFile, base: string, text: string, annotations?: TransactionSpec["annotations"]): number[] {
    const { changes, conflicts } = merge(base, openFile.text, text);
    if (!changes.empty) this.change(openFile, { changes, annotations });
    return conflicts;
  }

  /** Says whether all that is typed is now on disk. */
  async save(): Promise<boolean> {
    const before = [this.saveError?.message, this.unsaved.length];
    const work = async () => {
      const failure = await this.writeAll();
      await this.reloadChanged();
      if (failure) throw failure;
    };
    this.saveError = await this.enqueue(work).then(
      () => undefined,
      (error) => (error instanceof Refusal ? error : Promise.reject(error)),
    );
    this.stashUnsaved(this.saveError ? this.unsaved : []);
    if (before[0] !== this.saveError?.message || before[1] !== this.unsaved.length) this.listener.redraw();
    return !this.saveError && this.unsaved.length === 0;
  }

  /**
   * Saves, has the command change some files, and takes in the result without calling it another program's.
   * `touched` gives each file's old path and its new one.
   */
  operate<Reply>(ask: () => Promise<Reply>, touched: (reply: Reply) => [string, string][]): Promise<Reply> {
    return this.enqueue(async () => {
      const failure = await this.writeAll();
      if (failure) throw failure;
      const reply = await ask();
      for (const [from, to] of touched(reply)) {
        const openFile = this.open.get(from);
        if (!openFile) continue;
        this.rename(openFile, to);
        const text = await this.server.ask("read", { path: to });
        if (text !== null) this.mergeFromDisk(openFile, text);
        else if (from === to && !openFile.isUnsaved) this.open.delete(to);
      }
      // So that the scan does not tell of these moves.
      const moved = new Map(touched(reply));
      this.entries = this.entries.map((entry) => ({
        ...entry,
        path: moved.get(entry.path) ?? entry.path,
        revision: "",
      }));
      await this.reloadChanged([...moved.values()]);
      return reply;
    });
  }

  /** Puts what is not saved in the browser's storage, and says whether that could be done. */
  stashUnsaved(openFiles = this.unsaved): boolean {
    return this.stash.keep(
      openFiles.map(({ path, base, text, sent }) => ({ path, base, text, ...(sent === undefined ? {} : { sent }) })),
    );
  }

  /** One that fails does not hold up the others. */
  private async writeAll(): Promise<unknown> {
    let failure: unknown;
    for (const openFile of this.unsaved) await this.write(openFile).catch((error) => (failure = error));
    return failure;
  }

  private async write(openFile: OpenFile): Promise<void> {
    const { path, base, text, sent: earlier } = openFile;
    // Of all that is sent while the command is stopped, only the first can have been saved.
    openFile.sent ??= text;
    const conflict = await this.server.ask("save", { path, base, text });
    openFile.sent = conflict ? earlier : undefined;
    if (!conflict) {
      openFile.base = text;
      return;
    }
    const theirs = await this.onceWritten(path, conflict.changed);
    // It may have been moved, or replaced by an old copy.
    await this.scan();
    if (openFile.path === path && openFile.base === base) this.mergeAndNotify(openFile, theirs);
    if (openFile.isUnsaved) await this.write(openFile);
  }

  /** Some editors empty a file and then write it. So if `text`, which was read from it, is empty, they are given a moment. */
  private async onceWritten(path: string, text: string | null): Promise<string | null> {
    let latest = text;
    for (let tries = 0; latest === "" && this.open.get(path)?.base !== "" && tries < REREADS; tries++) {
      await new Promise((resolve) => setTimeout(resolve, REREAD_EVERY));
      latest = await this.server.ask("read", { path });
    }
    return latest;
  }

  /** `ancestor` is what both its text and `theirs` were made from. Gives where they clash. */
  private mergeFromDisk(openFile: OpenFile, theirs: string | null, ancestor = openFile.base): number[] {
    const base = (theirs === openFile.sent ? theirs : ancestor) ?? "";
    [openFile.base, openFile.sent] = [theirs, undefined];
    // Ctrl-Z is for the writer's own typing.
    return this.mergeIn(openFile, base, theirs ?? base, Transaction.addToHistory.of(false));
  }

  private mergeAndNotify(openFile: OpenFile, theirs: string | null): void {
    if (theirs === openFile.base) return;
    const before = openFile.text;
    const conflicts = this.mergeFromDisk(openFile, theirs);
    if (openFile.text !== before) this.listener.notify({ type: "changed", openFile, before, conflicts });
  }

  private rename(openFile: OpenFile, to: string): void {
    this.open.delete(openFile.path);
    this.open.set(to, Object.assign(openFile, { path: to }));
  }

  /** `changedHere` are the paths that the studio has just changed itself. */
  private async reloadChanged(changedHere: string[] = []): Promise<void> {
    const disk = await this.scan();
    let entries = disk?.entries ?? this.entries;
    const explained = new Set([...entries.map(({ path }) => path), ...Object.keys(disk?.moves ?? {}), ...changedHere]);
    for (const { path } of this.entries)
      if (!explained.has(path) && !this.open.has(path)) this.listener.notify({ type: "closedFileDeleted", path });
    for (const openFile of [...this.open.values()]) {
      const revision = entries.find((entry) => entry.path === openFile.path)?.revision ?? "gone";
      if (revision === openFile.revision) continue;
      const { path, base } = openFile;
      const text = await this.onceWritten(path, await this.server.ask("read", { path }));
      // It may have been moved, or replaced by an old copy, since the scan.
      if (text !== base) await this.scan();
      if (openFile.path !== path || openFile.base !== base) continue;
      if (text === null && !openFile.isUnsaved) this.listener.notify({ type: "deleted", openFile });
      else this.mergeAndNotify(openFile, text);
      // It may have gone since the list was made.
      if (text === null) entries = entries.filter((entry) => entry.path !== path);
      openFile.revision = text === null ? "gone" : revision;
    }
    const hasChanged = JSON.stringify(entries) !== JSON.stringify(this.entries);
    this.entries = entries;
    if (hasChanged) this.listener.diskChanged();
  }

  /** Follows the files that have been moved, and takes in the pending edits. */
  private async scan(): Promise<FolderState | null> {
    if (!this.hasRecovered) await this.recover();
    const disk = await this.server.ask("scan", {});
    if (!disk) return null;
    this.game.shownPath = disk.shownPath;
    const isListed = (path: string) => disk.entries.some((entry) => entry.path === path);
    const moves = new Map(Object.entries(disk.moves).filter(([from, to]) => !isListed(from) && isListed(to)));
    const fresh: [string, string][] = [];
    for (const [from, to] of moves) {
      const openFile = this.open.get(from);
      const isFollowed = openFile && !this.open.get(to)?.isUnsaved;
      if (isFollowed) this.rename(openFile, to);
      if (isFollowed || this.entries.some(({ path }) => path === from)) fresh.push([from, to]);
    }
    if (fresh.length > 0) this.listener.notify({ type: "moved", moves: fresh });
    if (disk.historyError && disk.historyError !== this.historyError)
      this.listener.notify({ type: "historyError", why: disk.historyError });
    this.historyError = disk.historyError;
    if (disk.pendingEditIds.every((id) => this.merged.has(id))) return disk;
    for (const [id, edit] of await this.server.ask("pendingEdits", {})) {
      if (this.merged.has(id)) continue;
      const isMerged = await this.mergePendingEdit({ ...edit, path: moves.get(edit.path) ?? edit.path }, id);
      this.merged.add(id);
      if (isMerged) await this.server.ask("resolvePendingEdit", { id }).catch(() => {});
    }
    for (const id of disk.pendingEditIds) this.merged.add(id);
    return disk;
  }

  /** Passes on what earlier pages left in the browser. If the command has nowhere to keep it, it is taken in from there. */
  private async recover(): Promise<void> {
    for (const stashed of this.stash.others()) {
      if (await succeeds(sendToServer(this.server, stashed))) continue;
      if (![this.game.identity, this.game.folderIdentity].includes(stashed.game)) continue;
      const merged = [];
      for (const edit of stashed.all) merged.push(await this.mergePendingEdit(edit, undefined));
      if (merged.every(Boolean) && this.stashUnsaved()) stashed.remove();
    }
    this.hasRecovered = true;
  }

  /** Says whether it is now in an open file. If not, it stays pending. */
  private async mergePendingEdit(edit: PendingEdit, id: string | undefined): Promise<boolean> {
    const { path, base, text, sent, isOverwritten } = edit;
    let theirs: string | null;
    try {
      theirs = await this.onceWritten(path, await this.server.ask("read", { path }));
    } catch (error) {
      if (!(error instanceof Refusal) || error instanceof Disconnected) throw error;
      this.listener.notify({ type: "unmergeable", path, why: error.message, id });
      return false;
    }
    if (theirs === text || (theirs === null && isOverwritten)) return true;
    const openFile = this.openFileFor(path, theirs, theirs ?? base ?? "");
    const isStillShown = isOverwritten && [openFile.base, openFile.sent].includes(text);
    if (!isStillShown) this.mergeAndNotify(openFile, theirs);
    const conflicts = isStillShown
      ? this.mergeFromDisk(openFile, theirs, base)
      : this.mergeIn(openFile, (theirs !== null && theirs === sent ? sent : base) ?? "", text);
    this.stashUnsaved();
    this.saveSoon();
    const type = isOverwritten ? "overwritten" : "recovered";
    this.listener.notify({ type, openFile, theirs: theirs ?? "", conflicts });
    return true;
  }
}

/** False if the command refuses. If it has stopped, that is thrown. */
const succeeds = (work: Promise<unknown>): Promise<boolean> =>
  work.then(
    () => true,
    (error) => (error instanceof Refusal && !(error instanceof Disconnected) ? false : Promise.reject(error)),
  );
