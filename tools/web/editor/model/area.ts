// Rectangles in metres.

import type { Point } from "@wildkeep/sdk";

import type { Area } from "../shell/camera.js";

export type { Area };

export function holds(area: Area, { x, y }: Point): boolean {
  return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

export function overlaps(a: Area, b: Area): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function encloses(outer: Area, inner: Area): boolean {
  const fitsAcross = inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width;
  return fitsAcross && inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

export function centreOf({ x, y, width, height }: Area): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function shifted(area: Area, by: Point): Area {
  return { ...area, x: area.x + by.x, y: area.y + by.y };
}

export function grown({ x, y, width, height }: Area, margin: number): Area {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function union(a: Area, b: Area): Area {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

/** Of no width or height if they do not overlap. */
export function intersection(a: Area, b: Area): Area {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: Math.max(right - x, 0), height: Math.max(bottom - y, 0) };
}

export function cellAt({ x, y }: Point): Area {
  return { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
}

/** The whole cells from one point to another. */
export function cellsBetween(a: Point, b: Point): Area {
  return union(cellAt(a), cellAt(b));
}

export function* cellsOf(area: Area): Generator<Point> {
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) {
      yield { x, y };
    }
  }
}

/** The cells under a line, so that a quick stroke leaves no gaps. */
export function cellsAlong(from: Point, to: Point): Area[] {
  const [start, end] = [cellAt(from), cellAt(to)];
  const steps = Math.max(Math.abs(end.x - start.x), Math.abs(end.y - start.y), 1);
  const at = (a: number, b: number, step: number) => Math.round(a + ((b - a) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) =>
    cellAt({ x: at(start.x, end.x, step), y: at(start.y, end.y, step) }),
  );
}
