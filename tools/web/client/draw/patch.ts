// Paints one square of ground, once, for the cache.

import type { Place, Point, Terrain, TerrainKind } from "@wildkeep/sdk";

import { box, line, mix, newSheet, type Pen } from "./paint.js";
import type { Sprite } from "./sprites.js";
import type { Textures } from "./textures.js";

/** Cells along a patch's side. Half a chunk wastes less memory at the screen's edge. */
export const PATCH_SIZE = 8;

/** A cell's terrain that stands up, and so is drawn among the characters. */
export interface Prop extends Point {
  sprite: Sprite;
}

export interface Patch {
  /** Missing when there are no cells. */
  canvas: HTMLCanvasElement | undefined;
  props: Prop[];
  /** Whether it hides all that lies below. */
  full: boolean;
}

/** What is painted flat in a cell. */
interface Tile {
  kind: TerrainKind;
  /** Drawn as a wall. */
  raised: boolean;
  height: number;
  roofed: boolean;
}

type Step = readonly [number, number];

// prettier-ignore
const SIDES: Step[] = [[0, 1], [-1, 0], [1, 0], [0, -1]];
// prettier-ignore
const CORNERS: Step[] = [[-1, 1], [1, 1], [-1, -1], [1, -1]];
const NEIGHBOURS = [...SIDES, ...CORNERS, ...SIDES.map(([dx, dy]): Step => [2 * dx, 2 * dy])];

const FACE_HEIGHT = 0.56;
const LEDGE_METRES = 1;

class PatchPainter {
  private readonly tiles = new Map<string, Tile | undefined>();
  private readonly indoors: boolean;

  constructor(
    private readonly pen: Pen,
    private readonly terrain: Terrain,
    private readonly textures: Textures,
    private readonly level: number,
  ) {
    this.indoors = terrain.space.kind === "interior";
  }

  paint(corner: Point): void {
    const passes = [this.paintFlat, this.roundCorners, this.paintBorders, this.paintShade, this.paintWall];
    for (const pass of passes) {
      // One cell further all round, for the strokes that spill over a cell's edge.
      for (let y = corner.y - 1; y <= corner.y + PATCH_SIZE; y++) {
        for (let x = corner.x - 1; x <= corner.x + PATCH_SIZE; x++) {
          const tile = this.tile(x, y);
          if (tile) {
            pass(x, y, tile);
          }
        }
      }
    }
  }

  private tile(x: number, y: number): Tile | undefined {
    const key = `${x},${y}`;
    if (!this.tiles.has(key)) {
      const cell = this.terrain.cell(x, y, this.level);
      const standing = cell && this.textures.standing(cell.terrain);
      this.tiles.set(
        key,
        cell && {
          kind: standing ? this.groundUnder(x, y, cell.terrain) : cell.terrain,
          raised: !standing && cell.terrain.movement === "none",
          height: cell.height,
          roofed: cell.roofed,
        },
      );
    }
    return this.tiles.get(key);
  }

  /** A tree or a table stands on whatever ground is commonest around it. */
  private groundUnder(x: number, y: number, own: TerrainKind): TerrainKind {
    const votes = new Map<TerrainKind, number>();
    NEIGHBOURS.forEach(([dx, dy], rank) => {
      const kind = this.terrain.cell(x + dx, y + dy, this.level)?.terrain;
      const alike = (kind?.movement === "water") === (own.movement === "water");
      if (kind && alike && kind.movement !== "none" && !this.textures.standing(kind)) {
        votes.set(kind, (votes.get(kind) ?? 0) + (rank < SIDES.length ? 10 : 1));
      }
    });
    return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? own;
  }

  /** The terrain that rounds off a cell's corner, when it lies on all three sides of it. */
  private rounding(x: number, y: number, [dx, dy]: Step): TerrainKind | undefined {
    const [own, ...around] = [this.tile(x, y), this.tile(x + dx, y), this.tile(x, y + dy), this.tile(x + dx, y + dy)];
    const kind = around[0]?.kind;
    const alike = around.every((tile) => tile && tile.kind === kind && !tile.raised && tile.height === own?.height);
    const built = own?.roofed && own.kind.movement !== "water";
    return own && alike && own.kind !== kind && !own.raised && !built ? kind : undefined;
  }

  private readonly paintFlat = (x: number, y: number, tile: Tile): void => {
    this.pen.fillStyle = this.textures.fill(tile.kind);
    this.pen.fillRect(x, y, 1, 1);
  };

  private readonly roundCorners = (x: number, y: number): void => {
    for (const [dx, dy] of CORNERS) {
      const kind = this.rounding(x, y, [dx, dy]);
      if (kind) {
        this.pen.fillStyle = this.textures.fill(kind);
        this.pen.fill(new Path2D(`${cornerCurve(x, y, [dx, dy])}h${dx / 2}z`));
      }
    }
  };

  /** Outlines each terrain, half a cell's side at a time. */
  private readonly paintBorders = (x: number, y: number, tile: Tile): void => {
    for (const [dx, dy] of tile.raised ? [] : CORNERS) {
      const rounding = this.rounding(x, y, [dx, dy]);
      if (rounding) {
        this.strokeBorder(cornerCurve(x, y, [dx, dy]), tile.kind, rounding);
        continue;
      }
      const east = dx > 0 && !this.rounding(x + 1, y, [-1, dy]) ? this.tile(x + 1, y) : undefined;
      if (east && !east.raised) {
        this.strokeBorder(`M${x + 1} ${y + 0.5}v${dy / 2}`, tile.kind, east.kind);
      }
      const south = dy > 0 && !this.rounding(x, y + 1, [dx, -1]) ? this.tile(x, y + 1) : undefined;
      if (south && !south.raised) {
        this.strokeBorder(`M${x + 0.5} ${y + 1}h${dx / 2}`, tile.kind, south.kind);
      }
    }
  };

  private strokeBorder(path: string, a: TerrainKind, b: TerrainKind): void {
    const between = mix(a.color, b.color, 0.5);
    if ((a.movement === "water") !== (b.movement === "water")) {
      line(this.pen, path, mix(between, "#ffffff", 0.55), 0.11);
    } else if (contrast(a.color, b.color) > 75) {
      line(this.pen, path, mix(between, "#000000", 0.14), 0.06);
    }
  }

  /** Shadows of roofs, walls and higher ground, and a rail where an upper floor ends. */
  private readonly paintShade = (x: number, y: number, tile: Tile): void => {
    if (tile.raised) {
      return;
    }
    if (tile.roofed && !this.indoors) {
      box(this.pen, [x, y, 1, 1], "#10142830");
    }
    for (const [dx, dy] of SIDES) {
      const beside = this.tile(x + dx, y + dy);
      const strip = (depth: number) =>
        [dx > 0 ? x + 1 - depth : x, dy > 0 ? y + 1 - depth : y, dx ? depth : 1, dy ? depth : 1] as const;
      const rise = beside ? beside.height - tile.height : 0;
      if (!beside && this.terrain.cell(x + dx, y + dy, this.level - 1)) {
        box(this.pen, strip(0.14), "#4a3222");
        box(this.pen, strip(0.08), "#8a5f38");
      } else if (beside?.raised && dx + dy < 0) {
        box(this.pen, strip(0.18), "#1014282c");
      } else if (!beside?.raised && rise > 0) {
        box(this.pen, strip(rise > LEDGE_METRES ? 0.3 : 0.09), rise > LEDGE_METRES ? "#201810a0" : "#20181038");
      } else if (!beside?.raised && rise < 0) {
        box(this.pen, strip(0.05), "#ffffff38");
      }
    }
  };

  private readonly paintWall = (x: number, y: number, tile: Tile): void => {
    if (!tile.raised) {
      return;
    }
    const { pen } = this;
    const { color } = tile.kind;
    const open = (dx: number, dy: number) => !this.tile(x + dx, y + dy)?.raised;
    const rim = mix(color, "#000000", 0.45);
    if (open(0, 1)) {
      const top = y + 1 - FACE_HEIGHT;
      const face = mix(color, "#e8dcc4", 0.36);
      const joint = mix(face, "#000000", 0.16);
      box(pen, [x, top, 1, FACE_HEIGHT], face);
      box(pen, [x, top + 0.26, 1, 0.03], joint);
      box(pen, [x + 0.24, top, 0.03, 0.26], joint);
      box(pen, [x + 0.74, top + 0.26, 0.03, 0.26], joint);
      box(pen, [x, top, 1, 0.05], rim);
      box(pen, [x, y + 0.95, 1, 0.05], rim);
    }
    if (open(0, -1)) {
      box(pen, [x, y, 1, 0.05], rim);
    }
    for (const dx of [-1, 1]) {
      const left = dx < 0 ? x : x + 0.95;
      if (open(dx, 0)) {
        box(pen, [left, y, 0.05, 1], rim);
      } else if (open(dx, 1) && !open(0, 1)) {
        box(pen, [left, y + 1 - FACE_HEIGHT, 0.05, FACE_HEIGHT], rim);
      }
    }
  };
}

/** From the middle of a cell's east or west side, round a corner, to the middle of its north or south side. */
function cornerCurve(x: number, y: number, [dx, dy]: Step): string {
  return `M${x + 0.5 + dx / 2} ${y + 0.5}q0 ${dy / 2} ${-dx / 2} ${dy / 2}`;
}

function contrast(a: string, b: string): number {
  const channel = (colour: string, start: number) => parseInt(colour.slice(start, start + 2), 16);
  return [1, 3, 5].reduce((sum, start) => sum + Math.abs(channel(a, start) - channel(b, start)), 0);
}

/** `corner` is the patch's north-west cell. */
export function paintPatch(terrain: Terrain, textures: Textures, corner: Place): Patch {
  const props: Prop[] = [];
  let cells = 0;
  for (let y = corner.y; y < corner.y + PATCH_SIZE; y++) {
    for (let x = corner.x; x < corner.x + PATCH_SIZE; x++) {
      const cell = terrain.cell(x, y, corner.level);
      const sprite = cell && textures.standing(cell.terrain);
      cells += cell ? 1 : 0;
      if (sprite) {
        props.push({ x, y, sprite });
      }
    }
  }
  if (cells === 0) {
    return { canvas: undefined, props, full: false };
  }
  const { scale } = textures;
  const pen = newSheet(PATCH_SIZE * scale, PATCH_SIZE * scale);
  pen.setTransform(scale, 0, 0, scale, -corner.x * scale, -corner.y * scale);
  new PatchPainter(pen, terrain, textures, corner.level).paint(corner);
  return { canvas: pen.canvas, props, full: cells === PATCH_SIZE * PATCH_SIZE };
}
