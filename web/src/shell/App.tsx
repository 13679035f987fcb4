import type { EditStore } from "../plugin";
import type { Launch } from "../protocol";
import { studioBridgeOf } from "../studioBridge";
import { Alert } from "./Alert";
import { Outdated } from "./Outdated";
import { Player } from "./Player";
import { DraftProblems, ErrorDialog } from "./Problems";
import { downloadSave } from "./saveFile";
import { useGame } from "./useGame";

export function App({ launch, release, editStore }: { launch: Launch; release: string; editStore?: EditStore }) {
  const { session, diagnostics, warning, offersFile, warn, isDisconnected } = useGame(launch, release, editStore);
  const isBlocked = diagnostics.some((diagnostic) => !diagnostic.playable);
  const skipsTitle = !!(studioBridgeOf(launch) || launch.run);
  const saveFile =
    session && offersFile ? () => downloadSave(session.snapshot.game.about.title, session.save()) : undefined;
  const notes = (
    <div class="notes">
      <Alert words={warning} saveFile={saveFile} dismiss={() => warn(undefined)} />
      {HAS_TOOLS && !isBlocked && <DraftProblems diagnostics={diagnostics} isDisconnected={isDisconnected} />}
    </div>
  );
  return (
    <>
      {session ? (
        <Player session={session} notes={notes} skipsTitle={skipsTitle} warn={warn} />
      ) : (
        <main class="fallback">{notes}</main>
      )}
      {HAS_TOOLS && isBlocked && <ErrorDialog diagnostics={diagnostics} />}
      {session?.isOutdated && <Outdated />}
    </>
  );
}
