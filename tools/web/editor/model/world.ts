// The whole world as the draft has it, indexed for the views. Make a new one after each change.

import type { Point, TerrainKind } from "@wildkeep/sdk";

import { holds, type Area } from "./area.js";
import { terrainIn } from "./cells.js";
import { templatesIn, type Family, type Template } from "./templates.js";
import { folderOf, mapKey, sheetOf, thingsIn, type Sheet, type Thing } from "./things.js";
import { child, perTree, startsWith, textOf, type Pointer, type Table, type Value } from "./tree.js";

export interface TerrainEntry extends TerrainKind {
  glyph: string;
}

/** What the editor takes from the live world, since it has defaults in it or is not in a data file. */
export interface Catalog {
  name: string;
  start: { space: string; x: number; y: number };
  terrains: TerrainEntry[];
  scripts: string[];
  maps: {
    id: string;
    name: string;
    x1: number;
    y1: number;
    x2: number;
    y2: number;
    fill?: string;
    wilderness: boolean;
    tiled?: string;
  }[];
}

/** What one canvas shows: a map with its segments, or a blueprint. */
export interface Space {
  key: string;
  id: string;
  name: string;
  indoors: boolean;
  area: Area;
  /** The terrain between segments. */
  fill: string | undefined;
  wilderness: boolean;
  /** The file of a Tiled map. Its segments lie over it, and their blanks leave its cells as they are. */
  tiled?: string | undefined;
  sheets: Sheet[];
}

const MOST_ANCESTORS = 64;

const piecesIn = perTree((tree, path) => {
  const pieces = new Map<Table, Thing[]>();
  for (const thing of thingsIn(tree, path)) {
    pieces.set(thing.owner, [...(pieces.get(thing.owner) ?? []), thing]);
  }
  return pieces;
});

export function sheetAt(space: Pick<Space, "sheets">, point: Point): Sheet | undefined {
  return space.sheets.find((sheet) => holds(sheet.area, point));
}

/** The terrain's id, or undefined where there is no cell or only wilderness. */
export function terrainAt(space: Space, point: Point, level: number): string | undefined {
  const sheet = sheetAt(space, point);
  const cell = sheet && { x: point.x - sheet.area.x, y: point.y - sheet.area.y };
  const own = sheet && cell && terrainIn(sheet.parts, sheet.tree.legend, cell, level);
  const filled = level === 0 && holds(space.area, point) && (sheet !== undefined || !space.wilderness);
  return own ?? (filled ? space.fill : undefined);
}

export class World {
  readonly sheets: Sheet[];
  readonly spaces: Space[];
  readonly terrains: ReadonlyMap<string, TerrainEntry>;
  private readonly files: ReadonlyMap<string, Table>;
  private readonly thingsBySpace = new Map<string, Thing[]>();
  private readonly families = new Map<Family, { all: Template[]; byId: Map<string, Template> }>();

  constructor(
    readonly trees: [path: string, tree: Table][],
    readonly catalog: Catalog,
  ) {
    this.files = new Map(trees);
    this.terrains = new Map(catalog.terrains.map((terrain) => [terrain.id, terrain]));
    this.sheets = trees
      .filter(([path]) => ["segments", "interiors"].includes(folderOf(path)))
      .map(([path, tree]) => sheetOf(tree, path));
    const maps = catalog.maps.map(({ id, name, x1, y1, x2, y2, fill, wilderness, tiled }): Space => {
      const area = { x: x1, y: y1, width: x2 - x1 + 1, height: y2 - y1 + 1 };
      const sheets = this.sheets.filter((sheet) => sheet.space === mapKey(id));
      return { key: mapKey(id), id, name, indoors: false, area, fill, wilderness, tiled, sheets };
    });
    const interiors = this.sheets
      .filter((sheet) => sheet.indoors)
      .map((sheet): Space => {
        const { id, name, area } = sheet;
        return { key: sheet.space, id, name, indoors: true, area, fill: undefined, wilderness: false, sheets: [sheet] };
      });
    this.spaces = [...maps, ...interiors];
  }

  space(key: string): Space | undefined {
    return this.spaces.find((space) => space.key === key);
  }

  sheet(path: string): Sheet | undefined {
    return this.sheets.find((sheet) => sheet.path === path);
  }

  /** Of one space, or with "" of all. */
  things(space = ""): Thing[] {
    let things = this.thingsBySpace.get(space);
    if (!things) {
      const all = this.trees.flatMap(([path, tree]) => thingsIn(tree, path));
      things = space === "" ? all : all.filter((thing) => thing.space === space);
      this.thingsBySpace.set(space, things);
    }
    return things;
  }

  /** The innermost thing that a place in a file is part of. */
  thingAt(path: string, pointer: Pointer): Thing | undefined {
    const owned = thingsIn(this.files.get(path), path).filter((thing) => startsWith(pointer, thing.ownerPointer));
    return owned.filter((thing) => startsWith(pointer, thing.pointer)).at(-1) ?? owned[0];
  }

  /** The thing's owner and all its pieces. */
  piecesOf({ path, owner }: Thing): Thing[] {
    const tree = this.files.get(path);
    return (tree && piecesIn(tree, path).get(owner)) ?? [];
  }

  templates(family: Family): Template[] {
    return this.family(family).all;
  }

  template(family: Family, id: string): Template | undefined {
    return this.family(family).byId.get(id);
  }

  templateAt(path: string, pointer: Pointer): Template | undefined {
    const tree = this.files.get(path);
    return tree && templatesIn(tree, path).find((template) => startsWith(pointer, template.pointer));
  }

  /** What a template would have for a key if it did not set it. */
  inherited(template: Template, key: string): Value {
    let ancestor: Template | undefined = template;
    for (let depth = 0; ancestor && depth < MOST_ANCESTORS; depth++) {
      ancestor = this.template(template.family, textOf(ancestor.value.base_id));
      const value = child(ancestor?.value, key);
      if (value !== undefined) {
        return value;
      }
    }
    return undefined;
  }

  nameOf(family: Family, id: string): string {
    const template = this.template(family, id);
    return (template && textOf(template.value.name ?? this.inherited(template, "name"))) ?? "";
  }

  private family(family: Family) {
    let found = this.families.get(family);
    if (!found) {
      const all = this.trees.flatMap(([path, tree]) => templatesIn(tree, path)).filter((one) => one.family === family);
      found = { all, byId: new Map(all.map((template) => [template.id, template])) };
      this.families.set(family, found);
    }
    return found;
  }
}
