// Puts the page's own messages into words. They are the Fluent files in `crates/messages/en/page`; import the `t` of
// one as `#messages/NAME`.

import { FluentBundle, type FluentFunction, FluentResource, FluentType } from "@fluent/bundle";

const LOCALE = "en-GB";

export type Argument = string | number | readonly string[];

class List extends FluentType<readonly string[]> {
  toString(): string {
    return joined(this.value, "unit");
  }
}

function joined(items: readonly string[], type: Intl.ListFormatType): string {
  return new Intl.ListFormat(LOCALE, { type }).format(items);
}

const joining =
  (type: Intl.ListFormatType): FluentFunction =>
  ([list]) =>
    list instanceof List ? joined(list.value, type) : String(list);

let terms = new Map<string, string | undefined>();

/** Takes the author's own words for those that messages mark with `TERM`. */
export function setTerms(words: Record<string, string | undefined>): void {
  terms = new Map(Object.entries(words));
}

export const capitalised = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());

/** Finds a word as the engine's `Terms` does. */
export function term(key: string): string {
  return terms.get(key) ?? (capitalised(terms.get(key.toLowerCase()) ?? "") || key.replace(/^to /, ""));
}

/** The same four as the engine's messages have. */
const FUNCTIONS: Record<string, FluentFunction> = {
  AND: joining("conjunction"),
  OR: joining("disjunction"),
  LIST: joining("unit"),
  TERM: ([key]) => term(String(key)),
};

/** `Messages` has each id, with the arguments that it takes. */
export function catalogue<Messages extends Record<string, [Record<string, Argument>?]>>(source: string) {
  const bundle = new FluentBundle(LOCALE, { functions: FUNCTIONS, useIsolating: false });
  bundle.addResource(new FluentResource(source));
  return <Id extends keyof Messages & string>(id: Id, ...[args]: Messages[Id]): string => {
    const values = Object.entries(args ?? {}).map(([name, value]) => [
      name,
      typeof value === "object" ? new List(value) : value,
    ]);
    return bundle.formatPattern(bundle.getMessage(id)?.value ?? id, Object.fromEntries(values));
  };
}
