// The cells of a segment or a blueprint, as its `legend`, `tiles`, `fill` and `levels` give them.

import type { Point } from "@wildkeep/sdk";

import { holds, type Area } from "./area.js";
import { child, isTable, listOf, numberOf, tableOf, textOf, valueAt, withKeys, withValue } from "./tree.js";
import type { Pointer, Table, Value } from "./tree.js";

/** Indexed by cell. A row is split up only if it has characters that take two UTF-16 units. */
export type Row = string | string[];

/** A rectangle of one level, measured from the file's origin. */
export interface Part extends Area {
  level: number;
  /** The table that defines it: the file's top, or an entry of `levels`. */
  pointer: Pointer;
  /** Undefined for a rectangle of one terrain, `fill`. */
  rows: Row[] | undefined;
  fill: string;
}

const SPARE_GLYPHS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+*=%&$@^<>/|;!?()[]{}";
/** Latin letters with accents, for a legend that has used up ASCII. */
const FIRST_WIDE_GLYPH = 0x100;

const rowsByTiles = new WeakMap<object, Row[]>();

function rowsOf(tiles: Value): Row[] | undefined {
  const split = (row: string): Row => (/[\ud800-\udfff]/.test(row) ? Array.from(row) : row);
  if (!Array.isArray(tiles)) {
    return typeof tiles === "string" ? tiles.replace(/\n+$/, "").split("\n").map(split) : undefined;
  }
  const rows = rowsByTiles.get(tiles) ?? tiles.map((row) => split(textOf(row)));
  rowsByTiles.set(tiles, rows);
  return rows;
}

export function rowText(row: Row): string {
  return typeof row === "string" ? row : row.join("");
}

/** `tiles` in the form that the file has them: a list of rows, or one block of text. */
export function tilesLike(before: Value, rows: string[]): Value {
  return typeof before === "string" ? rows.join("\n") + (before.endsWith("\n") ? "\n" : "") : rows;
}

function partOf(table: Table, pointer: Pointer): Part {
  const rows = rowsOf(table.tiles);
  const origin = pointer.length > 0 ? tableOf(table.origin) : {};
  return {
    level: pointer.length > 0 ? numberOf(table.level) : 0,
    pointer,
    rows,
    fill: textOf(table.fill),
    x: numberOf(origin.x),
    y: numberOf(origin.y),
    width: rows ? rows.reduce((widest, row) => Math.max(widest, row.length), 0) : numberOf(table.width, 1),
    height: rows ? rows.length : numberOf(table.height, 1),
  };
}

/** Level 0 comes first. */
export function partsOf(tree: Table): [Part, ...Part[]] {
  const upper = listOf(tree.levels).flatMap((entry, index) =>
    isTable(entry) ? [partOf(entry, ["levels", index])] : [],
  );
  return [partOf(tree, []), ...upper];
}

/** The terrain's id, or undefined for a blank. */
export function terrainIn(parts: Part[], legend: Value, cell: Point, level: number): string | undefined {
  for (const part of parts) {
    if (part.level === level && holds(part, cell)) {
      const glyph = part.rows?.[Math.floor(cell.y) - part.y]?.[Math.floor(cell.x) - part.x] ?? " ";
      const terrain = part.rows ? textOf(child(legend, glyph)) : part.fill;
      if (terrain !== "") {
        return terrain;
      }
    }
  }
  return undefined;
}

/** The first of `wanted`, or else any character, that the legend does not use. */
export function freeGlyph(legend: Table, wanted: string): string {
  const free = (glyph: string) => !Object.hasOwn(legend, glyph);
  let code = FIRST_WIDE_GLYPH;
  while (!free(String.fromCodePoint(code))) {
    code++;
  }
  const plain = Array.from(wanted.replace(/[^!-~]|["'\\]/g, "") + SPARE_GLYPHS);
  return plain.find(free) ?? String.fromCodePoint(code);
}

/** The same cells, with another character for one entry of the legend. */
export function reletter(tree: Table, from: string, to: string): Table {
  const legend = withKeys(tableOf(tree.legend), { [from]: undefined, [to]: child(tree.legend, from) });
  let result: Value = withKeys(tree, { legend });
  for (const { rows, pointer } of partsOf(tree)) {
    if (rows) {
      const tiles = [...pointer, "tiles"];
      const texts = rows.map((row) => rowText(row).split(from).join(to));
      result = withValue(result, tiles, tilesLike(valueAt(tree, tiles), texts));
    }
  }
  return tableOf(result);
}
