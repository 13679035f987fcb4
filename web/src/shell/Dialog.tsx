import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  class: string;
  label: string;
  /** Without this, the dialog cannot be dismissed. */
  close?: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is drawn. */
export function Dialog({ label, close, children, ...rest }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing is what gives focus back to whatever opened it.
    return () => dialog?.close();
  }, []);
  const dismissed = () => (close ? close() : element.current?.isConnected && element.current.showModal());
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
