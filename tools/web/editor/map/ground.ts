// Draws the draft's terrain: as the game does when close, and as a colour for each cell when far.

import { Terrain, type Cell, type Point } from "@wildkeep/sdk";
import { useMemo } from "preact/hooks";

import { newSheet, type Box, type Pen } from "../../client/draw/paint.js";
import { paintPatch, PATCH_SIZE, type Patch } from "../../client/draw/patch.js";
import { Textures } from "../../client/draw/textures.js";
import { drawSprite } from "../forms/pictures.js";
import { cellsOf, grown, holds, intersection, overlaps, shifted, type Area } from "../model/area.js";
import type { Part, Row } from "../model/cells.js";
import type { Sheet } from "../model/things.js";
import { tableOf, textOf, type Value } from "../model/tree.js";
import { terrainAt, type Space, type World } from "../model/world.js";
import type { Camera } from "../shell/camera.js";
import { useEvent, useRedraw } from "../shell/hooks.js";
import type { Studio } from "../shell/studio.js";
import { LiveArt, type TiledObject } from "./live-art.js";
import { LiveGround, pixelOf } from "./live-ground.js";

/** CSS pixels to a metre, from which sprites are drawn. */
export const CLOSE_SCALE = 9;
/** Patches that do not fit in a frame wait for the next, so that panning stays smooth. */
const FRAME_BUDGET_MS = 12;
const LEAST_PATCHES_A_FRAME = 4;
/** A patch's look depends on cells this far outside it. */
const PATCH_REACH = 3;
const CELL_KEYS = ["origin", "legend", "tiles", "levels", "width", "height", "fill"];
const SHADE = "#12141ab0";
const TERRAIN_OVER_ART = 0.5;

interface KeptPatch extends Patch, Point {
  /** The terrain that it was painted from. */
  signature: string;
  /** The edition of the ground against which that was last compared. */
  edition: number;
  textures: Textures;
}

interface Bitmap {
  pen: Pen;
  rows: Row[];
  legend: Value;
  terrains: unknown;
}

/** With `live`, all its cells are the server's and none the draft's. */
export type Shown = Space & { live?: boolean };

function isServed(space: Shown, level: number): boolean {
  return space.live ?? ((space.wilderness || space.tiled !== undefined) && level === 0);
}

/** The draft's own terrain, and else the server's once that has arrived. */
function terrainShown(space: Shown, live: LiveGround, point: Point, level: number): string | undefined {
  const served = isServed(space, level) && holds(space.area, point);
  const own = terrainAt(space.tiled ? { ...space, fill: undefined } : space, point, level);
  return own ?? (served ? live.terrainAt(space.id, point, level) : undefined);
}

/** Whole pixels, so that neighbours leave no seam. */
export function boxOf(camera: Camera, area: Area): Box {
  const [from, to] = [camera.toScreen(area), camera.toScreen({ x: area.x + area.width, y: area.y + area.height })];
  const [x, y] = [Math.round(from.x), Math.round(from.y)];
  return [x, y, Math.round(to.x) - x, Math.round(to.y) - y];
}

/** The draft's cells, in the form that the game's painter reads. */
class DraftTerrain extends Terrain {
  constructor(
    private readonly world: World,
    private readonly drafted: Shown,
    private readonly live: LiveGround,
  ) {
    const { id, name, area } = drafted;
    const unused = { terrains: [], speed: 0, swimming: false, pack_size: 0, pvp: false };
    super({ type: "space", id, name, kind: drafted.indoors ? "interior" : "map", ...area, ...unused });
  }

  override cell(x: number, y: number, level: number): Cell | undefined {
    const { drafted: space } = this;
    const id = terrainShown(space, this.live, { x, y }, level);
    const terrain = this.world.terrains.get(id ?? "");
    return terrain && { terrain, height: 0, roofed: space.indoors };
  }
}

export class Ground {
  private live: LiveGround;
  private art: LiveArt | undefined;
  private readonly bitmaps = new Map<string, Bitmap>();
  private patches = new Map<string, KeptPatch>();
  private textures: Textures | undefined;
  private world: World;
  /** What the terrain in sight was last drawn from. The edition counts its changes. */
  private cells: Value[] = [];
  private edition = 0;

  /** `redraw` asks for another frame. */
  constructor(
    private readonly studio: Studio,
    private readonly redraw: () => void,
  ) {
    this.world = studio.world;
    this.live = this.newLiveGround();
  }

  forgetSprites(): void {
    this.textures = undefined;
  }

  terrainAt(space: Shown, point: Point, level: number): string | undefined {
    return space.tiled ? terrainShown(space, this.live, point, level) : terrainAt(space, point, level);
  }

  /** Those that have arrived so far. */
  tiledObjects(space: Shown, level: number): TiledObject[] {
    return level === 0 && space.tiled && this.art?.map === space.id ? [...this.art.objects.values()] : [];
  }

  /** With `showsTerrain`, a Tiled map's walls and open ground show through its art. */
  draw(pen: Pen, camera: Camera, whole: Shown, level: number, showsTerrain = false): void {
    const { world } = this.studio;
    if (world.catalog !== this.world.catalog) {
      this.live = this.newLiveGround();
      this.art = undefined;
      this.textures = undefined;
    }
    this.world = world;
    const near = grown(camera.shown, 3 * PATCH_SIZE);
    const space = { ...whole, sheets: whole.sheets.filter((sheet) => overlaps(sheet.area, near)) };
    const cells = space.sheets.flatMap(({ tree }) => CELL_KEYS.map((key) => tree[key]));
    this.edition +=
      cells.length === this.cells.length && cells.every((value, index) => value === this.cells[index]) ? 0 : 1;
    this.cells = cells;
    const kept = new Map<string, KeptPatch>();
    const deadline = performance.now() + FRAME_BUDGET_MS;
    pen.fillStyle = "#ffffff08";
    pen.fillRect(...boxOf(camera, intersection(space.area, near)));
    // The level next to this one, on the way to the ground, shows through where this has no cells.
    for (const shown of level === 0 ? [0] : [level - Math.sign(level), level]) {
      this.drawFlat(pen, camera, space, shown);
      const hasArt = shown === 0 && this.drawArt(pen, camera, space, showsTerrain);
      if (!hasArt && camera.scale >= CLOSE_SCALE) {
        this.drawClose(pen, camera, this.patchesOf(camera, space, shown, kept, deadline));
      }
      if (shown !== level) {
        pen.fillStyle = SHADE;
        pen.fillRect(0, 0, camera.width, camera.height);
      }
    }
    this.patches = kept;
  }

  private newLiveGround(): LiveGround {
    return new LiveGround(this.studio.api, this.studio.world.catalog.terrains, () => {
      this.edition++;
      this.redraw();
    });
  }

  /** False if the space has none. */
  private drawArt(pen: Pen, camera: Camera, space: Shown, showsTerrain: boolean): boolean {
    if (!space.tiled) {
      return false;
    }
    const art = this.art?.map === space.id ? this.art : new LiveArt(this.studio.api, space.id, this.redraw);
    this.art = art;
    pen.save();
    pen.beginPath();
    pen.rect(...boxOf(camera, intersection(space.area, grown(camera.shown, 1))));
    pen.clip();
    for (const { canvas, x, y } of art.shown(camera, space.area)) {
      if (canvas) {
        pen.drawImage(canvas, ...boxOf(camera, { x, y, width: PATCH_SIZE, height: PATCH_SIZE }));
      }
    }
    // What a segment paints changes the rules and not the picture, so it shows faintly.
    pen.globalAlpha = TERRAIN_OVER_ART;
    if (showsTerrain) {
      this.live.draw(pen, camera, space.id, 0, space.area);
    }
    this.drawSheets(pen, camera, space, 0);
    pen.restore();
    return !art.isBare;
  }

  private fill(pen: Pen, camera: Camera, area: Area, terrain: string | undefined): void {
    pen.fillStyle = this.world.terrains.get(terrain ?? "")?.color ?? "#0000";
    pen.fillRect(...boxOf(camera, intersection(area, grown(camera.shown, 1))));
  }

  private drawFlat(pen: Pen, camera: Camera, space: Shown, level: number): void {
    if (isServed(space, level)) {
      this.live.draw(pen, camera, space.id, level, space.area);
    }
    if (level === 0 && !space.tiled) {
      (space.wilderness ? space.sheets : [space]).forEach(({ area }) => this.fill(pen, camera, area, space.fill));
    }
    this.drawSheets(pen, camera, space, level);
  }

  private drawSheets(pen: Pen, camera: Camera, space: Shown, level: number): void {
    pen.imageSmoothingEnabled = camera.scale < 1;
    for (const sheet of space.sheets) {
      for (const part of sheet.parts.filter((part) => part.level === level)) {
        if (part.rows) {
          pen.drawImage(this.bitmap(sheet, part, part.rows), ...boxOf(camera, shifted(part, sheet.area)));
        } else {
          this.fill(pen, camera, shifted(part, sheet.area), part.fill);
        }
      }
    }
    pen.imageSmoothingEnabled = true;
  }

  /** A pixel for each cell. Only the rows that have changed are made again. */
  private bitmap({ path, tree: { legend } }: Sheet, part: Part, rows: Row[]): HTMLCanvasElement {
    const key = `${path} ${part.pointer.join()}`;
    const { terrains } = this.world.catalog;
    let bitmap = this.bitmaps.get(key);
    const { width, height } = bitmap?.pen.canvas ?? {};
    if (
      !bitmap ||
      width !== part.width ||
      height !== part.height ||
      bitmap.legend !== legend ||
      bitmap.terrains !== terrains
    ) {
      bitmap = { pen: newSheet(part.width, part.height), rows: [], legend, terrains };
      this.bitmaps.set(key, bitmap);
    }
    const { pen, rows: before } = bitmap;
    if (before !== rows && part.width > 0) {
      const colour = (terrain: Value) => pixelOf(this.world.terrains.get(textOf(terrain))?.color ?? "#ff00ff");
      const colours = new Map(Object.entries(tableOf(legend)).map(([glyph, terrain]) => [glyph, colour(terrain)]));
      const line = pen.createImageData(part.width, 1);
      const pixels = new Uint32Array(line.data.buffer);
      rows.forEach((row, y) => {
        if (row !== before[y]) {
          pixels.forEach((_, x) => (pixels[x] = colours.get(row[x] ?? " ") ?? 0));
          pen.putImageData(line, 0, y);
        }
      });
      bitmap.rows = rows;
    }
    return pen.canvas;
  }

  private patchesOf(
    camera: Camera,
    space: Shown,
    level: number,
    kept: Map<string, KeptPatch>,
    deadline: number,
  ): KeptPatch[] {
    const scale = 2 ** Math.ceil(Math.log2(Math.min(camera.scale * devicePixelRatio, 128)));
    const textures = this.textures?.scale === scale ? this.textures : new Textures(this.studio.sprites, scale);
    this.textures = textures;
    const terrain = new DraftTerrain(this.world, space, this.live);
    const shown = intersection(grown(camera.shown, PATCH_REACH), space.area);
    const [left, top] = [Math.floor(shown.x / PATCH_SIZE), Math.floor(shown.y / PATCH_SIZE)];
    const [right, bottom] = [
      Math.ceil((shown.x + shown.width) / PATCH_SIZE),
      Math.ceil((shown.y + shown.height) / PATCH_SIZE),
    ];
    const patches: KeptPatch[] = [];
    let painted = 0;
    for (const cell of cellsOf({ x: left, y: top, width: right - left, height: bottom - top })) {
      const corner = { x: cell.x * PATCH_SIZE, y: cell.y * PATCH_SIZE, level };
      const key = `${cell.x} ${cell.y} ${level} ${space.key}`;
      let patch = this.patches.get(key);
      if (patch?.edition !== this.edition || patch.textures !== textures) {
        const around = [...cellsOf(grown({ ...corner, width: PATCH_SIZE, height: PATCH_SIZE }, PATCH_REACH))];
        const signature = () => around.map(({ x, y }) => terrain.cell(x, y, level)?.terrain.id).join();
        if (patch?.textures === textures && patch.signature === signature()) {
          patch.edition = this.edition;
        } else if (painted++ < LEAST_PATCHES_A_FRAME || performance.now() < deadline) {
          patch = {
            ...paintPatch(terrain, textures, corner),
            ...corner,
            signature: signature(),
            edition: this.edition,
            textures,
          };
        } else {
          this.redraw();
        }
      }
      if (patch) {
        kept.set(key, patch);
        patches.push(patch);
      }
    }
    return patches;
  }

  private drawClose(pen: Pen, camera: Camera, patches: KeptPatch[]): void {
    for (const { canvas, x, y } of patches) {
      if (canvas) {
        pen.drawImage(canvas, ...boxOf(camera, { x, y, width: PATCH_SIZE, height: PATCH_SIZE }));
      }
    }
    for (const { x, y, sprite } of patches.flatMap((patch) => patch.props).sort((a, b) => a.y - b.y)) {
      const { width, height } = sprite.fit(0.5, 4);
      const corner = camera.toScreen({ x: x + 0.5 - width / 2, y: y + 1 - height });
      drawSprite(pen, sprite, [corner.x, corner.y, width * camera.scale, height * camera.scale]);
    }
  }
}

/** A ground whose component renders again when more of it, or a sprite, has arrived. */
export function useGround(studio: Studio): Ground {
  const redraw = useRedraw();
  const ground = useMemo(() => new Ground(studio, redraw), [studio]);
  useEvent(studio.sprites, "change", (name) => {
    if (name === "" || name.startsWith("terrain.")) {
      ground.forgetSprites();
    }
    redraw();
  });
  return ground;
}
