// What the files of segments, blueprints and regions put on a map, in the map's own metres.

import type { Point } from "@wildkeep/sdk";

import { cellAt, cellsBetween, shifted, type Area } from "./area.js";
import { partsOf, type Part } from "./cells.js";
import { KINDS, LAYERS, type KindId } from "./kinds.js";
import { hasSpawnPoints } from "./spawn-points.js";
import { idOf, isTable, listOf, numberOf, perTree, tableOf, textOf, type Pointer, type Table } from "./tree.js";

/** A segment or a blueprint. */
export interface Sheet {
  path: string;
  tree: Table;
  id: string;
  name: string;
  indoors: boolean;
  /** The key of the space that it is, or is part of. */
  space: string;
  area: Area;
  parts: [Part, ...Part[]];
  things: Thing[];
}

export interface Thing {
  kind: KindId;
  path: string;
  /** The table that has its coordinates. */
  pointer: Pointer;
  value: Table;
  /** What it is a piece of, such as a rectangle's region. Most things are their own owners. */
  ownerPointer: Pointer;
  owner: Table;
  space: string;
  /** Undefined for a region or a landmark. */
  sheet: Sheet | undefined;
  /** Undefined for a region, which is on every level. */
  level: number | undefined;
  /** A point is the middle of one square metre. Undefined for a building with no doorway, or a spawner with points. */
  area: Area | undefined;
}

export type PlacedThing = Thing & { area: Area };

const STOREY = 2;

export function isPlaced(thing: Thing): thing is PlacedThing {
  return thing.area !== undefined;
}

export function mapKey(map: string): string {
  return `map:${map}`;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.indexOf("/"), 0));
}

export function titleOf({ kind, owner }: Thing): string {
  return textOf(owner.label) || textOf(owner.name) || idOf(owner) || KINDS[kind].name;
}

/** A trigger of one cell may have `x` and `y` in place of its corners. */
export function isOneCell(kind: KindId, value: Table): boolean {
  return kind === "trigger" && [value.x1, value.y1, value.x2, value.y2].every((side) => side === undefined);
}

function areaOf(kind: KindId, value: Table, origin: Point): Area | undefined {
  const point = (x: string, y: string) => ({ x: numberOf(value[x]), y: numberOf(value[y]) });
  const shape = isOneCell(kind, value) ? "cell" : KINDS[kind].shape;
  if (shape === "rectangle") {
    return shifted(cellsBetween(point("x1", "y1"), point("x2", "y2")), origin);
  }
  if (typeof value.x !== "number" || (kind === "spawner" && hasSpawnPoints(value))) {
    return undefined;
  }
  const { x, y } = point("x", "y");
  return shifted(shape === "cell" ? cellAt({ x, y }) : { x: x - 0.5, y: y - 0.5, width: 1, height: 1 }, origin);
}

/** Without a `level`, an item spawn goes by its `z`, and anything in a room by that room's. */
export function levelOf(kind: KindId, value: Table, sheet: Sheet): number {
  if (typeof value.level === "number" || kind === "node") {
    return numberOf(value.level);
  }
  if (typeof value.z === "number") {
    const levels = sheet.parts.map((part) => part.level);
    const below = Math.floor(value.z / numberOf(sheet.tree.storey, STOREY));
    return Math.max(Math.min(...levels), ...levels.filter((level) => level <= below));
  }
  const room = textOf(value.room_id);
  return room === "" ? 0 : numberOf(tableOf(listOf(sheet.tree.rooms).find((entry) => idOf(entry) === room)).level);
}

function tablesIn(owner: Table, at: Pointer, key: string): [Pointer, Table][] {
  const held = owner[key];
  if (isTable(held)) {
    return [[[...at, key], held]];
  }
  return listOf(held).flatMap((entry, index): [Pointer, Table][] =>
    isTable(entry) ? [[[...at, key, index], entry]] : [],
  );
}

function thingsOn(sheet: Sheet): Thing[] {
  const { path, space } = sheet;
  const things: Thing[] = [];
  for (const kind of LAYERS.filter((kind) => kind !== "region" && kind !== "landmark")) {
    for (const [pointer, value] of tablesIn(sheet.tree, [], KINDS[kind].list)) {
      const level = levelOf(kind, value, sheet);
      const shared = { path, space, sheet, ownerPointer: pointer, owner: value };
      things.push({ ...shared, kind, pointer, value, level, area: areaOf(kind, value, sheet.area) });
      for (const [inner, point] of kind === "spawner" ? tablesIn(value, pointer, KINDS.spawn_point.list) : []) {
        const place = {
          level: numberOf(point.level, numberOf(value.level)),
          area: areaOf("spawn_point", point, sheet.area),
        };
        things.push({ ...shared, ...place, kind: "spawn_point", pointer: inner, value: point });
      }
    }
  }
  return things;
}

export const sheetOf = perTree((tree, path): Sheet => {
  const indoors = folderOf(path) === "interiors";
  const parts = partsOf(tree);
  const origin = tableOf(tree.origin);
  const sheet: Sheet = {
    path,
    tree,
    id: idOf(tree),
    name: textOf(tree.name) || idOf(tree) || path,
    indoors,
    space: indoors ? path : mapKey(textOf(tree.map)),
    area: { x: numberOf(origin.x), y: numberOf(origin.y), width: parts[0].width, height: parts[0].height },
    parts,
    things: [],
  };
  sheet.things = thingsOn(sheet);
  return sheet;
});

/** Every rectangle of a file in spawns/. */
export const regionsOf = perTree((tree, path): Thing[] => {
  const space = mapKey(path.split("/")[1] ?? "");
  const things: Thing[] = [];
  for (const [ownerPointer, owner] of tablesIn(tree, [], "spawn")) {
    for (const kind of ["region", "exclude"] as const) {
      for (const [pointer, value] of tablesIn(owner, ownerPointer, KINDS[kind].list)) {
        const area = areaOf(kind, value, { x: 0, y: 0 });
        things.push({
          kind,
          path,
          pointer,
          value,
          ownerPointer,
          owner,
          space,
          sheet: undefined,
          level: undefined,
          area,
        });
      }
    }
  }
  return things;
});

/** One file may hold those of several maps. */
const landmarksOf = perTree((tree, path): Thing[] =>
  tablesIn(tree, [], KINDS.landmark.list).map(([pointer, value]) => ({
    ...{ path, pointer, value, ownerPointer: pointer, owner: value, sheet: undefined, level: 0 },
    kind: "landmark",
    space: mapKey(textOf(value.map)),
    area: areaOf("landmark", value, { x: 0, y: 0 }),
  })),
);

export function thingsIn(tree: Table | undefined, path: string): Thing[] {
  const folder = folderOf(path);
  if (tree && (folder === "segments" || folder === "interiors")) {
    return sheetOf(tree, path).things;
  }
  if (tree && folder === "landmarks") {
    return landmarksOf(tree, path);
  }
  return tree && folder === "spawns" ? regionsOf(tree, path) : [];
}
