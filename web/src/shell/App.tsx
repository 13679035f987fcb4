import type { Launch } from "../protocol";
import type { Desk } from "../views";
import { Alert } from "./Alert";
import { Player } from "./Player";
import { Blocking, Margin } from "./Problems";
import { useGame } from "./useGame";

export function App({ launch, desk }: { launch: Launch; desk?: Desk }) {
  const { session, diagnostics, warning, warn, isCutOff } = useGame(launch, desk);
  const isBlocked = diagnostics.some((found) => !found.playable);
  const notes = (
    <div class="notes">
      <Alert words={warning} dismiss={() => warn(undefined)} />
      {!isBlocked && <Margin diagnostics={diagnostics} isCutOff={isCutOff} />}
    </div>
  );
  return (
    <>
      {session ? <Player session={session} notes={notes} warn={warn} /> : <main class="fallback">{notes}</main>}
      {isBlocked && <Blocking diagnostics={diagnostics} />}
    </>
  );
}
