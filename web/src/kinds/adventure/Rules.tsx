// Rules in order, any one of which opens to be edited.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "#messages/adventure";
import { focusOn } from "../../shell/scrolling";
import { split, VERBS } from "./actions";
import type { RuleText } from "./protocol";
import { RuleEditor } from "./RuleEditor";
import type { RulesProps } from "./RuleList";
import { useUnsavedTyping } from "./unsavedTyping";

const MOST_SHOWN = 100;

const keyOf = (rule: RuleText | undefined) => JSON.stringify([rule?.patterns, rule?.actions]);

/** A rule that is being edited. It is known by what it was, since a typed command or another program may move it. */
interface OpenRule {
  index: number;
  was: RuleText;
  now: RuleText;
}

export function Rules({ place, rules, scenes, revise }: RulesProps) {
  const [search, setSearch] = useState("");
  const [open, setOpen] = useUnsavedTyping<OpenRule>(`${place}\nrule`);
  const list = useRef<HTMLOListElement>(null);
  const lastOpen = useRef<number>(undefined);
  const isOpen = (rule: RuleText | undefined) => open !== undefined && keyOf(rule) === keyOf(open.was);
  const openIndex = open && isOpen(rules[open.index]) ? open.index : rules.findIndex(isOpen);
  useLayoutEffect(() => {
    if (!open && document.activeElement === document.body)
      focusOn(list.current?.querySelector<HTMLElement>(`[value="${(lastOpen.current ?? -1) + 1}"] button`));
    lastOpen.current = open?.index;
  }, [open]);
  const matchesSearch = ({ patterns, actions }: RuleText) =>
    [...patterns, ...actions].some((item) => item.toLowerCase().includes(search.toLowerCase()));
  const found = [...rules.entries()].filter(([index, rule]) => !search || index === openIndex || matchesSearch(rule));
  const editor = (open: OpenRule, index: number) => {
    const move = (to: number) =>
      to in rules ? () => revise({ move: { from: index, to } }) ?? setOpen({ ...open, index: to }) : undefined;
    const replace = (rule: RuleText | null) => revise({ rule: { index, rule } });
    const inPlace = { save: replace, remove: () => replace(null), up: move(index - 1), down: move(index + 1) };
    return (
      <RuleEditor
        rule={open.now}
        setRule={(now) => setOpen({ ...open, now })}
        scenes={scenes}
        close={() => setOpen(undefined)}
        {...(index < 0 ? { save: (add) => revise({ add }) } : inPlace)}
      />
    );
  };
  const isUnsaved = open !== undefined && keyOf(open.now) !== keyOf(open.was);
  const edit = (index: number, rule: RuleText) =>
    (!isUnsaved || confirm(t("adventure-leave-rule-question"))) && setOpen({ index, was: rule, now: rule });
  return (
    <>
      {rules.length === 0 && <p class="note">{t("adventure-rules-explained")}</p>}
      {(rules.length > 8 || search) && (
        <input
          type="search"
          aria-label={t("adventure-find-rule")}
          placeholder={t("adventure-find-rule")}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      {isUnsaved && openIndex < 0 && (
        <>
          <p class="note">{t("adventure-rule-changed-elsewhere")}</p>
          {editor(open, openIndex)}
        </>
      )}
      <ol class="rules" ref={list}>
        {found.slice(0, MOST_SHOWN).map(([index, rule]) => (
          <li key={index === openIndex ? keyOf(rule) : index} value={index + 1}>
            {open && index === openIndex ? (
              editor(open, index)
            ) : (
              <button type="button" class="rule" onClick={() => edit(index, rule)}>
                <Summary rule={rule} number={index + 1} scenes={scenes} />
              </button>
            )}
          </li>
        ))}
      </ol>
      {found.length > MOST_SHOWN && (
        <p class="note">{t("adventure-more-rules", { count: found.length - MOST_SHOWN })}</p>
      )}
    </>
  );
}

function Summary({ rule, number, scenes }: { rule: RuleText; number: number; scenes: string[] }) {
  const action = ([verb, rest]: [string, string]) => (
    <span class="action">
      <i>{VERBS[verb]?.label}</i> <bdi>{rest}</bdi>
      {verb === "g" && !scenes.includes(rest) && <i> {t("adventure-new-scene-tag")}</i>}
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
        {rule.patterns.length === 0 && <i>{t("adventure-no-patterns")}</i>}
      </span>
      {rule.actions.map(split).map(action)}
    </>
  );
}
