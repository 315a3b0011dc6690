// A Tiled map's art on the player's screen: what is under the actors, among them and above them.

import type { Art, ArtLayer, Point, Rectangle, Space } from "@wildkeep/sdk";

import type { ArtImages } from "./art-images.js";
import { ArtPatches } from "./art-patches.js";
import type { Camera } from "./camera.js";
import type { Upright } from "./floor.js";
import { NIGHT, type Pen } from "./paint.js";
import { PATCH_SIZE } from "./patch.js";

/** Tiles that a frame may paint again for animations, so that a screen full of water costs no frame much. */
const ANIMATION_BUDGET = 400;

export class MapArt {
  private readonly under: ArtPatches;
  private readonly above: ArtPatches;
  private readonly sorted: number[];
  private sortedUntil = Infinity;

  constructor(
    private readonly art: Art,
    private readonly space: Space,
    private readonly images: ArtImages,
  ) {
    const layersAt = (depth: ArtLayer["depth"]) => art.layers.flatMap((layer, i) => (layer.depth === depth ? i : []));
    this.under = new ArtPatches(art, images, layersAt("under"), art.about.background ?? NIGHT);
    this.above = new ArtPatches(art, images, layersAt("above"));
    this.sorted = layersAt("sorted");
    images.use(art.about.tilesets);
  }

  /** The time at which the picture should be drawn again. */
  get until(): number {
    return Math.min(this.under.until, this.above.until, this.sortedUntil);
  }

  forgetAll(): void {
    this.under.forgetAll();
    this.above.forgetAll();
  }

  outdateAround(chunk: Point): void {
    this.under.outdateAround(chunk);
    this.above.outdateAround(chunk);
  }

  drawUnder(pen: Pen, camera: Camera, time: number): void {
    this.drawPatches(this.under, pen, camera, time);
  }

  drawAbove(pen: Pen, camera: Camera, time: number): void {
    this.drawPatches(this.above, pen, camera, time);
  }

  uprights(pen: Pen, camera: Camera, time: number): Upright[] {
    const { art, images } = this;
    const { tile_width, tile_height } = art.about;
    const cells = this.cellsShown(camera);
    const [across, down] = [camera.scale / tile_width, camera.scale / tile_height];
    this.sortedUntil = Infinity;
    return this.sorted.flatMap((layer) =>
      art.placed(layer, cells, time).map((tile) => {
        this.sortedUntil = Math.min(this.sortedUntil, tile.until);
        const draw = () => {
          pen.setTransform(across, 0, 0, down, -camera.left, -camera.top);
          pen.imageSmoothingEnabled = across < 1;
          images.draw(pen, tile, art.layers[layer]?.tint);
          pen.imageSmoothingEnabled = true;
          pen.setTransform(camera.scale, 0, 0, camera.scale, -camera.left, -camera.top);
        };
        return { y: tile.sortY, draw };
      }),
    );
  }

  /** With a cell more all round, so that a patch is painted just before it is needed. */
  private cellsShown(camera: Camera): Rectangle {
    const { space } = this;
    const first = camera.toWorld({ x: 0, y: 0 });
    const last = camera.toWorld({ x: camera.screen.width, y: camera.screen.height });
    const [x, y] = [Math.max(Math.floor(first.x) - 1, space.x), Math.max(Math.floor(first.y) - 1, space.y)];
    const right = Math.min(Math.ceil(last.x) + 1, space.x + space.width);
    const bottom = Math.min(Math.ceil(last.y) + 1, space.y + space.height);
    return { x, y, width: right - x, height: bottom - y };
  }

  private drawPatches(patches: ArtPatches, pen: Pen, camera: Camera, time: number): void {
    const { space } = this;
    const { scale } = camera;
    for (const { canvas, x, y } of patches.shown(this.cellsShown(camera), scale, time, ANIMATION_BUDGET, true)) {
      // A patch at the edge reaches past the map.
      const [left, top] = [Math.max(x, space.x), Math.max(y, space.y)];
      const width = Math.min(x + PATCH_SIZE, space.x + space.width) - left;
      const height = Math.min(y + PATCH_SIZE, space.y + space.height) - top;
      if (canvas) {
        pen.drawImage(
          canvas,
          (left - x) * scale,
          (top - y) * scale,
          width * scale,
          height * scale,
          left,
          top,
          width,
          height,
        );
      }
    }
  }
}
