import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isFramed } from "./iframe";
import { focusOn } from "./scrolling";

interface Props {
  class: string;
  label: string;
  /** Without this, the dialog cannot be dismissed. */
  close?: () => void;
  children: ComponentChildren;
}

const FOCUSABLE = ":is(button, input, select, textarea, summary, a[href], [tabindex]):not([hidden], :disabled)";

function open(dialog: HTMLDialogElement): void {
  if (!isFramed()) {
    dialog.showModal();
    return;
  }
  // The browser's own move of the focus would scroll the host's page. It makes none into what is inert.
  dialog.inert = true;
  dialog.showModal();
  dialog.inert = false;
  focusOn(dialog.querySelector<HTMLElement>(FOCUSABLE) ?? dialog);
}

/** A modal dialog, open for as long as it is drawn. */
export function Dialog({ label, close, children, ...rest }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    if (dialog) open(dialog);
    // Closing is what gives focus back to whatever opened it.
    return () => dialog?.close();
  }, []);
  // The event comes late. By then this dialog may have given way to another, which must stay open.
  const dismissed = () => element.current?.isConnected && (close ? close() : open(element.current));
  return (
    <dialog
      ref={element}
      class={rest.class}
      aria-label={label}
      onClose={dismissed}
      // Closing and opening again would let a key through in between.
      onKeyDown={(event) => !close && event.key === "Escape" && event.preventDefault()}
      onClick={(event) => event.target === element.current && close?.()}
    >
      <div class="sheet">{children}</div>
    </dialog>
  );
}
