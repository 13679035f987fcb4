// The grammars, in VS Code's own tokeniser. tests/suite/sublime.rs asks the same of the syntaxes that they come from.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { grammarOf, translate } from "../grammar.js";

const REPOSITORY = new URL("../../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, REPOSITORY), "utf8");

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => null });
const load = (language) =>
  registry.addGrammar(textmate.parseRawGrammar(JSON.stringify(grammarOf(language)), `${language}.json`));

// A section stays open until its last jump, and a story's last option may do without the `!`. All of a story's
// sections are in one context, so it ends one level deeper than it starts.
const STORY = { grammar: await load("story"), ending: "story", comment: "//", lastLine: "!END!", depth: 2 };
const CARDS = { grammar: await load("cards"), ending: "lisp", comment: ";", lastLine: "", depth: 1 };

/** Each line with the scopes of each of its characters, and whether anything is open after the last. */
function tokenise({ grammar, depth }, text) {
  let state = textmate.INITIAL;
  const lines = text.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const scopes = tokens.flatMap((token) =>
      Array.from(line.slice(token.startIndex, token.endIndex), () => token.scopes),
    );
    return { line, scopes };
  });
  return { lines, isOpen: state.depth > depth };
}

/** Whether the scopes fit a selector such as `meta.prose markup.bold - string - comment`. */
function fits(scopes, selector) {
  const [wanted, ...unwanted] = ` ${selector}`.split(" - ").map((path) => {
    const names = path.split(" ").filter(Boolean);
    return scopes.reduce((found, scope) => found + `${scope}.`.startsWith(`${names[found]}.`), 0) === names.length;
  });
  return wanted && !unwanted.includes(true);
}

/** Runs a file in Sublime Text's format for syntax tests, and lists what fails. */
function failures(language, text) {
  const assertion = new RegExp(`^(\\s*)${language.comment}\\s*(<-|\\^+)(.*)`);
  const failed = [];
  let subject;
  let count = 0;
  for (const [index, { line, scopes }] of tokenise(language, text).lines.entries()) {
    const [, indent, marks, selector] = line.match(assertion) ?? [];
    if (!marks) {
      subject = scopes;
      continue;
    }
    count += 1;
    const columns = marks === "<-" ? [indent.length] : Array.from(marks, (_, offset) => line.indexOf("^") + offset);
    const wrong = columns.find((at) => !selector.trim() || !subject?.[at] || !fits(subject[at], selector));
    if (wrong !== undefined) {
      failed.push(`line ${index + 1}, column ${wrong + 1}: wanted${selector}, found ${subject?.[wrong]?.join(" ")}`);
    }
  }
  return count ? failed : ["there are no assertions"];
}

/** The code in the first column of each table whose heading starts so. */
function listed(page, heading) {
  const tables = read(page)
    .split("\n\n")
    .filter((block) => block.startsWith(`| ${heading} |`));
  const cells = tables.flatMap((table) => table.split("\n")).map((row) => row.split("|")[1] ?? "");
  return cells.flatMap((cell) => cell.split("`").filter((_, index) => index % 2));
}

for (const language of [STORY, CARDS]) {
  test(`syntax_test.${language.ending} holds`, () => {
    assert.deepEqual(failures(language, read(`editors/tests/syntax_test.${language.ending}`)), []);
  });

  test(`the examples' .${language.ending} files have nothing invalid, and leave nothing open`, () => {
    const paths = ["games", "templates"]
      .flatMap((top) => readdirSync(new URL(top, REPOSITORY), { recursive: true }).map((path) => `${top}/${path}`))
      .filter((path) => path.endsWith(`.${language.ending}`));
    assert.ok(paths.length > 0);
    for (const path of paths) {
      const { lines, isOpen } = tokenise(language, `${read(path)}\n${language.lastLine}`);
      const invalid = lines.find(({ scopes }) => scopes.some((scopes) => fits(scopes, "invalid")));
      assert.equal(invalid?.line, undefined, `${path} has something invalid: ${invalid?.line}`);
      assert.ok(!isOpen, `${path} leaves something open`);
    }
  });
}

test("an assertion that is wrong, empty or past the line's end fails, and so does having none", () => {
  assert.deepEqual(failures(STORY, "<Hall>\n//^^^ markup entity.name - string\n// <- - entity"), []);
  for (const wrong of ["//^^^^ entity", "//^ - entity", "// <- entity", "//^ enti", "//^", "//    ^ - entity", ""]) {
    assert.equal(failures(STORY, `<Hall>\n${wrong}`).length, 1, wrong);
  }
});

test("every built-in in the manual is highlighted as one", () => {
  const names = listed("docs/reference/built-ins.md", "Name");
  assert.ok(names.length > 100);
  const isPlain = (name) =>
    tokenise(CARDS, `(${name}\n ${name}`).lines.some(({ scopes }) =>
      scopes.slice(1).some((scopes) => !fits(scopes, "support.function")),
    );
  assert.deepEqual(names.filter(isPlain), []);
});

test("every function of an expression in the manual is highlighted as one", () => {
  const calls = listed("docs/reference/expressions.md", "Function");
  assert.ok(calls.length > 5);
  const isPlain = (call) => !fits(tokenise(STORY, `{${call}}`).lines[0].scopes[1], "support.function");
  assert.deepEqual(calls.filter(isPlain), []);
});

test("a syntax that cannot be translated is refused", () => {
  const refused = (rule, why) => assert.throws(() => translate(`contexts: {main: [${rule}]}`), why);
  refused("{match: a, set: main}", /set has no translation/);
  refused("{match: a, push: [{match: b}]}", /one rule that pops/);
  refused("{match: a, push: [{match: b}, {match: c, pop: true}, {match: d}]}", /one rule that pops/);
  refused("{match: '{{missing}}'}", /nothing called missing/);
  refused("{include: missing}", /nothing called missing/);
});
