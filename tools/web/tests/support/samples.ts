// Small messages to build tests from.

import {
  Terrain,
  type Chunk,
  type ChunkLevel,
  type EntityState,
  type EntityUpdate,
  type Space,
  type Stack,
  type TerrainKind,
} from "@wildkeep/sdk";

function kind(id: string, movement: TerrainKind["movement"]): TerrainKind {
  return { id, name: id, movement, cost: 1, blocks_sight: id === "wall", color: "#808080" };
}

export const space: Space = {
  type: "space",
  id: "town",
  name: "Town",
  kind: "map",
  x: 0,
  y: 0,
  pvp: false,
  width: 512,
  height: 512,
  speed: 4,
  swimming: false,
  pack_size: 30,
  terrains: [kind("grass", "land"), kind("wall", "none"), kind("water", "water"), kind("fence", "none")],
};

export function update(id: number, fields: Partial<EntityUpdate> = {}): EntityUpdate {
  return { id, x: 0, y: 0, z: 0, level: 0, vx: 0, vy: 0, yaw: 0, ...fields };
}

export function entity(id: number, fields: Partial<EntityState> = {}): EntityState {
  return { ...update(id), kind: "player", display_name: "alice", ...fields };
}

export function stack(id: number, name: string, quantity: number): Stack {
  return { id, template_id: name, display_name: name, quantity };
}

export function flatLevel(level: number, terrain: number[]): ChunkLevel {
  return { level, terrain, heights: [0, 256], roofed: [0, 256] };
}

/** One chunk at the origin, from rows of ".", "#", "~" and "-". */
export function terrainOf(rows: string[], features: Partial<Chunk> = {}, within = space): Terrain {
  const cells = rows.flatMap((row) => Array.from(row.padEnd(16), (glyph) => [".#~-".indexOf(glyph), 1]));
  const terrain = new Terrain(within);
  terrain.add({ x: 0, y: 0, levels: [flatLevel(0, cells.flat())], ...features });
  return terrain;
}
