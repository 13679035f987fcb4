// Builds dist/ from src/. `cargo xtask web` builds the engine first, then runs this.
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "vite";

const FONT = "node_modules/@fontsource/literata";
const FACES = [
  [400, "normal"],
  [400, "italic"],
  [700, "normal"],
];

/** The kinds that have a script of their own. */
const VIEWS = readdirSync("src/kinds").filter((kind) => existsSync(`src/kinds/${kind}/view.ts`));

/** What those scripts take from the player, by its name in `src/withKinds.ts`. */
const LIBRARIES = {
  "@fluent/bundle": "fluent",
  preact: "preact",
  "preact/hooks": "hooks",
  "preact/jsx-runtime": "jsx",
};
const SHARING = { external: Object.keys(LIBRARIES), output: { globals: (id) => `talefoldLibraries.${LIBRARIES[id]}` } };

const read = (path) => readFileSync(path, "utf8");

function packBindings() {
  mkdirSync("dist/bindings", { recursive: true });
  for (const file of ["engine.js", "engine.d.ts"])
    copyFileSync(`../target/bindings/full/${file}`, `dist/bindings/${file}`);
}

function packFonts() {
  mkdirSync("dist/fonts", { recursive: true });
  const slices = Object.entries(JSON.parse(read(`${FONT}/unicode.json`)));
  const faces = slices.flatMap(([slice, unicodeRange]) =>
    FACES.map(([weight, style]) => {
      const name = `literata-${slice}-${weight}-${style}.woff2`;
      copyFileSync(`${FONT}/files/${name}`, `dist/fonts/${name}`);
      const ends = unicodeRange.split(",").map((range) => range.slice(2).split("-"));
      const ranges = ends.map(([first, last = first]) => [Number.parseInt(first, 16), Number.parseInt(last, 16)]);
      return { file: `fonts/${name}`, weight, style, ranges };
    }),
  );
  writeFileSync("dist/fonts.json", JSON.stringify(faces));
  copyFileSync(`${FONT}/LICENSE`, "dist/fonts/LICENSE");
}

/** The built-in icons are those that the manual lists. */
function packIcons() {
  const { icons } = JSON.parse(read("node_modules/@iconify-json/game-icons/icons.json"));
  const names = read("../docs/reference/icons.md")
    .split("## The names")[1]
    .match(/[a-z0-9-]+/g);
  const drawing = (name) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512">${icons[name].body}</svg>`;
  writeFileSync("dist/icons.json", JSON.stringify(Object.fromEntries(names.map((name) => [name, drawing(name)]))));
}

function bundle(entry, file, { format = "iife", name = "talefoldScript", css = "player", ...options } = {}) {
  const lib = { entry, name, formats: [format], fileName: () => file, cssFileName: css };
  const define = { HAS_STAGING: "true", HAS_TOOLS: "true", ...options.define };
  const target = ["chrome120", "firefox120", "safari16.4"];
  const settings = { emptyOutDir: false, target, lib, rolldownOptions: options.sharesLibraries ? SHARING : {} };
  return build({ configFile: false, logLevel: "warn", define, build: settings });
}

async function packScript(entry, file, options) {
  await bundle(entry, file, options);
  // A page puts these in a <script> element, where `<!--` and `</script` mean something. In JavaScript they are only
  // ever inside a string or a pattern, where the escape means the same.
  writeFileSync(`dist/${file}`, `${read(`dist/${file}`).replace(/<(?=!--|\/script)/gi, "\\x3c")}\n;`);
}

/** A page that names no charset reads its scripts as Windows-1252, or as whatever the reader's country used. */
function inAscii(script) {
  return script.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

async function packLibrary() {
  cpSync("package", "dist/package", { recursive: true });
  const define = {
    PACKED_ENGINE: JSON.stringify(readFileSync("dist/engine-full.wasm.xz").toString("base64")),
    PLAYER_SCRIPTS: JSON.stringify(["player", ...VIEWS].map((script) => read(`dist/${script}.js`)).join("")),
  };
  const credits = `/*!\n${[...VIEWS, "full"].map((view) => read(`dist/${view}-credits.txt`)).join("")}${read("dist/credits.txt")}*/\n`;
  const globals =
    '\n;if(typeof Talefold==="object"&&typeof window==="object"){window.Carder=Talefold.Carder;window.Dealer=Talefold.Dealer}\n';
  // Each holds the engine, so that it works alone and under any bundler. Git stores what they share only once.
  for (const [entry, file, format, ending] of [
    ["index.ts", "talefold.js", "umd", globals],
    ["module.ts", "index.mjs", "es", ""],
  ]) {
    await bundle(`src/library/${entry}`, `package/${file}`, { format, name: "Talefold", define });
    writeFileSync(`dist/package/${file}`, credits + inAscii(read(`dist/package/${file}`)) + ending);
  }
  copyFileSync("dist/icons.json", "dist/package/icons.json");
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../${licence}`, `dist/package/${licence}`);

  const all = "../target/declarations";
  rmSync(all, { recursive: true, force: true });
  const flags = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--rootDir", ".", "--outDir", all];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
  const library = ["index", "carder", "dealer", "fake-carder", "games", "types"].map((name) => `library/${name}`);
  cpSync(`${all}/src/generated`, "dist/package/types/generated", { recursive: true });
  for (const name of ["protocol", ...library]) cpSync(`${all}/src/${name}.d.ts`, `dist/package/types/${name}.d.ts`);
}

packBindings();
packFonts();
packIcons();
for (const file of ["icon.svg", "credits.txt", "full-credits.txt"]) copyFileSync(`src/${file}`, `dist/${file}`);
for (const view of VIEWS) {
  copyFileSync(`src/kinds/${view}/credits.txt`, `dist/${view}-credits.txt`);
  await packScript(`src/kinds/${view}/view.ts`, `${view}.js`, { sharesLibraries: true });
}
copyFileSync("src/lobby/credits.txt", "dist/lobby-credits.txt");
await packScript("src/lobby/main.tsx", "lobby.js");
copyFileSync("src/studio/credits.txt", "dist/studio-credits.txt");
await packScript("src/studio/main.tsx", "studio.js");
await bundle("src/studio/map/worker.ts", "layout.js");
await bundle("src/styles/staging/index.ts", "staging-styles.js", { css: "staging" });
rmSync("dist/staging-styles.js");
await packScript("src/main.tsx", "plain-player.js", { define: { HAS_STAGING: "false", HAS_TOOLS: "false" } });
await packScript("src/withKinds.ts", "player.js");
await packLibrary();
