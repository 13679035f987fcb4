// A scene's rules in order, any one of which opens to be edited.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Draft, Rule } from "../protocol";
import { split, VERBS } from "./actions";
import type { Revise } from "./Panel";
import { RuleEditor } from "./RuleEditor";

const MOST_SHOWN = 100;

export function Rules({ draft: { scene, scenes }, revise }: { draft: Draft; revise: Revise }) {
  const [search, setSearch] = useState("");
  /** By its words too, since a typed command or another program may move it while it is open. */
  const [open, setOpen] = useState<{ index: number; words: string }>();
  const list = useRef<HTMLOListElement>(null);
  const lastOpen = useRef<number>(undefined);
  const isOpen = (rule: Rule | undefined) => open !== undefined && JSON.stringify(rule) === open.words;
  const openIndex = open && isOpen(scene.rules[open.index]) ? open.index : scene.rules.findIndex(isOpen);
  useLayoutEffect(() => {
    if (!open && document.activeElement === document.body)
      list.current?.querySelector<HTMLElement>(`[value="${(lastOpen.current ?? -1) + 1}"] button`)?.focus();
    lastOpen.current = open?.index;
  }, [open]);
  const has = ({ patterns, actions }: Rule) =>
    [...patterns, ...actions].some((item) => item.toLowerCase().includes(search.toLowerCase()));
  const found = [...scene.rules.entries()].filter(([index, rule]) => !search || index === openIndex || has(rule));
  const editor = (rule: Rule, index: number) => {
    const move = (to: number) =>
      to in scene.rules
        ? () => revise({ move: { from: index, to } }) ?? setOpen({ index: to, words: JSON.stringify(rule) })
        : undefined;
    const replace = (by: Rule | null) => revise({ rule: { index, rule: by } });
    return (
      <RuleEditor
        rule={rule}
        scenes={scenes}
        save={replace}
        remove={() => replace(null)}
        up={move(index - 1)}
        down={move(index + 1)}
        close={() => setOpen(undefined)}
      />
    );
  };
  return (
    <>
      {scene.rules.length === 0 && (
        <p class="note">A rule is some words that a player might type, and what happens then.</p>
      )}
      {(scene.rules.length > 8 || search) && (
        <input
          type="search"
          aria-label="Find a rule"
          placeholder="Find a rule"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <ol class="rules" ref={list}>
        {found.slice(0, MOST_SHOWN).map(([index, rule]) => (
          <li key={index === openIndex ? "open" : index} value={index + 1}>
            {index === openIndex ? (
              editor(rule, index)
            ) : (
              <button type="button" class="rule" onClick={() => setOpen({ index, words: JSON.stringify(rule) })}>
                <Summary rule={rule} number={index + 1} scenes={scenes} />
              </button>
            )}
          </li>
        ))}
      </ol>
      {found.length > MOST_SHOWN && <p class="note">And {found.length - MOST_SHOWN} more. Search to find one.</p>}
    </>
  );
}

function Summary({ rule, number, scenes }: { rule: Rule; number: number; scenes: string[] }) {
  const action = ([verb, rest]: [string, string]) => (
    <span class="action">
      <i>{VERBS[verb]?.label}</i> <bdi>{rest}</bdi>
      {verb === "g" && !scenes.includes(rest) && <i> (new)</i>}
    </span>
  );
  return (
    <>
      <span class="rule-number">{number}</span>
      <span class="patterns">
        {rule.patterns.map((pattern) => (
          <code key={pattern} dir="auto" class={/^\?./.test(pattern) ? "check" : ""}>
            {pattern}
          </code>
        ))}
        {rule.patterns.length === 0 && <i>No patterns</i>}
      </span>
      {rule.actions.map(split).map(action)}
    </>
  );
}
