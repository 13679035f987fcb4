// How to play, and what each term means.

import { useState } from "preact/hooks";
import { t } from "#messages/rules";
import { meaningOf, nameOf, TERMS, type Term } from "./glossary";

function TermName({ term }: { term: Term }) {
  const hasIcon = term === "attack" || term === "recruit" || term === "cost";
  return (
    <>
      {hasIcon && <span class={`points ${term}`} aria-hidden="true" />} {nameOf(term)}
    </>
  );
}

/** A button for each term, which shows what it means. */
export function TermList({ terms }: { terms: readonly Term[] }) {
  const [open, setOpen] = useState<Term>();
  return (
    <div class="terms">
      <ul aria-label={t("rules-terms")}>
        {terms.map((term) => (
          <li key={term}>
            <button
              type="button"
              aria-pressed={term === open}
              onClick={() => setOpen(term === open ? undefined : term)}
            >
              <TermName term={term} />
            </button>
          </li>
        ))}
      </ul>
      <p aria-live="polite">{open && meaningOf(open)}</p>
    </div>
  );
}

export function HowToPlay({ players }: { players: number }) {
  return (
    <div class="how-to-play">
      <p>
        {t("rules-win", { players })} {t("rules-lose")} {t("rules-draw")}
      </p>
      <h3>{t("rules-turn")}</h3>
      <ol>
        <li>{t("rules-turn-villains")}</li>
        <li>{t("rules-turn-play")}</li>
        <li>{t("rules-turn-spend")}</li>
        <li>{t("rules-turn-end")}</li>
      </ol>
      <p>{t("rules-tap")}</p>
    </div>
  );
}

export function Glossary() {
  return (
    <section class="glossary">
      <h3>{t("rules-terms")}</h3>
      {TERMS.map((term) => (
        <details key={term}>
          <summary>
            <TermName term={term} />
          </summary>
          <p>{meaningOf(term)}</p>
        </details>
      ))}
    </section>
  );
}
