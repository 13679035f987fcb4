// The page where a player saves under a name, and loads.

import { useRef, useState } from "preact/hooks";
import { t } from "#messages/player";
import {
  LONGEST_NAME,
  MOST_NAMED_SAVES,
  type NamedSave,
  namedSaves,
  storeNamedSave,
  whereIs,
} from "../saves/namedSaves";
import type { Session } from "../session";
import { isComposing } from "./keyboard";
import { WHEN } from "./LastGames";
import { focusOn } from "./scrolling";

interface Props {
  session: Session;
  /** False on the title screen. */
  canSave: boolean;
  loaded: () => void;
}

export function NamedSaves({ session, canSave, loaded }: Props) {
  /** An object, so that the list is drawn again even when the words are the same. */
  const [said, say] = useState({ words: "" });
  /** The save that a second press will replace or delete. */
  const [asked, ask] = useState<{ name: string; replaces: boolean }>();
  const [box, list] = [useRef<HTMLInputElement>(null), useRef<HTMLUListElement>(null)];
  const { storageKey, snapshot } = session;
  const saves = namedSaves(storageKey);
  let number = 1;
  const isTaken = (name: string) => saves.some((save) => save.name === name);
  while (isTaken(t("player-save-number", { number }))) number++;
  const suggested = t("player-save-number", { number });
  const store = (name: string, keeps: boolean) => {
    session.flushTicks();
    const { cameBy, ...screen } = session.screen;
    const place = whereIs(session.snapshot, session.progress);
    const isStored = storeNamedSave(
      storageKey,
      name,
      keeps ? { name, save: session.save(), place, playedAt: Date.now(), screen } : undefined,
    );
    say({ words: isStored ? t(keeps ? "player-saved-as" : "player-save-deleted", { name }) : t("player-no-room") });
    if (box.current && isStored) box.current.value = "";
    if (asked) focusOn(list.current);
    ask(undefined);
  };
  const saveNew = () => {
    const name = box.current?.value.trim() || suggested;
    if (isTaken(name)) {
      ask({ name, replaces: true });
      say({ words: t("player-name-taken", { name }) });
    } else if (saves.length < MOST_NAMED_SAVES) store(name, true);
    else say({ words: t("player-too-many-saves", { count: saves.length }) });
  };
  const load = ({ save, screen }: NamedSave) => {
    try {
      session.load(save, "loaded", { screen });
      loaded();
    } catch (reason) {
      say({ words: t("player-unusable-last-game", { reason: String(reason) }) });
    }
  };
  const actions = (save: NamedSave, id: string) => {
    const { name } = save;
    const action = (key: string, label: string, press: () => void) => (
      <button
        key={key}
        type="button"
        class={key === "load" ? "button primary" : "button"}
        aria-describedby={id}
        onClick={press}
      >
        {label}
      </button>
    );
    // The button that asked keeps its key, and so the focus, as it turns into Cancel.
    if (asked?.name === name)
      return [
        action("sure", t(asked.replaces ? "player-replace-sure" : "player-delete-sure"), () =>
          store(name, asked.replaces),
        ),
        action(asked.replaces ? "replace" : "delete", t("player-cancel"), () => ask(undefined)),
      ];
    return [
      action("load", t("player-load"), () => load(save)),
      canSave && action("replace", t("player-replace"), () => ask({ name, replaces: true })),
      action("delete", t("player-delete"), () => ask({ name, replaces: false })),
    ];
  };
  return (
    <>
      {canSave && (
        <div class="ask-row">
          <input
            ref={box}
            class="ask-box"
            dir="auto"
            aria-label={t("player-save-name")}
            placeholder={suggested}
            maxLength={LONGEST_NAME}
            onKeyDown={(event) => event.key === "Enter" && !isComposing(event) && saveNew()}
          />
          <button type="button" class="button primary" onClick={saveNew}>
            {t("player-save")}
          </button>
        </div>
      )}
      <p class="quiet" role="status">
        {said.words || (saves.length === 0 && t("player-no-saves"))}
      </p>
      <ul class="saves" ref={list} tabIndex={-1}>
        {saves.map((save, index) => (
          <li key={save.name}>
            <p id={`save-${index}`}>
              <bdi>{save.name}</bdi> <small>{WHEN.format(Number(save.playedAt) || 0)}</small>
            </p>
            <p class="quiet" dir="auto" lang={snapshot.game.about.language ?? undefined}>
              {save.place}
            </p>
            <div class="buttons">{actions(save, `save-${index}`)}</div>
          </li>
        ))}
      </ul>
    </>
  );
}
