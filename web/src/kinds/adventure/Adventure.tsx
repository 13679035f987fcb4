// The window: the scene's picture, its music, the transcript and the input, with the scene's rules beside them.

import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "#messages/adventure";
import type { MusicPlayer } from "../../shell/music";
import { Quoted } from "../../shell/Quoted";
import { useRedraw } from "../../shell/redraw";
import { Buttons } from "./Buttons";
import { Divider } from "./Divider";
import { useDrops } from "./drops";
import type { PageEditStore } from "./editStore";
import { InputLine } from "./InputLine";
import { Library } from "./Library";
import { MusicBar } from "./MusicBar";
import { DiscardButton, Panel } from "./Panel";
import type { AdventureProps } from "./props";
import { ScenePicture } from "./ScenePicture";
import { StatusBar } from "./StatusBar";
import { Transcript } from "./Transcript";

const isWide = matchMedia("(min-width: 56rem)");

export function Adventure({ musicPlayer, ...props }: AdventureProps & { musicPlayer: MusicPlayer }) {
  const { snapshot, sceneView, editStore } = props;
  const { prompt } = snapshot.frame;
  // A writer whose edits go to disk wants the rules in view. A player should not be shown the answers.
  const [wantsPanel, setPanel] = useState(editStore.writesToDisk && isWide.matches);
  const [showsLibrary, setShowsLibrary] = useState(false);
  const [chosenShare, setPictureShare] = useState<number>();
  // The stock picture has less to say, and leaves more room for words.
  const pictureShare = chosenShare ?? (isWide.matches ? 48 : 32) * (sceneView.picture ? 1 : 0.65);
  const { refusal } = editStore;
  const refuse = (why: string) => editStore.refuse(why);
  const hasPanel = wantsPanel && sceneView.canEdit;
  const isCovered = hasPanel && !isWide.matches;
  useRedrawing(editStore);
  const isDragging = useDrops((files) => {
    const [file] = files;
    if (!file || files.length > 1) refuse(t("adventure-drop-one"));
    else if (prompt.type !== "line") refuse(t("adventure-drop-after-end"));
    else if (prompt.asking && prompt.asking !== "file") refuse(t("adventure-drop-during-question"));
    else if (!prompt.asking && !editStore.commandFor(file)) refuse(t("adventure-file-unknown", { file: file.name }));
    else void editStore.importFile(file);
  });
  const warning = refusal ?? editStore.writeProblem;
  return (
    <div class={hasPanel ? "adventure editing" : "adventure"}>
      <div
        class="playing"
        inert={isCovered}
        style={{ "--picture-share": `${pictureShare}%`, "--chosen-share": chosenShare && `${chosenShare}%` }}
      >
        <ScenePicture address={snapshot.game.addressOf(sceneView.picture)} name={snapshot.frame.at} />
        {(sceneView.music || editStore.writesToDisk) && (
          <MusicBar musicPlayer={musicPlayer} hasMusic={sceneView.music !== null} />
        )}
        <Divider share={pictureShare} setShare={setPictureShare} />
        <Transcript {...props} />
        {prompt.type === "line" && sceneView.buttons && (
          <Buttons offered={sceneView.buttons} say={(line) => editStore.say(line)} />
        )}
        {prompt.type === "line" && <InputLine prompt={prompt} {...props} />}
      </div>
      {hasPanel && <Panel {...props} close={() => setPanel(false)} />}
      <div class="error-notes" role="alert" lang="en">
        {warning && (
          <p class="error-note">
            <Quoted text={warning} />
            {!refusal && editStore.writesToDisk && editStore.hasOwnEdits && <DiscardButton editStore={editStore} />}
          </p>
        )}
      </div>
      <StatusBar {...props} hasPanel={hasPanel} setPanel={setPanel} openLibrary={() => setShowsLibrary(true)} />
      {showsLibrary && <Library {...props} close={() => setShowsLibrary(false)} />}
      {isDragging && (
        <div class="dropping" lang="en">
          <p>{t(editStore.hasLibrary ? "adventure-drop-media-or-zip" : "adventure-drop-media")}</p>
        </div>
      )}
    </div>
  );
}

function useRedrawing(editStore: PageEditStore): void {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    editStore.changed = redraw;
    isWide.addEventListener("change", redraw);
    return () => isWide.removeEventListener("change", redraw);
  }, [editStore, redraw]);
}
