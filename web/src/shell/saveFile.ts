// Saves as files. They are the same as those of `talefold play --save`.

const LARGEST_SAVE = 100e6;

export function downloadSave(title: string, save: string): void {
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "game";
  download(`${name}-save.json`, new Blob([save], { type: "application/json" }));
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Rejects with the reason, as the engine does for a save that it cannot use. */
export function readSave(file: File): Promise<string> {
  if (file.size > LARGEST_SAVE) return Promise.reject("it is far too large to be a save");
  return file.text().catch(() => Promise.reject("it cannot be read"));
}
