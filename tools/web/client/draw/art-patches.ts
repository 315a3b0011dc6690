// Layers of a Tiled map, painted together in squares and kept, so that eight layers cost a frame no more than one.

import { CHUNK_SIZE, type Art, type Point, type Rectangle } from "@wildkeep/sdk";

import type { ArtImages } from "./art-images.js";
import { newSheet, type Pen } from "./paint.js";
import { PATCH_SIZE } from "./patch.js";

export interface ArtPatch extends Point {
  /** Missing when there is nothing in it. */
  canvas: HTMLCanvasElement | undefined;
  /** Pixels to a metre. */
  scale: number;
  /** When an animation or a new chunk outdates it. */
  until: number;
}

const LARGEST_SCRATCH = 2048;

export class ArtPatches {
  /** The time at which something that was last shown changes. */
  until = Infinity;
  private patches = new Map<string, ArtPatch>();
  private scratch: Pen | undefined;

  /** With a `background`, every patch is opaque. */
  constructor(
    private readonly art: Art,
    private readonly images: ArtImages,
    private readonly layers: number[],
    private readonly background?: string,
  ) {}

  forgetAll(): void {
    this.patches.clear();
  }

  outdateAround(chunk: Point): void {
    const { reach } = this.art;
    const touches = (start: number, chunkStart: number) =>
      start + PATCH_SIZE > chunkStart - reach && start < chunkStart + CHUNK_SIZE + reach;
    for (const patch of this.patches.values()) {
      patch.until = touches(patch.x, chunk.x) && touches(patch.y, chunk.y) ? 0 : patch.until;
    }
  }

  /**
   * The patches over some cells; all others are let go. Once `budget` tiles are painted, the rest wait for the next
   * call, but for those that are missing if the picture must be `whole`. A canvas does its work later, so a clock would
   * not show the cost.
   */
  shown(cells: Rectangle, scale: number, time: number, budget: number, whole: boolean): ArtPatch[] {
    let painted = 0;
    const align = (metres: number) => Math.floor(metres / PATCH_SIZE) * PATCH_SIZE;
    const wanted: ArtPatch[] = [];
    for (let y = align(cells.y); y < cells.y + cells.height; y += PATCH_SIZE) {
      for (let x = align(cells.x); x < cells.x + cells.width; x += PATCH_SIZE) {
        wanted.push(this.patches.get(`${x},${y}`) ?? { x, y, canvas: undefined, scale: 0, until: 0 });
      }
    }
    // Those that have waited longest go first.
    const due = wanted.filter((patch) => patch.scale !== scale || patch.until <= time);
    for (const patch of due.sort((a, b) => a.until - b.until)) {
      if (painted < budget || (whole && patch.scale !== scale)) {
        painted += this.paint(patch, scale, time);
      }
    }
    this.patches = new Map(wanted.map((patch) => [`${patch.x},${patch.y}`, patch]));
    this.until = wanted.reduce((first, patch) => Math.min(first, patch.scale === scale ? patch.until : 0), Infinity);
    return wanted;
  }

  /** Gives the number of tiles in it. */
  private paint(patch: ArtPatch, scale: number, time: number): number {
    const { art, background } = this;
    const cells = { x: patch.x, y: patch.y, width: PATCH_SIZE, height: PATCH_SIZE };
    const layers = this.layers.map((layer) => ({
      tint: art.layers[layer]?.tint,
      tiles: art.placed(layer, cells, time),
    }));
    const tiles = layers.flatMap((layer) => layer.tiles);
    patch.scale = scale;
    patch.until = tiles.reduce((first, tile) => Math.min(first, tile.until), Infinity);
    if (tiles.length === 0 && background === undefined) {
      patch.canvas = undefined;
      return 0;
    }
    // At the art's own size first, since tiles that were scaled one by one would show their seams.
    const [width, height] = [PATCH_SIZE * art.about.tile_width, PATCH_SIZE * art.about.tile_height];
    const shrink = Math.min(1, LARGEST_SCRATCH / Math.max(width, height));
    const pen = (this.scratch ??= newSheet(width * shrink, height * shrink));
    pen.setTransform(shrink, 0, 0, shrink, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = background ?? "#0000";
    pen.fillRect(0, 0, width, height);
    pen.translate(-patch.x * art.about.tile_width, -patch.y * art.about.tile_height);
    pen.imageSmoothingEnabled = shrink < 1;
    for (const { tint, tiles } of layers) {
      tiles.forEach((tile) => this.images.draw(pen, tile, tint));
    }

    const side = PATCH_SIZE * scale;
    const copy = (patch.canvas?.width === side ? patch.canvas.getContext("2d") : null) ?? newSheet(side, side);
    copy.globalCompositeOperation = "copy";
    copy.imageSmoothingEnabled = side < pen.canvas.width;
    copy.imageSmoothingQuality = "medium";
    copy.drawImage(pen.canvas, 0, 0, side, side);
    patch.canvas = copy.canvas;
    return tiles.length;
  }
}
