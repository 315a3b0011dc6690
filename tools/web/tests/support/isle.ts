// A small world as the editor gets it from the server.

import type { Table } from "../../editor/model/tree.js";
import type { Catalog } from "../../editor/model/world.js";

export const [WEST, EAST, HUT, REGIONS] = [
  "segments/west.yaml",
  "segments/east.yaml",
  "interiors/hut.yaml",
  "spawns/isle/a.toml",
];
export const SPAWNS = "world_item_spawns";

export const FILES: Record<string, Table> = {
  [WEST]: {
    id: "west",
    map: "isle",
    width: 10,
    height: 10,
    fill: "grass",
    [SPAWNS]: [
      { id: "pear-1", item_template: "pear", x: 8.5, y: 2.5, from_the_future: { a: [1] } },
      { id: "pear-2", item_template: "pear", x: 1.5, y: 1.5 },
    ],
    exits: [{ x: 9, y: 9, to: { x: 2.5, y: 2.5 } }],
  },
  [EAST]: { id: "east", map: "isle", origin: { x: 10, y: 0 }, width: 10, height: 10, fill: "grass" },
  [HUT]: {
    id: "hut",
    legend: { "#": "wall", ".": "floor" },
    tiles: ["######", "#....#", "######"],
    levels: [{ level: 1, tiles: ["...."] }],
    entrance: { x: 1.5, y: 1.5 },
    rooms: [
      { id: "den", x1: 1, y1: 1, x2: 2, y2: 1 },
      { id: "loft", x1: 0, y1: 0, x2: 3, y2: 0, level: 1 },
    ],
    [SPAWNS]: [{ id: "hidden", item_template: "pear", x: 0.5, y: 0.5, room_id: "loft" }],
  },
  [REGIONS]: {
    spawn: [
      {
        id: "orchard",
        item_ids: ["pear"],
        areas: [{ x1: 0, y1: 0, x2: 4, y2: 4 }],
        exclude: [{ x1: 1, y1: 1, x2: 1, y2: 1 }],
      },
    ],
  },
  "items/fruit.toml": { item: [{ id: "pear", item_id: "pear", props: { key: "pear" } }] },
  "drops/tree.toml": { drops: [["any", "pear, 50, 1-2", { drop: "pear, 5", min_level: 3 }, "!pear"]] },
};

export const CATALOG: Catalog = {
  name: "Test",
  start: { space: "isle", x: 0, y: 0 },
  scripts: [],
  maps: [{ id: "isle", name: "Isle", x1: 0, y1: 0, x2: 29, y2: 9, fill: "grass", wilderness: false }],
  terrains: ["grass", "floor", "wall"].map((id) => ({
    id,
    name: id,
    movement: id === "wall" ? "none" : "land",
    cost: 1,
    blocks_sight: false,
    color: "#000000",
    glyph: ".",
  })),
};
