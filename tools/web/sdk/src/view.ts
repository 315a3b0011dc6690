// What one client can see, kept up to date from the server's messages.

import { TICK_RATE } from "./protocol.js";
import type { Ability, CharacterSheet, Effect, EffectEvent, EntityId, EntityState, Frame, News } from "./protocol.js";
import type { Party, Place, QuestMark, Resource, ShotEvent, Sky, Stack } from "./protocol.js";
import { Terrain } from "./terrain.js";

/** An entity as of `tick`. An update replaces the object, so one that you keep does not change. */
export interface Entity extends Readonly<EntityState> {
  readonly tick: number;
}

/** Where an entity is at a tick, if it has kept its velocity. */
export function positionAt(entity: Entity, tick: number): Place {
  const seconds = (tick - entity.tick) / TICK_RATE;
  return { x: entity.x + entity.vx * seconds, y: entity.y + entity.vy * seconds, level: entity.level };
}

/** Where a projectile is at a tick, if it has kept its course. */
export function shotAt(shot: ShotEvent, tick: number): Place & { z: number } {
  const seconds = (tick - shot.tick) / TICK_RATE;
  const z = shot.z + (shot.vz - (shot.gravity * seconds) / 2) * seconds;
  return { x: shot.x + shot.vx * seconds, y: shot.y + shot.vy * seconds, z, level: shot.level };
}

/** A resource as of `tick`. */
export interface TimedResource extends Readonly<Resource> {
  readonly tick: number;
}

/** How much of a resource there is at a tick, with its fraction, if none has been spent since. */
export function resourceAt(resource: TimedResource, tick: number): number {
  const seconds = Math.max(0, tick - resource.tick) / TICK_RATE;
  return Math.min(resource.max, Math.max(0, resource.value + resource.per_second * seconds));
}

/** Whether those resources will pay for an ability at a tick. */
export function canAfford(resources: readonly TimedResource[], { cost = [] }: Ability, tick: number): boolean {
  return cost.every(({ resource, amount }) => {
    const held = resources.find(({ id }) => id === resource);
    return amount <= (held ? resourceAt(held, tick) : 0);
  });
}

/** A changed effect keeps its place in the list. */
function withEffect(effects: readonly Effect[], { id, name, stacks, ends_at, harmful }: EffectEvent): Effect[] {
  if (stacks === 0) {
    return effects.filter((old) => old.id !== id);
  }
  const effect = { id, name, stacks, ...(ends_at !== undefined && { ends_at }), ...(harmful && { harmful }) };
  const known = effects.some((old) => old.id === id);
  return known ? effects.map((old) => (old.id === id ? effect : old)) : [...effects, effect];
}

const NO_PARTY: Party = { members: [], invitations: [] };

export class View {
  readonly entities = new Map<EntityId, Entity>();
  pack: readonly Stack[] = [];
  /** The plain attack is first. `Session` keeps each `ready_at` current. */
  abilities: readonly Ability[] = [];
  party = NO_PARTY;
  sky: Sky | undefined;
  sheet: CharacterSheet | undefined;
  resources: readonly TimedResource[] = [];
  /** Those on you, which say more than your entity's `effects` do. */
  effects: readonly Effect[] = [];
  /** What containers held when last heard of. That is current only for one opened since you came within 8 m. */
  readonly contents = new Map<EntityId, readonly Stack[]>();
  /** Your private storages by name. One that is empty is left out. */
  readonly storages = new Map<string, readonly Stack[]>();
  /** The quest marks over NPCs, by their ids. */
  marks: ReadonlyMap<EntityId, QuestMark["mark"]> = new Map();
  /** Replaced by each `space` message. */
  terrain: Terrain | undefined;
  /** The tick of the latest frame. */
  tick = 0;

  apply(news: News): void {
    switch (news.type) {
      case "frame":
        this.applyFrame(news);
        break;
      case "space":
        this.terrain = new Terrain(news);
        break;
      case "terrain":
        for (const chunk of news.chunks) {
          this.terrain?.add(chunk);
        }
        break;
      case "door":
        this.terrain?.setDoor(news);
        break;
      case "container":
        if (this.entities.has(news.id)) {
          this.contents.set(news.id, news.items);
        }
        break;
      case "storage":
        if (news.items.length > 0) {
          this.storages.set(news.name, news.items);
        } else {
          this.storages.delete(news.name);
        }
        break;
      default:
        break;
    }
  }

  /** Metres a second that you walk over plain ground, with gear and effects counted. */
  get speed(): number | undefined {
    return this.sheet?.stats.find(({ id }) => id === "speed")?.value ?? this.terrain?.space.speed;
  }

  clear(): void {
    this.entities.clear();
    this.contents.clear();
    this.storages.clear();
    this.pack = [];
    this.abilities = [];
    this.party = NO_PARTY;
    this.sky = undefined;
    this.sheet = undefined;
    this.resources = [];
    this.effects = [];
    this.marks = new Map();
    this.terrain = undefined;
  }

  private applyFrame(frame: Frame): void {
    const { tick } = frame;
    this.tick = tick;
    for (const id of frame.leave ?? []) {
      this.entities.delete(id);
    }
    for (const state of frame.enter ?? []) {
      this.entities.set(state.id, { ...state, tick });
    }
    // One that has left and entered again, as when it is unlocked, still holds what it did.
    for (const id of frame.leave ?? []) {
      if (!this.entities.has(id)) {
        this.contents.delete(id);
      }
    }
    for (const change of frame.update ?? []) {
      const entity = this.entities.get(change.id);
      if (entity) {
        this.entities.set(change.id, { ...entity, ...change, tick });
      }
    }
    for (const event of frame.events ?? []) {
      if (event.kind === "effect") {
        this.applyEffect(event);
      }
    }
    this.pack = frame.pack ?? this.pack;
    this.abilities = frame.abilities ?? this.abilities;
    this.party = frame.party ?? this.party;
    this.sky = frame.sky ?? this.sky;
    this.sheet = frame.sheet ?? this.sheet;
    this.resources = frame.resources?.map((resource) => ({ ...resource, tick })) ?? this.resources;
    this.effects = frame.effects ?? this.effects;
    this.marks = frame.marks ? new Map(frame.marks.map(({ id, mark }) => [id, mark])) : this.marks;
  }

  private applyEffect(event: EffectEvent): void {
    const entity = this.entities.get(event.target);
    if (entity) {
      this.entities.set(entity.id, { ...entity, effects: withEffect(entity.effects ?? [], event) });
    }
  }
}
