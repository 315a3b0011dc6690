// The published terrain of a space at any zoom, fetched from the server in squares and kept.

import type { Point } from "@wildkeep/sdk";

import { newSheet, type Pen } from "../../client/draw/paint.js";
import { cellsOf, intersection, type Area } from "../model/area.js";
import type { TerrainEntry } from "../model/world.js";
import type { Api } from "../shell/api.js";
import type { Camera } from "../shell/camera.js";
import type { Cells } from "../shell/content.js";

/** Samples along a square's side. */
const SIDE = 128;
/** A sample covers at least this many CSS pixels, since wilderness costs the server something to make. */
const SAMPLE_PIXELS = 2;
const MOST_SQUARES = 400;
const MOST_REQUESTS = 3;
const RETRY_MS = 3000;
const COARSER_TRIES = 4;

interface Square {
  ids: (string | undefined)[];
  canvas: HTMLCanvasElement;
}

/** As four bytes in the order of a canvas's pixels, on a little-endian machine. */
export function pixelOf(colour: string | undefined): number {
  const rgb = parseInt(colour?.slice(1) ?? "", 16);
  return Number.isNaN(rgb) ? 0 : (0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16)) >>> 0;
}

/** Each sample's terrain, row by row. */
export async function fetchCells(
  api: Api,
  space: string,
  area: Area,
  level = 0,
  step = 1,
): Promise<(string | undefined)[]> {
  const corners = `x1=${area.x}&y1=${area.y}&x2=${area.x + area.width - 1}&y2=${area.y + area.height - 1}`;
  const { terrains, cells } = await api.get<Cells>(
    `content/cells?map=${encodeURIComponent(space)}&${corners}&level=${level}&step=${step}`,
  );
  return Array.from(atob(cells), (byte) => terrains[byte.charCodeAt(0)]);
}

export class LiveGround {
  private readonly squares = new Map<string, Square | "pending">();
  private requests = 0;

  /** `onChange` is called when a square has arrived, and the canvas should be drawn again. */
  constructor(
    private readonly api: Api,
    private readonly terrains: TerrainEntry[],
    private readonly onChange: () => void,
  ) {}

  /** `space` is a map's or a building's id. Nothing outside `bounds` is asked for. */
  draw(pen: Pen, camera: Camera, space: string, level: number, bounds: Area = camera.shown): void {
    const step = 2 ** Math.max(0, Math.ceil(Math.log2(SAMPLE_PIXELS / camera.scale)));
    const shown = intersection(camera.shown, bounds);
    pen.save();
    pen.imageSmoothingEnabled = false;
    // Coarser squares that are at hand stand in until the right ones arrive.
    for (let coarse = COARSER_TRIES; coarse >= 0 && shown.width * shown.height > 0; coarse--) {
      const span = SIDE * step * 2 ** coarse;
      const [x, y] = [Math.floor(shown.x / span), Math.floor(shown.y / span)];
      const [width, height] = [
        Math.ceil((shown.x + shown.width) / span) - x,
        Math.ceil((shown.y + shown.height) / span) - y,
      ];
      for (const cell of cellsOf({ x, y, width, height })) {
        const square = this.square(space, level, span / SIDE, cell, coarse === 0);
        const corner = camera.toScreen({ x: cell.x * span, y: cell.y * span });
        if (square) {
          const size = Math.ceil(span * camera.scale) + 1;
          pen.drawImage(square.canvas, Math.floor(corner.x), Math.floor(corner.y), size, size);
        }
      }
    }
    pen.restore();
  }

  /** Undefined until it has arrived. */
  terrainAt(space: string, { x, y }: Point, level: number): string | undefined {
    const cell = { x: Math.floor(x / SIDE), y: Math.floor(y / SIDE) };
    return this.square(space, level, 1, cell, true)?.ids[
      Math.floor(y - cell.y * SIDE) * SIDE + Math.floor(x - cell.x * SIDE)
    ];
  }

  private square(space: string, level: number, step: number, cell: Point, wanted: boolean): Square | undefined {
    const key = `${cell.x} ${cell.y} ${step} ${level} ${space}`;
    const known = this.squares.get(key);
    if (known === undefined && wanted && this.requests < MOST_REQUESTS) {
      const span = SIDE * step;
      const area = { x: cell.x * span, y: cell.y * span, width: span, height: span };
      this.squares.set(key, "pending");
      this.requests++;
      void this.load(space, area, level, step)
        .then((square) => this.remember(key, square))
        .catch(() => setTimeout(() => this.squares.delete(key), RETRY_MS))
        .finally(() => {
          this.requests--;
          this.onChange();
        });
    }
    return known === "pending" ? undefined : known;
  }

  private remember(key: string, square: Square): void {
    this.squares.set(key, square);
    const [oldest = ""] = this.squares.keys();
    if (this.squares.size > MOST_SQUARES) {
      this.squares.delete(oldest);
    }
  }

  private async load(space: string, area: Area, level: number, step: number): Promise<Square> {
    const ids = await fetchCells(this.api, space, area, level, step);
    const colours = new Map<string | undefined, number>(this.terrains.map(({ id, color }) => [id, pixelOf(color)]));
    const pen = newSheet(SIDE, SIDE);
    const image = pen.createImageData(SIDE, SIDE);
    new Uint32Array(image.data.buffer).set(ids.map((id) => colours.get(id) ?? 0));
    pen.putImageData(image, 0, 0);
    return { ids, canvas: pen.canvas };
  }
}
