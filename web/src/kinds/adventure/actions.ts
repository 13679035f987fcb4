// An action as a form shows it: a verb, and what follows.

import { t } from "#messages/adventure";

/** By the first character or word that each has in the file. `hint` is absent if nothing follows it. */
export const VERBS: Record<string, { label: string; hint?: string }> = {
  p: { label: t("adventure-verb-say"), hint: t("adventure-verb-say-hint") },
  g: { label: t("adventure-verb-go"), hint: t("adventure-verb-go-hint") },
  "+": { label: t("adventure-verb-gain"), hint: t("adventure-verb-points-hint") },
  "-": { label: t("adventure-verb-lose"), hint: t("adventure-verb-points-hint") },
  "~": { label: t("adventure-verb-do"), hint: t("adventure-verb-do-hint") },
  "move ": { label: t("adventure-verb-move"), hint: t("adventure-verb-move-hint") },
  "open ": { label: t("adventure-verb-open"), hint: t("adventure-verb-thing-hint") },
  "close ": { label: t("adventure-verb-close"), hint: t("adventure-verb-thing-hint") },
  "lock ": { label: t("adventure-verb-lock"), hint: t("adventure-verb-thing-hint") },
  "unlock ": { label: t("adventure-verb-unlock"), hint: t("adventure-verb-thing-hint") },
  "do ": { label: t("adventure-verb-as-if"), hint: t("adventure-verb-as-if-hint") },
  continue: { label: t("adventure-verb-continue") },
  s: { label: t("adventure-verb-show-score") },
  r: { label: t("adventure-verb-restart") },
  q: { label: t("adventure-verb-end") },
  x: { label: t("adventure-verb-extend") },
  l: { label: t("adventure-verb-list") },
};

export function split(action: string): [verb: string, rest: string] {
  const verb = Object.keys(VERBS).find((word) => word.length > 1 && action.startsWith(word)) ?? action.slice(0, 1);
  return [verb, verb === "~" ? action.slice(1).trimStart() : action.slice(verb.length)];
}

export function joined(verb: string, rest: string): string {
  if (!VERBS[verb]?.hint) return verb;
  return verb === "~" ? `~ ${rest}` : verb + rest;
}
