// The dock, and the frame of every panel in it. A panel says nothing of its own place or size.

import { createContext, type ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

import { Panels } from "../play/panels.js";

const DockContext = createContext(new Panels());

/** Shows as many of the panels among its children as fit, and tabs for them all if some do not. */
export function Dock({ panels, children }: { panels: Panels; children: ComponentChildren }) {
  const dock = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry && entry.contentRect.width > 0) {
        panels.resize(entry.contentRect.width, entry.contentRect.height);
      }
    });
    if (dock.current) {
      observer.observe(dock.current);
    }
    return () => observer.disconnect();
  }, [panels]);

  return (
    <div class="dock" ref={dock} style={{ "--columns": panels.columns }}>
      {panels.crowded && (
        <div class="tabs dock-tabs" role="tablist" aria-label="Open panels">
          {panels.docked.map(({ id, title }) => (
            <button key={id} role="tab" aria-selected={!panels.isBehind(id)} onClick={() => panels.raise(id)}>
              {title}
            </button>
          ))}
        </div>
      )}
      <div class="dock-panels">
        <DockContext.Provider value={panels}>{children}</DockContext.Provider>
      </div>
    </div>
  );
}

interface PanelProps {
  id: string;
  title: string;
  note?: string;
  /** Stays in view while the children scroll. */
  footer?: ComponentChildren;
  /** For the close button and Escape. The default undoes `panels.open(id)`. */
  onClose?: () => void;
  children: ComponentChildren;
}

export function Panel({ id, title, note, footer, onClose, children }: PanelProps) {
  const panels = useContext(DockContext);
  const close = useRef<() => void>();
  close.current = onClose ?? (() => panels.close(id));
  useLayoutEffect(() => panels.dock({ id, title, close: () => close.current?.() }), [panels, id, title]);
  return (
    <section class="panel glass" aria-label={title} hidden={panels.isBehind(id)}>
      <header>
        <h2>{title}</h2>
        <small>{note}</small>
        <button class="close" aria-label="Close" onClick={close.current}>
          ×
        </button>
      </header>
      <div class="panel-body">{children}</div>
      {footer && <footer>{footer}</footer>}
    </section>
  );
}
