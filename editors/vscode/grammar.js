// Translates a Sublime Text syntax into a TextMate grammar, so that each language is described once.
//
// A rule that pushes a context becomes a `begin` and `end` pair. So a pushed context must have exactly one rule that
// pops, as its first or its last. Whatever has no such translation is refused.
import { readFileSync } from "node:fs";
import { parse } from "yaml";

export const SYNTAXES = { story: "Talefold Story.sublime-syntax", cards: "Talefold Cards.sublime-syntax" };

const KEYS = ["match", "scope", "captures", "push", "pop", "include", "meta_scope", "meta_content_scope"];

export function grammarOf(language) {
  return translate(readFileSync(new URL(`../sublime/${SYNTAXES[language]}`, import.meta.url), "utf8"));
}

export function translate(text) {
  const { name, scope, variables = {}, contexts } = parse(text);
  if (contexts.prototype) throw new Error("a prototype has no translation");

  function find(table, key) {
    if (!Object.hasOwn(table, key)) throw new Error(`there is nothing called ${key}`);
    return table[key];
  }

  const regex = (match) => match.replace(/\{\{(\w+)\}\}/g, (_, variable) => regex(find(variables, variable)));

  function captures(rule) {
    const scopes = Object.entries({ ...(rule.scope && { 0: rule.scope }), ...rule.captures });
    return scopes.length ? Object.fromEntries(scopes.map(([group, name]) => [group, { name }])) : undefined;
  }

  function patterns(context) {
    const unknown = context.flatMap(Object.keys).find((key) => !KEYS.includes(key));
    if (unknown) throw new Error(`${unknown} has no translation`);
    return context.filter((rule) => (rule.match || rule.include) && !rule.pop).map(pattern);
  }

  function pattern(rule) {
    if (rule.include) {
      if (find(contexts, rule.include).some((rule) => rule.pop)) throw new Error(`${rule.include} pops when included`);
      return { include: `#${rule.include}` };
    }
    if (!rule.push) return { match: regex(rule.match), captures: captures(rule) };

    const isNamed = typeof rule.push === "string";
    const context = isNamed ? find(contexts, rule.push) : rule.push;
    const rules = context.filter((rule) => rule.match || rule.include);
    const [end, ...others] = rules.filter((rule) => rule.pop);
    if (end?.pop !== true || others.length || (end !== rules[0] && end !== rules.at(-1))) {
      throw new Error(`what ${rule.match} pushes must have one rule that pops, first or last`);
    }
    return {
      name: context.find((rule) => rule.meta_scope)?.meta_scope,
      contentName: context.find((rule) => rule.meta_content_scope)?.meta_content_scope,
      begin: regex(rule.match),
      beginCaptures: captures(rule),
      end: regex(end.match),
      endCaptures: captures(end),
      applyEndPatternLast: end !== rules[0] || undefined,
      patterns: isNamed ? [{ include: `#${rule.push}` }] : patterns(context),
    };
  }

  const repository = Object.entries(contexts).map(([name, context]) => [name, { patterns: patterns(context) }]);
  return { name, scopeName: scope, patterns: [{ include: "#main" }], repository: Object.fromEntries(repository) };
}
