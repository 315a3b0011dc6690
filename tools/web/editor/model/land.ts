// Terrain and things belong to segments. On a plain map, one is made for whatever is put outside them all.

import type { Point } from "@wildkeep/sdk";

import { centreOf, encloses, grown, intersection, overlaps, shifted, union, type Area } from "./area.js";
import type { Batch } from "./draft.js";
import type { KindId } from "./kinds.js";
import { freshId, type Site } from "./placing.js";
import type { Thing } from "./things.js";
import type { Table } from "./tree.js";
import { sheetAt, World, type Space } from "./world.js";

const PLOT_SIDE = 32;
/** Cells all round a doorway in wilderness. */
const CLEARING = 3;

/** The keys of a segment of one terrain, or with "" of none, but for its id. It gets `tiles` when it is first painted. */
export function plainSegment(space: Space, { x, y, width, height }: Area, terrain: string): Table {
  return { map: space.id, origin: { x, y }, width, height, ...(terrain !== "" && { fill: terrain }) };
}

/** The parts of `plot` to the west, east, north and south of an obstacle. */
function around(plot: Area, { x, y, width, height }: Area): Area[] {
  return [
    { ...plot, width: x - plot.x },
    { ...plot, x: x + width, width: plot.x + plot.width - x - width },
    { ...plot, height: y - plot.y },
    { ...plot, y: y + height, height: plot.y + plot.height - y - height },
  ];
}

/** Free land round an area, if it needs any. A segment flattens wilderness, so there only a building gets some. */
export function plotFor(space: Space, area: Area, kind?: KindId): Area | undefined {
  const isUntouchable = space.indoors || (space.wilderness && kind !== "building");
  if (isUntouchable || !encloses(space.area, area) || sheetAt(space, centreOf(area))) {
    return undefined;
  }
  const corner = (metres: number) => Math.floor(metres / PLOT_SIDE) * PLOT_SIDE;
  const square = { x: corner(area.x), y: corner(area.y), width: PLOT_SIDE, height: PLOT_SIDE };
  let plot: Area | undefined = intersection(space.wilderness ? grown(area, CLEARING) : union(square, area), space.area);
  for (const sheet of space.sheets) {
    if (plot && overlaps(plot, sheet.area)) {
      const parts: Area[] = around(plot, sheet.area).filter((part) => encloses(part, area));
      plot = parts.sort((a, b) => b.width * b.height - a.width * a.height)[0];
    }
  }
  return plot;
}

/** The site, with a new segment if the area needs one. */
export function withLand(batch: Batch, site: Site, area: Area, kind?: KindId): Site {
  const { world, space } = site;
  const plot = plotFor(space, area, kind);
  if (!plot) {
    return site;
  }
  const pathOf = (id: string) => `segments/${id}.yaml`;
  const taken = (id: string) =>
    batch.draft.published.has(pathOf(id)) || world.sheets.some((sheet) => sheet.id === id || sheet.path === pathOf(id));
  const id = freshId(space.id.replace(/\W/g, "_"), taken);
  const tree = { id, ...plainSegment(space, plot, space.tiled ? "" : (space.fill ?? "")) };
  batch.set(pathOf(id), [], tree);
  const wider = new World([...world.trees, [pathOf(id), tree]], world.catalog);
  return { world: wider, space: wider.space(space.key) ?? space };
}

/** Whether a thing that is moved or pasted this far gets a new segment. */
export function needsLand(space: Space, { sheet, area, kind }: Thing, by: Point): boolean {
  return sheet !== undefined && area !== undefined && plotFor(space, shifted(area, by), kind) !== undefined;
}

/** The site, with new segments for the things that are moved or pasted onto free land. */
export function withLandFor(batch: Batch, site: Site, things: Thing[], by: Point): Site {
  return things.reduce(
    (wider, { sheet, area, kind }) => (sheet && area ? withLand(batch, wider, shifted(area, by), kind) : wider),
    site,
  );
}
