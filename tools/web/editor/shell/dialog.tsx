// A modal dialog.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { IconButton } from "./icons.js";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose: () => void;
  footer?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ title, wide, onClose, footer, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    element.current?.showModal();
    element.current?.querySelector<HTMLElement>("form input")?.focus();
  }, []);
  return (
    <dialog ref={element} class={wide ? "wide" : ""} aria-label={title} onClose={onClose}>
      <header class="row">
        <h2 class="spacer">{title}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      <div class="body stack">{children}</div>
      {footer && <footer class="row">{footer}</footer>}
    </dialog>
  );
}
