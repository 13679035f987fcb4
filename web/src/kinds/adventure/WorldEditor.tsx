// The parts of the panel that edit the world file: exits, things, and what holds everywhere.

import { useId, useState } from "preact/hooks";
import { t } from "#messages/adventure";
import { Quoted } from "../../shell/Quoted";
import { AddForm } from "./AddForm";
import { Field } from "./Field";
import type { Revise } from "./props";
import type { SceneDraft, ThingDraft, WorldField } from "./protocol";
import { RuleList } from "./RuleList";

interface Props {
  /** What unsaved typing is kept under. */
  place: string;
  draft: SceneDraft;
  revise: Revise;
}

const MOST_SHOWN = 100;

/** In the order of a draft's `fields`. */
const FIELDS: { field: WorldField; label: string; hint?: string; rows?: number }[] = [
  { field: "description", label: t("adventure-description"), rows: 2 },
  { field: "also", label: t("adventure-thing-also"), hint: t("adventure-thing-also-hint") },
  { field: "place", label: t("adventure-thing-place"), hint: t("adventure-thing-place-hint") },
  { field: "is", label: t("adventure-thing-is"), hint: t("adventure-thing-is-hint") },
  { field: "key", label: t("adventure-thing-key") },
  { field: "verbs", label: t("adventure-thing-verbs"), hint: t("adventure-thing-verbs-hint") },
];

const setter =
  (revise: Revise, field: WorldField, name: string) =>
  (value: string): string | undefined =>
    revise({ world: { field, name, value } });

export function Exits({ place, draft: { world, scenes }, revise }: Props) {
  const list = useId();
  return (
    <div class="pairs">
      <h3>{t("adventure-exits")}</h3>
      {world.exits.map(([way, to]) => (
        <Field key={way} place={`${place}\nexit\n${way}`} label={way} value={to} save={setter(revise, "exit", way)} />
      ))}
      <AddForm
        place={`${place}\nexit`}
        boxes={[{ label: t("adventure-exit-way") }, { label: t("adventure-exit-to"), list }]}
        action={t("adventure-exit-add")}
        add={([way = "", to = ""]) => setter(revise, "exit", way)(to)}
      />
      <datalist id={list}>
        {scenes.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

export function Things(props: Props) {
  const { place, draft, revise } = props;
  // By its place in the file, which a new name does not change.
  const [open, setOpen] = useState<number>();
  const [search, setSearch] = useState("");
  const { things } = draft.world;
  const isWanted = ([index, { name, isInSight }]: [number, ThingDraft]) =>
    index === open || (search ? name.toLowerCase().includes(search.toLowerCase()) : isInSight);
  const add = ([name = ""]: string[]) => setter(revise, "thing", "")(name) ?? void setOpen(things.length);
  return (
    <>
      <p class="note">{t("adventure-things-explained")}</p>
      <AddForm
        place={`${place}\nthing`}
        boxes={[{ label: t("adventure-thing-new") }]}
        action={t("adventure-thing-add")}
        add={add}
      />
      {things.some(({ isInSight }) => !isInSight) && (
        <input
          type="search"
          aria-label={t("adventure-find-thing")}
          placeholder={t("adventure-find-thing")}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <ul class="rules">
        {[...things.entries()]
          .filter(isWanted)
          .slice(0, MOST_SHOWN)
          .map(([index, thing]) => (
            <li key={index} class="thing-editor">
              <button
                type="button"
                aria-expanded={index === open}
                onClick={() => setOpen(index === open ? undefined : index)}
              >
                <bdi>{thing.name}</bdi>
              </button>
              {index === open && <Thing key={thing.name} {...props} thing={thing} close={() => setOpen(undefined)} />}
            </li>
          ))}
      </ul>
    </>
  );
}

function Thing({ thing, draft, revise, close, ...props }: Props & { thing: ThingDraft; close(): void }) {
  const [refusal, setRefusal] = useState<string>();
  const place = `${props.place}\nthing\n${thing.name}`;
  const rename = setter(revise, "thing", thing.name);
  const remove = () => {
    if (!confirm(t("adventure-thing-delete-question", { thing: thing.name }))) return;
    const refused = rename("");
    if (refused) setRefusal(refused);
    else close();
  };
  return (
    <>
      <Field
        place={`${place}\nname`}
        label={t("adventure-thing-name")}
        value={thing.name}
        save={(name) => (name.trim() ? rename(name) : t("adventure-thing-lacks-name"))}
      />
      {FIELDS.map(({ field, ...box }, index) => (
        <Field
          key={field}
          {...box}
          place={`${place}\n${field}`}
          value={thing.fields[index] ?? ""}
          save={setter(revise, field, thing.name)}
        />
      ))}
      <RuleList
        place={place}
        rules={thing.rules}
        scenes={draft.scenes}
        revise={(change) => revise({ of: [thing.name, change] })}
      />
      <button type="button" class="quiet alarming" onClick={remove}>
        {t("adventure-thing-delete")}
      </button>
      {refusal && (
        <p class="error-note" role="alert">
          <Quoted text={refusal} />
        </p>
      )}
    </>
  );
}

export function Everywhere({ place, draft: { world, scenes }, revise }: Props) {
  const [showsAnswers, setShowsAnswers] = useState(false);
  return (
    <>
      <p class="note">{t("adventure-everywhere-explained")}</p>
      <RuleList
        place={`${place}\neverywhere`}
        rules={world.everywhere}
        scenes={scenes}
        revise={(change) => revise({ of: ["", change] })}
      />
      <div class="pairs">
        <h3>{t("adventure-same")}</h3>
        {world.same.map((words, index) => (
          <Field
            key={words}
            place={`${place}\nsame\n${words}`}
            label={String(index + 1)}
            value={words}
            save={setter(revise, "same", words)}
          />
        ))}
        <AddForm
          place={`${place}\nsame`}
          boxes={[{ label: t("adventure-same-new") }]}
          action={t("adventure-same-add")}
          add={([words = ""]) => setter(revise, "same", "")(words)}
        />
      </div>
      <label class="switch">
        <input
          type="checkbox"
          checked={world.hasButtons}
          onChange={(event) => setter(revise, "buttons", "")(event.currentTarget.checked ? "" : "off")}
        />
        {t("adventure-has-buttons")}
      </label>
      <details onToggle={(event) => setShowsAnswers(event.currentTarget.open)}>
        <summary>{t("adventure-answers")}</summary>
        <p class="note">{t("adventure-answers-explained")}</p>
        {showsAnswers &&
          world.answers.map(([name, text]) => (
            <Field
              key={name}
              place={`${place}\nanswer\n${name}`}
              label={name}
              rows={1}
              value={text}
              save={setter(revise, "answer", name)}
            />
          ))}
      </details>
    </>
  );
}
