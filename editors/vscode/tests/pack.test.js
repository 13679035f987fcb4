import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { strFromU8, unzipSync } from "fflate";

const folder = mkdtempSync(join(tmpdir(), "talefold-pack-"));
after(() => rmSync(folder, { recursive: true }));

/** The text of each file in the package, by its path. */
async function packed(...flags) {
  const script = join(import.meta.dirname, "../pack.js");
  const env = { ...process.env, INIT_CWD: folder };
  await promisify(execFile)(process.execPath, [script, "--out", "test.vsix", ...flags], { env, timeout: 60_000 });
  const entries = Object.entries(unzipSync(readFileSync(join(folder, "test.vsix"))));
  return new Map(entries.map(([path, bytes]) => [path.replace(/^extension\//, ""), strFromU8(bytes)]));
}

test("the package holds all that its manifest names, and no sources", async () => {
  const files = await packed();
  const manifest = JSON.parse(files.get("package.json"));
  const named = JSON.stringify(manifest)
    .match(/(?<=")\.\/[^"]+/g)
    .map(posix.normalize);
  const others = ["[Content_Types].xml", "extension.vsixmanifest", "package.json", "readme.md", "icon.png"];
  assert.deepEqual(new Set(files.keys()), new Set([...named, ...others, "LICENSE.txt", "credits.txt"]));
  for (const path of named.filter((path) => path.endsWith(".json"))) JSON.parse(files.get(path));
  for (const { path, scopeName } of manifest.contributes.grammars) {
    assert.equal(JSON.parse(files.get(posix.normalize(path))).scopeName, scopeName);
  }

  const required = Array.from(files.get("extension.cjs").matchAll(/\brequire\("(.+?)"\)/g), ([, name]) => name);
  assert.deepEqual(new Set(required.filter((name) => !isBuiltin(name))), new Set(["vscode"]));
  assert.match(files.get("credits.txt"), /^vscode-languageclient \d/m);
  assert.match(files.get("LICENSE.txt"), /MIT License.*Apache License/s);
  assert.doesNotMatch(files.get("extension.vsixmanifest"), /TargetPlatform/);

  const cargo = readFileSync(new URL("../../../Cargo.toml", import.meta.url), "utf8");
  assert.equal(manifest.version, cargo.match(/^version = "(.+)"/m)[1]);
});

test("the program can be packed in, for one platform", async () => {
  writeFileSync(join(folder, "built"), "the program");
  const files = await packed("--server", "built", "--target", "linux-x64");
  assert.equal(files.get("server/talefold"), "the program");
  assert.match(files.get("extension.vsixmanifest"), /TargetPlatform="linux-x64"/);
  await assert.rejects(packed("--server", "built"), /--server needs --target/);
});
