// The stats and resources of a world, and the tables that have them as keys.

import { rootFileOf } from "./settings.js";
import { folderOf } from "./things.js";
import { idOf, listOf, tableOf, textOf, type Pointer } from "./tree.js";
import type { World } from "./world.js";

interface Named {
  id: string;
  name: string;
}

const BUILT_IN = { max_health: "Max health", damage: "Damage", armour: "Armour", poise: "Poise", speed: "Speed" };
const REQUIREMENTS = { class: "Class", level: "Level" };
const FOLDERS = new Set(["items", "mobiles", "ents", "abilities", "effects", "classes"]);

function named(names: Record<string, string>): Named[] {
  return Object.entries(names).map(([id, name]) => ({ id, name }));
}

function declared({ trees }: World, list: "stat" | "resource"): Named[] {
  const settings = trees.find(([path]) => /^world\.\w+$/.test(path))?.[1];
  return listOf(settings?.[list]).map((entry) => ({
    id: idOf(entry),
    name: textOf(tableOf(entry).name) || idOf(entry),
  }));
}

function statsOf(world: World): Named[] {
  const maxima = declared(world, "resource").map(({ id, name }) => ({ id: `max_${id}`, name: `Max ${name}` }));
  return [...named(BUILT_IN), ...declared(world, "stat"), ...maxima];
}

/** The keys that the table at a place may have, if it goes by stat or by resource. */
export function keysByStat(world: World, path: string, pointer: Pointer): Named[] | undefined {
  const hasStats = FOLDERS.has(folderOf(path)) || (rootFileOf(path) === "world" && pointer[0] === "player");
  switch (hasStats && !pointer.includes("props") && pointer.at(-1)) {
    case "add":
    case "multiply":
    case "stats":
    case "per_level":
    case "per_stat":
      return statsOf(world);
    case "requires":
      return [...named(REQUIREMENTS), ...statsOf(world)];
    case "cost":
    case "restore":
      return declared(world, "resource");
    default:
      return undefined;
  }
}
