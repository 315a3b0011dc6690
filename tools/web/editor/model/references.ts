// Which list a field offers to choose from, and what an id may be. Who names what is for the server to say: see uses.ts.

import { PLAY_REFERENTS, type Target } from "./play.js";
import { isPlayFile, type Family } from "./templates.js";
import { folderOf } from "./things.js";
import type { Pointer } from "./tree.js";

export type Referent =
  | Family
  | "blueprint"
  | "building"
  | "map"
  | "terrain"
  | "waypoint"
  | "room"
  | "door"
  | "spawner"
  | "script"
  | "dialogue_node"
  | "stage"
  | Target["referent"];

/** Dialogues, quests, shops and recipes have keys of their own, in play.ts. */
const KEYS: Partial<Record<Referent, string[]>> = {
  item: [
    "item_template",
    "item_id",
    "item_ids",
    "items",
    "item",
    "key",
    "starting_items",
    "currency",
    "guaranteed_item",
  ],
  mobile: ["mobile_id", "mobile_ids", "mobile"],
  loot: ["loot", "loot_table", "loot_template_id"],
  npc_list: ["npc_list_id", "npc_list_ids"],
  encounter: ["encounter", "default_encounter"],
  ability: ["ability", "abilities"],
  effect: ["effect"],
  class: ["class"],
  blueprint: ["blueprint"],
  building: ["building"],
  map: ["map"],
  terrain: ["fill", "avoid", "terrain", "centre"],
  waypoint: ["patrol"],
  room: ["room_id", "enter", "cleared"],
  door: ["open_doors", "doors"],
  spawner: ["defeated"],
  script: ["script_id"],
};

const REFERENTS = new Map(
  Object.entries(KEYS).flatMap(([referent, keys]) => keys.map((key) => [key, referent as Referent] as const)),
);

/** Tables whose keys are the designer's own. */
const FREE_FORM = new Set([
  "props",
  "item_props",
  "tags",
  "skills",
  "resistances",
  "sounds",
  "legend",
  "tiles",
  "features",
  "mood_descriptions",
  "viewer_props",
  // These go by stat or by resource.
  "add",
  "multiply",
  "stats",
  "per_level",
  "per_stat",
  "cost",
  "restore",
]);

/** What the value at a place names, if anything. */
export function referentAt(path: string, pointer: Pointer): Referent | undefined {
  const keys = pointer.filter((step) => typeof step === "string");
  const [key = "", folder] = [keys.at(-1), folderOf(path)];
  if (folder === "messages" || keys.some((step) => FREE_FORM.has(step) || step.startsWith("x-"))) {
    return undefined;
  }
  if (isPlayFile(path)) {
    return keys.length > 1 ? PLAY_REFERENTS.get(key) : undefined;
  }
  if (keys.includes("room_type_encounters")) {
    return typeof pointer.at(-1) === "string" && key !== "room_type_encounters" ? "encounter" : undefined;
  }
  if (keys.at(-2) === "requires" && key !== "class") {
    return undefined;
  }
  if (key === "base_id") {
    return folder === "items" ? "item" : "mobile";
  }
  // On an item, Moongate's item_id is the number of a graphic.
  return key === "item_id" && folder === "items" ? undefined : REFERENTS.get(key);
}

export function idProblem(id: string): string | undefined {
  if (id === "" || id !== id.trim() || /\p{Cc}/u.test(id)) {
    return "An id cannot be empty, or have a space at either end.";
  }
  return new TextEncoder().encode(id).length > 128 ? "An id is at most 128 bytes long." : undefined;
}

/** For an id that is also a file's name. */
export function fileNameProblem(id: string): string | undefined {
  return /^\w[\w-]{0,63}$/.test(id) ? undefined : "Use up to 64 letters, digits, _ and -.";
}
