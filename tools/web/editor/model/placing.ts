// Adding, moving, copying and deleting what lies on a map. Each throws a Refusal if the thing cannot be there.

import type { Point } from "@wildkeep/sdk";

import { centreOf, encloses, holds, overlaps, shifted, type Area } from "./area.js";
import { Refusal, type Batch } from "./draft.js";
import { KINDS, ownerKind, type KindId } from "./kinds.js";
import { withSpawnPoint } from "./spawn-points.js";
import { isPlaced, levelOf, type PlacedThing, type Sheet, type Thing } from "./things.js";
import { equal, idOf, listOf, numberOf, startsWith, tableOf, textOf, withKeys, withValue } from "./tree.js";
import type { Pointer, Table } from "./tree.js";
import { isWithin, type Definition } from "./uses.js";
import { sheetAt, terrainAt, World, type Space } from "./world.js";

export interface Site {
  world: World;
  space: Space;
}

export interface Address {
  path: string;
  pointer: Pointer;
}

const MAP_ORIGIN = { x: 0, y: 0 };

const SUFFIX_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz";

/**
 * `wanted` with a random suffix, such as "apple-4k7qz". A counted one would repeat the id of what another designer is
 * adding, or of something deleted, whose saved state the new thing would inherit.
 */
export function freshId(wanted: string, taken: (id: string) => boolean = () => false): string {
  const stem = wanted
    .replace(/-(\d+|\d[a-z\d]{4})$/, "")
    .replace(/:+/g, "-")
    .slice(0, 30);
  const pick = (count: number) => SUFFIX_LETTERS.charAt(Math.floor(Math.random() * count));
  const id = `${stem}-${[10, 32, 32, 32, 32].map(pick).join("")}`;
  return taken(id) ? freshId(wanted, taken) : id;
}

/** Smallest first. */
export function roomsAt(sheet: Sheet, point: Point, level: number): PlacedThing[] {
  return sheet.things
    .filter(isPlaced)
    .filter((thing) => thing.kind === "room" && thing.level === level && holds(thing.area, point))
    .sort((a, b) => a.area.width * a.area.height - b.area.width * b.area.height);
}

/** The segment or blueprint that would hold a thing there. Undefined for a region or a landmark, which need none. */
export function hostOf({ world, space }: Site, kind: KindId, area: Area, level: number): Sheet | undefined {
  const { shape, roomed, passable, name } = KINDS[kind];
  const centre = centreOf(area);
  if (ownerKind(kind) === "region") {
    if (space.indoors || !overlaps(space.area, area)) {
      throw new Refusal("A spawn region must be on an outdoor map.");
    }
    return undefined;
  }
  if (!space.indoors && !holds(space.area, centre)) {
    throw new Refusal("That is beyond the edge of the map.");
  }
  const sheet = sheetAt(space, centre);
  if (kind === "landmark") {
    if (!space.wilderness || sheet || !holds(space.area, centre)) {
      throw new Refusal("A landmark must be in the wilderness, outside any segment.");
    }
    return undefined;
  }
  if (!sheet || (shape === "rectangle" && !encloses(sheet.area, area))) {
    const where = sheet ? "within one segment" : "in a segment. Draw one here with the Segment tool";
    throw new Refusal(`${name} must be ${space.indoors ? "within the interior" : where}.`);
  }
  if (shape === "rectangle") {
    return sheet;
  }
  const terrain = terrainAt(space, centre, level);
  if (terrain === undefined) {
    throw new Refusal(`There is no floor here on level ${level}.`);
  }
  if (roomed && sheet.indoors && roomsAt(sheet, centre, level).length === 0) {
    throw new Refusal(`Indoors, ${KINDS[kind].plural.toLowerCase()} must be in a room.`);
  }
  if (passable && world.terrains.get(terrain)?.movement === "none") {
    throw new Refusal(`${KINDS[kind].plural} need ground that can be walked on, and this is ${terrain}.`);
  }
  return sheet;
}

function rounded(metres: number): number {
  return Math.round(metres * 1000) / 1000;
}

/** A trigger has one cell or four corners, and loses the keys of the other form. */
function triggerAt(value: Table, corners: Table): Table {
  const { x1: x, y1: y, x2, y2 } = corners;
  return x === x2 && y === y2
    ? withKeys(value, { x, y, x1: undefined, y1: undefined, x2: undefined, y2: undefined })
    : withKeys(value, { ...corners, x: undefined, y: undefined });
}

function coordinates(kind: KindId, area: Area, origin: Point): Table {
  const [x, y] = [area.x - origin.x, area.y - origin.y];
  switch (KINDS[kind].shape) {
    case "rectangle":
      return { x1: x, y1: y, x2: x + area.width - 1, y2: y + area.height - 1 };
    case "cell":
      return { x, y };
    case "point":
      return { x: rounded(x + 0.5), y: rounded(y + 0.5) };
  }
}

/** A thing's table, with the coordinates, room and level of a place. */
function located(kind: KindId, value: Table, sheet: Sheet | undefined, area: Area, level: number): Table {
  const place = coordinates(kind, area, sheet?.area ?? MAP_ORIGIN);
  let result = kind === "trigger" ? triggerAt(value, place) : withKeys(value, place);
  if (!sheet || kind === "spawn_point") {
    return result;
  }
  if (KINDS[kind].roomed && (sheet.indoors || textOf(value.room_id) !== "")) {
    const rooms = roomsAt(sheet, centreOf(area), level).map((room) => idOf(room.value));
    result = rooms.includes(textOf(value.room_id)) ? result : withKeys(result, { room_id: rooms[0] });
  }
  const implied = level === 0 || result.level !== undefined || result.z !== undefined;
  return implied && levelOf(kind, result, sheet) === level ? result : withKeys(result, { level, z: undefined });
}

function regionFile(space: Space): string {
  return `spawns/${space.id}/regions.toml`;
}

/** It joins the first file that has one of its map, as those that builders add in the game do. */
function addLandmark(batch: Batch, { world, space }: Site, landmark: Table): Address {
  const path = world.things(space.key).find(({ kind }) => kind === "landmark")?.path ?? `landmarks/${space.id}.toml`;
  return { path, pointer: batch.append(path, [KINDS.landmark.list], { ...landmark, map: space.id }) };
}

/** Adds a thing that is its own owner, or a region of one rectangle. `stem` starts its id. */
export function add(
  batch: Batch,
  site: Site,
  kind: KindId,
  area: Area,
  level: number,
  keys: Table,
  stem = "",
): Address {
  const sheet = hostOf(site, kind, area, level);
  const { list, stem: plainStem } = KINDS[kind];
  const id: Table = plainStem === undefined ? {} : { id: freshId(stem || plainStem) };
  if (kind === "landmark") {
    return addLandmark(batch, site, { ...id, ...coordinates(kind, area, MAP_ORIGIN), ...keys });
  }
  if (!sheet) {
    const path = regionFile(site.space);
    const region = { ...id, ...keys, areas: [coordinates(kind, area, MAP_ORIGIN)] };
    return { path, pointer: [...batch.append(path, ["spawn"], region), list, 0] };
  }
  return {
    path: sheet.path,
    pointer: batch.append(sheet.path, [list], located(kind, { ...id, ...keys }, sheet, area, level)),
  };
}

/** Gives a region another rectangle or an exclude, or a spawner a point. */
export function addPiece(batch: Batch, site: Site, owner: Thing, kind: KindId, area: Area, level: number): Address {
  const sheet = hostOf(site, kind, area, level);
  if (sheet?.path !== owner.sheet?.path) {
    throw new Refusal("A spawn point must be in its spawner's segment.");
  }
  const piece = coordinates(kind, area, sheet?.area ?? MAP_ORIGIN);
  if (kind === "spawn_point") {
    const spawner = withSpawnPoint(owner.owner, piece, level);
    batch.set(owner.path, owner.ownerPointer, spawner);
    const last = listOf(spawner.spawn_points).length - 1;
    return { path: owner.path, pointer: [...owner.ownerPointer, KINDS[kind].list, last] };
  }
  return { path: owner.path, pointer: batch.append(owner.path, [...owner.ownerPointer, KINDS[kind].list], piece) };
}

/** Later entries first, so that removing one does not shift another. */
function lastFirst(a: Address, b: Address): number {
  const step = a.pointer.findIndex((step, index) => step !== b.pointer[index]);
  return step < 0 ? 0 : String(b.pointer[step]).localeCompare(String(a.pointer[step]), "en", { numeric: true });
}

/** What has no place of its own goes with its last piece. What named a room forgets it, unless it is only `cut`. */
export function remove(batch: Batch, things: Thing[], cut = false): void {
  if (things.some((thing) => thing.kind === "entrance")) {
    throw new Refusal("An interior needs its entrance. It can be moved, but not deleted.");
  }
  const doomed = new Set<unknown>(things.map((thing) => thing.value));
  const emptied = ({ kind, owner }: Thing) =>
    kind !== "exclude" && owner.x === undefined && listOf(owner[KINDS[kind].list]).every((piece) => doomed.has(piece));
  const wholes = things.filter((thing) => thing.pointer === thing.ownerPointer || emptied(thing));
  const owners = new Map(wholes.map(({ owner, path, ownerPointer }) => [owner, { path, pointer: ownerPointer }]));
  const addresses: Address[] = [...owners.values(), ...things.filter((thing) => !owners.has(thing.owner))];
  for (const room of things.filter((thing) => thing.kind === "room" && !cut)) {
    const inside = room.sheet?.things.filter((thing) => textOf(thing.value.room_id) === idOf(room.value)) ?? [];
    for (const { path, pointer, value, level } of inside) {
      batch.set(path, pointer, withKeys(value, { room_id: undefined, level: level === 0 ? value.level : level }));
    }
  }
  for (const { path, pointer } of addresses.sort(lastFirst)) {
    batch.remove(path, pointer);
  }
}

/** The owner of `thing` as it would be written in `sheet`, with all its pieces moved. */
function carried(thing: PlacedThing, pieces: Thing[], sheet: Sheet | undefined, by: Point, level: number): Table {
  let owner = thing.owner;
  for (const piece of pieces.filter(isPlaced)) {
    const inner = piece.pointer.slice(piece.ownerPointer.length);
    const value = located(piece.kind, inner.length > 0 ? piece.value : owner, sheet, shifted(piece.area, by), level);
    owner = tableOf(withValue(owner, inner, value));
  }
  // An exit's target on the same map is measured from the segment's origin too.
  const to = tableOf(owner.to);
  const [from, now] = [thing.sheet?.area ?? MAP_ORIGIN, sheet?.area ?? MAP_ORIGIN];
  if (thing.kind === "exit" && to.map === undefined && to.building === undefined && from !== now) {
    const target = { x: rounded(numberOf(to.x) + from.x - now.x), y: rounded(numberOf(to.y) + from.y - now.y) };
    owner = withKeys(owner, { to: { ...to, ...target } });
  }
  return owner;
}

/** Gives one thing a new area, within its own file. */
export function reshape(batch: Batch, site: Site, thing: Thing, area: Area, level = thing.level ?? 0): void {
  if (hostOf(site, thing.kind, area, level)?.path !== thing.sheet?.path) {
    throw new Refusal(`It must stay in ${thing.sheet?.name ?? "its file"}.`);
  }
  batch.set(thing.path, thing.pointer, located(thing.kind, thing.value, thing.sheet, area, level));
}

/** What crosses into another segment moves to that file. A spawner takes its points along. */
export function move(batch: Batch, site: Site, things: PlacedThing[], by: Point): Address[] {
  const wholes = new Set(things.filter((thing) => thing.pointer === thing.ownerPointer).map((thing) => thing.owner));
  const leaving: Thing[] = [];
  const arriving: [Sheet, PlacedThing, Table][] = [];
  for (const thing of things) {
    const [area, level] = [shifted(thing.area, by), thing.level ?? 0];
    if (thing.pointer !== thing.ownerPointer) {
      if (!wholes.has(thing.owner)) {
        reshape(batch, site, thing, area);
      }
      continue;
    }
    const sheet = hostOf(site, thing.kind, area, level);
    const value = carried(thing, site.world.piecesOf(thing), sheet, by, level);
    if (sheet && sheet.path !== thing.path) {
      leaving.push(thing);
      arriving.push([sheet, thing, value]);
    } else {
      batch.set(thing.path, thing.pointer, value);
    }
  }
  remove(batch, leaving);
  const stayed = things.filter((thing) => !leaving.some((gone) => gone.owner === thing.owner));
  return [
    ...stayed.map((thing) => afterRemoving(thing, leaving)),
    ...arriving.map(([{ path }, { kind }, value]) => ({
      path,
      pointer: batch.append(path, [KINDS[kind].list], value),
    })),
  ];
}

function afterRemoving({ path, pointer }: Address, removed: Address[]): Address {
  const [list = "", index, ...rest] = pointer;
  if (typeof index !== "number") {
    return { path, pointer };
  }
  const before = removed.filter(
    (gone) => gone.path === path && startsWith(gone.pointer, [list]) && Number(gone.pointer[1]) < index,
  );
  return { path, pointer: [list, index - before.length, ...rest] };
}

/** An owner with its pieces, the first of which stands for it. It stays good after the original has gone. */
export type Copy = [PlacedThing, ...PlacedThing[]];

export function copiesOf(world: World, things: Thing[]): Copy[] {
  const owners = new Map(things.filter((thing) => thing.kind !== "entrance").map((thing) => [thing.owner, thing]));
  return [...owners.values()].flatMap((thing): Copy[] => {
    const [first, ...rest] = world.piecesOf(thing).filter(isPlaced);
    return first ? [[first, ...rest]] : [];
  });
}

/** Whether a thing that was cut is still the same one in `sheet`, with its id and so its saved state. */
function keepsId({ world }: Site, { kind, owner, sheet: source }: Thing, sheet: Sheet | undefined): boolean {
  const interiorOf = (one: Sheet | undefined) => (one?.indoors ? one.path : "");
  const holdsId = (other: Thing) =>
    ownerKind(other.kind) === ownerKind(kind) &&
    interiorOf(other.sheet) === interiorOf(sheet) &&
    [other.owner.id, other.owner.renamed_from].flat().map(textOf).includes(idOf(owner));
  return interiorOf(source) === interiorOf(sheet) && !world.things().some(holdsId);
}

/** A copy's table, naming the copies of what the original names. `ids` has the new id of each that has one. */
function relinked({ path, ownerPointer, owner }: Thing, ids: Map<Definition, string>): Table {
  let value = owner;
  for (const [definition, id] of ids) {
    for (const use of definition.uses.filter((one) => isWithin(one, { path, pointer: ownerPointer }))) {
      const named = use.form === "value" ? id : use.form === "borrowed" ? definition.id : undefined;
      value = named === undefined ? value : tableOf(withValue(value, use.pointer.slice(ownerPointer.length), named));
    }
  }
  return value;
}

export interface Pasting {
  /** Of the originals, as they were when they were copied. */
  definitions?: Definition[];
  /** The originals were cut, so they only move. Otherwise each copy gets a new id, and its own saved state. */
  cut?: boolean;
}

function pasteOne(batch: Batch, site: Site, thing: Thing, sheet: Sheet | undefined, value: Table): Address {
  const kind = ownerKind(thing.kind);
  if (sheet) {
    return { path: sheet.path, pointer: batch.append(sheet.path, [KINDS[kind].list], value) };
  }
  if (kind === "landmark") {
    return addLandmark(batch, site, value);
  }
  const path = thing.space === site.space.key ? thing.path : regionFile(site.space);
  return { path, pointer: [...batch.append(path, ["spawn"], value), KINDS[kind].list, 0] };
}

export function paste(
  batch: Batch,
  site: Site,
  copies: Copy[],
  by: Point,
  level: number,
  how: Pasting = {},
): Address[] {
  const newIds = new Map<Table, string>();
  const ids = new Map<Definition, string>();
  for (const [thing] of copies.filter(([{ kind }]) => KINDS[ownerKind(kind)].stem !== undefined)) {
    const sheet = thing.sheet && sheetAt(site.space, centreOf(shifted(thing.area, by)));
    if (!how.cut || !keepsId(site, thing, sheet)) {
      const id = freshId(idOf(thing.owner));
      const definition = how.definitions?.find(
        (one) => one.path === thing.path && equal([...one.pointer], [...thing.ownerPointer]),
      );
      newIds.set(thing.owner, id);
      if (definition) {
        ids.set(definition, id);
      }
    }
  }
  const put = (into: Site, pieces: Copy) => {
    const [thing] = pieces;
    const sheet = hostOf(into, ownerKind(thing.kind), shifted(thing.area, by), level);
    const id = newIds.get(thing.owner);
    const value = carried({ ...thing, owner: relinked(thing, ids) }, pieces, sheet, by, level);
    return pasteOne(batch, into, thing, sheet, id ? withKeys(value, { id, renamed_from: undefined }) : value);
  };
  // Rooms go first, so that what lay in them finds them.
  const rooms = copies.filter(([{ kind }]) => kind === "room").map((pieces) => put(site, pieces));
  const trees = site.world.trees.map(([path]): [string, Table] => [path, tableOf(batch.get(path))]);
  const world = rooms.length > 0 ? new World(trees, site.world.catalog) : site.world;
  const roomed = { world, space: world.space(site.space.key) ?? site.space };
  return [...rooms, ...copies.filter(([{ kind }]) => kind !== "room").map((pieces) => put(roomed, pieces))];
}
