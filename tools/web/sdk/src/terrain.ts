// The cells and fixtures of one space, as far as the server has sent them.

import { Art } from "./art.js";
import { chunkKey, expand } from "./chunks.js";
import { CHUNK_SIZE } from "./protocol.js";
import type { Chunk, DoorMessage, Features, FeatureLists, Place, Point, Room, Space, TerrainKind } from "./protocol.js";

export interface Cell {
  terrain: TerrainKind;
  height: number;
  roofed: boolean;
}

interface KnownChunk extends Point {
  levels: Map<number, (Cell | undefined)[]>;
  features: FeatureLists;
}

/** Nothing further than this is in view, and a chunk is sent again when it comes back. */
const FORGET_BEYOND = 96;

function roomArea(room: Room): number {
  return (room.x2 - room.x1 + 1) * (room.y2 - room.y1 + 1);
}

export class Terrain {
  private readonly chunks = new Map<string, KnownChunk>();

  /** What a Tiled map looks like. */
  readonly art: Art | undefined;

  constructor(readonly space: Space) {
    this.art = space.art && new Art(space.art);
  }

  add(chunk: Chunk): void {
    const { x, y, levels, tiles, pictures, ...features } = chunk;
    this.art?.add({ x, y, tiles, pictures });
    const known: KnownChunk = { x, y, levels: new Map(), features };
    for (const level of levels) {
      const heights = expand(level.heights, 0);
      const roofed = expand(level.roofed, 0);
      const cells = expand(level.terrain, -1).map((index, i) => {
        const terrain = this.space.terrains[index];
        return terrain && { terrain, height: heights[i] ?? 0, roofed: roofed[i] === 1 };
      });
      known.levels.set(level.level, cells);
    }
    this.chunks.set(chunkKey(x, y), known);
  }

  setDoor({ id, state }: DoorMessage): void {
    for (const door of this.all("doors")) {
      if (door.id === id) {
        door.state = state;
      }
    }
  }

  /** Keeps memory bounded on a long walk. */
  forgetFarFrom(point: Point): void {
    for (const [key, chunk] of this.chunks) {
      if (Math.hypot(chunk.x + CHUNK_SIZE / 2 - point.x, chunk.y + CHUNK_SIZE / 2 - point.y) > FORGET_BEYOND) {
        this.chunks.delete(key);
        this.art?.forget(chunk);
      }
    }
  }

  /** The cell that holds a position; undefined if there is none or it has not been sent. */
  cell(x: number, y: number, level: number): Cell | undefined {
    const chunk = this.chunks.get(chunkKey(x, y));
    return chunk?.levels.get(level)?.[Math.floor(y - chunk.y) * CHUNK_SIZE + Math.floor(x - chunk.x)];
  }

  /** Whether a resource node or a locked door keeps walkers out of a cell. */
  isBarred(x: number, y: number, level: number): boolean {
    const { blocked = [], doors = [] } = this.chunks.get(chunkKey(x, y))?.features ?? {};
    const isHere = (cell: Place) => cell.x === Math.floor(x) && cell.y === Math.floor(y) && cell.level === level;
    return blocked.some(isHere) || doors.some((door) => door.state === "locked" && isHere(door));
  }

  /** The levels that have any cell, lowest first. */
  levels(): number[] {
    const levels = [...this.chunks.values()].flatMap((chunk) => [...chunk.levels.keys()]);
    return [...new Set(levels)].sort((a, b) => a - b);
  }

  /** Every known fixture of a kind. A room is listed once for each chunk that it touches. */
  all<Kind extends keyof Features>(kind: Kind): Features[Kind][] {
    return [...this.chunks.values()].flatMap((chunk): Features[Kind][] => chunk.features[kind] ?? []);
  }

  /** The smallest room that holds a place. */
  roomAt({ x, y, level }: Place): Room | undefined {
    const rooms = this.chunks.get(chunkKey(x, y))?.features.rooms ?? [];
    return rooms
      .filter((room) => room.level === level && x >= room.x1 && x < room.x2 + 1 && y >= room.y1 && y < room.y2 + 1)
      .sort((a, b) => roomArea(a) - roomArea(b))[0];
  }
}
