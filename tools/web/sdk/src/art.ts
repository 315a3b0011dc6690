// The layers of a Tiled map, as far as the server has sent them, and what to draw of them where.

import { chunkKey, expand } from "./chunks.js";
import { CHUNK_SIZE } from "./protocol.js";
import type { ArtLayer, ArtPicture, Chunk, Point, SpaceArt, TileFrame, Tileset } from "./protocol.js";

export type ArtChunk = Point & { [Key in "tiles" | "pictures"]?: Chunk[Key] | undefined };

export interface Rectangle extends Point {
  width: number;
  height: number;
}

/** One thing to draw. Its own rectangle is where it goes, in pixels from cell 0, 0. */
export interface PlacedTile extends Rectangle {
  tileset: Tileset;
  /** Its part of the tileset's image. */
  source: Rectangle;
  /** It is flipped along its diagonal first. */
  flippedDiagonally: boolean;
  flippedAcross: boolean;
  flippedDown: boolean;
  /** Radians clockwise, about its top left corner. */
  rotation: number;
  opacity: number;
  /** In a sorted layer, it covers whoever has a smaller y than this, in metres. */
  sortY: number;
  /** The time at which its animation shows another frame. Infinite if it has none. */
  until: number;
}

interface KnownArt {
  /** By layer. */
  tiles: Map<number, number[]>;
  pictures: ArtPicture[];
}

const FLIPS = 8;
/** Metres above a picture's foot, so that whoever stands right at it is in front. */
const PICTURE_SET_BACK = 0.25;

function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function boundsOf({ x, y, width, height, rotation }: ArtPicture): Rectangle {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return {
    x: x + Math.min(0, width * cos) + Math.min(0, -height * sin),
    y: y + Math.min(0, width * sin) + Math.min(0, height * cos),
    width: Math.abs(width * cos) + Math.abs(height * sin),
    height: Math.abs(width * sin) + Math.abs(height * cos),
  };
}

export class Art {
  private readonly chunks = new Map<string, KnownArt>();
  private readonly animations: Map<number, TileFrame[]>;
  private readonly tilesets = new Map<number, Tileset | undefined>();
  /** By layer: the most cells by which one of its known tiles leaves its own. */
  private readonly reaches: number[];

  constructor(readonly about: SpaceArt) {
    this.animations = new Map(about.animations.map(({ tile, frames }) => [tile, frames]));
    this.reaches = about.layers.map(() => 0);
  }

  /** Bottom first. */
  get layers(): readonly ArtLayer[] {
    return this.about.layers;
  }

  /** The most cells by which a known tile leaves its own, and so how far a new chunk can change the picture. */
  get reach(): number {
    return Math.max(0, ...this.reaches);
  }

  add({ x, y, tiles = [], pictures = [] }: ArtChunk): void {
    const known: KnownArt = { tiles: new Map(), pictures };
    for (const { layer, runs } of tiles) {
      const cells = expand(runs, 0);
      known.tiles.set(layer, cells);
      new Set(cells).forEach((tile) => this.noteReach(layer, Math.floor(tile / FLIPS)));
    }
    this.chunks.set(chunkKey(x, y), known);
  }

  forget({ x, y }: Point): void {
    this.chunks.delete(chunkKey(x, y));
  }

  /** The flipped tile that a layer has in the cell that holds a position; 0 for none. */
  tileAt(layer: number, x: number, y: number): number {
    const within = (metres: number) => Math.floor(metres) & (CHUNK_SIZE - 1);
    return this.chunks.get(chunkKey(x, y))?.tiles.get(layer)?.[within(y) * CHUNK_SIZE + within(x)] ?? 0;
  }

  /** What a layer shows of some whole cells, in the order of drawing. `time` is in milliseconds, on any clock. */
  placed(layer: number, cells: Rectangle, time = 0): PlacedTile[] {
    const { tile_width, tile_height } = this.about;
    const pixels = {
      x: cells.x * tile_width,
      y: cells.y * tile_height,
      width: cells.width * tile_width,
      height: cells.height * tile_height,
    };
    const reach = this.reaches[layer] ?? 0;
    const [first, last] = [
      { x: cells.x - reach, y: cells.y - reach },
      { x: cells.x + cells.width + reach - 1, y: cells.y + cells.height + reach - 1 },
    ];
    const found: { tile: PlacedTile; order: number }[] = [];
    const seen = new Set<number>();
    const corner = (cell: number) => Math.floor(cell / CHUNK_SIZE) * CHUNK_SIZE;
    for (let top = corner(first.y); top <= last.y; top += CHUNK_SIZE) {
      for (let left = corner(first.x); left <= last.x; left += CHUNK_SIZE) {
        const chunk = this.chunks.get(chunkKey(left, top));
        const tiles = chunk?.tiles.get(layer);
        for (let y = Math.max(top, first.y); tiles && y <= Math.min(top + CHUNK_SIZE - 1, last.y); y++) {
          for (let x = Math.max(left, first.x); x <= Math.min(left + CHUNK_SIZE - 1, last.x); x++) {
            const tile = this.placeTile(layer, tiles[(y - top) * CHUNK_SIZE + x - left] ?? 0, x, y, time);
            // Another frame of an animation may be larger.
            if (tile && (overlap(tile, pixels) || tile.until < Infinity)) {
              const [row, column] = [this.about.bottom_to_top ? -y : y, this.about.right_to_left ? -x : x];
              found.push({ tile, order: row * (last.x - first.x + 1) + column });
            }
          }
        }
        for (const picture of chunk?.pictures ?? []) {
          const isNew = picture.layer === layer && !seen.has(picture.id) && overlap(boundsOf(picture), pixels);
          const tile = isNew ? this.placePicture(picture, time) : undefined;
          if (tile) {
            seen.add(picture.id);
            found.push({ tile, order: picture.id });
          }
        }
      }
    }
    return found.sort((a, b) => a.order - b.order).map(({ tile }) => tile);
  }

  private tilesetOf(tile: number): Tileset | undefined {
    if (!this.tilesets.has(tile)) {
      const tileset = this.about.tilesets.find(({ first, count }) => tile >= first && tile < first + count);
      this.tilesets.set(tile, tileset);
    }
    return this.tilesets.get(tile);
  }

  private noteReach(layer: number, tile: number): void {
    const { tile_width, tile_height, layers } = this.about;
    const { offset_x = 0, offset_y = 0 } = layers[layer] ?? {};
    for (const frame of this.animations.get(tile) ?? [{ tile }]) {
      const tileset = this.tilesetOf(frame.tile);
      if (tileset) {
        const side = Math.max(tileset.drawn_width, tileset.drawn_height);
        const across = (side + Math.abs(tileset.offset_x + offset_x)) / tile_width;
        const down = (side + Math.abs(tileset.offset_y + offset_y)) / tile_height;
        this.reaches[layer] = Math.max(this.reaches[layer] ?? 0, Math.ceil(Math.max(across, down)) - 1);
      }
    }
  }

  /** The tile that is shown at a time, and when that ends. */
  private frameOf(tile: number, time: number): [tile: number, until: number] {
    const frames = this.animations.get(tile) ?? [];
    const length = frames.reduce((sum, frame) => sum + frame.milliseconds, 0);
    let until = Math.floor(time / length) * length;
    for (const frame of length > 0 ? frames : []) {
      until += frame.milliseconds;
      if (time < until) {
        return [frame.tile, until];
      }
    }
    return [frames[0]?.tile ?? tile, Infinity];
  }

  /** In cell 0, 0 of a layer with no offset. */
  private look(layer: number, flipped: number, time: number): PlacedTile | undefined {
    const [tile, until] = this.frameOf(Math.floor(flipped / FLIPS), time);
    const tileset = this.tilesetOf(tile);
    if (!tileset) {
      return undefined;
    }
    const { first, columns, width, height, spacing, drawn_width, drawn_height } = tileset;
    const flippedDiagonally = (flipped & 1) !== 0;
    const drawnHeight = flippedDiagonally ? drawn_width : drawn_height;
    return {
      x: tileset.offset_x,
      y: tileset.offset_y + this.about.tile_height - drawnHeight,
      width: flippedDiagonally ? drawn_height : drawn_width,
      height: drawnHeight,
      tileset,
      source: {
        x: tileset.x + ((tile - first) % columns) * (width + spacing),
        y: tileset.y + Math.floor((tile - first) / columns) * (height + spacing),
        width,
        height,
      },
      flippedDiagonally,
      flippedAcross: (flipped & 4) !== 0,
      flippedDown: (flipped & 2) !== 0,
      rotation: 0,
      opacity: this.layers[layer]?.opacity ?? 1,
      sortY: 0,
      until,
    };
  }

  private placeTile(layer: number, flipped: number, x: number, y: number, time: number): PlacedTile | undefined {
    const tile = flipped === 0 ? undefined : this.look(layer, flipped, time);
    const { offset_x = 0, offset_y = 0 } = this.layers[layer] ?? {};
    if (tile) {
      tile.x += x * this.about.tile_width + offset_x;
      tile.y += y * this.about.tile_height + offset_y;
      tile.sortY = y + offset_y / this.about.tile_height;
    }
    return tile;
  }

  private placePicture(picture: ArtPicture, time: number): PlacedTile | undefined {
    const tile = this.look(picture.layer, picture.tile, time);
    const { x, y, width, height, rotation, opacity } = picture;
    const bounds = boundsOf(picture);
    const sortY = (bounds.y + bounds.height) / this.about.tile_height - PICTURE_SET_BACK;
    return tile && { ...tile, x, y, width, height, rotation, sortY, opacity: tile.opacity * opacity };
  }
}
