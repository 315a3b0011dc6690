// What a new table starts as and which fields it shows, where the schema's required keys do not make it whole.

import { folderOf } from "./things.js";
import type { Pointer, Table } from "./tree.js";

export interface Starter {
  value: Table;
  fields: string[];
}

const AREA: Starter = { value: { shape: "sphere", range: 2 }, fields: ["shape", "range", "origin"] };

/** In abilities/, by the key that holds the table or its list. */
const OF_ABILITIES = new Map<unknown, Starter>([
  ["timeline", { value: {}, fields: ["tick", "damage", "heal", "effect", "strike", "projectile", "area"] }],
  ["projectile", { value: {}, fields: ["behavior", "initial_speed", "lifetime"] }],
  ["pattern", { value: { generator: "cone", num_projectiles: 3 }, fields: ["generator", "num_projectiles"] }],
  ["pattern_entries", { value: {}, fields: ["position_offset", "rotation_offset", "spawn_delay"] }],
  ["area", AREA],
  ["burst", AREA],
]);

export function starterAt(path: string, pointer: Pointer): Starter | undefined {
  const key = pointer.filter((step) => typeof step === "string").at(-1);
  return folderOf(path) === "abilities" ? OF_ABILITIES.get(key) : undefined;
}
