import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../session";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { type Preferences, TEXT_SIZES, THEMES } from "./preferences";
import { downloadSave, readSave } from "./saveFile";

const THEME_NAMES = { auto: "Auto", light: "Light", dark: "Dark" };

interface Reading {
  preferences: Preferences;
  prefer: (change: Partial<Preferences>) => void;
}

interface Props extends Reading {
  session: Session;
  hasSound: boolean;
  warn: (message: string | undefined) => void;
  close: () => void;
}

export function Menu({ session, preferences, prefer, hasSound, warn, close }: Props) {
  const { game, frame, turn, dashboard, scenery, tabletop, arena } = session.scene;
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
      session.load(await save);
    } catch (reason) {
      warn(`“${file.name}” cannot be loaded, because ${reason}. Your game is as it was.`);
    }
  };
  const hasMuchToLose = turn > 0 && frame.prompt.type !== "end";
  return (
    <Dialog class="menu" label="Menu" close={close}>
      <div class="heading">
        <h2 dir="auto">{game.about.title}</h2>
        <button type="button" class="tool" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </div>
      {isConfirming ? (
        <ConfirmRestart restart={restart} cancel={close} />
      ) : (
        <>
          <TextSize preferences={preferences} prefer={prefer} />
          <Theme preferences={preferences} prefer={prefer} />
          <div class="actions">
            <button type="button" onClick={() => downloadSave(game.about.title, session.save())}>
              <Icon name="save" /> Save to a file
            </button>
            <button type="button" onClick={() => picker.current?.click()}>
              <Icon name="load" /> Load from a file
            </button>
            <input ref={picker} type="file" hidden onChange={(event) => load(event.currentTarget.files?.[0])} />
            <button type="button" onClick={hasMuchToLose ? () => setConfirming(true) : restart}>
              <Icon name="restart" /> Restart
            </button>
          </div>
          <p class="keys">
            {scenery ? (
              <span>
                <kbd>↑</kbd>
                <kbd>↓</kbd> earlier lines <kbd>:help</kbd> commands
              </span>
            ) : tabletop ? (
              <span>
                <kbd>←</kbd>
                <kbd>→</kbd> cards <kbd>I</kbd> read <kbd>A</kbd> play all <kbd>E</kbd> end turn <kbd>L</kbd> log
              </span>
            ) : arena ? (
              <span>
                <kbd>WASD</kbd> move <kbd>Space</kbd> attack <kbd>Shift</kbd> dash <kbd>P</kbd> pause
              </span>
            ) : dashboard ? (
              <span>
                <kbd>←</kbd>
                <kbd>→</kbd> twice to swipe <kbd>S</kbd> status
              </span>
            ) : (
              <span>
                <kbd>1</kbd>–<kbd>9</kbd> choose
              </span>
            )}
            {game.about.undo && !scenery && (
              <span>
                <kbd>B</kbd> back
              </span>
            )}
            {hasSound && !scenery && (
              <span>
                <kbd>M</kbd> mute
              </span>
            )}
          </p>
          {Object.keys(game.bundle.icons).some((name) => !name.includes(".")) && (
            <p class="credit">
              Icons by the artists of{" "}
              <a href="https://game-icons.net" target="_blank" rel="noreferrer">
                game-icons.net
              </a>
              , CC BY 3.0
            </p>
          )}
        </>
      )}
    </Dialog>
  );
}

function ConfirmRestart({ restart, cancel }: { restart: () => void; cancel: () => void }) {
  const safe = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => safe.current?.focus(), []);
  return (
    <div class="confirm">
      <p id="restart-question">Start again from the beginning? The place you have reached will be lost.</p>
      <div class="buttons">
        <button type="button" class="button" ref={safe} aria-describedby="restart-question" onClick={cancel}>
          Keep playing
        </button>
        <button type="button" class="button primary" onClick={restart}>
          Restart
        </button>
      </div>
    </div>
  );
}

function TextSize({ preferences: { textSize }, prefer }: Reading) {
  const step = (by: number, label: string) => {
    const size = TEXT_SIZES[TEXT_SIZES.indexOf(textSize) + by];
    return (
      <button
        type="button"
        class={by < 0 ? "smaller" : "larger"}
        aria-label={label}
        aria-disabled={!size}
        onClick={() => size && prefer({ textSize: size })}
      >
        A
      </button>
    );
  };
  return (
    <fieldset class="setting">
      <legend>Text size</legend>
      <div class="segments">
        {step(-1, "Smaller text")}
        <output>{textSize}%</output>
        {step(1, "Larger text")}
      </div>
    </fieldset>
  );
}

function Theme({ preferences, prefer }: Reading) {
  return (
    <fieldset class="setting">
      <legend>Theme</legend>
      <div class="segments">
        {THEMES.map((theme) => (
          <label key={theme}>
            <input type="radio" name="theme" checked={preferences.theme === theme} onChange={() => prefer({ theme })} />
            <span>{THEME_NAMES[theme]}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
