// A list of any length that renders only the rows in sight.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface LongListProps<Row> {
  rows: readonly Row[];
  /** In CSS pixels. */
  rowHeight: number;
  label: string;
  role?: "listbox" | "rowgroup";
  /** The index of a row to keep in sight. */
  current?: number;
  render: (row: Row, index: number) => ComponentChildren;
}

const SPARE_ROWS = 6;

export function LongList<Row>({ rows, rowHeight, label, role = "listbox", current = -1, render }: LongListProps<Row>) {
  const element = useRef<HTMLDivElement>(null);
  const [{ top, height }, setWindow] = useState({ top: 0, height: 400 });
  const measure = () => setWindow({ top: element.current?.scrollTop ?? 0, height: element.current?.clientHeight ?? 0 });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (element.current) {
      observer.observe(element.current);
    }
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const list = element.current;
    if (list && current >= 0) {
      const least = (current + 1) * rowHeight - list.clientHeight;
      list.scrollTop = Math.min(Math.max(list.scrollTop, least), current * rowHeight);
    }
  }, [current, rowHeight]);

  const shown = Math.ceil(height / rowHeight) + 2 * SPARE_ROWS;
  const first = Math.max(0, Math.min(Math.floor(top / rowHeight) - SPARE_ROWS, rows.length - shown));
  return (
    <div ref={element} class="long-list" role={role} aria-label={label} onScroll={measure}>
      <div style={{ height: rows.length * rowHeight, paddingTop: first * rowHeight, gridAutoRows: `${rowHeight}px` }}>
        {rows.slice(first, first + shown).map((row, index) => render(row, first + index))}
      </div>
    </div>
  );
}
