// The server's rule of steering, in its own whole units. docs/prediction.md states it, and
// tests/data/steering_vectors.json holds this port to it.

import type { Place, Point } from "./protocol.js";
import type { Cell, Terrain } from "./terrain.js";
import { UNITS_PER_METRE } from "./units.js";

/** How far short of a wall a character stops. */
const BODY_RADIUS = UNITS_PER_METRE / 4;
const LONGEST_STEP = UNITS_PER_METRE - BODY_RADIUS - 1;
/** The cost of plain ground, in the thousandths that the server counts. */
const UNIT_COST = 1000;
/** In tenths of a metre. */
const MAX_CLIMB = 10;

/** Halves go away from zero, unlike with Math.round. Adding 0 turns -0 into 0. */
function rounded(value: number): number {
  return Math.sign(value) * Math.round(Math.abs(value)) + 0;
}

function scaledTo({ x, y }: Point, length: number): Point {
  if (x === 0 && y === 0) {
    return { x: 0, y: 0 };
  }
  const scale = length / Math.sqrt(x * x + y * y);
  return { x: rounded(x * scale), y: rounded(y * scale) };
}

/** What the server makes of a `steer`'s `dx` and `dy`: a vector that is 1500 units long, or zero. */
export function directionOf(dx: number, dy: number): Point {
  const longer = Math.max(Math.abs(dx), Math.abs(dy));
  const units = (part: number) => Math.trunc((part / longer) * UNITS_PER_METRE + (part < 0 ? -0.5 : 0.5));
  return longer === 0 ? { x: 0, y: 0 } : scaledTo({ x: units(dx), y: units(dy) }, UNITS_PER_METRE);
}

function cellOf(units: number): number {
  return Math.floor(units / UNITS_PER_METRE);
}

function paceOn(cell: Cell | undefined, speed: number): number {
  const cost = cell ? Math.round(cell.terrain.cost * UNIT_COST) : UNIT_COST;
  const pace = Math.floor((speed * UNIT_COST + Math.floor(cost / 2)) / cost);
  return speed === 0 ? 0 : Math.min(LONGEST_STEP, Math.max(1, pace));
}

/** Whether a player at `from` may go on to touch `to`. Both are in units, and in one cell or two that share a side. */
function mayTouch(terrain: Terrain, from: Place, to: Point): boolean {
  const [x, y] = [cellOf(to.x), cellOf(to.y)];
  if (x === cellOf(from.x) && y === cellOf(from.y)) {
    return true;
  }
  const here = terrain.cell(cellOf(from.x), cellOf(from.y), from.level);
  const there = terrain.cell(x, y, from.level);
  if (!there || terrain.isBarred(x, y, from.level)) {
    return false;
  }
  const { movement } = there.terrain;
  const crosses = movement === "water" ? terrain.space.swimming : movement !== "none";
  return crosses && (!here || Math.abs(Math.round(here.height * 10) - Math.round(there.height * 10)) <= MAX_CLIMB);
}

/** Where a player is after one tick of steering. All is in units, and `speed` is units a tick on plain ground. */
export function steer(terrain: Terrain, from: Place, direction: Point, speed: number): Place {
  const step = scaledTo(direction, paceOn(terrain.cell(cellOf(from.x), cellOf(from.y), from.level), speed));
  const place = { x: from.x, y: from.y, level: from.level };
  // One axis at a time, so that a wall stops only the part of the step that runs into it.
  if (mayTouch(terrain, place, { x: place.x + step.x + Math.sign(step.x) * BODY_RADIUS, y: place.y })) {
    place.x += step.x;
  }
  if (mayTouch(terrain, place, { x: place.x, y: place.y + step.y + Math.sign(step.y) * BODY_RADIUS })) {
    place.y += step.y;
  }
  return place;
}
