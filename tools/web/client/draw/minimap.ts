// The small map's picture. Its ground is one pixel to a cell, and is painted again only when the player changes cell.

import type { Place, Point, Terrain } from "@wildkeep/sdk";

import type { MapMark } from "../play/map-marks.js";
import { INK, mix, newSheet, NIGHT, oval, penFor, type Pen } from "./paint.js";

/** Cells from the player to each edge. The server promises to show 32 m. */
const RADIUS = 24;
const CELLS = 2 * RADIUS + 1;
const DOORWAY = "#c98a3c";

function cellOf({ x, y, level }: Place): Place {
  return { x: Math.floor(x), y: Math.floor(y), level };
}

export class MinimapPicture {
  private readonly pen: Pen;
  private readonly ground = newSheet(CELLS, CELLS);
  private centre: Place | undefined;
  /** What the ground and the whole picture were last drawn from. */
  private drawn = { ground: "", picture: "" };

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.pen = penFor(canvas, { alpha: false });
  }

  forgetGround(): void {
    this.drawn = { ground: "", picture: "" };
  }

  /** The place under a point of the canvas, in CSS pixels. */
  placeAt({ x, y }: Point): Place | undefined {
    const { centre } = this;
    const scale = CELLS / this.canvas.clientWidth;
    return centre && { x: centre.x - RADIUS + x * scale, y: centre.y - RADIUS + y * scale, level: centre.level };
  }

  /** Does nothing if the picture would be the same. */
  draw(terrain: Terrain, here: Place, marks: MapMark[]): void {
    const { pen, canvas } = this;
    const centre = cellOf(here);
    const size = canvas.clientWidth;
    const toMap = (metres: number, middle: number) => Math.round(((metres - middle + RADIUS) * size) / CELLS);
    const dots = marks.map((mark) => ({ ...mark, x: toMap(mark.x, centre.x), y: toMap(mark.y, centre.y) }));
    const wanted = { ground: JSON.stringify(centre), picture: JSON.stringify([centre, size, dots]) };
    if (size === 0 || wanted.picture === this.drawn.picture) {
      return;
    }
    if (wanted.ground !== this.drawn.ground) {
      this.paintGround(terrain, centre);
    }
    this.drawn = wanted;
    this.centre = centre;

    const pixels = Math.round(size * devicePixelRatio);
    if (canvas.width !== pixels || canvas.height !== pixels) {
      canvas.width = canvas.height = pixels;
    }
    pen.setTransform(pixels / size, 0, 0, pixels / size, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.ground.canvas, 0, 0, size, size);
    dots.forEach((dot) => this.drawMark(dot));
  }

  private drawMark({ x, y, radius, colour, glyph }: MapMark): void {
    const { pen } = this;
    oval(pen, x, y, radius + 1, radius + 1, NIGHT);
    oval(pen, x, y, radius, radius, colour);
    if (glyph !== undefined) {
      pen.font = `700 ${2 * radius - 1}px system-ui, sans-serif`;
      pen.textAlign = "center";
      pen.textBaseline = "middle";
      pen.fillStyle = INK;
      pen.fillText(glyph, x, y + 0.5);
    }
  }

  private paintGround(terrain: Terrain, { x, y, level }: Place): void {
    const { ground } = this;
    const colours = new Map(
      terrain.space.terrains.map((kind) => [
        kind,
        kind.movement === "none" ? mix(kind.color, NIGHT, 0.45) : kind.color,
      ]),
    );
    ground.fillStyle = NIGHT;
    ground.fillRect(0, 0, CELLS, CELLS);
    for (let row = 0; row < CELLS; row++) {
      for (let column = 0; column < CELLS; column++) {
        const cell = terrain.cell(x - RADIUS + column, y - RADIUS + row, level);
        if (cell) {
          ground.fillStyle = colours.get(cell.terrain) ?? NIGHT;
          ground.fillRect(column, row, 1, 1);
        }
      }
    }
    ground.fillStyle = DOORWAY;
    for (const way of [...terrain.all("doors"), ...terrain.all("buildings"), ...terrain.all("stairs")].map(cellOf)) {
      if (way.level === level) {
        ground.fillRect(way.x - x + RADIUS, way.y - y + RADIUS, 1, 1);
      }
    }
  }
}
