// The canvas: follows the session, draws it when something has changed, and says what lies under the pointer.

import type { Entity, EntityId, Frame, FrameEvent, Place, Point, Terrain } from "@wildkeep/sdk";

import type { Game } from "../play/game.js";
import { distance, usesOnLevel, type Use } from "../play/reach.js";
import { animateActor, boundsOf, type Pose } from "./actors.js";
import { ArtImages, hasImages } from "./art-images.js";
import { Battle } from "./battle.js";
import { Camera } from "./camera.js";
import { Effects } from "./effects.js";
import { Figure } from "./figure.js";
import { buildingBounds, contains, drawFloor, type Stage } from "./floor.js";
import { Ground, type PlacedPatch } from "./ground.js";
import { drawCaption } from "./labels.js";
import { MapArt } from "./map-art.js";
import { objectBounds } from "./objects.js";
import { drawOverheads } from "./overheads.js";
import { GOLD, NIGHT, penFor, type Pen } from "./paint.js";
import { Weather } from "./weather.js";

export type Pointed = { kind: "entity"; entity: Entity } | { kind: "use"; use: Use } | { kind: "ground"; place: Place };

/** Floors drawn below the player's own. */
const FLOORS_BELOW = 3;
/** A new space fades in, once its sprites have come or have had their time. */
const FADE_MS = 260;
const SPRITE_WAIT_MS = 1500;

/** A blow from further than this many metres came by a projectile or an area. */
const LUNGE_RANGE = 3;
const HEALING = "#8ff08a";
const SHIELDING = "#9fd4ff";

export class Scene {
  private readonly pen: Pen;
  private readonly ground: Ground;
  private readonly images = new ArtImages();
  private art: MapArt | undefined;
  private readonly effects = new Effects();
  private readonly battle = new Battle();
  private readonly weather = new Weather();
  private readonly figures = new Map<EntityId, Figure>();
  private readonly stops: (() => void)[];
  private camera: Camera | undefined;
  private pointer: Point | undefined;
  private spaceId: string | undefined;
  private arrivedAt = 0;
  private darkness = 1;
  private stale = true;
  private groundOutdated = false;
  private lastTime = 0;
  private animation = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly game: Game,
  ) {
    const { session, sprites } = game;
    this.pen = penFor(canvas, { alpha: false });
    this.ground = new Ground(sprites);
    this.stops = [
      game.on("change", () => (this.stale = true)),
      session.on("door", () => (this.stale = true)),
      session.on("frame", (frame) => this.follow(frame)),
      // A restarted server counts ticks and ids afresh.
      session.on("status", (status) => status === "online" && this.resetFigures()),
      session.on("space", () => this.resetGround()),
      session.on("terrain", ({ chunks }) => {
        for (const chunk of chunks) {
          this.ground.forgetAround(chunk);
          this.art?.outdateAround(chunk);
        }
        this.stale = true;
      }),
      this.images.on("change", () => {
        this.art?.forgetAll();
        this.stale = true;
      }),
      session.on("message", ({ channel, speaker, said }) => {
        if (channel === "say" && speaker !== undefined && said !== undefined) {
          this.effects.add({ kind: "speech", who: speaker, text: said });
        }
      }),
      sprites.on("change", (name) => {
        this.groundOutdated ||= name === "" || name.startsWith("terrain.");
        if (this.groundOutdated && !sprites.loading) {
          this.groundOutdated = false;
          this.ground.forgetAll();
        }
        this.stale = true;
      }),
    ];
    this.resetGround();
    this.resetFigures();
    this.animation = requestAnimationFrame(this.animate);
  }

  stop(): void {
    cancelAnimationFrame(this.animation);
    this.stops.forEach((stop) => stop());
  }

  /** Where the mouse is, in CSS pixels. */
  hover(pointer: Point | undefined): void {
    this.pointer = pointer;
    this.stale = true;
  }

  /** The point of the world under the mouse. */
  get aim(): Point | undefined {
    return this.pointer && this.camera?.toWorld(this.pointer);
  }

  mark(at: Point): void {
    this.effects.add({ kind: "mark", at });
  }

  /** What a click at a point on the screen is aimed at. */
  pick(pointer: Point): Pointed | undefined {
    const { camera, self } = this;
    const { terrain } = this.game.session.view;
    if (!camera || !self || !terrain) {
      return undefined;
    }
    const point = camera.toWorld(pointer);
    const entity = this.pickFigure(point, self, false)?.entity;
    if (entity) {
      return { kind: "entity", entity };
    }
    const use = usesOnLevel(terrain, self.level).find(({ place, building, door, object }) => {
      if (object) {
        return contains(objectBounds(object, this.game.sprites), point);
      }
      const onBuilding = building && contains(buildingBounds(building, this.game.sprites), point);
      const nearDoorway = Math.abs(point.x - place.x) < 1.2 && place.y - point.y < 2.5;
      return door?.state !== "open" && (distance(place, point) < 0.6 || (onBuilding && nearDoorway));
    });
    if (use) {
      return { kind: "use", use };
    }
    // Players give way to all else, and oneself counts only for someone who has a use for an ally.
    const helps = this.game.session.view.abilities.some(({ target }) => target === "ally");
    const friend = this.pickFigure(point, self, true)?.entity;
    if (friend && (helps || friend.id !== self.entity.id)) {
      return { kind: "entity", entity: friend };
    }
    const levels = terrain.levels().filter((level) => level <= self.level && terrain.cell(point.x, point.y, level));
    return { kind: "ground", place: { ...point, level: levels.at(-1) ?? self.level } };
  }

  private get self(): Figure | undefined {
    return this.figures.get(this.game.session.welcome?.entity ?? -1);
  }

  /** All but the drops that are being picked up. */
  private get present(): Figure[] {
    return [...this.figures.values()].filter(({ entity }) => !this.game.session.pending.isTaken(entity.id));
  }

  private pickFigure(point: Point, self: Figure, friendly: boolean): Figure | undefined {
    const slack = 0.22; // A finger is wider than a rat.
    let best: { figure: Figure; miss: number } | undefined;
    for (const figure of this.present) {
      const friend = figure.entity.kind === "player" && !this.game.isFairGame(figure.entity);
      if (friend !== friendly || figure.level !== self.level || distance(figure, point) > 5) {
        continue;
      }
      const [left, top, width, height] = boundsOf(figure, this.game.sprites);
      // A node is large and a worker is always underfoot, so either gives way to what shares its place.
      const yielding = figure.entity.kind === "node" || figure.entity.employer !== undefined;
      const miss = distance(point, { x: left + width / 2, y: top + height / 2 }) + (yielding ? 0.3 : 0);
      const inside = contains([left - slack, top - slack, width + 2 * slack, height + 2 * slack], point);
      if (inside && (!best || miss < best.miss)) {
        best = { figure, miss };
      }
    }
    return best?.figure;
  }

  private resetGround(): void {
    const { terrain } = this.game.session.view;
    this.ground.forgetAll();
    this.art =
      terrain?.art && hasImages(terrain.art.about) ? new MapArt(terrain.art, terrain.space, this.images) : undefined;
  }

  private resetFigures(): void {
    const { view } = this.game.session;
    this.figures.clear();
    this.battle.clear();
    for (const entity of view.entities.values()) {
      this.figures.set(entity.id, new Figure(entity));
    }
    if (view.terrain?.space.id !== this.spaceId) {
      this.spaceId = view.terrain?.space.id;
      this.arrivedAt = performance.now();
      this.darkness = 1;
      this.effects.clear();
    }
    this.stale = true;
  }

  private follow(frame: Frame): void {
    const { view } = this.game.session;
    if (view.terrain?.space.id !== this.spaceId) {
      this.resetFigures();
      return;
    }
    // Before those who died have left.
    const { events = [] } = frame;
    for (const event of events) {
      this.battle.follow(event, frame.tick);
      this.show(event, events);
      if (event.kind === "cast") {
        this.figures.get(event.source)?.cast(event, frame.tick, performance.now());
      } else if (event.kind === "interrupt") {
        this.figures.get(event.source)?.interrupt();
      }
    }
    for (const id of frame.leave ?? []) {
      this.figures.delete(id);
      this.stale = true;
    }
    for (const { id } of [...(frame.enter ?? []), ...(frame.update ?? [])]) {
      const entity = view.entities.get(id);
      if (entity) {
        const figure = this.figures.get(id) ?? new Figure(entity);
        figure.entity = entity;
        this.figures.set(id, figure);
        this.stale ||= this.camera?.shows(figure, 4) ?? true;
      }
    }
  }

  private show(event: FrameEvent, others: FrameEvent[]): void {
    const target = "target" in event ? this.figures.get(event.target ?? -1) : undefined;
    if (!target || target.level !== this.self?.level) {
      return;
    }
    const at = { x: target.x, y: target.y - 0.3 };
    switch (event.kind) {
      case "death":
        this.effects.add({ kind: "puff", at });
        break;
      case "heal":
        this.effects.add({ kind: "number", at, text: `+${event.amount}`, colour: HEALING });
        break;
      case "absorb":
        this.effects.add({ kind: "number", at, text: `(${event.amount})`, colour: SHIELDING });
        break;
      case "hit": {
        const colour = target === this.self ? "#ff8a7a" : "#fff3c4";
        // A blow that a shield took whole has its number already.
        if (event.damage > 0 || !others.some((other) => other.kind === "absorb" && other.target === event.target)) {
          this.effects.add({ kind: "number", at, text: `-${event.damage}`, colour });
        }
        const source = this.figures.get(event.source);
        if (source && source !== target && distance(source, target) < LUNGE_RANGE) {
          const share = 0.35 / Math.max(0.35, distance(source, target));
          const by = { x: (target.x - source.x) * share, y: (target.y - source.y) * share };
          source.strike(Math.atan2(by.y, by.x), performance.now());
          this.effects.add({ kind: "lunge", who: source.entity.id, by });
        }
        break;
      }
    }
  }

  private readonly animate = (): void => {
    this.animation = requestAnimationFrame(this.animate);
    const time = performance.now();
    const elapsed = time - this.lastTime;
    this.lastTime = time;
    const { session, sprites, interactions } = this.game;

    let changed = this.effects.advance(time) || this.darkness > 0 || interactions.harvest !== undefined;
    const tick = session.drawnTick;
    for (const figure of this.figures.values()) {
      const moved = figure.moveTo(session.drawn(figure.entity));
      if (this.camera?.shows(figure, 4) ?? true) {
        changed = animateActor(figure, sprites, time) || moved || changed;
      }
    }
    const { self } = this;
    const { terrain, sky } = session.view;
    const hasSky = terrain?.space.kind === "map" && (!this.art || terrain.space.art?.shows_sky);
    const outdoors = self && hasSky && !terrain.cell(self.x, self.y, self.level)?.roofed;
    changed = this.battle.advance(tick) || changed || time >= (this.art?.until ?? Infinity);
    changed = this.weather.advance(outdoors ? sky : undefined, time, this.darkness === 1) || changed;
    // Between a `space` message and its first frame, the figures are still those of the old space.
    if ((this.resize() || changed || this.stale) && self && terrain && terrain.space.id === this.spaceId) {
      this.stale = false;
      this.draw(terrain, self, time);
      if (this.darkness < 1 || !(sprites.loading || this.images.loading) || time - this.arrivedAt > SPRITE_WAIT_MS) {
        this.stale = this.darkness > 0;
        this.darkness = Math.max(0, this.darkness - elapsed / FADE_MS);
      }
    }
  };

  /** Keeps one canvas pixel to a device pixel, and says whether that took a change. */
  private resize(): boolean {
    const { canvas } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (width === canvas.width && height === canvas.height) {
      return false;
    }
    canvas.width = width;
    canvas.height = height;
    return true;
  }

  private draw(terrain: Terrain, self: Figure, time: number): void {
    const { canvas, pen } = this;
    const screen = { width: canvas.clientWidth, height: canvas.clientHeight, density: devicePixelRatio };
    const camera = new Camera(screen, terrain.space, self);
    this.camera = camera;
    const pointed = this.pointer && this.pick(this.pointer);
    const hovered = pointed?.kind === "entity" ? pointed.entity.id : undefined;
    canvas.classList.toggle("pointing", pointed !== undefined && pointed.kind !== "ground");

    const figures = this.present.filter((figure) => camera.shows(figure, 4));
    const poseOf = (figure: Figure) => this.poseOf(figure, terrain, hovered);
    const stage: Stage = {
      pen,
      camera,
      terrain,
      sprites: this.game.sprites,
      self,
      figures,
      poseOf,
      battle: this.battle,
      art: this.art,
      time,
    };
    this.veil(1);
    for (const [level, patches] of this.floors(terrain, camera, self.level)) {
      pen.setTransform(camera.scale, 0, 0, camera.scale, -camera.left, -camera.top);
      drawFloor(stage, level, patches);
      this.veil(level < self.level ? 0.55 : 0);
    }
    pen.setTransform(camera.scale, 0, 0, camera.scale, -camera.left, -camera.top);
    this.effects.drawShapes(pen);
    this.battle.drawShots(stage);

    pen.setTransform(screen.density, 0, 0, screen.density, 0, 0);
    this.weather.draw(pen, camera, self);
    drawOverheads(stage, this.game, this.effects, hovered);
    if (pointed?.kind === "use") {
      const { label, place, object } = pointed.use;
      const y = object ? objectBounds(object, stage.sprites)[1] : place.y - 0.6;
      drawCaption(pen, label, camera.toScreen({ x: place.x, y }), GOLD);
    }
    this.effects.drawNumbers(pen, camera);
    this.veil(this.darkness);
  }

  /** The player's floor and those that show below it, lowest first. */
  private floors(terrain: Terrain, camera: Camera, top: number): [number, PlacedPatch[]][] {
    const floors: [number, PlacedPatch[]][] = [];
    const levels = terrain.levels().filter((level) => level <= top);
    for (const level of levels.reverse().slice(0, FLOORS_BELOW + 1)) {
      const patches = level === 0 && this.art ? [] : this.ground.shown(terrain, camera, level);
      floors.unshift([level, patches]);
      if (patches.every((patch) => patch.full)) {
        break;
      }
    }
    return floors;
  }

  /** Darkens the whole picture. */
  private veil(opacity: number): void {
    const { pen, canvas } = this;
    if (opacity > 0) {
      pen.resetTransform();
      pen.globalAlpha = opacity;
      pen.fillStyle = NIGHT;
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.globalAlpha = 1;
    }
  }

  private poseOf(figure: Figure, terrain: Terrain, hovered: EntityId | undefined): Pose {
    const { entity } = figure;
    const { foe, ally, hints, selected } = this.game;
    let ring: string | undefined;
    if (entity.id === foe) {
      ring = "#ec6355";
    } else if (entity.id === ally) {
      ring = HEALING;
    } else if ([hovered, hints.drop?.id, hints.use?.target, selected].includes(entity.id)) {
      ring = "#fff3c4";
    }
    return {
      ring,
      lunge: this.effects.lungeOf(entity.id),
      opacity: this.game.isReserved(entity) ? 0.55 : 1,
      cell: terrain.cell(figure.x, figure.y, figure.level),
    };
  }
}
