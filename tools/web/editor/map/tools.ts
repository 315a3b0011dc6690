// The tools, and what a press on the canvas does with each.

import type { Point } from "@wildkeep/sdk";

import { cellAt, cellsAlong, cellsBetween, cellsOf, centreOf, holds, intersection, overlaps } from "../model/area.js";
import type { Area } from "../model/area.js";
import { Refusal, type Batch } from "../model/draft.js";
import { KINDS, ownerKind, type KindId } from "../model/kinds.js";
import { plotFor, withLand } from "../model/land.js";
import { joinedCells, painted, requirePaintable } from "../model/painting.js";
import { add, addPiece, hostOf } from "../model/placing.js";
import type { Sheet, Thing } from "../model/things.js";
import { tableOf, textOf, type Table } from "../model/tree.js";
import { sheetAt, terrainAt, type Space } from "../model/world.js";
import type { IconName } from "../shell/icons.js";
import type { Gesture } from "../shell/viewport.js";
import { isAllowed } from "./actions.js";
import type { MapEditor, ToolId } from "./map-editor.js";
import { selecting } from "./selecting.js";

export interface Tool {
  id: ToolId;
  name: string;
  icon: IconName;
  key?: string;
  hint: string;
  outdoors?: boolean;
}

export function isUsable({ id, outdoors }: Tool, { indoors, wilderness }: Space): boolean {
  return id === "landmark" ? wilderness : !(outdoors && indoors);
}

function placer(id: ToolId & KindId, key: string | undefined, hint: string, outdoors = false): Tool {
  return { id, name: KINDS[id].name, icon: KINDS[id].icon, key, hint, outdoors };
}

/** In groups, as the toolbar shows them. */
export const TOOLS: Tool[][] = [
  [
    {
      id: "select",
      name: "Select",
      icon: "select",
      key: "v",
      hint: "Click to select, and again for what lies beneath. Drag to move, or to draw a box.",
    },
    {
      id: "pan",
      name: "Pan",
      icon: "hand",
      key: "h",
      hint: "Drag to move the map. With any tool, hold Space or the right button.",
    },
    {
      id: "terrain",
      name: "Paint terrain",
      icon: "brush",
      key: "b",
      hint: "Drag to paint. Alt and a click picks up the terrain there.",
    },
  ],
  [
    placer("item_spawn", "i", "Click to place one, or drag to brush one onto each cell."),
    placer("node", "n", "Click to place one, or drag to brush one onto each cell."),
    placer("building", "u", "Click its doorway. Double-click a building with Select to go inside.", true),
    placer("door", "d", "Click a cell that can be walked on."),
    placer("object", "j", "Click to place a lever, a sign or the like. It may be on a wall."),
    placer("trigger", "k", "Click a cell or drag a rectangle, then say in its panel what a step there does."),
    placer("room", "r", "Drag a rectangle."),
  ],
  [
    placer("spawner", "e", "Click to place one. Shift and a click gives the selected spawner a spawn point."),
    placer("region", "g", "Drag a rectangle. With Shift, it joins the selected region.", true),
    placer("exclude", "x", "Select a region, then drag over where it must not spawn.", true),
  ],
  [
    placer("stairs", "t", "Click a cell to join it to the level above."),
    placer("exit", "o", "Click a cell, then say in its panel where it leads."),
    placer("waypoint", "w", "Click a cell. A mobile's patrol names waypoints."),
    placer("landmark", undefined, "Click in the wilderness. Its ground shows once it is published."),
    placer("roof", undefined, "Drag a rectangle.", true),
    placer("blocked", undefined, "Drag over where nobody may stand, whatever its terrain."),
    placer("height", undefined, "Drag a rectangle, then give its height."),
  ],
  [
    {
      id: "segment",
      name: "New segment",
      icon: "map",
      key: "s",
      outdoors: true,
      hint: "Drag over free land. Terrain and things can then be put there.",
    },
  ],
];

function chosen(id: string, what: string): string {
  if (id === "") {
    throw new Refusal(`First choose ${what} from the list.`);
  }
  return id;
}

/** The keys of a new thing, and the start of its id. */
function novelty({ palette, studio, space }: MapEditor, kind: KindId, area: Area): [Table, string?] {
  switch (kind) {
    case "item_spawn": {
      const item = chosen(palette.item_spawn, "an item");
      return [
        { item_template: item, quantity: 1, x: 0, y: 0, respawn_ticks: 0, once_per_character: false, scatter_m: 0.25 },
        item,
      ];
    }
    case "node":
      return [{ item_template: chosen(palette.node, "an item") }, palette.node];
    case "building":
      return [{ blueprint: chosen(palette.building, "an interior") }, palette.building];
    case "spawner":
      return [studio.world.template("encounter", palette.spawner) ? { encounter: palette.spawner } : {}];
    case "region": {
      const [, pool = "", id = ""] = /^(\w+) (.*)$/.exec(chosen(palette.region, "what it spawns")) ?? [];
      // A region first spawns within its min_minutes, and its designer is waiting to see it.
      return [{ [`${pool}_ids`]: [id], max: 3, call: 1, min_minutes: 0, max_minutes: 2 }, id];
    }
    case "exit": {
      const origin = sheetAt(space, area)?.area ?? area;
      return [{ name: "way on", x: 0, y: 0, to: { x: area.x - origin.x + 0.5, y: area.y - origin.y + 0.5 } }];
    }
    case "landmark":
      return [{ radius: 4 }];
    default:
      return [kind === "height" ? { height: 0.5 } : {}];
  }
}

/** Different items may share a cell. */
function isOccupied(editor: MapEditor, kind: KindId, cell: Area): boolean {
  const item = kind === "item_spawn" ? editor.palette.item_spawn : undefined;
  const alike = (thing: Thing) =>
    thing.kind === kind && (item === undefined || textOf(thing.value.item_template) === item);
  return editor.visible.some((thing) => alike(thing) && holds(cell, centreOf(thing.area)));
}

function put(editor: MapEditor, kind: KindId, area: Area, stroke?: unknown): boolean {
  const label = `Add ${KINDS[kind].name.toLowerCase()}`;
  return editor.edit(
    label,
    (batch, site) => {
      if (KINDS[kind].shape !== "rectangle" && isOccupied(editor, kind, area)) {
        throw new Refusal("There is one here already.");
      }
      return [
        add(
          batch,
          kind === "region" ? site : withLand(batch, site, area, kind),
          kind,
          area,
          editor.level,
          ...novelty(editor, kind, area),
        ),
      ];
    },
    stroke,
  );
}

function putPiece(editor: MapEditor, kind: KindId, area: Area): void {
  editor.edit(`Add ${KINDS[kind].name.toLowerCase()}`, (batch, site) => {
    const wanted = ownerKind(kind);
    const beneath = editor.reachable.filter(
      (thing) => kind === "exclude" && thing.kind === wanted && overlaps(thing.area, area),
    );
    const alone = new Set(beneath.map((thing) => thing.owner)).size === 1 ? beneath[0] : undefined;
    const owner = editor.selection.find((thing) => ownerKind(thing.kind) === wanted) ?? alone;
    if (!owner || editor.isLocked(owner)) {
      throw new Refusal(
        `First select ${wanted === "region" ? "a spawn region" : "an enemy spawner"} that is not locked.`,
      );
    }
    return [addPiece(batch, site, owner, kind, area, editor.level)];
  });
}

/** One where it is pressed, and then one on each free cell that it crosses. */
function scattering(editor: MapEditor, kind: KindId, start: Point): Gesture {
  const stroke = {};
  let last = start;
  if (!isOccupied(editor, kind, cellAt(start)) && !put(editor, kind, cellAt(start), stroke)) {
    return {};
  }
  const isOpen = (cell: Area) => {
    const terrain = editor.studio.world.terrains.get(terrainAt(editor.space, cell, editor.level) ?? "");
    return (
      terrain?.movement !== "none" &&
      !isOccupied(editor, kind, cell) &&
      isAllowed(() => hostOf(editor.site, kind, cell, editor.level))
    );
  };
  return {
    move(point) {
      for (const cell of cellsAlong(last, point).slice(1)) {
        const before = editor.selection;
        if (isOpen(cell) && put(editor, kind, cell, stroke)) {
          editor.select([...before, ...editor.selection]);
        }
      }
      last = point;
    },
  };
}

function outlining(
  editor: MapEditor,
  start: Point,
  colour: string,
  done: (area: Area, event: PointerEvent) => void,
): Gesture {
  const areaTo = (point: Point) => intersection(cellsBetween(start, point), editor.space.area);
  editor.draft({ area: areaTo(start), colour });
  return {
    move: (point) => editor.draft({ area: areaTo(point), colour }),
    cancel: () => editor.draft(undefined),
    end(point, event) {
      const area = areaTo(point);
      // Escape clears the sketch.
      if (editor.sketch && area.width > 0 && area.height > 0) {
        done(area, event);
      }
      editor.draft(undefined);
    },
  };
}

export function brushAt({ palette }: MapEditor, point: Point): Area {
  const size = palette.stroke === "brush" ? palette.size : 1;
  return { x: Math.round(point.x - size / 2), y: Math.round(point.y - size / 2), width: size, height: size };
}

function paintSheet(batch: Batch, editor: MapEditor, sheet: Sheet, cells: Point[]): void {
  const paint = editor.studio.world.terrains.get(editor.palette.terrain);
  batch.set(sheet.path, [], painted(tableOf(batch.get(sheet.path)), editor.level, cells, paint));
}

function paint(editor: MapEditor, areas: Area[], stroke?: unknown): void {
  const work = (batch: Batch) => {
    for (const sheet of editor.space.sheets) {
      const inside = areas.map((area) => intersection(area, sheet.area)).filter((area) => area.width * area.height > 0);
      inside.forEach(requirePaintable);
      const cells = inside.flatMap((area) => [
        ...cellsOf({ ...area, x: area.x - sheet.area.x, y: area.y - sheet.area.y }),
      ]);
      if (cells.length > 0) {
        paintSheet(batch, editor, sheet, cells);
      }
    }
  };
  editor.studio.edit("Paint", work, stroke);
}

function painting(editor: MapEditor, start: Point, event: PointerEvent): Gesture {
  const { palette, studio } = editor;
  const stroke = {};
  if (event.altKey) {
    editor.choose({ terrain: terrainAt(editor.space, start, editor.level) ?? "" });
    return {};
  }
  if (plotFor(editor.space, cellAt(start))) {
    studio.edit("Paint", (batch) => withLand(batch, editor.site, cellAt(start)), stroke);
  }
  const { space } = editor;
  const sheet = sheetAt(space, start);
  if (!sheet && !space.indoors) {
    studio.say("Terrain is painted in a segment. Draw one here with the Segment tool.", "bad");
    return {};
  }
  if (palette.stroke === "rectangle") {
    return outlining(editor, start, studio.world.terrains.get(palette.terrain)?.color ?? "#ffffff", (area) =>
      paint(editor, [area], stroke),
    );
  }
  if (palette.stroke === "fill") {
    const cell = cellAt({ x: start.x - (sheet?.area.x ?? 0), y: start.y - (sheet?.area.y ?? 0) });
    studio.edit(
      "Fill",
      (batch) => sheet && paintSheet(batch, editor, sheet, joinedCells(sheet.tree, editor.level, cell)),
      stroke,
    );
    return {};
  }
  let last = brushAt(editor, start);
  const move = (point: Point) => {
    const brush = brushAt(editor, point);
    const dabs = cellsAlong(last, brush).map(({ x, y }) => ({ ...brush, x, y }));
    paint(editor, dabs, stroke);
    last = brush;
  };
  move(start);
  return { move };
}

/** `onSegment` is given the land for a new segment. Undefined leaves the press to pan. */
export function press(
  editor: MapEditor,
  point: Point,
  event: PointerEvent,
  onSegment: (area: Area) => void,
): Gesture | undefined {
  const { tool } = editor;
  if (editor.panning || tool === "pan") {
    return undefined;
  }
  switch (tool) {
    case "select":
      return selecting(editor, point, event);
    case "terrain":
      return painting(editor, point, event);
    case "segment":
      return outlining(editor, point, "#ffffff", onSegment);
    case "item_spawn":
    case "node":
      return scattering(editor, tool, point);
    default:
  }
  if (KINDS[tool].shape === "rectangle") {
    return outlining(editor, point, KINDS[tool].colour, (area, { shiftKey }) =>
      tool === "exclude" || (tool === "region" && shiftKey)
        ? putPiece(editor, tool, area)
        : void put(editor, tool, area),
    );
  }
  if (tool === "spawner" && event.shiftKey) {
    putPiece(editor, "spawn_point", cellAt(point));
  } else {
    put(editor, tool, cellAt(point));
  }
  return {};
}
