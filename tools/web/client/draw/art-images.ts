// The images of Tiled maps: fetched once, and kept with their layers' tints.

import { Emitter, type Art, type PlacedTile, type Tileset } from "@wildkeep/sdk";

import { newSheet, type Pen } from "./paint.js";

const STAND_IN = ["#c04fd0b0", "#2a2233b0"];

function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
}

function recoloured(image: ImageBitmap, transparent: string | undefined, tint = "#ffffff"): HTMLCanvasElement {
  const pen = newSheet(image.width, image.height);
  pen.drawImage(image, 0, 0);
  const pixels = pen.getImageData(0, 0, image.width, image.height);
  const { data } = pixels;
  const [clear, factors] = [transparent === undefined ? undefined : channelsOf(transparent), channelsOf(tint)];
  for (let start = 0; start < data.length; start += 4) {
    if (clear?.every((value, channel) => data[start + channel] === value)) {
      data[start + 3] = 0;
    }
    factors.forEach((factor, channel) => (data[start + channel] = ((data[start + channel] ?? 0) * factor) / 255));
  }
  pen.putImageData(pixels, 0, 0);
  return pen.canvas;
}

/** Whether there is anything to show. If not, a map is better drawn by its terrain than as stand-ins. */
export function hasImages(art: Pick<Art["about"], "tilesets"> | undefined): boolean {
  return art?.tilesets.some(({ image }) => image !== undefined) ?? false;
}

/** `change` says that the last of the images that were asked for has come. */
export class ArtImages extends Emitter<{ change: undefined }> {
  private images = new Map<string, ImageBitmap | "pending" | "failed">();
  private readonly variants = new Map<string, HTMLCanvasElement>();

  get loading(): boolean {
    return [...this.images.values()].includes("pending");
  }

  /** Fetches these tilesets' images, and lets go of all others. */
  use(tilesets: readonly Tileset[]): void {
    const before = this.images;
    this.images = new Map();
    this.variants.clear();
    for (const path of new Set(tilesets.flatMap(({ image }) => image ?? []))) {
      const known = before.get(path) ?? "failed";
      this.images.set(path, known === "failed" ? "pending" : known);
      if (known === "failed") {
        void this.load(path);
      }
    }
  }

  /** On a pen whose units are the art's pixels. */
  draw(pen: Pen, tile: PlacedTile, tint: string | undefined): void {
    const { x, y, width, height, rotation, flippedAcross, flippedDown, flippedDiagonally } = tile;
    pen.globalAlpha = tile.opacity;
    if (rotation === 0 && !flippedAcross && !flippedDown && !flippedDiagonally) {
      this.drawUpright(pen, tile, tint, x, y, width, height);
    } else {
      pen.save();
      pen.translate(x, y);
      pen.rotate(rotation);
      pen.translate(flippedAcross ? width : 0, flippedDown ? height : 0);
      pen.scale(flippedAcross ? -1 : 1, flippedDown ? -1 : 1);
      if (flippedDiagonally) {
        pen.transform(0, 1, 1, 0, 0, 0);
      }
      this.drawUpright(pen, tile, tint, 0, 0, flippedDiagonally ? height : width, flippedDiagonally ? width : height);
      pen.restore();
    }
    pen.globalAlpha = 1;
  }

  private drawUpright(
    pen: Pen,
    { tileset, source }: PlacedTile,
    tint: string | undefined,
    x: number,
    y: number,
    width: number,
    height: number,
  ): void {
    const image = this.images.get(tileset.image ?? "") ?? "failed";
    if (image === "failed") {
      for (const [column, row] of [
        [0, 0],
        [1, 1],
        [1, 0],
        [0, 1],
      ] as const) {
        pen.fillStyle = STAND_IN[column ^ row] ?? "";
        pen.fillRect(x + (column * width) / 2, y + (row * height) / 2, width / 2, height / 2);
      }
    } else if (image !== "pending") {
      pen.drawImage(
        this.variant(image, tileset, tint),
        source.x,
        source.y,
        source.width,
        source.height,
        x,
        y,
        width,
        height,
      );
    }
  }

  private variant(image: ImageBitmap, tileset: Tileset, tint: string | undefined): CanvasImageSource {
    if (tint === undefined && tileset.transparent === undefined) {
      return image;
    }
    const key = [tileset.image, tileset.transparent, tint].join();
    const variant = this.variants.get(key) ?? recoloured(image, tileset.transparent, tint);
    this.variants.set(key, variant);
    return variant;
  }

  private async load(path: string): Promise<void> {
    let image: ImageBitmap | "failed" = "failed";
    try {
      // Tiled shows an image's colours as they are stored, whatever profile it has.
      image = await createImageBitmap(await (await fetch(path)).blob(), { colorSpaceConversion: "none" });
    } catch {
      // The stand-in is drawn, and the next `use` tries again.
    }
    if (this.images.has(path)) {
      this.images.set(path, image);
    }
    if (!this.loading) {
      this.emit("change", undefined);
    }
  }
}
