// Makes talefold.vsix: `npm run pack`, or `npm run pack -- --server PATH --target linux-x64` to put the program in it.
import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { grammarOf, SYNTAXES } from "./grammar.js";

const HERE = import.meta.dirname;
const read = (...path) => readFileSync(join(HERE, ...path), "utf8");

/** The licence of each package that is in the bundle. */
function credits(inputs) {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const credit = (folder) => {
    const { name, version } = JSON.parse(read(folder, "package.json"));
    const licence = readdirSync(join(HERE, folder)).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file`);
    return `${name} ${version}\n\n${read(folder, licence).trim()}\n`;
  };
  return [...folders].sort().map(credit).join("\n\n");
}

async function assemble(folder, { server, target }) {
  const write = (path, text) => writeFileSync(join(folder, path), text);
  const copy = (from, to = from) =>
    cpSync(resolve(HERE, from), join(folder, to), { recursive: true, dereference: true });
  const { type, scripts, dependencies, devDependencies, ...manifest } = JSON.parse(read("package.json"));

  const { metafile } = await build({
    absWorkingDir: HERE,
    entryPoints: ["src/extension.ts"],
    outfile: join(folder, manifest.main),
    bundle: true,
    minify: true,
    metafile: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  write("credits.txt", credits(Object.keys(metafile.inputs)));
  const licences = ["LICENSE-MIT", "LICENSE-APACHE"].map((name) => read("../..", name));
  write("LICENSE.txt", ["You may use Talefold under either of these two licences.\n", ...licences].join("\n\n"));

  for (const path of ["README.md", "icon.png", "languages"]) copy(path);
  copy("../../web/src/icon.svg", "icon.svg");
  for (const name of Object.keys(SYNTAXES)) write(`languages/${name}.tmLanguage.json`, JSON.stringify(grammarOf(name)));
  const { jsonValidation, tomlValidation } = manifest.contributes;
  for (const { url } of [...jsonValidation, ...tomlValidation]) copy(join("..", url), url);

  if (server) {
    const path = target.startsWith("win32") ? "server/talefold.exe" : "server/talefold";
    copy(server, path);
    chmodSync(join(folder, path), 0o755);
  }
  write("package.json", JSON.stringify({ ...manifest, files: readdirSync(folder) }, null, 2));
}

const folder = mkdtempSync(join(tmpdir(), "talefold-vscode-"));
try {
  const text = { type: "string" };
  const { server, target, out } = parseArgs({ options: { server: text, target: text, out: text } }).values;
  if (server && !target) throw new Error("--server needs --target, to say what it runs on: linux-x64, for example");
  // npm runs a script in its package's folder, but a path is meant from where it was typed.
  const typed = (path) => path && resolve(process.env.INIT_CWD ?? ".", path);
  await assemble(folder, { server: typed(server), target });
  const packagePath = typed(out) ?? join(HERE, "talefold.vsix");
  await createVSIX({ cwd: folder, packagePath, target, dependencies: false, allowMissingRepository: true });
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
