// The cache of painted ground. It holds only what is on or near the screen.

import { CHUNK_SIZE, type Place, type Point, type Terrain } from "@wildkeep/sdk";

import type { Camera } from "./camera.js";
import { paintPatch, PATCH_SIZE, type Patch } from "./patch.js";
import type { Sprites } from "./sprites.js";
import { Textures } from "./textures.js";

export type PlacedPatch = Patch & Place;

/** Metres by which a tree off the screen may reach onto it, sideways and upwards. */
const OVERHANG = { x: 1.5, y: 3.5 };

export class Ground {
  private readonly patches = new Map<string, PlacedPatch>();
  private textures: Textures | undefined;

  constructor(private readonly sprites: Sprites) {}

  forgetAll(): void {
    this.patches.clear();
    this.textures = undefined;
  }

  /** A new chunk also changes the borders of the patches beside it. */
  forgetAround(chunk: Point): void {
    const touches = (start: number, chunkStart: number) =>
      start + PATCH_SIZE >= chunkStart && start <= chunkStart + CHUNK_SIZE;
    this.forgetIf((patch) => touches(patch.x, chunk.x) && touches(patch.y, chunk.y));
  }

  /** The patches of a level that the camera shows. */
  shown(terrain: Terrain, camera: Camera, level: number): PlacedPatch[] {
    if (this.textures?.scale !== camera.scale) {
      this.patches.clear();
      this.textures = new Textures(this.sprites, camera.scale);
    }
    const half = PATCH_SIZE / 2;
    this.forgetIf(({ x, y }) => !camera.shows({ x: x + half, y: y + half }, PATCH_SIZE + half));

    const first = camera.toWorld({ x: 0, y: 0 });
    const last = camera.toWorld({ x: camera.screen.width, y: camera.screen.height });
    const { x: west = 0, y: north = 0, width, height } = terrain.space;
    const align = (metres: number) => Math.floor(metres / PATCH_SIZE) * PATCH_SIZE;
    const [left, top] = [align(Math.max(first.x - OVERHANG.x, west)), align(Math.max(first.y, north))];
    const shown: PlacedPatch[] = [];
    for (let y = top; y < Math.min(last.y + OVERHANG.y, north + height); y += PATCH_SIZE) {
      for (let x = left; x < Math.min(last.x + OVERHANG.x, west + width); x += PATCH_SIZE) {
        const key = `${x},${y},${level}`;
        const patch = this.patches.get(key) ?? { ...paintPatch(terrain, this.textures, { x, y, level }), x, y, level };
        this.patches.set(key, patch);
        shown.push(patch);
      }
    }
    return shown;
  }

  private forgetIf(stale: (patch: PlacedPatch) => boolean): void {
    for (const [key, patch] of this.patches) {
      if (stale(patch)) {
        this.patches.delete(key);
      }
    }
  }
}
