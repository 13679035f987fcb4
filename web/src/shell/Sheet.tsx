import type { ComponentChildren } from "preact";
import { Close } from "./Close";
import { Dialog } from "./Dialog";

interface Props {
  title: string;
  /** Beside `menu`. */
  class: string;
  close: () => void;
  children: ComponentChildren;
}

/** A dialog like the menu, for one page of it. */
export function Sheet({ title, close, children, ...rest }: Props) {
  return (
    <Dialog class={`menu page ${rest.class}`} label={title} close={close}>
      <div class="heading">
        <h2 dir="auto">{title}</h2>
        <Close close={close} />
      </div>
      {children}
    </Dialog>
  );
}
