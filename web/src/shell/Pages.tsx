// The pages that open over a game, from the menu, the bar or the title screen.

import { t as player } from "#messages/player";
import { t } from "#messages/staging";
import { Checkpoints } from "../kinds/story/Checkpoints";
import { Events } from "../kinds/story/Events";
import type { Session } from "../session";
import { AwardList } from "./Awards";
import { NamedSaves } from "./NamedSaves";
import { Sheet } from "./Sheet";

export type PageName = "saves" | "checkpoints" | "awards" | "credits" | "status";

interface Props {
  name: PageName;
  session: Session;
  isAtTitle: boolean;
  close: () => void;
}

export function Page({ name, session, isAtTitle, close }: Props) {
  const { snapshot } = session;
  const { game, frame } = snapshot;
  const language = game.about.language ?? undefined;
  if (name === "saves" || !HAS_STAGING)
    return (
      <Sheet class="saved-games" title={player("player-saves")} close={close}>
        <NamedSaves session={session} canSave={!isAtTitle} loaded={close} />
      </Sheet>
    );
  const title = name === "status" ? (game.about.status ?? "") : t(TITLES[name]);
  return (
    <Sheet class={`${name}-page`} title={title} close={close}>
      {name === "checkpoints" && <Checkpoints frame={frame} send={(input) => [close(), session.send(input)]} />}
      {name === "awards" && <AwardList snapshot={snapshot} />}
      {name === "status" && (
        <div lang={language}>
          <Events game={game} events={frame.status ?? []} vars={frame.vars} />
        </div>
      )}
      {name === "credits" && (
        <dl lang={language}>
          {game.about.credits.map(({ role, names }) => [
            <dt key={role} dir="auto">
              {role}
            </dt>,
            names.map((line, index) => (
              <dd key={index} dir="auto">
                {line}
              </dd>
            )),
          ])}
        </dl>
      )}
    </Sheet>
  );
}

const TITLES = { checkpoints: "staging-checkpoints", awards: "staging-awards", credits: "staging-credits" } as const;
