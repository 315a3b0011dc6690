// What the SDK makes of a Tiled map's art.

import assert from "node:assert/strict";
import { it } from "node:test";

import { Art, type ArtPicture, type PlacedTile, type SpaceArt, type Tileset } from "@wildkeep/sdk";

import { Camera } from "../client/draw/camera.js";

const SHEET: Tileset = {
  first: 1,
  count: 6,
  image: "art/a.png",
  x: 2,
  y: 2,
  width: 16,
  height: 16,
  columns: 3,
  spacing: 1,
  drawn_width: 16,
  drawn_height: 16,
  offset_x: 0,
  offset_y: 0,
};
const TALL: Tileset = { ...SHEET, first: 7, count: 1, height: 48, drawn_height: 48 };
const ABOUT: SpaceArt = {
  tile_width: 16,
  tile_height: 16,
  layers: [{ name: "a", depth: "sorted", opacity: 0.5, offset_x: 0, offset_y: 0 }],
  tilesets: [SHEET, TALL],
  animations: [
    {
      tile: 2,
      frames: [
        { tile: 3, milliseconds: 100 },
        { tile: 5, milliseconds: 50 },
      ],
    },
  ],
};
const EVERYWHERE = { x: -32, y: -32, width: 64, height: 64 };

function artWith(chunks: [x: number, y: number, runs: number[]][], about = ABOUT): Art {
  const art = new Art(about);
  chunks.forEach(([x, y, runs]) => art.add({ x, y, tiles: [{ layer: 0, runs }] }));
  return art;
}

it("a tall tile is listed for the cells that it covers, also from another chunk", () => {
  const art = artWith([[-16, 16, [0, 15, 7 * 8, 1]]]);
  const at = (y: number) => art.placed(0, { x: -1, y, width: 1, height: 1 });
  assert.deepEqual(
    [13, 14, 16, 17].map((y) => at(y).length),
    [0, 1, 1, 0],
  );
  const [{ x, y, height, sortY, opacity }] = at(14) as [PlacedTile];
  assert.deepEqual({ x, y, height, sortY, opacity }, { x: -16, y: 14 * 16, height: 48, sortY: 16, opacity: 0.5 });
  assert.equal(art.tileAt(0, -0.5, 16.5), 7 * 8);
});

it("a tile that is flipped along its diagonal lies down on its cell's corner", () => {
  const [tile] = artWith([[0, 0, [7 * 8 + 5, 1]]]).placed(0, EVERYWHERE) as [PlacedTile];
  assert.deepEqual([tile.y, tile.width, tile.height], [0, 48, 16]);
  assert.deepEqual([tile.flippedDiagonally, tile.flippedAcross, tile.flippedDown], [true, true, false]);
});

it("tiles come row by row across chunks, in the map's order", () => {
  const chunks: [number, number, number[]][] = [0, 16].map((x) => [x, 0, [8, 1, 0, 15, 8, 1]]);
  const cells = (about: SpaceArt) =>
    artWith(chunks, about)
      .placed(0, EVERYWHERE)
      .map(({ x, y }) => `${x / 16},${y / 16}`);
  assert.deepEqual(cells(ABOUT), ["0,0", "16,0", "0,1", "16,1"]);
  assert.deepEqual(cells({ ...ABOUT, right_to_left: true, bottom_to_top: true }), ["16,1", "0,1", "16,0", "0,0"]);
});

it("an animation loops, and says when it next changes", () => {
  const art = artWith([[0, 0, [2 * 8, 1]]]);
  const frame = (time: number) =>
    art.placed(0, EVERYWHERE, time).map(({ source, until }) => [source.x, source.y, until]);
  assert.deepEqual([0, 100, 160].flatMap(frame), [
    [36, 2, 100],
    [19, 19, 150],
    [36, 2, 250],
  ]);
});

it("a picture that is in two chunks is drawn once, and is sorted by its foot as it is turned", () => {
  const picture: ArtPicture = {
    id: 0,
    layer: 0,
    tile: 8,
    x: 260,
    y: 0,
    width: 32,
    height: 16,
    rotation: Math.PI / 2,
    opacity: 1,
  };
  const art = new Art(ABOUT);
  [0, 16].forEach((x) => art.add({ x, y: 0, pictures: [picture] }));
  assert.deepEqual(
    art.placed(0, EVERYWHERE).map(({ sortY }) => sortY),
    [1.75],
  );
});

it("the camera shows art at a whole multiple of its size, or a half or a quarter, and no more than is sent", () => {
  for (const tile_width of [8, 16, 24, 32, 48, 64, 128, 256]) {
    for (const [width, height] of [
      [390, 844],
      [1280, 720],
      [1920, 1080],
      [3440, 1440],
    ] as const) {
      const space = { kind: "map", x: 0, y: 0, width: 99, height: 99, art: { ...ABOUT, tile_width } } as const;
      const { scale } = new Camera({ width, height, density: 1 }, space, { x: 0, y: 0 });
      assert.ok(Number.isInteger((8 * scale) / tile_width) && width / scale <= 54, `${scale} for ${tile_width}`);
    }
  }
});
