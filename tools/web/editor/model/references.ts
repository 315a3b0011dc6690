// Which keys name other definitions: for choosing from a list, for "used by", and for renaming.

import { Refusal, type Batch } from "./draft.js";
import { formatDrop, parseDrop } from "./drop-entry.js";
import type { Address } from "./placing.js";
import { PLAY_REFERENTS, scopeOf, targetId, targetsIn, type Target } from "./play.js";
import { isDropScript, isPlayFile, templatesIn, type Family } from "./templates.js";
import { folderOf, type Thing } from "./things.js";
import { equal, idOf, isTable, listOf, perTree, tableOf, textOf, valueAt, withKeys } from "./tree.js";
import type { Pointer, Value } from "./tree.js";
import type { World } from "./world.js";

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

interface Reference extends Address {
  referent: Referent;
  id: string;
  inDropScript: boolean;
}

const referencesIn = perTree((tree, path) => {
  const found: Reference[] = [];
  const naming = isPlayFile(path) ? PLAY_REFERENTS : REFERENTS;
  const walk = (value: Value, pointer: Pointer, key: string) => {
    if (Array.isArray(value)) {
      value.forEach((entry, index) => walk(entry, [...pointer, index], key));
    } else if (isTable(value)) {
      Object.entries(value).forEach(
        ([inner, entry]) => FREE_FORM.has(inner) || walk(entry, [...pointer, inner], inner),
      );
    } else if ((key === "drops" || key === "drop") && typeof value === "string" && /^\s*!|,/.test(value)) {
      const { target, nested } = parseDrop(value);
      found.push({ path, pointer, referent: nested ? "loot" : "item", id: target, inDropScript: true });
    } else if (key === "base_id" || naming.has(key) || pointer[0] === "room_type_encounters") {
      const referent = referentAt(path, pointer);
      if (referent) {
        found.push({ path, pointer, referent, id: textOf(value), inDropScript: false });
      }
    }
  };
  walk(tree, [], "");
  return found;
});

export function referencesTo(world: World, referent: Referent, id: string): Reference[] {
  return world.trees.flatMap(([path, tree]) =>
    referencesIn(tree, path).filter((reference) => reference.referent === referent && reference.id === id),
  );
}

/** To a node or a stage, whose id means something only in its own dialogue or quest. `part` is where it is. */
export function referencesToPart(
  world: World,
  referent: "dialogue_node" | "stage",
  id: string,
  part: Address,
): Reference[] {
  const scope = scopeOf(world, referent, part);
  return referencesTo(world, referent, id).filter((reference) => scopeOf(world, referent, reference) === scope);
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

function publishedIds(batch: Batch, { path, pointer }: Address): string[] {
  const tree = batch.draft.published.get(path)?.tree ?? undefined;
  const alone = tree && pointer.length === 0 ? templatesIn(tree, path).map((template) => template.id) : [];
  return [...alone, ...listOf(valueAt(tree, pointer.slice(0, -1))).map(idOf)];
}

export interface Renaming extends Address {
  from: string;
  to: string;
  /** What others know it as, if they can name it. */
  referent: Referent | undefined;
  /** Whether saved state goes by its id, so that it takes `renamed_from`. */
  saved: boolean;
}

/** Follows a thing on a map into the quests, dialogues and recipes that name it, or name something inside it. */
function renameTargets(batch: Batch, world: World, { path, pointer, to }: Renaming): void {
  const isRenamed = (thing: Thing) => thing.path === path && equal([...thing.ownerPointer], [...pointer]);
  const targets = world.sheet(path) ? targetsIn(world) : [];
  for (const { referent, id, things } of targets.filter((target) => target.things.some(isRenamed))) {
    const shared = targets.some(
      (other) => other.referent === referent && other.id === id && !other.things.some(isRenamed),
    );
    const after = targetId(things.map((thing) => (isRenamed(thing) ? to : idOf(thing.owner))));
    for (const reference of shared ? [] : referencesTo(world, referent, id)) {
      batch.set(reference.path, reference.pointer, after);
    }
  }
}

/** Changes an id, and every place in the data files that names it. */
export function rename(batch: Batch, world: World, renaming: Renaming): void {
  const { path, pointer, from, to, referent, saved } = renaming;
  const local = referent === "room" || referent === "door" || referent === "spawner";
  const references =
    referent === "dialogue_node" || referent === "stage"
      ? referencesToPart(world, referent, from, renaming)
      : referent && referencesTo(world, referent, from);
  renameTargets(batch, world, renaming);
  for (const reference of references ?? []) {
    if (reference.inDropScript && /[,!]/.test(to)) {
      throw new Refusal("A drop script names this, so its id cannot hold a comma or an exclamation mark.");
    }
    if (!local || reference.path === path) {
      const before = textOf(batch.get(reference.path, reference.pointer));
      const after = reference.inDropScript ? formatDrop({ ...parseDrop(before), target: to }) : to;
      batch.set(reference.path, reference.pointer, after);
    }
  }
  const value = tableOf(batch.get(path, pointer));
  const template = world.templateAt(path, pointer);
  if (template && isDropScript(template)) {
    batch.set(path, [], undefined);
    batch.set(path.replace(/[^/]*(\.[^.]*)$/, `${to}$1`), [], value);
    return;
  }
  const known = Array.isArray(value.renamed_from) ? value.renamed_from : [value.renamed_from];
  const former = [...known.map(textOf), saved && publishedIds(batch, renaming).includes(from) ? from : ""];
  const names = [...new Set(former)].filter((name) => name !== "" && name !== to);
  batch.set(path, pointer, withKeys(value, { id: to, renamed_from: names.length > 1 ? names : names[0] }));
}
