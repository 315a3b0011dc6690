// Changing the cells of a segment or a blueprint. Cells here are measured from the file's origin.

import type { Point } from "@wildkeep/sdk";

import { cellAt, holds, union, type Area } from "./area.js";
import { freeGlyph, partsOf, reletter, rowText, terrainIn, tilesLike, type Part } from "./cells.js";
import { Refusal } from "./draft.js";
import { child, listOf, tableOf, textOf, valueAt, withKeys, withValue, type Table, type Value } from "./tree.js";

/** A filled rectangle is written out cell by cell when it is first painted, if it is no larger than this. */
export const MOST_PAINTED_CELLS = 1024 * 1024;

/** An undefined terrain rubs the cell out. */
export interface Paint {
  id: string;
  glyph: string;
}

export function requirePaintable({ width, height }: Pick<Area, "width" | "height">): void {
  if (width * height > MOST_PAINTED_CELLS) {
    const most = MOST_PAINTED_CELLS.toLocaleString("en");
    throw new Refusal(`${width} × ${height} cells are too many to draw one by one: the most is ${most}.`);
  }
}

class Painter {
  constructor(public tree: Table) {}

  /** The legend's character for a terrain, which is added if need be. */
  glyph(paint: Paint | undefined): string {
    const legend = tableOf(this.tree.legend);
    if (!paint) {
      if (child(legend, " ") !== undefined) {
        this.tree = reletter(this.tree, " ", freeGlyph(legend, "_"));
      }
      return " ";
    }
    const known = Object.keys(legend).find((glyph) => textOf(legend[glyph]) === paint.id);
    const glyph = known ?? freeGlyph(legend, paint.glyph + paint.id);
    if (known === undefined) {
      this.tree = withKeys(this.tree, { legend: { ...legend, [glyph]: paint.id } });
    }
    return glyph;
  }

  parts(level: number): Part[] {
    return partsOf(this.tree).filter((part) => part.level === level);
  }

  /** Leaves the level as one part of `tiles` that covers `area`. What lay outside it is dropped. */
  reshape(level: number, area: Area): void {
    requirePaintable(area);
    this.glyph(undefined);
    const parts = this.parts(level);
    const grid = Array.from({ length: area.height }, () => new Array<string>(area.width).fill(" "));
    for (const part of parts) {
      const fill = part.rows || part.fill === "" ? " " : this.glyph({ id: part.fill, glyph: "." });
      grid.forEach((row, y) =>
        row.forEach((before, x) => {
          const cell = { x: area.x + x, y: area.y + y };
          const glyph = part.rows?.[cell.y - part.y]?.[cell.x - part.x] ?? fill;
          row[x] = holds(part, cell) && glyph !== " " ? glyph : before;
        }),
      );
    }
    const [first, ...others] = parts;
    const pointer = first?.pointer ?? ["levels", listOf(this.tree.levels).length];
    const before = tableOf(valueAt(this.tree, pointer));
    const rows = grid.map((row) => row.join(""));
    const place = level === 0 ? {} : { level, origin: area.x || area.y ? { x: area.x, y: area.y } : undefined };
    const shape = { tiles: tilesLike(before.tiles, rows), width: undefined, height: undefined, fill: undefined };
    let tree: Value = withValue(this.tree, pointer, withKeys(before, { ...place, ...shape }));
    for (const other of others.reverse()) {
      tree = withValue(tree, other.pointer, undefined);
    }
    this.tree = tableOf(tree);
  }

  put(part: Part, cells: Point[], glyph: string): void {
    const touched = new Map<number, string[]>();
    for (const cell of cells.filter((cell) => holds(part, cell))) {
      const y = cell.y - part.y;
      const row = touched.get(y) ?? Array.from({ length: part.width }, (_, x) => part.rows?.[y]?.[x] ?? " ");
      row[cell.x - part.x] = glyph;
      touched.set(y, row);
    }
    // Short rows are allowed only beside a blank, and this may have painted over the last one.
    const rows = (part.rows ?? []).map((row, y) => touched.get(y) ?? row);
    const texts = rows.map((row) => rowText(row) + " ".repeat(part.width - row.length));
    const pointer = [...part.pointer, "tiles"];
    this.tree = tableOf(withValue(this.tree, pointer, tilesLike(valueAt(this.tree, pointer), texts)));
  }
}

export function painted(tree: Table, level: number, wanted: Point[], paint: Paint | undefined): Table {
  const all = partsOf(tree);
  const cells = wanted.filter((cell) => holds(all[0], cell) && terrainIn(all, tree.legend, cell, level) !== paint?.id);
  if (cells.length === 0) {
    return tree;
  }
  const painter = new Painter(tree);
  const parts = painter.parts(level);
  if (!cells.every((cell) => parts.some((part) => part.rows && holds(part, cell)))) {
    painter.reshape(level, [...parts, ...cells.map(cellAt)].reduce(union));
  }
  const glyph = painter.glyph(paint);
  for (const part of painter.parts(level).filter((part) => part.rows)) {
    painter.put(part, cells, glyph);
  }
  // A level that is rubbed out altogether goes.
  for (const part of level === 0 ? [] : painter.parts(level).reverse()) {
    if (!paint && part.rows?.every((row) => rowText(row).trim() === "")) {
      const rest = listOf(withValue(painter.tree.levels, part.pointer.slice(1), undefined));
      painter.tree = withKeys(painter.tree, { levels: rest.length > 0 ? rest : undefined });
    }
  }
  return painter.tree;
}

/** The cells of one terrain that are joined to `start` by their sides. */
export function joinedCells(tree: Table, level: number, start: Point): Point[] {
  const parts = partsOf(tree);
  const [bounds] = parts;
  requirePaintable(bounds);
  const terrain = terrainIn(parts, tree.legend, start, level);
  const seen = new Uint8Array(bounds.width * bounds.height);
  const cells: Point[] = [];
  const visit = (x: number, y: number) => {
    const index = y * bounds.width + x;
    if (holds(bounds, { x, y }) && !seen[index] && terrainIn(parts, tree.legend, { x, y }, level) === terrain) {
      seen[index] = 1;
      cells.push({ x, y });
    }
  };
  visit(start.x, start.y);
  for (const { x, y } of cells) {
    visit(x + 1, y);
    visit(x - 1, y);
    visit(x, y + 1);
    visit(x, y - 1);
  }
  return cells;
}

/** Grows or crops level 0 to the east and south. New cells are blank, unless it is all one terrain. */
export function resized(tree: Table, width: number, height: number): Table {
  if (!partsOf(tree)[0].rows) {
    return withKeys(tree, { width, height });
  }
  const painter = new Painter(tree);
  painter.reshape(0, { x: 0, y: 0, width, height });
  return painter.tree;
}

/** `legend` and `tiles` for a new file. */
export function drawn(width: number, height: number, paintAt: (cell: Point) => Paint | undefined): Table {
  requirePaintable({ width, height });
  const painter = new Painter({ legend: {} });
  const glyphs = new Map<string | undefined, string>();
  const glyphAt = (cell: Point) => {
    const paint = paintAt(cell);
    const glyph = glyphs.get(paint?.id) ?? painter.glyph(paint);
    glyphs.set(paint?.id, glyph);
    return glyph;
  };
  const row = (y: number) => Array.from({ length: width }, (_, x) => glyphAt({ x, y })).join("");
  const tiles = Array.from({ length: height }, (_, y) => row(y));
  return { ...painter.tree, tiles };
}
