import { useLayoutEffect, useState } from "preact/hooks";
import type { Award } from "../protocol";
import type { Session } from "../session";
import type { MusicPlayer } from "./music";

/** Plays each sound as reading comes to it. Gives the first award that is still to be announced, and the way to the next. */
export function useCues(
  session: Session,
  musicPlayer: MusicPlayer,
  isAtTitle: boolean,
): [Award | undefined, () => void] {
  const { snapshot } = session;
  const [awards, setAwards] = useState<Award[]>([]);
  useLayoutEffect(() => {
    if (isAtTitle) return;
    if (["undone", "restarted", "loaded"].includes(snapshot.cause)) {
      musicPlayer.stopSounds();
      setAwards([]);
    }
    for (const cue of session.takeCues()) {
      const address = cue.type === "sound" && !session.isSkipping && snapshot.game.addressOf(cue.src);
      if (address) musicPlayer.playSound(address);
      if (cue.type === "award") setAwards((earlier) => [...earlier, cue]);
    }
  }, [snapshot, isAtTitle]);
  return [awards[0], () => setAwards((waiting) => waiting.slice(1))];
}
