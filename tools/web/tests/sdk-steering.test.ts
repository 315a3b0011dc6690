// The SDK's port of steering, against the vectors that the server has written.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, it } from "node:test";

import { CHUNK_SIZE, directionOf, steer, Terrain } from "@wildkeep/sdk";
import type { DoorState, Point, TerrainKind } from "@wildkeep/sdk";

import { space } from "./support/samples.js";

type Pair = [number, number];

interface VectorMap extends Point {
  name: string;
  swimming: boolean;
  width: number;
  height: number;
  terrain: number[];
  heights: number[];
  blocked: Point[];
  doors: (Point & { state: DoorState })[];
  walks: { from: Pair; direction: Pair; speed: number; path: Pair[] }[];
}

const file = path.join(process.env.WILDKEEP_SOURCE_DIR ?? "", "tests/data/steering_vectors.json");
const vectors = JSON.parse(readFileSync(file, "utf8")) as {
  directions: { input: Pair; direction: Pair }[];
  terrains: Pick<TerrainKind, "movement" | "cost">[];
  maps: VectorMap[];
};

/** As the server would send it, in the four chunks around 0, 0. */
function terrainFrom(map: VectorMap): Terrain {
  const looks = { id: "", name: "", color: "", blocks_sight: false };
  const terrains = vectors.terrains.map(({ movement, cost }) => ({ ...looks, movement, cost: cost / 1000 }));
  const terrain = new Terrain({ ...space, terrains, swimming: map.swimming });
  for (const x of [-CHUNK_SIZE, 0]) {
    for (const y of [-CHUNK_SIZE, 0]) {
      const runs = (values: number[], missing: number) =>
        Array.from({ length: CHUNK_SIZE ** 2 }, (_, i) => {
          const [column, row] = [x + (i % CHUNK_SIZE) - map.x, y + Math.floor(i / CHUNK_SIZE) - map.y];
          return [(column >= 0 && column < map.width ? values[row * map.width + column] : undefined) ?? missing, 1];
        }).flat();
      const within = <Cell extends Point>(cells: Cell[]) =>
        cells.filter((cell) => cell.x < 0 === x < 0 && cell.y < 0 === y < 0).map((cell) => ({ ...cell, level: 0 }));
      const metres = map.heights.map((tenths) => tenths / 10);
      terrain.add({
        x,
        y,
        levels: [{ level: 0, terrain: runs(map.terrain, -1), heights: runs(metres, 0), roofed: [] }],
        blocked: within(map.blocked),
        doors: within(map.doors).map((door) => ({ ...door, id: "", name: "", has_key: false })),
      });
    }
  }
  return terrain;
}

describe("steering", () => {
  it("makes the server's direction of every input", () => {
    assert.ok(vectors.directions.length > 0);
    for (const { input, direction } of vectors.directions) {
      const { x, y } = directionOf(...input);
      assert.deepEqual([x, y], direction, input.join());
    }
  });

  for (const map of vectors.maps) {
    it(`takes the server's every step: ${map.name}`, () => {
      const terrain = terrainFrom(map);
      assert.ok(map.walks.length > 0);
      for (const { from, direction, speed, path: expected } of map.walks) {
        let place = { x: from[0], y: from[1], level: 0 };
        const walked = expected.map(() => {
          place = steer(terrain, place, { x: direction[0], y: direction[1] }, speed);
          return [place.x, place.y];
        });
        assert.deepEqual(walked, expected, JSON.stringify({ from, direction, speed }));
      }
    });
  }
});
