// The scene and the world as they are written, to edit in place. The engine judges every change.

import { useMemo, useState } from "preact/hooks";
import { t } from "#messages/adventure";
import { Close } from "../../shell/Close";
import { Icon, Stroke } from "../../shell/Icon";
import { Marked } from "../../shell/Marked";
import { pickFile } from "./drops";
import { Field } from "./Field";
import { ICONS } from "./icons";
import type { AdventureProps, Revise } from "./props";
import { readDraft } from "./protocol";
import { RuleList } from "./RuleList";
import { Everywhere, Exits, Things } from "./WorldEditor";

const PAGES = [t("adventure-page-scene"), t("adventure-page-things"), t("adventure-page-everywhere")];

export function Panel({ close, ...props }: AdventureProps & { close(): void }) {
  const { snapshot, session } = props;
  const draft = useMemo(() => readDraft(session), [session, snapshot]);
  const [page, setPage] = useState(0);
  if (!draft) return null;
  const { prompt, at } = snapshot.frame;
  const isAsking = prompt.type === "line" && prompt.asking !== undefined;
  const revise: Revise = (change) => session.revise(change);
  const [{ adventure }, { scene, scenes, unanswered }] = [props.sceneView, draft];
  const place = `${adventure}\n${at}`;
  return (
    <section class="panel" lang="en" aria-labelledby="panel-heading">
      <div class="heading">
        <h2 id="panel-heading">
          <Marked
            text={t("adventure-editing", { scene: scene.name.replaceAll("`", "'") })}
            mark={(name) => <bdi>{name}</bdi>}
          />
        </h2>
        <Close label={t("adventure-close-editor")} close={close} />
      </div>
      <div class="pages">
        {PAGES.map((name, index) => (
          <button key={name} type="button" aria-pressed={index === page} onClick={() => setPage(index)}>
            {name}
          </button>
        ))}
      </div>
      <fieldset disabled={isAsking}>
        {isAsking && <p class="note">{t("adventure-question-waiting")}</p>}
        {page === 0 && (
          <div key={at}>
            <Field
              place={`${place}\ndescription`}
              label={t("adventure-description")}
              rows={4}
              value={scene.description}
              save={(description) => revise({ description })}
            />
            {prompt.type === "line" && <Media {...props} />}
            <Exits place={place} draft={draft} revise={revise} />
            <RuleList place={place} rules={scene.rules} scenes={scenes} revise={revise} unanswered={unanswered} />
          </div>
        )}
        {page === 1 && <Things place={`${adventure}\n`} draft={draft} revise={revise} />}
        {page === 2 && <Everywhere place={`${adventure}\n`} draft={draft} revise={revise} />}
        <StorageNote {...props} />
      </fieldset>
    </section>
  );
}

const PICTURE = {
  icon: ICONS.picture,
  accept: "image/*",
  importCommand: "import image",
  clearCommand: "clear image",
  add: t("adventure-add-picture"),
  change: t("adventure-change-picture"),
  remove: t("adventure-remove-picture"),
  question: t("adventure-remove-picture-question"),
} as const;

const MUSIC = {
  icon: ICONS.music,
  accept: "audio/*",
  importCommand: "import music",
  clearCommand: "clear music",
  add: t("adventure-add-music"),
  change: t("adventure-change-music"),
  remove: t("adventure-remove-music"),
  question: t("adventure-remove-music-question"),
} as const;

function Media({ sceneView, editStore }: AdventureProps) {
  const row = (medium: typeof PICTURE | typeof MUSIC, hasFile: boolean) => (
    <div>
      <button
        type="button"
        class="quiet"
        onClick={() => pickFile(medium.accept, (file) => editStore.importFile(file, medium.importCommand))}
      >
        <Stroke path={medium.icon} /> {hasFile ? medium.change : medium.add}
      </button>
      {hasFile && (
        <button
          type="button"
          class="tool"
          aria-label={medium.remove}
          onClick={() => confirm(medium.question) && editStore.command(medium.clearCommand)}
        >
          <Icon name="close" />
        </button>
      )}
    </div>
  );
  return (
    <div class="media">
      {row(PICTURE, sceneView.picture !== null)}
      {row(MUSIC, sceneView.music !== null)}
    </div>
  );
}

function StorageNote({ editStore }: AdventureProps) {
  if (editStore.writesToDisk) return editStore.writeProblem ? null : <p class="note">{t("adventure-edits-on-disk")}</p>;
  return (
    <div class="note">
      <p>
        {t("adventure-edits-in-browser")}
        {editStore.hidesUpdate && ` ${t("adventure-edits-hide-update")}`}
      </p>
      {editStore.hasOwnEdits && <DiscardButton editStore={editStore} />}
    </div>
  );
}

export function DiscardButton({ editStore }: Pick<AdventureProps, "editStore">) {
  const discard = () => confirm(t("adventure-discard-question")) && editStore.discardEdits();
  return (
    <button type="button" class="quiet" onClick={discard}>
      {t("adventure-discard")}
    </button>
  );
}
