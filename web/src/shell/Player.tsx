// The shell round a game's view: the bar, the menu, the title screen, the background, the sound, and the author's styles.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "#messages/player";
import type { Game } from "../engine";
import { NovelView } from "../kinds/story/novel/NovelView";
import { StoryView } from "../kinds/story/StoryView";
import type { View } from "../plugin";
import type { Session } from "../session";
import { AwardToast } from "./Awards";
import { useMediaAhead } from "./ahead";
import { Backdrop } from "./Backdrop";
import { Bar } from "./Bar";
import { Icon } from "./Icon";
import { LastGameOffer } from "./LastGames";
import { Menu } from "./Menu";
import { SOUND_FILE, useMusic } from "./music";
import { Page, type PageName } from "./Pages";
import { usePreferences } from "./preferences";
import { opensOnTitle, TitleScreen } from "./TitleScreen";
import { useCues } from "./useCues";
import { useKeys } from "./useKeys";
import { ViewHost } from "./ViewHost";

interface Props {
  session: Session;
  notes: ComponentChildren;
  /** For a writer who is trying the game out, or replaying it. */
  skipsTitle: boolean;
  warn: (message: string | undefined) => void;
}

export function Player({ session, notes, skipsTitle, warn }: Props) {
  const { snapshot, plugin } = session;
  const { game, frame, fullFrame, scenery, canUndo } = snapshot;
  const isNovel = HAS_STAGING && game.about.layout === "novel";
  const [preferences, prefer] = usePreferences();
  const [open, setOpen] = useState<"menu" | PageName>();
  const close = () => setOpen(undefined);
  const [isAtTitle, setAtTitle] = useState(() => HAS_STAGING && !skipsTitle && opensOnTitle(session));
  const leaveTitle = () => {
    session.leaveTitle();
    setAtTitle(false);
  };
  // Whatever the menu has done to the game, the player has asked to see.
  const [titleSnapshot] = useState(snapshot);
  useLayoutEffect(() => {
    if (snapshot !== titleSnapshot && ["restarted", "loaded", "undone"].includes(snapshot.cause)) setAtTitle(false);
  }, [snapshot]);
  const hasSound = plugin?.hasSoundEffects || Object.keys(game.bundle.media).some((path) => SOUND_FILE.test(path));
  const view = useRef<View>(undefined);
  const hasEarlierLine = isNovel && snapshot.shown !== snapshot.stops[0];
  const back = () => {
    if (!game.about.undo || isAtTitle || view.current?.takeBack?.()) return;
    if (hasEarlierLine) session.readOn(-1);
    else if (canUndo) session.send({ undo: 1 });
  };
  const toggleSound = () => hasSound && prefer({ muted: !preferences.muted });
  useTitleAndStyle(game);
  // For a page that has mounted the player.
  useLayoutEffect(
    () => void document.dispatchEvent(new CustomEvent("talefold-frame", { detail: fullFrame })),
    [fullFrame],
  );
  const musicPlayer = useMusic(isAtTitle ? undefined : game.addressOf(scenery.music), preferences);
  const [award, nextAward] = HAS_STAGING ? useCues(session, musicPlayer, isAtTitle) : [undefined, close];
  useMediaAhead(session);
  const status = HAS_STAGING && !isAtTitle && game.about.status;
  // The other kinds have a use for S.
  const hasStatusKey = !!status && snapshot.viewKind === "story";
  useKeys({ b: back, m: toggleSound, ...(hasStatusKey && { s: () => setOpen("status") }) });
  const statusButton = status && (
    <button type="button" class="tool status-button" aria-haspopup="dialog" onClick={() => setOpen("status")}>
      <Icon name="status" />
      <bdi lang={game.about.language ?? undefined}>{status}</bdi>
    </button>
  );
  const backButton = game.about.undo && !isAtTitle && (
    <button
      type="button"
      class="tool back"
      data-guard="repeat"
      aria-disabled={!canUndo && !hasEarlierLine}
      aria-keyshortcuts="B"
      onClick={back}
    >
      <Icon name="back" />
      <span>{t("player-back")}</span>
    </button>
  );
  const muteButton = hasSound && (
    <button
      type="button"
      class="tool"
      aria-label={t("player-mute")}
      title={t("player-mute")}
      aria-pressed={preferences.muted}
      aria-keyshortcuts="M"
      onClick={toggleSound}
    >
      <Icon name={preferences.muted ? "muted" : "sound"} />
    </button>
  );
  const content = () => {
    if (HAS_STAGING && isAtTitle) return <TitleScreen session={session} open={setOpen} begin={leaveTitle} />;
    if (plugin && !snapshot.isInterlude)
      return (
        <ViewHost
          key={`${snapshot.kind} ${frame.part}`}
          musicPlayer={musicPlayer}
          session={session}
          plugin={plugin}
          view={view}
          textSize={preferences.textSize}
        />
      );
    if (HAS_STAGING && isNovel)
      return <NovelView snapshot={snapshot} session={session} textSpeed={preferences.textSpeed} />;
    return <StoryView snapshot={snapshot} session={session} />;
  };
  return (
    <>
      {HAS_STAGING && !isAtTitle && <Backdrop address={game.addressOf(scenery.background)} />}
      <Bar
        title={isAtTitle ? "" : game.about.title}
        left={backButton}
        middle={session.offersLastGame && !open && !isAtTitle && <LastGameOffer session={session} />}
        right={
          <>
            {statusButton}
            {muteButton}
          </>
        }
        openMenu={() => setOpen("menu")}
        notes={
          <>
            {notes}
            {HAS_STAGING && game.about.awards > 0 && <AwardToast award={award} dismiss={nextAward} />}
          </>
        }
      />
      {content()}
      {open === "menu" ? (
        <Menu
          session={session}
          preferences={preferences}
          prefer={prefer}
          warn={warn}
          hasSound={hasSound}
          open={setOpen}
          close={close}
        />
      ) : (
        open && <Page name={open} session={session} isAtTitle={isAtTitle} close={close} />
      )}
    </>
  );
}

function useTitleAndStyle({ about, bundle }: Game): void {
  useLayoutEffect(() => {
    document.title = about.title;
    document.documentElement.dataset.look = about.theme ?? "classic";
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent = bundle.style;
    return () => style.remove();
  }, [about, bundle]);
}
