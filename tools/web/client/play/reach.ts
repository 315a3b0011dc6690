// What a character could act on from where it stands. The server has the last word; this only makes the offers.

import { REACH, RequestError } from "@wildkeep/sdk";
import type { Building, Door, EntityId, Place, Point, Session, Span, Terrain, WorldObject } from "@wildkeep/sdk";

/** What the use key works: a door, a doorway, stairs, a named exit, an object, a container, a node or an NPC. */
export interface Use {
  label: string;
  place: Place;
  door?: Door;
  building?: Building;
  object?: WorldObject;
  /** The entity that it is, which may move or go. */
  target?: EntityId;
  /** How near is near enough, if that is further than arm's reach. */
  reach?: number;
  /** Whether doing it by mistake loses money. */
  costly?: boolean;
  perform(session: Session): Promise<unknown>;
}

/** What a command, an item or an object says to whoever used it. */
export interface Answer {
  text: string;
  spans?: Span[];
}

/** A little short of the server's, so that an offer still holds when the request arrives. */
export const SURE_REACH = REACH - 0.1;
const MOST_APPROACHES = 4;

/** Tells one use from another. */
export function nameOfUse(use: Use | undefined): string | undefined {
  return use && `${use.label} ${use.target ?? `${use.place.x},${use.place.y}`}`;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function centreOf({ x, y, level }: Place): Place {
  return { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5, level };
}

function sameCell(a: Point, b: Point): boolean {
  return Math.floor(a.x) === Math.floor(b.x) && Math.floor(a.y) === Math.floor(b.y);
}

/** The server's rule: every cell that the line passes through counts, however thin the slice, but not its two ends. */
function inSight(from: Point, to: Point, blocks: (cell: Point) => boolean): boolean {
  const cell = { x: Math.floor(from.x), y: Math.floor(from.y) };
  const step = { x: Math.sign(to.x - from.x), y: Math.sign(to.y - from.y) };
  /** How far along the line it leaves the cell on one axis. */
  const leaves = (axis: "x" | "y") =>
    cell[axis] === Math.floor(to[axis])
      ? Infinity
      : (cell[axis] + Math.max(0, step[axis]) - from[axis]) / (to[axis] - from[axis]);
  while (!sameCell(cell, to)) {
    const [across, along] = [leaves("x"), leaves("y")];
    if (across === along && blocks({ ...cell, x: cell.x + step.x }) && blocks({ ...cell, y: cell.y + step.y })) {
      return false;
    }
    cell.x += across <= along ? step.x : 0;
    cell.y += along <= across ? step.y : 0;
    if (!sameCell(cell, to) && blocks(cell)) {
      return false;
    }
  }
  return true;
}

export function inReach(terrain: Terrain, from: Place, to: Place, reach = SURE_REACH): boolean {
  if (from.level !== to.level || !(distance(from, to) <= reach)) {
    return false;
  }
  const shut = terrain.all("doors").filter((door) => door.level === from.level && door.state !== "open");
  const blocks = (cell: Point) =>
    (terrain.cell(cell.x, cell.y, from.level)?.terrain.blocks_sight ?? from.level <= 0) ||
    shut.some((door) => sameCell(door, cell));
  return inSight(from, to, blocks);
}

export function nearest<Thing>(things: Thing[], from: Point, placeOf: (thing: Thing) => Point): Thing | undefined {
  return [...things].sort((a, b) => distance(from, placeOf(a)) - distance(from, placeOf(b)))[0];
}

function doorUse(door: Door): Use {
  const action = door.state === "open" ? "close" : "open";
  const label = `${action === "open" ? "Open" : "Close"} ${door.name}${door.state === "locked" ? " (locked)" : ""}`;
  return {
    label,
    place: centreOf(door),
    door,
    perform: (session) => session.request("door", { action, door: door.id }),
  };
}

function stairsUse(place: Place, direction: "up" | "down"): Use {
  const label = `Go ${direction}stairs`;
  return { label, place: centreOf(place), perform: (session) => session.request("climb", { direction }) };
}

function objectUse(object: WorldObject): Use {
  const perform = (session: Session) => session.request("interact", { object: object.id });
  return { label: `Use ${object.name}`, place: object, object, perform };
}

export function usesOnLevel(terrain: Terrain, level: number): Use[] {
  const uses = [...terrain.all("doors").map(doorUse), ...terrain.all("objects").map(objectUse)];
  for (const stairs of terrain.all("stairs")) {
    uses.push(stairsUse(stairs, "up"), stairsUse({ ...stairs, level: stairs.level + 1 }, "down"));
  }
  for (const building of terrain.all("buildings")) {
    const label = `Enter ${building.name}`;
    uses.push({ label, place: building, building, perform: (session) => session.request("enter") });
  }
  for (const { name, ...place } of terrain.all("exits")) {
    if (name !== undefined) {
      uses.push({
        label: `Use ${name}`,
        place: centreOf(place),
        perform: (session) => session.request("go", { name }),
      });
    }
  }
  const { entrance } = terrain.space;
  if (entrance) {
    uses.push({ label: "Go outside", place: entrance, perform: (session) => session.request("exit") });
  }
  return uses.filter((use) => use.place.level === level);
}

/** Where to walk to be at `target`, best first: the place itself, or if nobody could stand there, places beside it. */
export function approaches(terrain: Terrain, from: Point, target: Place): Place[] {
  const locked = terrain.all("doors").filter((door) => door.state === "locked");
  const barred = [...locked, ...terrain.all("blocked")].filter(({ level }) => level === target.level);
  const standable = (place: Point) => {
    const movement = terrain.cell(place.x, place.y, target.level)?.terrain.movement ?? "none";
    const passable = movement === "water" ? terrain.space.swimming : movement !== "none";
    return passable && !barred.some((cell) => sameCell(cell, place));
  };
  if (standable(target)) {
    return [target];
  }
  const around: Place[] = [];
  for (let dy = -2; dy <= 2; dy++) {
    for (let dx = -2; dx <= 2; dx++) {
      around.push(centreOf({ x: target.x + dx, y: target.y + dy, level: target.level }));
    }
  }
  const cost = (place: Place) => distance(place, target) + 0.2 * distance(place, from);
  const beside = around
    .filter((place) => standable(place) && inReach(terrain, place, target))
    .sort((a, b) => cost(a) - cost(b))
    .slice(0, MOST_APPROACHES);
  // With nowhere to stand, the server's refusal tells the player why.
  return beside.length === 0 ? [target] : beside;
}

/** Walks to the first of `goals` that a path leads to. The side of a door that looks nearer may be the far one. */
export async function walkToAny(session: Session, goals: Place[], signal?: AbortSignal): Promise<void> {
  for (const goal of goals) {
    try {
      await session.request("move", { x: goal.x, y: goal.y, level: goal.level });
      return;
    } catch (error) {
      if (signal?.aborted) {
        return;
      }
      if (goal === goals.at(-1) || !(error instanceof RequestError && error.code === "unreachable")) {
        throw error;
      }
    }
  }
}
