// The kinds of thing that lie on a map.

import type { IconName } from "../shell/icons.js";

export interface Kind {
  name: string;
  plural: string;
  icon: IconName;
  colour: string;
  /** The key that holds them, in the file or in their owner. */
  list: string;
  /** A point is anywhere, a cell is a whole one, and a rectangle is `x1`, `y1`, `x2`, `y2`. */
  shape: "point" | "cell" | "rectangle";
  /** What its panel always shows. Other keys are shown when they are set. */
  fields: string[];
  /** The start of a new one's id. Without this, it has no id. */
  stem?: string;
  /** Indoors it must be in a room, which its `room_id` names. */
  roomed?: boolean;
  /** It needs terrain that can be entered. */
  passable?: boolean;
}

const PLACE = ["x", "y", "level"];
const CORNERS = ["x1", "y1", "x2", "y2"];

// prettier-ignore
const TABLE = {
  item_spawn: {
    name: "Item spawn", plural: "Item spawns", icon: "item", colour: "#ffd97a",
    list: "world_item_spawns", shape: "point", stem: "item", roomed: true,
    fields: [
      "id", "label", "item_template", "quantity", "once_per_character", "reward_only", "respawn_ticks",
      "x", "y", "z", "level", "room_id", "scatter_m", "yaw",
    ],
  },
  node: {
    name: "Resource node", plural: "Resource nodes", icon: "node", colour: "#8fdc9a",
    list: "resource_nodes", shape: "point", stem: "node", roomed: true,
    fields: [
      "id", "label", "item_template", "loot_table", "harvest_ticks", "respawn_ticks", "blocking", ...PLACE, "room_id",
    ],
  },
  building: {
    name: "Building", plural: "Buildings", icon: "building", colour: "#f0a878",
    list: "buildings", shape: "point", stem: "building", passable: true,
    fields: ["id", "name", "blueprint", ...PLACE],
  },
  door: {
    name: "Door", plural: "Doors", icon: "door", colour: "#d9b38c",
    list: "doors", shape: "cell", stem: "door", passable: true,
    fields: ["id", "name", "state", "key", ...PLACE],
  },
  object: {
    name: "Object", plural: "Objects", icon: "lever", colour: "#b8e07a",
    list: "objects", shape: "point", stem: "object",
    fields: ["id", "name", "sprite", "text", "doors", "effect", "damage", "script_id", ...PLACE],
  },
  trigger: {
    name: "Trigger", plural: "Triggers", icon: "trigger", colour: "#ff9fd0",
    list: "triggers", shape: "rectangle", stem: "trigger",
    fields: ["id", "text", "damage", "effect", "doors", "script_id", ...CORNERS, "level"],
  },
  room: {
    name: "Room", plural: "Rooms", icon: "room", colour: "#8cc4ff",
    list: "rooms", shape: "rectangle", stem: "room",
    fields: ["id", "name", ...CORNERS, "level", "description"],
  },
  spawner: {
    name: "Enemy spawner", plural: "Enemy spawners", icon: "spawner", colour: "#ff8577",
    list: "spawners", shape: "point", stem: "spawner", roomed: true, passable: true,
    fields: ["id", "encounter", "room_type", "spawn_filter", "spawn_count_range", "trigger", "respawn_ticks", ...PLACE, "room_id"],
  },
  spawn_point: {
    name: "Spawn point", plural: "Spawn points", icon: "target", colour: "#ff8577",
    list: "spawn_points", shape: "point", passable: true, fields: [],
  },
  region: {
    name: "Spawn region", plural: "Spawn regions", icon: "region", colour: "#d5a6ff",
    list: "areas", shape: "rectangle", stem: "region",
    fields: [
      "id", "name", "mobile_ids", "npc_list_ids", "item_ids", "max", "call", "min_minutes", "max_minutes",
      "only_outside",
    ],
  },
  exclude: {
    name: "Exclude", plural: "Excludes", icon: "exclude", colour: "#ff8577",
    list: "exclude", shape: "rectangle", fields: [],
  },
  landmark: {
    name: "Landmark", plural: "Landmarks", icon: "landmark", colour: "#f7b2d9",
    list: "landmark", shape: "cell", stem: "landmark",
    fields: ["id", "name", "x", "y", "radius", "terrain", "centre", "description"],
  },
  stairs: {
    name: "Stairs", plural: "Stairs", icon: "stairs", colour: "#e8d5b0",
    list: "stairs", shape: "cell", passable: true, fields: PLACE,
  },
  exit: {
    name: "Exit", plural: "Exits", icon: "exit", colour: "#b9a4ff",
    list: "exits", shape: "cell", passable: true, fields: ["name", ...PLACE, "to"],
  },
  waypoint: {
    name: "Waypoint", plural: "Waypoints", icon: "waypoint", colour: "#7fe0dc",
    list: "waypoints", shape: "point", stem: "waypoint", passable: true, fields: ["id", ...PLACE],
  },
  roof: {
    name: "Roof", plural: "Roofs", icon: "roof", colour: "#c4c9d6",
    list: "roofs", shape: "rectangle", fields: [...CORNERS, "level"],
  },
  height: {
    name: "Raised ground", plural: "Raised ground", icon: "height", colour: "#e0c080",
    list: "heights", shape: "rectangle", fields: ["height", ...CORNERS, "level"],
  },
  blocked: {
    name: "Blocked area", plural: "Blocked areas", icon: "blocked", colour: "#ff9f5a",
    list: "blocked", shape: "rectangle", fields: [...CORNERS, "level"],
  },
  entrance: {
    name: "Entrance", plural: "Entrances", icon: "exit", colour: "#e8d5b0",
    list: "entrance", shape: "point", passable: true, fields: PLACE,
  },
} satisfies Record<string, Kind>;

export type KindId = keyof typeof TABLE;

export const KINDS: Record<KindId, Kind> = TABLE;

const OWNERS: Partial<Record<KindId, KindId>> = { exclude: "region", spawn_point: "spawner" };

/** An exclude is part of a region, and a spawn point of a spawner. All else is its own owner. */
export function ownerKind(kind: KindId): KindId {
  return OWNERS[kind] ?? kind;
}

/** Those that are shown, locked and listed on their own. */
export const LAYERS = (Object.keys(KINDS) as KindId[]).filter((kind) => ownerKind(kind) === kind);
