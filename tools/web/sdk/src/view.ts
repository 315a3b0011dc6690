// What one client can see, kept up to date from the server's messages.

import { TICK_RATE } from "./protocol.js";
import type { Ability, EntityId, EntityState, Frame, News, Party, Place, ShotEvent, Sky, Stack } from "./protocol.js";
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

const NO_PARTY: Party = { members: [], invitations: [] };

export class View {
  readonly entities = new Map<EntityId, Entity>();
  pack: readonly Stack[] = [];
  /** The plain attack is first. `Session` keeps each `ready_at` current. */
  abilities: readonly Ability[] = [];
  party = NO_PARTY;
  sky: Sky | undefined;
  /** What containers held when last heard of. That is current only for one opened since you came within 8 m. */
  readonly contents = new Map<EntityId, readonly Stack[]>();
  /** Your private storages by name. One that is empty is left out. */
  readonly storages = new Map<string, readonly Stack[]>();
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

  clear(): void {
    this.entities.clear();
    this.contents.clear();
    this.storages.clear();
    this.pack = [];
    this.abilities = [];
    this.party = NO_PARTY;
    this.sky = undefined;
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
    this.pack = frame.pack ?? this.pack;
    this.abilities = frame.abilities ?? this.abilities;
    this.party = frame.party ?? this.party;
    this.sky = frame.sky ?? this.sky;
  }
}
