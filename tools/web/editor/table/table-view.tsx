// The Table tab: all that is on any map, to filter, sort and jump to.

import { useMemo } from "preact/hooks";

import { LAYERS } from "../model/kinds.js";
import { equal } from "../model/tree.js";
import { Icon } from "../shell/icons.js";
import { LongList } from "../shell/long-list.js";
import type { Studio } from "../shell/studio.js";
import { matches } from "../shell/words.js";
import { lookOf, rowsIn, type Row } from "./rows.js";

const COLUMNS = {
  kind: "Kind",
  id: "Id",
  name: "Name",
  details: "Details",
  space: "Where",
  x: "X",
  y: "Y",
  level: "Level",
};
type Column = keyof typeof COLUMNS;

export interface Filters {
  query: string;
  kind: string;
  space: string;
  only: "" | "changed" | "problems";
  /** Without one, rows are in the order of their files. */
  sort?: Column;
  backwards?: boolean;
}

export const NO_FILTERS: Filters = { query: "", kind: "", space: "", only: "" };

const KIND_ORDER: Row["kind"][] = [...LAYERS, "segment", "interior"];
const NUMERIC = new Set<Column>(["x", "y", "level"]);
const collator = new Intl.Collator("en", { numeric: true });

function changedRows({ draft }: Studio): Set<Row> {
  return new Set(
    [...draft.edits.values()].flatMap(({ path, base, tree }) => {
      const before = base ? rowsIn(base, path) : [];
      const untouched = new Set(before.map((row) => row.value));
      const isNew = (row: Row) =>
        !untouched.has(row.value) && !before.some((old) => old.id === row.id && equal(old.value, row.value));
      return tree ? rowsIn(tree, path).filter(isNew) : [];
    }),
  );
}

function sorted(rows: Row[], { sort, backwards }: Filters): Row[] {
  const compare = (a: Row, b: Row) => {
    const [first, second] = sort ? [a[sort] ?? -Infinity, b[sort] ?? -Infinity] : [0, 0];
    return typeof first === "string"
      ? collator.compare(first, String(second))
      : Number(first > Number(second)) - Number(first < Number(second));
  };
  return sort ? [...rows].sort((a, b) => (backwards ? compare(b, a) : compare(a, b))) : rows;
}

export function TableView({
  studio,
  filters,
  onFilters,
}: {
  studio: Studio;
  filters: Filters;
  onFilters: (filters: Filters) => void;
}) {
  const { world } = studio;
  const { query, kind, only, sort, backwards } = filters;
  const space = world.space(filters.space)?.key ?? ""; // It may have gone since the filter was kept.
  const all = useMemo(() => world.trees.flatMap(([path, tree]) => rowsIn(tree, path)), [world]);
  const changed = useMemo(() => changedRows(studio), [world]);
  const names = new Map(world.spaces.map(({ key, name }) => [key, name]));
  const problemsOf = ({ path, pointer }: Row) => studio.problemsIn(path, pointer);
  const found = useMemo(() => {
    const flagged = (row: Row) => (only === "changed" ? changed.has(row) : only === "" || problemsOf(row).length > 0);
    const text = (row: Row) => `${row.id} ${row.name} ${row.details} ${row.within} ${row.path}`;
    return all.filter(
      (row) => (space === "" || row.space === space) && flagged(row) && (query === "" || matches(text(row), query)),
    );
  }, [all, query, space, only]);
  const rows = useMemo(
    () =>
      sorted(
        found.filter((row) => kind === "" || row.kind === kind),
        filters,
      ),
    [found, filters],
  );
  const counts = new Map<string, number>();
  found.forEach((row) => counts.set(row.kind, (counts.get(row.kind) ?? 0) + 1));
  const filter = (changes: Partial<Filters>) => onFilters({ ...filters, ...changes });

  const render = (row: Row, index: number) => {
    const { name, icon, colour } = lookOf(row.kind);
    const [problem] = problemsOf(row);
    return (
      <div
        key={index}
        class="line"
        role="row"
        tabIndex={0}
        title={problem?.message ?? row.path}
        onClick={() => studio.reveal(row)}
        onKeyDown={({ key }) => key === "Enter" && studio.reveal(row)}
      >
        <span role="cell" class="row">
          <span class="row" style={{ color: colour }}>
            <Icon name={icon} />
          </span>
          <span class="clip">{name}</span>
        </span>
        <span role="cell" class="row">
          <span class="clip">{row.id}</span>
          {changed.has(row) && <span class="badge warn">draft</span>}
          {problem && <span class={problem.severity === "error" ? "badge bad" : "badge warn"}>{problem.severity}</span>}
        </span>
        {[row.name, row.details, [names.get(row.space) ?? row.space, row.within].filter(Boolean).join(" › ")].map(
          (text, column) => (
            <span key={column} role="cell" class={column === 0 ? "clip" : "clip faint"}>
              {text}
            </span>
          ),
        )}
        {[row.x, row.y, row.level].map((number, column) => (
          <span key={column} role="cell" class="number faint">
            {number}
          </span>
        ))}
      </div>
    );
  };

  return (
    <div class="map-table">
      <div class="row filters">
        <input
          type="search"
          aria-label="Search the table"
          placeholder="Search ids, names, templates and files"
          value={query}
          onInput={(event) => filter({ query: event.currentTarget.value })}
        />
        <select aria-label="Where" value={space} onChange={(event) => filter({ space: event.currentTarget.value })}>
          <option value="">Everywhere</option>
          {[...names].map(([key, name]) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
        </select>
        <select
          aria-label="State"
          value={only}
          onChange={(event) => filter({ only: event.currentTarget.value as Filters["only"] })}
        >
          <option value="">In any state</option>
          <option value="changed">Changed in the draft</option>
          <option value="problems">With problems</option>
        </select>
        <span class="spacer" />
        <span class="faint" role="status">
          {rows.length.toLocaleString("en")} of {all.length.toLocaleString("en")}
        </span>
      </div>
      <div class="row filters kinds">
        <button type="button" aria-pressed={kind === ""} onClick={() => filter({ kind: "" })}>
          All
        </button>
        {KIND_ORDER.filter((one) => counts.has(one) || one === kind).map((one) => (
          <button key={one} type="button" aria-pressed={kind === one} onClick={() => filter({ kind: one })}>
            {lookOf(one).plural}
            <small>{(counts.get(one) ?? 0).toLocaleString("en")}</small>
          </button>
        ))}
      </div>
      <div class="lines" role="table" aria-label="Everything on the maps">
        <div class="line head" role="row">
          {(Object.keys(COLUMNS) as Column[]).map((column) => (
            <span
              key={column}
              role="columnheader"
              class={NUMERIC.has(column) ? "number" : ""}
              aria-sort={sort === column ? (backwards ? "descending" : "ascending") : undefined}
            >
              <button
                type="button"
                class="quiet"
                onClick={() => filter({ sort: column, backwards: sort === column && !backwards })}
              >
                {COLUMNS[column]}
                {sort === column && <Icon name={backwards ? "down" : "up"} />}
              </button>
            </span>
          ))}
        </div>
        {rows.length === 0 && <p class="empty">Nothing matches these filters.</p>}
        <LongList rows={rows} rowHeight={32} role="rowgroup" label="Rows" render={render} />
      </div>
    </div>
  );
}
