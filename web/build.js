// Builds dist/ from src/ and the engine's bindings. `cargo xtask web` makes those first, and compresses the
// engine afterwards.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "vite";

const BINDINGS = "../target/bindings";
const FONT = "node_modules/@fontsource/literata";
const FACES = [
  [400, "normal"],
  [400, "italic"],
  [700, "normal"],
];

function packEngine() {
  mkdirSync("dist/bindings");
  for (const file of ["engine.js", "engine.d.ts"]) copyFileSync(`${BINDINGS}/${file}`, `dist/bindings/${file}`);
  const small = `${BINDINGS}/small.wasm`;
  const flags = ["-Oz", "--converge", "--strip-debug", "--strip-producers"];
  execFileSync(process.execPath, [
    "node_modules/binaryen/bin/wasm-opt",
    ...flags,
    `${BINDINGS}/engine_bg.wasm`,
    "-o",
    small,
  ]);
}

function packFonts() {
  mkdirSync("dist/fonts");
  const slices = Object.entries(JSON.parse(readFileSync(`${FONT}/unicode.json`, "utf8")));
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

async function packPlayer() {
  await build({
    configFile: false,
    logLevel: "warn",
    build: {
      emptyOutDir: false,
      target: ["chrome111", "firefox115", "safari16.4"],
      lib: {
        entry: "src/main.tsx",
        formats: ["iife"],
        name: "TalefoldPlayer",
        fileName: () => "player.js",
        cssFileName: "player",
      },
    },
  });
  if (/<\/script|<!--|\r/i.test(readFileSync("dist/player.js", "utf8"))) {
    throw new Error("player.js holds text that would not survive inside a <script> element");
  }
  for (const file of ["icon.svg", "credits.txt"]) copyFileSync(`src/${file}`, `dist/${file}`);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
packEngine();
packFonts();
await packPlayer();
