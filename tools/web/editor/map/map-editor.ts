// The state of the map view: the space and level on show, the tool in hand, the selection, and what is locked.

import { Emitter, type Point } from "@wildkeep/sdk";

import type { Anchor } from "../model/anchor.js";
import { grown, intersection, union, type Area } from "../model/area.js";
import type { Batch } from "../model/draft.js";
import { ownerKind, type KindId } from "../model/kinds.js";
import type { Address, Copy, Site } from "../model/placing.js";
import { isPlaced, mapKey, type PlacedThing, type Sheet, type Thing } from "../model/things.js";
import { idOf } from "../model/tree.js";
import { sheetAt, type Space, type World } from "../model/world.js";
import { Camera } from "../shell/camera.js";
import { keep, recall } from "../shell/kept.js";
import type { Studio } from "../shell/studio.js";

export type ToolId = "select" | "pan" | "terrain" | "segment" | Exclude<KindId, "entrance">;

/** What each tool puts down. An empty terrain rubs out. */
export interface Palette {
  terrain: string;
  stroke: "brush" | "rectangle" | "fill";
  size: number;
  item_spawn: string;
  node: string;
  building: string;
  spawner: string;
  region: string;
}

/** A gesture that is under way, and has not touched the draft yet. */
export type Sketch = { area: Area; colour: string } | { by: Point; allowed: boolean };

interface Preferences {
  space: string;
  level: number;
  hidden: KindId[];
  lockedLayers: KindId[];
  locks: string[];
  grid: boolean;
  names: boolean;
}

export const LEVELS = { lowest: -16, highest: 16 };
/** A map opens at its segments, or if they spread wider than this at the players' start. */
const WIDEST_OVERVIEW = 256;
const NEIGHBOURHOOD = 60;
/** In metres: the free land that a plain map shows round its segments at first. */
const MARGIN = 12;
const WIDEST_WHOLE_INTERIOR = 40;

/** Whether going to something in it shows all of it. */
export function isSeenWhole({ indoors, area }: Pick<Space, "indoors" | "area">): boolean {
  return indoors && Math.max(area.width, area.height) <= WIDEST_WHOLE_INTERIOR;
}

function lockKey({ path, kind, owner }: Thing): string {
  const id = idOf(owner);
  return JSON.stringify([path, ownerKind(kind), id || [owner.x ?? owner.x1, owner.y ?? owner.y1, owner.level]]);
}

export function toggled<Entry>(list: Entry[], entry: Entry): Entry[] {
  return list.includes(entry) ? list.filter((other) => other !== entry) : [...list, entry];
}

/** `change` is for the panels, and `sketch` for the canvas alone. */
export class MapEditor extends Emitter<{ change: undefined; sketch: undefined }> {
  preferences: Preferences;
  tool: ToolId = "select";
  palette: Palette;
  clipboard: Copy[] = [];
  hover: Point | undefined;
  sketch: Sketch | undefined;
  /** The space bar is held. */
  panning = false;
  /** The segment whose panel is shown when nothing is selected. */
  private sheetPath = "";
  private anchors: Anchor[] = [];
  private resolved: { world: World; anchors: Anchor[]; things: Thing[] } | undefined;
  private readonly cameras = new Map<string, Camera>();

  constructor(readonly studio: Studio) {
    super();
    const { start, terrains } = studio.world.catalog;
    const defaults = { space: mapKey(start.space), level: 0, hidden: [], lockedLayers: [], locks: [] };
    this.preferences = recall<Preferences>(`map ${studio.key}`, { ...defaults, grid: true, names: true });
    const terrain = terrains[0]?.id ?? "";
    this.palette = {
      terrain,
      stroke: "brush",
      size: 1,
      item_spawn: "",
      node: "",
      building: "",
      spawner: "",
      region: "",
    };
  }

  get space(): Space {
    const { world } = this.studio;
    const space = world.space(this.preferences.space) ?? world.spaces[0];
    if (!space) {
      throw new Error("A world has at least one map.");
    }
    return space;
  }

  get site(): Site {
    return { world: this.studio.world, space: this.space };
  }

  get level(): number {
    return this.preferences.level;
  }

  /** All that is worth showing. Wilderness runs on so far that it counts only where something has been put. */
  get extent(): Area {
    const { space, studio } = this;
    const things = space.wilderness ? [...space.sheets, ...studio.world.things(space.key).filter(isPlaced)] : [];
    return things.length > 0 ? things.map(({ area }) => area).reduce(union) : space.area;
  }

  get camera(): Camera {
    const { space } = this;
    let camera = this.cameras.get(space.key);
    if (!camera) {
      const { start } = this.studio.world.catalog;
      const isWide = (area: Area) => Math.max(area.width, area.height) > WIDEST_OVERVIEW;
      const built =
        space.sheets.length > 0 && !space.tiled ? space.sheets.map((sheet) => sheet.area).reduce(union) : space.area;
      const nearStart = grown({ x: start.x, y: start.y, width: 0, height: 0 }, NEIGHBOURHOOD);
      const surroundings = space.wilderness ? built : intersection(grown(built, MARGIN), space.area);
      const first = [surroundings, built].find((area) => !isWide(area));
      camera = new Camera();
      camera.fit(first ?? (start.space === space.id ? nearStart : space.area));
      this.cameras.set(space.key, camera);
    }
    return camera;
  }

  get sheet(): Sheet | undefined {
    const { space } = this;
    return space.indoors ? space.sheets[0] : space.sheets.find((sheet) => sheet.path === this.sheetPath);
  }

  get selection(): Thing[] {
    const { studio, anchors } = this;
    const { world } = studio;
    if (this.resolved?.world !== world || this.resolved.anchors !== anchors) {
      const byPlace = new Map<string, Thing>();
      const paths = new Set(anchors.map((anchor) => anchor.path));
      for (const thing of anchors.length > 0 ? world.things(this.space.key) : []) {
        if (paths.has(thing.path)) {
          byPlace.set(`${thing.path} ${thing.pointer.join()}`, thing);
        }
      }
      const addresses = anchors.flatMap((anchor) => studio.follow(anchor) ?? []);
      const things = addresses.flatMap(({ path, pointer }) => byPlace.get(`${path} ${pointer.join()}`) ?? []);
      this.resolved = { world, anchors, things: [...new Set(things)] };
    }
    return this.resolved.things;
  }

  /** Where the selection is on the map. A spawner that has only spawn points is where they are. */
  get marked(): PlacedThing[] {
    const { world } = this.studio;
    return this.selection.flatMap((thing) => (isPlaced(thing) ? [thing] : world.piecesOf(thing).filter(isPlaced)));
  }

  /** What is drawn on this level. */
  get visible(): PlacedThing[] {
    const { level, hidden } = this.preferences;
    const shown = (thing: Thing) => (thing.level ?? level) === level && !hidden.includes(ownerKind(thing.kind));
    return this.studio.world
      .things(this.space.key)
      .filter((thing): thing is PlacedThing => isPlaced(thing) && shown(thing));
  }

  /** What a click can select. */
  get reachable(): PlacedThing[] {
    return this.visible.filter((thing) => !this.preferences.lockedLayers.includes(ownerKind(thing.kind)));
  }

  isLocked(thing: Thing): boolean {
    const { locks, lockedLayers } = this.preferences;
    return lockedLayers.includes(ownerKind(thing.kind)) || (locks.length > 0 && locks.includes(lockKey(thing)));
  }

  setLocked(things: Thing[], locked: boolean): void {
    const keys = new Set(things.map(lockKey));
    const others = this.preferences.locks.filter((key) => !keys.has(key));
    this.prefer({ locks: locked ? [...others, ...keys] : others });
  }

  prefer(changes: Partial<Preferences>): void {
    this.preferences = { ...this.preferences, ...changes };
    keep(`map ${this.studio.key}`, this.preferences);
    this.emit("change", undefined);
  }

  choose(changes: Partial<Palette>): void {
    this.palette = { ...this.palette, ...changes };
    this.emit("change", undefined);
  }

  take(tool: ToolId): void {
    this.tool = tool;
    this.sketch = undefined;
    const { hidden } = this.preferences;
    this.prefer({ hidden: hidden.filter((layer) => layer !== ownerKind(tool as KindId)) });
  }

  open(space: string, level = 0): void {
    this.anchors = [];
    this.tool = "select";
    this.prefer({ space, level });
  }

  climb(by: number): void {
    this.select([]);
    this.prefer({ level: Math.min(Math.max(this.level + by, LEVELS.lowest), LEVELS.highest) });
  }

  select(addresses: Address[]): void {
    this.anchors = addresses.map((address) => this.studio.anchor(address));
    this.emit("change", undefined);
  }

  /** Selects nothing, and shows the panel of the segment at a point. */
  selectGround(point: Point): void {
    this.sheetPath = sheetAt(this.space, point)?.path ?? "";
    this.select([]);
  }

  draft(sketch: Sketch | undefined): void {
    this.sketch = sketch;
    this.emit("sketch", undefined);
  }

  point(hover: Point | undefined): void {
    this.hover = hover;
    this.emit("sketch", undefined);
  }

  /** Makes an edit, and selects what it gives. Tells whether it was made. */
  edit(label: string, work: (batch: Batch, site: Site) => Address[], stroke?: unknown): boolean {
    const addresses = this.studio.edit(label, (batch) => work(batch, this.site), stroke);
    if (addresses) {
      this.select(addresses);
    }
    return addresses !== undefined;
  }

  /** Frames the selection, or else the whole space. */
  frame(): void {
    const areas = this.marked.map((thing) => thing.area);
    this.camera.fit(areas.length > 0 ? grown(areas.reduce(union), 4) : this.extent);
  }

  /** Goes to a place in a file, and tells whether it is on any map. */
  reveal({ path, pointer }: Address): boolean {
    const { world } = this.studio;
    const [thing, sheet] = [world.thingAt(path, pointer), world.sheet(path)];
    const space = world.space(thing?.space ?? sheet?.space ?? "");
    if (!space) {
      return false;
    }
    this.sheetPath = path;
    this.open(space.key, thing?.level ?? 0);
    if (thing) {
      this.prefer({ hidden: this.preferences.hidden.filter((layer) => layer !== ownerKind(thing.kind)) });
      this.select([thing]);
    }
    const area = this.marked[0]?.area ?? sheet?.area ?? space.area;
    const { camera } = this;
    if (isSeenWhole(space)) {
      camera.fit(space.area);
    } else {
      camera.fit(grown(area, thing ? 8 : 1));
    }
    return true;
  }
}
