// What the keys of dialogues, quests, shops and recipes name. The same keys mean other things in other files.

import type { Address } from "./placing.js";
import type { Referent } from "./references.js";
import { isPlayFile } from "./templates.js";
import { titleOf, type Sheet, type Thing } from "./things.js";
import { flagOf, idOf, isTable, listOf, tableOf, textOf, valueAt, type Pointer } from "./tree.js";
import type { World } from "./world.js";

const KEYS: Partial<Record<Referent, string[]>> = {
  item: ["item", "items", "take", "give", "collect", "currency", "sells", "buys", "ingredients", "makes"],
  mobile: ["npcs", "giver", "taker", "kill", "talk"],
  class: ["class"],
  effect: ["effect"],
  quest: ["quest", "quests", "start_quest", "finish_quest"],
  recipe: ["craft"],
  stage: ["stage"],
  dialogue_node: ["start", "next"],
  place: ["reach"],
  station: ["station"],
  reward_spawn: ["reveal"],
  script: ["script_id"],
};

export const PLAY_REFERENTS = new Map(
  Object.entries(KEYS).flatMap(([referent, keys]) => keys.map((key) => [key, referent as Referent] as const)),
);

/** The dialogue whose nodes, or the quest whose stages, are meant at a place. */
function scopeOf(world: World, referent: "dialogue_node" | "stage", { path, pointer }: Address) {
  const holder = isPlayFile(path) ? world.templateAt(path, pointer) : undefined;
  if (!holder || referent === "dialogue_node" || pointer.at(-1) !== "stage") {
    return holder;
  }
  const test = valueAt(holder.value, pointer.slice(holder.pointer.length, -1));
  return world.template("quest", textOf(isTable(test) ? test.quest : test));
}

export function partsInScope(world: World, referent: "dialogue_node" | "stage", path: string, pointer: Pointer) {
  const parts = scopeOf(world, referent, { path, pointer })?.value[referent === "stage" ? "stages" : "nodes"];
  return listOf(parts).map((part) => ({ id: idOf(part), name: "" }));
}

/** Something on a map that a quest, a dialogue or a recipe can name. */
export interface Target {
  referent: "place" | "station" | "reward_spawn";
  id: string;
  name: string;
}

/** `things` are the building, if it is named through one, and then itself. */
function targetOf(referent: Target["referent"], things: Thing[]): Target {
  const id = things.map((thing) => idOf(thing.owner)).join("::");
  return { referent, id, name: things.map(titleOf).reverse().join(", in ") };
}

function targetsOn(sheet: Sheet, building?: Thing): Target[] {
  return sheet.things.flatMap((thing): Target[] => {
    const things = building ? [building, thing] : [thing];
    if (thing.kind === "room" || thing.kind === "trigger") {
      return [targetOf("place", things)];
    }
    if (thing.kind === "item_spawn" && flagOf(thing.owner.reward_only) && (building || !sheet.indoors)) {
      return [targetOf("reward_spawn", things)];
    }
    if (thing.kind === "object" && !building) {
      const kind = textOf(tableOf(thing.owner.props).station);
      return [targetOf("station", things), { referent: "station", id: kind, name: kind }];
    }
    return [];
  });
}

/** Several may share an id, as the rooms of two interiors can. */
export function targetsIn(world: World): Target[] {
  const maps = world.catalog.maps.map(({ id, name }): Target => ({ referent: "place", id, name }));
  const inBuildings = world
    .things()
    .filter((thing) => thing.kind === "building")
    .flatMap((building) => {
      const inside = world.sheets.find(({ indoors, id }) => indoors && id === textOf(building.owner.blueprint));
      return inside ? [targetOf("place", [building]), ...targetsOn(inside, building)] : [];
    });
  return [...maps, ...world.sheets.flatMap((sheet) => targetsOn(sheet)), ...inBuildings].filter(({ id }) => id !== "");
}
