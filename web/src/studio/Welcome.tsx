// Asks what to make, when there is no game yet.

import { useState } from "preact/hooks";
import { infoOf } from "../kinds/registry";
import { Stroke } from "../shell/Icon";
import { Quoted } from "../shell/Quoted";
import type { WelcomeInfo } from "./protocol";
import type { Server } from "./server";
import { ICONS } from "./Tool";

/** The templates that are not named for a kind. */
const OTHER_TEMPLATES: Partial<Record<string, { label: string; icon: string }>> = {
  novel: { label: "Visual novel", icon: ICONS.picture },
  mixed: { label: "All five", icon: ICONS.map },
};

/** The studio takes over the address a moment after the game is made. */
async function reloadWhenReady(): Promise<void> {
  const isReady = await fetch("/layout.js").then(
    (response) => response.ok,
    () => false,
  );
  if (isReady) location.reload();
  else setTimeout(reloadWhenReady, 100);
}

export function Welcome({ server, title, folder, games, templates }: { server: Server } & WelcomeInfo) {
  const [refusal, setRefusal] = useState("");
  const reloadAfter = (asked: Promise<null>) =>
    asked.then(reloadWhenReady, (error: Error) => setRefusal(error.message));
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    const choice = { title: String(fields.get("title")), template: String(fields.get("template")) };
    void reloadAfter(server.ask("make", choice));
  };
  return (
    <main class="welcome">
      <form onSubmit={submit}>
        <p class="kicker">Talefold studio</p>
        {games.length > 0 && (
          <p class="existing-games">
            Go on with
            {games.map((game) => (
              <button
                key={game}
                type="button"
                class="button small"
                onClick={() => reloadAfter(server.ask("open", { folder: game }))}
              >
                {game}
              </button>
            ))}
          </p>
        )}
        <h1>What will you make?</h1>
        <label>
          Its title
          <input
            class="field"
            name="title"
            required
            pattern=".*\S.*"
            maxLength={120}
            autofocus
            autocomplete="off"
            dir="auto"
            placeholder="The Last Lighthouse"
            defaultValue={title}
          />
        </label>
        <fieldset>
          <legend>Its kind. You can add the others later.</legend>
          {templates.map(({ name, summary }, index) => {
            const { label, icon } = OTHER_TEMPLATES[name] ?? infoOf(name);
            return (
              <label key={name}>
                <input type="radio" name="template" value={name} defaultChecked={index === 0} />
                <Stroke path={icon} />
                <b>{label}</b> <small>{summary}</small>
              </label>
            );
          })}
        </fieldset>
        <button type="submit" class="button primary">
          Start writing
        </button>
        <p class="error-text" role="alert">
          <Quoted text={refusal} />
        </p>
        <p class="faint">
          <Quoted
            text={`You begin from a small game that works. Its files go in ${folder ? `\`${folder}\`` : "a new folder, named for it"}.`}
          />
        </p>
      </form>
    </main>
  );
}
