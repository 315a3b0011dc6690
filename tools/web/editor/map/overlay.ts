// Draws all that lies over the terrain: things, their names, the selection, and the gesture under way.

import type { DoorState, Point } from "@wildkeep/sdk";

import { drawDoor, drawDoormat, drawExit, drawPadlock, drawStairs } from "../../client/draw/fixtures.js";
import { box, line, oval, type Box, type Pen } from "../../client/draw/paint.js";
import { drawPicture } from "../forms/pictures.js";
import { cellAt, centreOf, grown, intersection, overlaps, shifted, type Area } from "../model/area.js";
import { KINDS, type KindId } from "../model/kinds.js";
import { plotFor } from "../model/land.js";
import { hostOf } from "../model/placing.js";
import { isPlaced, titleOf, type PlacedThing } from "../model/things.js";
import { flagOf, listOf, numberOf, textOf } from "../model/tree.js";
import { terrainAt } from "../model/world.js";
import type { Camera } from "../shell/camera.js";
import { ICON_PATHS, type IconName } from "../shell/icons.js";
import { isAllowed } from "./actions.js";
import type { MapEditor } from "./map-editor.js";
import { boxOf, CLOSE_SCALE } from "./ground.js";
import { drawHouse } from "./houses.js";
import type { TiledObject } from "./live-art.js";
import { HANDLES, isRectangle, resizable } from "./selecting.js";
import { brushAt } from "./tools.js";

const INK = "#12141a";
const WHITE = "#ffffff";
const RED = "#ff5a4a";
/** Darker than a region's own colour, since a thin line has no dark edge to set it off. */
const CROWDED_REGION = "#6a35b0b0";
const TILED_OBJECT = "#7fe3ff";
const FONT = "600 11px Inter, system-ui, sans-serif";
const MOST_LABELS = 120;
/** With more rectangles than this in sight, they are only outlined. */
const MOST_FILLED = 150;
/** CSS pixels to a metre, from which the grid is drawn and small things are named. */
const GRID_SCALE = 16;
const NAME_SCALE = 20;
const UNNAMED: KindId[] = ["stairs", "door", "entrance"];

class Overlay {
  private readonly camera: Camera;
  /** The canvas and a little more. Rectangles are cut to it, since a huge one is slow to draw. */
  private readonly near: Area;
  /** In CSS pixels: the labels so far, and the markers that they must leave in sight. */
  private readonly labels: Area[] = [];
  private markers: Area[] = [];

  constructor(
    private readonly pen: Pen,
    private readonly editor: MapEditor,
  ) {
    this.camera = editor.camera;
    this.near = grown(this.camera.shown, 8 / this.camera.scale);
    pen.font = FONT;
    pen.textBaseline = "middle";
  }

  draw(tiledObjects: readonly TiledObject[]): void {
    const { editor, camera } = this;
    const reach = grown(this.near, 12);
    const shown = editor.visible.filter((thing) => overlaps(thing.area, reach));
    const rectangles = shown.filter(isRectangle);
    const points = shown.filter((thing) => !isRectangle(thing)).sort((a, b) => a.area.y - b.area.y);
    const selected = editor.marked.filter((thing) => overlaps(thing.area, reach));
    this.drawGrid();
    this.drawHouses(points.filter((thing) => thing.kind === "building"));
    editor.space.sheets
      .filter((sheet) => !sheet.indoors)
      .forEach((sheet) => this.outline(sheet.area, sheet === editor.sheet ? "#ffffffd0" : "#ffffff58", 1));
    const tiled = tiledObjects.filter((object) => overlaps(object, this.near));
    tiled.forEach((object) => this.outline(object, TILED_OBJECT, 2));
    const crowded = rectangles.length > MOST_FILLED;
    rectangles.forEach((thing) => this.drawRectangle(thing, crowded));
    this.drawStairsFromBelow();
    points.forEach((thing) => this.drawPoint(thing));
    this.drawSelection(selected);
    this.drawProblems();
    this.drawSketch(selected);
    this.markers = points
      .slice(0, MOST_LABELS)
      .map(({ area }) => grown({ ...camera.toScreen(centreOf(area)), width: 0, height: 0 }, 8));
    const named = (thing: PlacedThing) =>
      isRectangle(thing)
        ? thing.area.width * camera.scale > 44
        : thing.kind === "landmark" || camera.scale >= NAME_SCALE;
    const others = editor.preferences.names ? [...rectangles, ...points].filter(named) : [];
    new Set([...selected.slice(0, MOST_LABELS), ...others]).forEach((thing) => this.drawName(thing));
    for (const object of editor.preferences.names && camera.scale >= CLOSE_SCALE ? tiled.slice(0, MOST_LABELS) : []) {
      this.drawLabel(`${object.class} ${object.name}`.trim(), camera.toScreen(centreOf(object)), TILED_OBJECT);
    }
  }

  private box(area: Area): Box {
    const [x, y, width, height] = boxOf(this.camera, intersection(area, this.near));
    return [x, y, Math.max(width, 2), Math.max(height, 2)];
  }

  private outline(area: Area, colour: string, width: number): void {
    if (overlaps(area, this.near)) {
      const [x, y, across, down] = this.box(area);
      this.pen.strokeStyle = colour;
      this.pen.lineWidth = width;
      this.pen.strokeRect(x + width / 2, y + width / 2, across - width, down - width);
    }
  }

  private wash(area: Area, colour: string): void {
    if (overlaps(area, this.near)) {
      this.pen.fillStyle = colour;
      this.pen.fillRect(...this.box(area));
    }
  }

  /** Runs `draw` with a pen whose origin is at a point, and whose unit is `size` pixels. */
  private at(point: Point, size: number, draw: () => void): void {
    const { x, y } = this.camera.toScreen(point);
    this.pen.save();
    this.pen.translate(x, y);
    this.pen.scale(size, size);
    draw();
    this.pen.restore();
  }

  private drawGrid(): void {
    const { pen, camera, editor } = this;
    if (!editor.preferences.grid || camera.scale < GRID_SCALE) {
      return;
    }
    const area = intersection(editor.space.area, this.near);
    const [left, top, width, height] = boxOf(camera, area);
    pen.fillStyle = editor.level === 0 ? "#00000016" : "#80808028";
    for (let x = Math.ceil(area.x); x < area.x + area.width; x++) {
      pen.fillRect(Math.round(camera.toScreen({ x, y: 0 }).x), top, 1, height);
    }
    for (let y = Math.ceil(area.y); y < area.y + area.height; y++) {
      pen.fillRect(left, Math.round(camera.toScreen({ x: 0, y }).y), width, 1);
    }
  }

  private drawRectangle({ kind, area }: PlacedThing, crowded: boolean): void {
    const { colour } = KINDS[kind];
    if (!crowded && kind !== "region" && kind !== "room") {
      this.wash(area, `${colour}48`);
    }
    if (Math.min(area.width, area.height) * this.camera.scale < 5) {
      this.wash(area, kind === "region" ? CROWDED_REGION : colour);
    } else if (crowded) {
      this.outline(area, kind === "region" ? CROWDED_REGION : colour, 1);
    } else {
      this.outline(area, `${INK}70`, 3);
      this.outline(grown(area, -0.75 / this.camera.scale), colour, 1.5);
    }
  }

  private drawHouses(buildings: PlacedThing[]): void {
    const { pen, editor, camera } = this;
    pen.globalAlpha = editor.tool === "terrain" ? 0.35 : 1;
    buildings.forEach((building) => drawHouse(pen, camera, editor.studio.sprites, building));
    pen.globalAlpha = 1;
  }

  private drawStairsFromBelow(): void {
    const { editor, camera, pen } = this;
    const all = editor.preferences.hidden.includes("stairs")
      ? []
      : editor.space.sheets.flatMap((sheet) => sheet.things);
    for (const { area } of all
      .filter((thing) => thing.kind === "stairs" && thing.level === editor.level - 1)
      .filter(isPlaced)) {
      this.at(centreOf(area), camera.scale, () => drawStairs(pen, false));
    }
  }

  private drawBadge(point: Point, icon: IconName, colour: string, size: number): void {
    this.at(point, size / 28, () => {
      oval(this.pen, 0, 0, 14, 14, colour);
      oval(this.pen, 0, 0, 12.4, 12.4, INK);
      this.pen.translate(-8.5, -8.5);
      this.pen.scale(0.85, 0.85);
      line(this.pen, ICON_PATHS[icon], colour, 1.8);
    });
  }

  private drawPoint(thing: PlacedThing): void {
    const { pen, editor, camera } = this;
    const { kind, value } = thing;
    const centre = centreOf(thing.area);
    const { x, y } = camera.toScreen(centre);
    const { colour, icon } = KINDS[kind];
    const size = Math.max(camera.scale, 20);
    const sprite = textOf(value.sprite ?? value.id);
    const fixture = (draw: () => void) => this.at(centre, camera.scale, draw);
    const solid = (dx: number, dy: number) => {
      const terrain = terrainAt(editor.space, { x: centre.x + dx, y: centre.y + dy }, editor.level);
      return Number(editor.studio.world.terrains.get(terrain ?? "")?.movement === "none");
    };
    if (kind === "landmark") {
      const radius = (numberOf(value.radius) + 0.5) * camera.scale;
      line(pen, `M${x - radius} ${y}a1 1 0 0 0 ${2 * radius} 0a1 1 0 0 0 ${-2 * radius} 0`, colour, 1.5);
      this.drawBadge(centre, icon, colour, 24);
    } else if (camera.scale < CLOSE_SCALE) {
      box(pen, [x - 3.5, y - 3.5, 7, 7], INK, 3.5);
      box(pen, [x - 2.5, y - 2.5, 5, 5], colour, 2.5);
    } else if (kind === "item_spawn" || kind === "node") {
      oval(pen, x, y, size * 0.48, size * 0.48, `${INK}90`);
      line(pen, `M${x - size * 0.48} ${y}a1 1 0 0 0 ${size * 0.96} 0a1 1 0 0 0 ${-size * 0.96} 0`, colour, 1.5);
      drawPicture(
        pen,
        editor.studio,
        kind === "node" ? "node" : "item",
        textOf(value.item_template),
        x,
        y,
        size * 0.72,
      );
    } else if (kind === "object" && editor.studio.sprites.find(`object.${sprite}`)) {
      drawPicture(pen, editor.studio, "object", sprite, x, y, size);
    } else if (kind === "door") {
      const across = solid(-1, 0) + solid(1, 0) >= solid(0, -1) + solid(0, 1);
      fixture(() => drawDoor(pen, (textOf(value.state) || "closed") as DoorState, across));
    } else if (kind === "stairs") {
      fixture(() => drawStairs(pen, true));
    } else if (kind === "exit") {
      fixture(() => drawExit(pen, value.name !== undefined));
    } else if (kind === "building" || kind === "entrance") {
      fixture(() => drawDoormat(pen, kind === "entrance"));
    } else {
      this.drawBadge(centre, icon, colour, Math.min(size * 0.9, 34) * (kind === "spawn_point" ? 0.7 : 1));
    }
  }

  private drawSelection(selected: PlacedThing[]): void {
    const { pen, editor, camera } = this;
    const [first] = selected;
    for (const piece of first && selected.length === 1 ? editor.studio.world.piecesOf(first).filter(isPlaced) : []) {
      if (isRectangle(piece)) {
        this.wash(piece.area, `${KINDS[piece.kind].colour}28`);
      } else if (first && piece !== first) {
        const [from, to] = [camera.toScreen(centreOf(first.area)), camera.toScreen(centreOf(piece.area))];
        line(pen, `M${from.x} ${from.y}L${to.x} ${to.y}`, `${KINDS[piece.kind].colour}b0`, 1.5);
      }
    }
    for (const thing of selected) {
      const area = isRectangle(thing)
        ? thing.area
        : grown(thing.area, Math.max(2 / camera.scale, 12 / camera.scale - 0.5));
      this.outline(grown(area, 1 / camera.scale), INK, 4);
      this.outline(area, WHITE, 2);
      if (editor.isLocked(thing)) {
        this.at({ x: area.x + area.width, y: area.y }, 48, () => drawPadlock(pen, -0.08));
      }
    }
    const area = resizable(editor)?.area;
    for (const handle of area ? HANDLES : []) {
      const { x, y } = camera.toScreen({
        x: (area?.x ?? 0) + handle.x * (area?.width ?? 0),
        y: (area?.y ?? 0) + handle.y * (area?.height ?? 0),
      });
      box(pen, [x - 5, y - 5, 10, 10], INK, 2);
      box(pen, [x - 4, y - 4, 8, 8], WHITE, 1.5);
    }
  }

  private drawProblems(): void {
    const { editor } = this;
    for (const { path, pointer, severity } of editor.studio.problems) {
      const thing = editor.studio.world.thingAt(path, pointer);
      if (thing?.area && thing.space === editor.space.key && (thing.level ?? editor.level) === editor.level) {
        const colour = severity === "error" ? RED : KINDS.item_spawn.colour;
        this.outline(grown(thing.area, 3 / this.camera.scale), colour, 2);
        this.drawBadge({ x: thing.area.x + thing.area.width, y: thing.area.y }, "warning", colour, 22);
      }
    }
  }

  private drawSketch(selected: PlacedThing[]): void {
    const { editor } = this;
    const { sketch, hover, tool } = editor;
    const mark = (area: Area, colour: string) => {
      this.wash(area, `${colour}40`);
      this.outline(area, colour, 2);
    };
    if (sketch && "area" in sketch) {
      const { area, colour } = sketch;
      mark(area, colour);
      if (Number.isInteger(area.width)) {
        this.drawLabel(`${area.width} × ${area.height}`, this.camera.toScreen(centreOf(area)), WHITE);
      }
    } else if (sketch) {
      selected.forEach((thing) => mark(shifted(thing.area, sketch.by), sketch.allowed ? WHITE : RED));
    } else if (hover && !editor.panning && tool === "terrain") {
      mark(brushAt(editor, hover), WHITE);
    } else if (hover && !editor.panning && tool !== "select" && tool !== "pan") {
      const allowed =
        tool === "segment" ||
        tool === "terrain" ||
        plotFor(editor.space, cellAt(hover), tool) !== undefined ||
        isAllowed(() => hostOf(editor.site, tool, cellAt(hover), editor.level));
      mark(cellAt(hover), allowed ? WHITE : RED);
      if (allowed && (tool === "item_spawn" || tool === "node") && editor.palette[tool] !== "") {
        const { x, y } = this.camera.toScreen(centreOf(cellAt(hover)));
        drawPicture(
          this.pen,
          editor.studio,
          tool === "node" ? "node" : "item",
          editor.palette[tool],
          x,
          y,
          this.camera.scale * 0.72,
        );
      }
    }
  }

  private drawName(thing: PlacedThing): void {
    const { kind, area, owner } = thing;
    const { world } = this.editor.studio;
    const { colour } = KINDS[kind];
    const nameless = kind === "spawn_point" ? world.piecesOf(thing).find(isPlaced) !== thing : UNNAMED.includes(kind);
    if (this.labels.length >= MOST_LABELS || nameless) {
      return;
    }
    if (isRectangle(thing)) {
      const { x, y } = this.camera.toScreen(area);
      const most =
        kind === "region" ? ` · ${numberOf(owner.max, 1)}` : kind === "height" ? ` ${numberOf(owner.height)} m` : "";
      const mobile = kind === "region" && this.camera.scale >= CLOSE_SCALE ? textOf(listOf(owner.mobile_ids)[0]) : "";
      const text = kind === "exclude" ? "Excluded" : titleOf(thing) + most;
      const [indent, { scale }] = [mobile ? 26 : 4, this.camera];
      // Rooms and regions often share a corner, so the lower one is tried too.
      const rows = area.height * scale > 44 ? [y + 13, y + area.height * scale - 13] : [y + 13];
      const row = rows.find((y) => this.drawLabel(text, { x: x + indent, y }, colour, area.width * scale - indent - 4));
      if (row !== undefined && mobile) {
        drawPicture(this.pen, this.editor.studio, "mobile", mobile, x + 14, row, 20);
      }
      return;
    }
    const item = textOf(owner.label) || textOf(owner.item_name) || world.nameOf("item", textOf(owner.item_template));
    const quantity = numberOf(owner.quantity, 1) > 1 ? ` ×${numberOf(owner.quantity)}` : "";
    const text = (item || titleOf(thing)) + quantity + (flagOf(owner.once_per_character) ? " · once each" : "");
    const { x, y } = this.camera.toScreen(centreOf(area));
    this.drawLabel(text, { x, y: y + Math.max(this.camera.scale / 2, 10) + 12 }, colour);
  }

  /** Centred, or with `room` from x and no wider than that. It is left out if it would cover anything. */
  private drawLabel(whole: string, { x, y }: Point, colour: string, room?: number): boolean {
    const { pen, camera } = this;
    if (x < -200 || y < 0 || x > camera.width + 200 || y > camera.height) {
      return false;
    }
    const taken = (area: Area) =>
      [this.labels, this.markers].some((others) => others.some((other) => overlaps(other, area)));
    if (taken({ x, y, width: 1, height: 1 })) {
      return false;
    }
    const text = whole.length > 36 ? `${whole.slice(0, 35)}…` : whole;
    const width = pen.measureText(text).width + 10;
    const area = { x: Math.round(room === undefined ? x - width / 2 : x), y: Math.round(y - 9), width, height: 18 };
    if (width > (room ?? width) || taken(area)) {
      return false;
    }
    this.labels.push(area);
    box(pen, [area.x, area.y, width, area.height], `${INK}d8`, 4);
    pen.fillStyle = colour;
    pen.fillText(text, area.x + 5, area.y + 9.5);
    return true;
  }
}

export function drawOverlay(pen: Pen, editor: MapEditor, tiledObjects: readonly TiledObject[]): void {
  new Overlay(pen, editor).draw(tiledObjects);
}
