// The definitions that have no place on a map: items, mobiles, drop tables and the like.

import { folderOf } from "./things.js";
import { idOf, isTable, listOf, perTree, type Pointer, type Table } from "./tree.js";

export type Family =
  | "item"
  | "mobile"
  | "loot"
  | "npc_list"
  | "encounter"
  | "ability"
  | "effect"
  | "class"
  | "modifier"
  | "dialogue"
  | "quest"
  | "shop"
  | "recipe";

export interface Template {
  family: Family;
  id: string;
  path: string;
  /** Empty when it has a file to itself. */
  pointer: Pointer;
  value: Table;
}

/** These are always in lists. */
const PLAY_FAMILIES = new Map<string, Family>([
  ["dialogues", "dialogue"],
  ["quests", "quest"],
  ["shops", "shop"],
  ["recipes", "recipe"],
]);

/** A file of a family's folder holds a list under the family's name, or one definition at its top. */
const FAMILIES = new Map<string, Family>([
  ["items", "item"],
  ["mobiles", "mobile"],
  ["ents", "mobile"],
  ["loots", "loot"],
  ["drops", "loot"],
  ["npc_lists", "npc_list"],
  ["encounters", "encounter"],
  ["abilities", "ability"],
  ["effects", "effect"],
  ["classes", "class"],
  ["modifiers", "modifier"],
  ...PLAY_FAMILIES,
]);

/** Whether it holds dialogues, quests, shops or recipes. */
export function isPlayFile(path: string): boolean {
  return PLAY_FAMILIES.has(folderOf(path));
}

export function stemOf(path: string): string {
  return path.replace(/^.*\//, "").replace(/\.[^.]*$/, "");
}

/** A drop script goes by its file's name. */
export function isDropScript({ path }: Template): boolean {
  return folderOf(path) === "drops";
}

export const templatesIn = perTree((tree, path): Template[] => {
  const family = FAMILIES.get(folderOf(path));
  if (family === undefined || Object.keys(tree).length === 0) {
    return [];
  }
  const list = tree[family];
  // A file of abilities/ may hold nothing but projectiles, patterns and areas.
  if ((!Array.isArray(list) && family !== "ability" && !isPlayFile(path)) || folderOf(path) === "drops") {
    const id = folderOf(path) === "drops" ? stemOf(path) : idOf(tree) || stemOf(path);
    return [{ family, id, path, pointer: [], value: tree }];
  }
  return listOf(list).flatMap((value, index) =>
    isTable(value) ? [{ family, id: idOf(value), path, pointer: [family, index], value }] : [],
  );
});
