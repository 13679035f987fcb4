import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "#messages/player";
import { t as shell } from "#messages/shell";
import { t as staging } from "#messages/staging";
import { loadWithReading, withReading } from "../saves/readingInFile";
import type { Session } from "../session";
import { awardCount } from "./Awards";
import { Close } from "./Close";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { LastGames } from "./LastGames";
import { IconCredit, KeyHints, type PreferenceProps, ReadingSettings } from "./MenuParts";
import type { PageName } from "./Pages";
import { TEXT_SPEEDS } from "./preferences";
import { downloadSave, readSave } from "./saveFile";
import { focusOn } from "./scrolling";

interface Props extends PreferenceProps {
  session: Session;
  hasSound: boolean;
  warn: (message: string | undefined) => void;
  open: (page: PageName) => void;
  close: () => void;
}

export function Menu({ session, preferences, prefer, hasSound, warn, open, close }: Props) {
  const { game, frame, turn } = session.snapshot;
  const { plugin } = session;
  const [isConfirming, setConfirming] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const restart = () => {
    close();
    session.send({ restart: true });
  };
  const load = async (file: File | undefined) => {
    if (!file) return;
    const save = readSave(file);
    close();
    try {
      warn(undefined);
      if (HAS_STAGING) loadWithReading(session, await save);
      else session.load(await save);
    } catch (reason) {
      warn(t("player-unusable-file", { file: file.name, reason: String(reason) }));
    }
  };
  const isNovel = HAS_STAGING && game.about.layout === "novel";
  const keyHints = [plugin?.keyHints ?? t("player-keys-choose")];
  if (HAS_STAGING && isNovel && !plugin) keyHints.push(...staging("staging-keys-novel").split("\n"));
  if (HAS_STAGING && game.about.status && !plugin) keyHints.push(staging("staging-keys-status"));
  const pageButton = (page: PageName, icon: "bookmark" | "flag" | "star" | "people", label: string) => (
    <button type="button" onClick={() => open(page)}>
      <Icon name={icon} /> {label}
    </button>
  );
  const slider = (key: "musicVolume" | "soundVolume" | "textSpeed", label: string, max: number, step: number) => (
    <label class="setting slider">
      {label}
      <input
        type="range"
        data-guard="off"
        max={max}
        step={step}
        value={preferences[key]}
        onInput={(event) => prefer({ [key]: event.currentTarget.valueAsNumber })}
      />
    </label>
  );
  if (game.about.undo && !plugin?.takesTyping) keyHints.push(t("player-keys-back"));
  if (hasSound && !plugin?.takesTyping) keyHints.push(t("player-keys-mute"));
  const needsConfirming = turn > 0 && frame.prompt.type !== "end";
  return (
    <Dialog class="menu" label={shell("shell-menu")} close={close}>
      <div class="heading">
        <h2 dir="auto">{game.about.title}</h2>
        <Close close={close} />
      </div>
      {isConfirming ? (
        <ConfirmRestart restart={restart} cancel={close} />
      ) : (
        <>
          <ReadingSettings preferences={preferences} prefer={prefer} />
          {HAS_STAGING && isNovel && slider("textSpeed", staging("staging-text-speed"), TEXT_SPEEDS.length - 1, 1)}
          {hasSound && slider("musicVolume", t("player-music-volume"), 100, 5)}
          {hasSound && slider("soundVolume", t("player-sound-volume"), 100, 5)}
          <div class="actions">
            {pageButton("saves", "bookmark", t("player-saves"))}
            {HAS_STAGING &&
              !!frame.checkpoints?.length &&
              pageButton("checkpoints", "flag", staging("staging-checkpoints"))}
            {HAS_STAGING &&
              game.about.awards > 0 &&
              pageButton("awards", "star", staging("staging-awards-count", awardCount(session.snapshot)))}
            <button
              type="button"
              onClick={() => downloadSave(game.about.title, HAS_STAGING ? withReading(session) : session.save())}
            >
              <Icon name="save" /> {shell("shell-save-to-file")}
            </button>
            <button type="button" onClick={() => picker.current?.click()}>
              <Icon name="load" /> {t("player-load-from-file")}
            </button>
            <input ref={picker} type="file" hidden onChange={(event) => load(event.currentTarget.files?.[0])} />
            <button type="button" onClick={needsConfirming ? () => setConfirming(true) : restart}>
              <Icon name="restart" /> {t("player-restart")}
            </button>
            <LastGames session={session} close={close} />
            {HAS_STAGING &&
              game.about.credits.length > 0 &&
              pageButton("credits", "people", staging("staging-credits"))}
          </div>
          <KeyHints hints={keyHints} />
          <IconCredit icons={game.bundle.icons} />
        </>
      )}
    </Dialog>
  );
}

function ConfirmRestart({ restart, cancel }: { restart: () => void; cancel: () => void }) {
  const cancelButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => focusOn(cancelButton.current), []);
  return (
    <div class="confirm">
      <p id="restart-question">{t("player-restart-question")}</p>
      <div class="buttons">
        <button type="button" class="button" ref={cancelButton} aria-describedby="restart-question" onClick={cancel}>
          {t("player-keep-playing")}
        </button>
        <button type="button" class="button primary" onClick={restart}>
          {t("player-restart")}
        </button>
      </div>
    </div>
  );
}
