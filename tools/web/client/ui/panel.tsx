// The frame that the pack, containers and the help share.

import type { ComponentChildren } from "preact";

interface PanelProps {
  title: string;
  note?: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Panel({ title, note, onClose, children }: PanelProps) {
  return (
    <section class="panel glass" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <small>{note}</small>
        <button aria-label="Close" onClick={onClose}>
          ×
        </button>
      </header>
      {children}
    </section>
  );
}
