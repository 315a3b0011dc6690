// Which part of a space is on the screen.

import type { Point, Space } from "@wildkeep/sdk";

import { hasImages } from "./art-images.js";

/** Metres across the screen's shorter side, and the bounds on a metre's size in CSS pixels. */
const SHORT_SIDE_METRES = 19;
const SMALLEST_METRE = 34;
const LARGEST_METRE = 72;
/** The server promises to show 32 m in each direction. */
const LONG_SIDE_METRES = 54;
const INDOOR_ZOOM = 1.25;
/** Indoors the view goes this share of the screen past a wall, so that the player stays clear of the panels. */
const INDOOR_OVERRUN = 0.3;

export interface Screen {
  /** In CSS pixels. */
  width: number;
  height: number;
  /** Device pixels to a CSS pixel. */
  density: number;
}

/** The west or north edge of the view: centred on `focus`, unless the whole space fits or ends there. */
function edge(focus: number, shown: number, extent: number, indoors: boolean): number {
  if (extent + (indoors ? 3 : 0) <= shown) {
    return (extent - shown) / 2;
  }
  const margin = indoors ? shown * INDOOR_OVERRUN : 0;
  return Math.min(Math.max(focus - shown / 2, -margin), extent + margin - shown);
}

/** Near `wanted` and no smaller than `least`: a whole multiple of a tile, or a half or a quarter of a large one. */
function crispScale(wanted: number, least: number, tile: number): number {
  const step = tile / 2 ** Math.max(0, Math.round(Math.log2(tile / wanted)));
  return step * Math.max(Math.round(wanted / step), Math.ceil(least / step));
}

export class Camera {
  /** Device pixels to a metre. It and the corner are whole, so that cached ground is copied and never resampled. */
  readonly scale: number;
  readonly left: number;
  readonly top: number;

  constructor(
    readonly screen: Screen,
    space: Pick<Space, "kind" | "width" | "height" | "x" | "y" | "art">,
    focus: Point,
  ) {
    const { width, height, density } = screen;
    const indoors = space.kind === "interior";
    const wanted = (Math.min(width, height) / SHORT_SIDE_METRES) * (indoors ? INDOOR_ZOOM : 1);
    const least = Math.max(SMALLEST_METRE, Math.max(width, height) / LONG_SIDE_METRES);
    const scale = Math.max(least, Math.min(wanted, LARGEST_METRE)) * density;
    const widest = (Math.max(width, height) / LONG_SIDE_METRES) * density;
    this.scale = Math.round(
      space.art && hasImages(space.art) ? crispScale(scale, widest, space.art.tile_width) : scale,
    );
    const { x, y } = space;
    this.left = Math.round((x + edge(focus.x - x, (width * density) / this.scale, space.width, indoors)) * this.scale);
    this.top = Math.round((y + edge(focus.y - y, (height * density) / this.scale, space.height, indoors)) * this.scale);
  }

  /** Metres to CSS pixels. */
  toScreen({ x, y }: Point): Point {
    const { density } = this.screen;
    return { x: (x * this.scale - this.left) / density, y: (y * this.scale - this.top) / density };
  }

  /** CSS pixels to metres. */
  toWorld({ x, y }: Point): Point {
    const { density } = this.screen;
    return { x: (x * density + this.left) / this.scale, y: (y * density + this.top) / this.scale };
  }

  /** Whether a point is on the screen, or within `margin` metres of it. */
  shows(point: Point, margin: number): boolean {
    const { x, y } = this.toScreen(point);
    const slack = (margin * this.scale) / this.screen.density;
    return x > -slack && y > -slack && x < this.screen.width + slack && y < this.screen.height + slack;
  }
}
