// The published JSON Schemas, beside the readers that they describe.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { parse, stringify } from "smol-toml";
import { folderOf } from "./harness.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const schemaOf = (kind) => JSON.parse(read(`editors/schemas/${kind}.schema.json`));
const [deck, dungeon, settings] = ["deck", "dungeon", "settings"].map((kind) => new Ajv().compile(schemaOf(kind)));

test("every example and template fits its schema", () => {
  const paths = ["games", "templates"].flatMap((top) =>
    readdirSync(new URL(`../../${top}`, import.meta.url), { recursive: true }).map((path) => `${top}/${path}`),
  );
  const checked = paths.filter((path) => /\.(json|toml)$/.test(path));
  assert.ok(checked.length > 15);
  for (const path of checked) {
    const fits = path.endsWith("json") ? deck : path.endsWith("talefold.toml") ? settings : dungeon;
    const data = fits === deck ? JSON.parse(read(path).replace(/^\s*\/\/.*$/gm, "")) : parse(read(path));
    assert.ok(fits(data), `${path}: ${JSON.stringify(fits.errors)}`);
  }
});

test("a misspelt, missing or mistyped key does not fit", () => {
  assert.ok(!deck({ cards: [[{ left: { sequence: [{ hnt: "x" }] } }]] }));
  assert.ok(!deck({ cards: [{ limit: "often" }] }));
  assert.ok(!deck({ meters: [] }));
  assert.ok(!settings({ undo: "no" }));
  assert.ok(!dungeon({ hero: { hp: 1 }, levels: [] }));
});

/** One value for each plain thing that the schema allows. */
function samples(schema) {
  if (schema.anyOf) return schema.anyOf.flatMap(samples);
  if (schema.type === "array") return samples(schema.items).map((item) => [item, item].slice(0, schema.minItems ?? 1));
  return { string: ["r"], number: [9], integer: [9], boolean: [false] }[schema.type] ?? [];
}

test("the readers take each type that the schemas allow", () => {
  const body = { hp: 1, atk: 1, spd: 1, agl: 100, rad: 9, wpn: "r" };
  const rooms = { hero: body, weapons: { r: { rng: 9 } }, enemies: { r: { ...body, pcp: 9 } }, pickups: { r: {} } };
  const inDungeon = (more) => ["a.toml", stringify({ ...rooms, levels: [{}], ...more })];
  const each = (keys) => Object.fromEntries(keys.map((own, index) => [`k${index}`, own]));
  const inDeck = (more) => ["a.json", JSON.stringify({ cards: ["x"], ...more })];
  const homes = {
    deck: {
      card: (all) => inDeck({ cards: all }),
      "side-of-card": (all) => inDeck({ cards: all.map((left) => ({ left })) }),
      meter: (all) => inDeck({ meters: all.map((own, index) => ({ name: `m${index}`, ...own })) }),
    },
    dungeon: {
      enemy: (all) => inDungeon({ enemies: each(all.map((own) => ({ ...rooms.enemies.r, ...own }))) }),
      weapon: (all) => inDungeon({ weapons: { ...rooms.weapons, ...each(all.map((own) => ({ rng: 9, ...own }))) } }),
      pickup: (all) => inDungeon({ pickups: each(all) }),
      upgrade: (all) => inDungeon({ upgrades: each(all) }),
      level: (levels) => inDungeon({ levels }),
    },
  };
  for (const [kind, forms] of Object.entries(homes)) {
    for (const [form, home] of Object.entries(forms)) {
      const keys = Object.entries(schemaOf(kind).definitions[form].properties).filter(([key]) => key !== "cb");
      const [name, text] = home(keys.flatMap(([key, schema]) => samples(schema).map((value) => ({ [key]: value }))));
      let printed;
      try {
        printed = folderOf({ [name]: text }).run(["check", name, "--json", "--seconds", "0"]);
      } catch (error) {
        printed = error.stdout;
      }
      const isAboutShape = ({ code, message }) =>
        code === "unknown-key" || (code === "type" && /must be/.test(message));
      assert.deepEqual(JSON.parse(printed).diagnostics.filter(isAboutShape), [], form);
    }
  }
});
