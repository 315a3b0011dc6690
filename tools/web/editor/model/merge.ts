// Joins two people's edits of one file. Only what both changed, and differently, is a clash.

import { freeGlyph, reletter } from "./cells.js";
import { child, equal, idOf, isTable, tableOf, withKeys } from "./tree.js";
import type { Json, Pointer, Table, Value } from "./tree.js";

export type Choice = "mine" | "theirs" | "both";

export interface Clash {
  /** Like a pointer, with an entry's id in place of its index if it has one. */
  trail: Pointer;
  mine: Value;
  theirs: Value;
  /** Whether each added an entry under the same id, so that both can stay if mine takes another. */
  separable: boolean;
}

type Choose = (clash: Clash) => Choice;

/** Undefined unless every entry has an id of its own. */
function byId(list: Json[]): Map<string, Json> | undefined {
  const entries = new Map(list.map((entry) => [idOf(entry), entry]));
  return entries.size === list.length && !entries.has("") ? entries : undefined;
}

/** The run of `base` that an edit replaced, and what it put there. */
function changedRun(base: Json[], edited: Json[]): { start: number; end: number; entries: Json[] } {
  const shorter = Math.min(base.length, edited.length);
  let [start, tail] = [0, 0];
  while (start < shorter && equal(base[start], edited[start])) {
    start++;
  }
  while (start + tail < shorter && equal(base.at(-1 - tail), edited.at(-1 - tail))) {
    tail++;
  }
  return { start, end: base.length - tail, entries: edited.slice(start, edited.length - tail) };
}

class Merger {
  constructor(private readonly choose: Choose) {}

  value(base: Value, mine: Value, theirs: Value, trail: Pointer): Value {
    if (equal(mine, base) || equal(mine, theirs)) {
      return theirs;
    }
    if (equal(theirs, base)) {
      return mine;
    }
    // Two new files of one name are joined only if they are lists of things, and not each one thing.
    const strangers = base === undefined && trail.length === 0 && idOf(mine) !== "";
    let joined: Value;
    if (isTable(mine) && isTable(theirs) && !strangers) {
      joined = this.table(tableOf(base), mine, theirs, trail);
    } else if (trail.at(-1) === "tiles") {
      joined = this.tiles(base, mine, theirs, trail);
    } else if (Array.isArray(mine ?? []) && Array.isArray(theirs ?? []) && Array.isArray(base ?? [])) {
      joined = this.list((base ?? []) as Json[], (mine ?? []) as Json[], (theirs ?? []) as Json[], trail);
    }
    return joined ?? (this.choose({ trail, mine, theirs, separable: false }) === "theirs" ? theirs : mine);
  }

  private table(base: Table, mine: Table, theirs: Table, trail: Pointer): Table {
    const join = (key: string) => this.value(child(base, key), child(mine, key), child(theirs, key), [...trail, key]);
    return withKeys({}, Object.fromEntries(Object.keys({ ...theirs, ...mine }).map((key) => [key, join(key)])));
  }

  private list(base: Json[], mine: Json[], theirs: Json[], trail: Pointer): Json[] | undefined {
    const [baseIds, myIds, theirIds] = [base, mine, theirs].map(byId);
    if (baseIds && myIds && theirIds) {
      return this.entries(baseIds, myIds, theirIds, trail);
    }
    const runs = [changedRun(base, theirs), changedRun(base, mine)];
    const [first, second] = runs.sort((a, b) => a.start - b.start || a.end - b.end);
    if (first && second && first.end <= second.start) {
      const between = base.slice(first.end, second.start);
      return [
        ...base.slice(0, first.start),
        ...first.entries,
        ...between,
        ...second.entries,
        ...base.slice(second.end),
      ];
    }
    if (base.length === mine.length && base.length === theirs.length) {
      return base.map((entry, index) => this.value(entry, mine[index], theirs[index], [...trail, index]) ?? null);
    }
    return undefined;
  }

  private entries(base: Map<string, Json>, mine: Map<string, Json>, theirs: Map<string, Json>, trail: Pointer): Json[] {
    const ids = new Set([...theirs.keys(), ...mine.keys()]);
    return [...ids].flatMap((id): Json[] => {
      const [my, their] = [mine.get(id), theirs.get(id)];
      if (base.has(id) || my === undefined || their === undefined || equal(my, their)) {
        const joined = this.value(base.get(id), my, their, [...trail, id]);
        return joined === undefined ? [] : [joined];
      }
      const choice = this.choose({ trail: [...trail, id], mine: my, theirs: their, separable: true });
      if (choice !== "both") {
        return [choice === "mine" ? my : their];
      }
      let spare = `${id}-b`;
      while (ids.has(spare)) {
        spare += "b";
      }
      return [their, withKeys(tableOf(my), { id: spare })];
    });
  }

  /** Cell by cell, if nobody changed the size. */
  private tiles(base: Value, mine: Value, theirs: Value, trail: Pointer): Value {
    const rowsOf = (tiles: Value) =>
      typeof tiles === "string" ? tiles.split("\n") : Array.isArray(tiles) ? tiles : [];
    const [baseRows, myRows, theirRows] = [rowsOf(base), rowsOf(mine), rowsOf(theirs)];
    if (baseRows.length === 0 || baseRows.length !== myRows.length || baseRows.length !== theirRows.length) {
      return undefined;
    }
    const rows = baseRows.map((row, y) => this.row(row, myRows[y], theirRows[y], [...trail, y]));
    return typeof theirs === "string" ? rows.join("\n") : rows;
  }

  private row(base: Value, mine: Value, theirs: Value, trail: Pointer): string {
    const [was = [], my = [], their = []] = [base, mine, theirs].map((row) =>
      Array.from(typeof row === "string" ? row : ""),
    );
    let choice: Choice | undefined;
    const cells = Array.from({ length: Math.max(my.length, their.length) }, (_, x) => {
      if (my[x] === was[x] || my[x] === their[x]) {
        return their[x];
      }
      if (their[x] !== was[x]) {
        choice ??= this.choose({ trail, mine, theirs, separable: false });
        return choice === "theirs" ? their[x] : my[x];
      }
      return my[x];
    });
    return cells.join("");
  }
}

/** If each of us gave one new letter to a different terrain, mine takes another letter. */
function withDistinctGlyphs(base: Table, mine: Table, theirs: Table): Table {
  let result = mine;
  for (const [glyph, terrain] of Object.entries(tableOf(mine.legend))) {
    const their = child(theirs.legend, glyph);
    if (child(base.legend, glyph) === undefined && their !== undefined && their !== terrain) {
      result = reletter(result, glyph, freeGlyph({ ...tableOf(result.legend), ...tableOf(theirs.legend) }, ""));
    }
  }
  return result;
}

/** An undefined tree is a file that does not exist. */
export function merge(
  base: Table | undefined,
  mine: Table | undefined,
  theirs: Table | undefined,
  choose: Choose,
): Table | undefined {
  const distinct = base && mine && theirs ? withDistinctGlyphs(base, mine, theirs) : mine;
  const joined = new Merger(choose).value(base, distinct, theirs, []);
  return isTable(joined) ? joined : undefined;
}
