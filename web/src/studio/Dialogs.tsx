// The studio's dialogs.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { infoOf } from "../kinds/registry";
import { Dialog } from "../shell/Dialog";
import { download } from "../shell/download";
import { Quoted } from "../shell/Quoted";
import { newFileFor } from "./newFile";
import { wordFor } from "./nouns";
import type { ExportFormat, Noun } from "./protocol";
import { addMedia } from "./Sidebar";
import { Refusal } from "./server";
import type { DialogState, Studio } from "./studio";
import { Tool } from "./Tool";

type DialogProps<Name> = { studio: Studio; dialog: Extract<DialogState, { type: Name }> };

export function Dialogs({ studio }: { studio: Studio }) {
  const { dialog } = studio;
  switch (dialog?.type) {
    case "export":
      return <Export studio={studio} />;
    case "new file":
      return <AddFile studio={studio} />;
    case "file":
      return <FileActions studio={studio} dialog={dialog} />;
    case "rename":
      return <Rename studio={studio} dialog={dialog} />;
    case "uses":
      return <Uses studio={studio} dialog={dialog} />;
    default:
      return null;
  }
}

interface FormDialogProps {
  studio: Studio;
  title: string;
  /** Is given the form's fields, with the button that was pressed. If it is refused, the dialog says why and stays. */
  onSubmit(fields: FormData): Promise<unknown>;
  children: ComponentChildren;
}

function FormDialog({ studio, title, onSubmit, children }: FormDialogProps) {
  const [refusal, setRefusal] = useState("");
  const close = () => studio.showDialog(undefined);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const refused = (error: unknown) => (error instanceof Refusal ? setRefusal(error.message) : Promise.reject(error));
    onSubmit(new FormData(event.currentTarget as HTMLFormElement, event.submitter)).then(close, refused);
  };
  return (
    <Dialog class="form-dialog" label={title} close={close}>
      <form onSubmit={submit}>
        <h2 dir="auto">{title}</h2>
        {children}
        <p class="error-text" role="alert">
          <Quoted text={refusal} />
        </p>
        <Tool icon="close" label="Close" onClick={close} />
      </form>
    </Dialog>
  );
}

const textOf = (fields: FormData, name: string) => String(fields.get(name) ?? "").trim();

const FORMATS: [ExportFormat, string, string][] = [
  ["html", "One HTML file", "Opens in any browser, offline too. Send it to anyone."],
  ["zip", "A zip for itch.io", "A page with its pictures and sounds beside it, for any web site."],
  ["godot", "A Godot project", "The stories, with a runner and a demo scene, for Godot 3 or 4."],
  ["json", "JSON", "The stories, compiled, for other engines."],
];

function Export({ studio }: { studio: Studio }) {
  const onSubmit = async (fields: FormData) => {
    await studio.saved();
    const { file, warning } = await studio.server.export(textOf(fields, "format") as ExportFormat);
    download(file.name, file);
    if (warning) studio.notices.tell({ words: warning, isLasting: true });
    studio.notices.tell({ words: `\`${file.name}\` is with your downloads.` });
  };
  return (
    <FormDialog studio={studio} title="Export" onSubmit={onSubmit}>
      <div class="choices">
        {FORMATS.map(([format, name, about]) => (
          <button key={format} type="submit" name="format" value={format}>
            <b>{name}</b> <small>{about}</small>
          </button>
        ))}
      </div>
    </FormDialog>
  );
}

function AddFile({ studio }: { studio: Studio }) {
  const [chosen, setChosen] = useState(0);
  const onSubmit = async (fields: FormData) => {
    const { path, text } = newFileFor(studio.game, textOf(fields, "name"), chosen);
    await studio.open(await studio.operations.add(path, text));
    studio.show("write");
  };
  const upload = ({ files }: HTMLInputElement) => {
    studio.attempt(() => addMedia(studio, [...(files ?? [])]));
    studio.showDialog(undefined);
  };
  return (
    <FormDialog studio={studio} title="Add a file" onSubmit={onSubmit}>
      <div class="pair">
        <label>
          Name
          <input class="field" name="name" required autocomplete="off" placeholder="chapter-two" />
        </label>
        <label>
          Kind
          <select class="field" value={chosen} onChange={(event) => setChosen(Number(event.currentTarget.value))}>
            {studio.game.newFiles.map(({ kind, suffix }, index) => (
              <option key={suffix} value={index}>
                {kind ? infoOf(kind).label : "A style sheet"}
              </option>
            ))}
          </select>
        </label>
      </div>
      <div class="buttons">
        <button type="submit" class="button primary">
          Add
        </button>
        <label class="button">
          Bring in pictures or sounds…
          <input
            type="file"
            class="unseen"
            multiple
            accept="image/*,audio/*"
            onChange={(event) => upload(event.currentTarget)}
          />
        </label>
      </div>
    </FormDialog>
  );
}

function FileActions({ studio, dialog: { path } }: DialogProps<"file">) {
  const onSubmit = async (fields: FormData) => {
    const name = textOf(fields, "name");
    if (fields.has("delete")) await studio.operations.delete(path);
    else if (name !== path) await studio.operations.move(path, name);
  };
  const isWorkbook = studio.documents.entries.some((entry) => entry.path === path && entry.medium === "workbook");
  return (
    <FormDialog studio={studio} title="This file" onSubmit={onSubmit}>
      {isWorkbook && <p>Edit its cards in your spreadsheet program. The game here follows each save.</p>}
      <label>
        Name
        <input class="field" name="name" required autocomplete="off" defaultValue={path} />
      </label>
      <div class="buttons">
        <button type="submit" class="button primary">
          Rename
        </button>
        <button type="submit" class="button" name="delete">
          Delete
        </button>
      </div>
    </FormDialog>
  );
}

/** Saves do not know these by name. */
const NOT_SAVED: Noun[] = ["definition", "formula", "parameter", "speaker"];

function Rename({ studio, dialog: { cursor, name, noun } }: DialogProps<"rename">) {
  const onSubmit = (fields: FormData) => studio.operations.rename(cursor, textOf(fields, "name"), fields.has("saves"));
  return (
    <FormDialog studio={studio} title={`Rename this ${wordFor(noun)} everywhere`} onSubmit={onSubmit}>
      <label>
        New name
        <input
          class="field"
          name="name"
          required
          autocomplete="off"
          dir="auto"
          defaultValue={name}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      {!NOT_SAVED.includes(noun) && (
        <label class="tickbox">
          <input type="checkbox" name="saves" defaultChecked /> Keep players’ saves working, by noting the old name
        </label>
      )}
      <div class="buttons">
        <button type="submit" class="button primary">
          Rename
        </button>
      </div>
    </FormDialog>
  );
}

function Uses({ studio, dialog: { name, uses } }: DialogProps<"uses">) {
  const onSubmit = async (fields: FormData) => {
    const use = uses[Number(fields.get("use"))];
    studio.showDialog(undefined);
    if (use) requestAnimationFrame(() => studio.attempt(() => studio.goTo(use)));
  };
  return (
    <FormDialog studio={studio} title={`Where “${name}” is used`} onSubmit={onSubmit}>
      <div class="choices uses">
        {uses.map(({ file, range: { start, end }, line }, index) => (
          <button key={index} type="submit" name="use" value={index}>
            <small>
              {file}, line {start.line + 1}
            </small>
            <code dir="auto">
              {line.slice(Math.max(0, start.character - 40), start.character).trimStart()}
              <mark>{line.slice(start.character, end.character)}</mark>
              {line.slice(end.character, end.character + 80)}
            </code>
          </button>
        ))}
      </div>
    </FormDialog>
  );
}
