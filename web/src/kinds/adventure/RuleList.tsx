// The rules of a scene, of a thing or for everywhere, with the way to add one.

import { useRef, useState } from "preact/hooks";
import { t } from "#messages/adventure";
import { Stroke } from "../../shell/Icon";
import { focusOn } from "../../shell/scrolling";
import { ICONS } from "./icons";
import type { Revise } from "./props";
import type { RuleText } from "./protocol";
import { RuleEditor } from "./RuleEditor";
import { Rules } from "./Rules";
import { useUnsavedTyping } from "./unsavedTyping";

export interface RulesProps {
  place: string;
  rules: RuleText[];
  scenes: string[];
  revise: Revise;
}

export function RuleList({ unanswered = [], ...props }: RulesProps & { unanswered?: string[] }) {
  const [newRule, setNewRule] = useUnsavedTyping<RuleText>(`${props.place}\nnew`);
  const [newRuleKey, setNewRuleKey] = useState(0);
  const addButton = useRef<HTMLButtonElement>(null);
  const startRule = (line: string) => {
    // A rule that is already under way gains the words.
    const patterns = new Set([...(newRule?.patterns ?? []), patternFor(line)].filter(Boolean));
    setNewRule({ patterns: [...patterns], actions: newRule?.actions ?? ["p"] });
    setNewRuleKey(newRuleKey + 1);
  };
  const stopAdding = () => {
    setNewRule(undefined);
    focusOn(addButton.current);
  };
  return (
    <>
      {unanswered.length > 0 && <h3>{t("adventure-unanswered-heading")}</h3>}
      <div class="chips">
        {unanswered.slice(-12).map((line) => (
          <button
            type="button"
            class="chip"
            key={line}
            aria-label={t("adventure-answer-line", { line })}
            onClick={() => startRule(line)}
          >
            <Stroke path={ICONS.plus} /> <bdi>{line}</bdi>
          </button>
        ))}
      </div>
      <div class="rules-heading">
        <h3>{t("adventure-rules")}</h3>
        <button type="button" class="quiet" ref={addButton} onClick={() => startRule("")}>
          <Stroke path={ICONS.plus} /> {t("adventure-new-rule")}
        </button>
      </div>
      {newRule && (
        <RuleEditor
          key={newRuleKey}
          rule={newRule}
          setRule={setNewRule}
          scenes={props.scenes}
          save={(add) => props.revise({ add })}
          close={stopAdding}
        />
      )}
      <Rules {...props} />
    </>
  );
}

/** A pattern must start and end in a word, and its marks must not be read as syntax. */
function patternFor(line: string): string {
  const words = /[\p{L}\p{N}](.*[\p{L}\p{M}\p{N}])?/u.exec(line)?.[0] ?? "";
  return words.replace(/[\\.*+?()[\]{}|^$]/g, "\\$&");
}
