// The Select tool: clicks, boxes, moving and resizing.

import type { Point } from "@wildkeep/sdk";

import { cellsBetween, centreOf, encloses, grown, holds, union, type Area } from "../model/area.js";
import { KINDS } from "../model/kinds.js";
import { needsLand } from "../model/land.js";
import { reshape } from "../model/placing.js";
import { isPlaced, type PlacedThing } from "../model/things.js";
import type { Gesture } from "../shell/viewport.js";
import { fitsAt, moveSelection } from "./actions.js";
import { toggled, type MapEditor } from "./map-editor.js";
import { houseOf } from "./houses.js";

/** In CSS pixels. */
const REACH = 7;
const DRAG_SLACK = 4;
/** With Alt held, points move in steps of this many metres and not by whole cells. */
const FINE_STEP = 0.05;
const SELECTION_BLUE = "#8cc4ff";

/** A handle's place on a rectangle, from 0 to 1 each way. */
export const HANDLES = [0, 0.5, 1]
  .flatMap((y) => [0, 0.5, 1].map((x) => ({ x, y })))
  .filter(({ x, y }) => x !== 0.5 || y !== 0.5);

export function isRectangle(thing: PlacedThing): boolean {
  return KINDS[thing.kind].shape === "rectangle";
}

/** The likeliest first: points by nearness, then buildings, then rectangles by size. */
export function thingsAt(editor: MapEditor, point: Point): PlacedThing[] {
  const slack = REACH / editor.camera.scale;
  const rank = (thing: PlacedThing): number | undefined => {
    const { area } = thing;
    if (isRectangle(thing)) {
      return holds(grown(area, Math.max(0, slack - area.width / 2)), point) ? 2 + area.width * area.height : undefined;
    }
    if (holds(grown(area, Math.max(0, slack - 0.5)), point)) {
      const { x, y } = centreOf(area);
      return -1 / (1 + Math.hypot(x - point.x, y - point.y));
    }
    return thing.kind === "building" && holds(houseOf(editor.studio.sprites, thing), point) ? 1 : undefined;
  };
  const ranked = editor.reachable.flatMap((thing) => {
    const order = rank(thing);
    return order === undefined ? [] : [{ thing, order }];
  });
  return ranked.sort((a, b) => a.order - b.order).map(({ thing }) => thing);
}

/** The one rectangle that shows handles, if any. */
export function resizable(editor: MapEditor): PlacedThing | undefined {
  const [thing, other] = editor.selection;
  const alone = editor.tool === "select" && thing && !other && isPlaced(thing);
  return alone && isRectangle(thing) && !editor.isLocked(thing) ? thing : undefined;
}

export function handleAt(editor: MapEditor, point: Point): Point | undefined {
  const area = resizable(editor)?.area;
  const slack = Math.min(REACH / editor.camera.scale, Math.min(area?.width ?? 0, area?.height ?? 0) / 3);
  const near = ({ x, y }: Point) =>
    area &&
    Math.abs(area.x + x * area.width - point.x) <= slack &&
    Math.abs(area.y + y * area.height - point.y) <= slack;
  return HANDLES.find(near);
}

function resizing(editor: MapEditor, thing: PlacedThing, handle: Point): Gesture {
  const stretch = (start: number, length: number, side: number, to: number): [number, number] => {
    const low = side === 0 ? Math.min(Math.round(to), start + length - 1) : start;
    const high = side === 1 ? Math.max(Math.round(to), start + 1) : start + length;
    return [low, high - low];
  };
  const areaTo = (point: Point): Area => {
    const [x, width] = stretch(thing.area.x, thing.area.width, handle.x, point.x);
    const [y, height] = stretch(thing.area.y, thing.area.height, handle.y, point.y);
    return { x, y, width, height };
  };
  return {
    move: (point) => editor.draft({ area: areaTo(point), colour: KINDS[thing.kind].colour }),
    cancel: () => editor.draft(undefined),
    end(point) {
      const [now] = editor.selection;
      if (editor.sketch && now) {
        editor.studio.edit("Resize", (batch) => reshape(batch, editor.site, now, areaTo(point)));
      }
      editor.draft(undefined);
    },
  };
}

/** A gesture that is a click until the pointer has gone a little way. */
function clickOrDrag(editor: MapEditor, start: Point, click: () => void, drag: Gesture): Gesture {
  let dragging = false;
  return {
    move(point, event) {
      dragging ||= Math.hypot(point.x - start.x, point.y - start.y) * editor.camera.scale > DRAG_SLACK;
      if (dragging) {
        drag.move?.(point, event);
      }
    },
    cancel: () => editor.draft(undefined),
    end(point, event) {
      if (dragging) {
        drag.end?.(point, event);
      } else {
        click();
      }
      editor.draft(undefined);
    },
  };
}

function moving(editor: MapEditor, start: Point): Gesture {
  const offset = (point: Point, event: PointerEvent): Point => {
    const fine = event.altKey && editor.selection.every((thing) => KINDS[thing.kind].shape === "point");
    const step = fine ? FINE_STEP : 1;
    return { x: Math.round((point.x - start.x) / step) * step, y: Math.round((point.y - start.y) / step) * step };
  };
  return {
    move(point, event) {
      const by = offset(point, event);
      editor.draft({
        by,
        allowed: editor.selection.every(
          (thing) => !editor.isLocked(thing) && (needsLand(editor.space, thing, by) || fitsAt(editor, thing, by)),
        ),
      });
    },
    end(point, event) {
      const by = offset(point, event);
      if (by.x !== 0 || by.y !== 0) {
        moveSelection(editor, by);
      }
    },
  };
}

function boxing(editor: MapEditor, start: Point, adding: boolean): Gesture {
  const boxTo = (point: Point) => union({ ...start, width: 0, height: 0 }, { ...point, width: 0, height: 0 });
  return {
    move: (point) => editor.draft({ area: boxTo(point), colour: SELECTION_BLUE }),
    end(point) {
      const [box, cells] = [boxTo(point), cellsBetween(start, point)];
      const caught = (thing: PlacedThing) =>
        isRectangle(thing) ? encloses(cells, thing.area) : holds(box, centreOf(thing.area));
      editor.select([...(adding ? editor.selection : []), ...editor.reachable.filter(caught)]);
    },
  };
}

export function selecting(editor: MapEditor, start: Point, event: PointerEvent): Gesture {
  const [shape, handle] = [resizable(editor), handleAt(editor, start)];
  if (shape && handle) {
    return resizing(editor, shape, handle);
  }
  const under = thingsAt(editor, start);
  const [top] = under;
  const before = editor.selection;
  if (event.shiftKey || event.ctrlKey || event.metaKey) {
    const toggle = () => top && editor.select(toggled(before, top));
    return clickOrDrag(editor, start, toggle, boxing(editor, start, true));
  }
  // Clicking again goes on to what lies beneath, and at last to the ground.
  const held = under.findIndex((thing) => before.includes(thing));
  const covered = top && !isRectangle(top) && held > 0 && isRectangle(under[held] ?? top);
  const next = held < 0 || covered || before.length > 1 ? top : under[held + 1];
  const click = () => (next ? editor.select([next]) : editor.selectGround(start));
  if (held >= 0 && !covered) {
    return clickOrDrag(editor, start, click, moving(editor, start));
  }
  if (top && !isRectangle(top)) {
    editor.select([top]);
    return clickOrDrag(editor, start, click, moving(editor, start));
  }
  // Rooms and regions cover most of the ground, so a drag that starts in one draws a box.
  return clickOrDrag(editor, start, click, boxing(editor, start, false));
}
