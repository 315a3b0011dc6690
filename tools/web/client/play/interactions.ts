// What a player does with containers, resource nodes and NPCs, and which of it is under way.

import { CONTAINER_REACH, RequestError } from "@wildkeep/sdk";
import type { Door, Entity, EntityId, Place, Session, Stack } from "@wildkeep/sdk";

import type { Use } from "./reach.js";
import { describe } from "./words.js";

export interface OpenContainer {
  id: EntityId;
  name: string;
  capacity: number;
}

export interface Harvest {
  node: EntityId;
  start: number;
  ticks: number;
}

/** Ticks past its time after which a harvest is taken to have been broken off. */
const OVERDUE_TICKS = 30;
/** Well inside the server's, so that a step back does not close a shop. */
const TALK_REACH = 3;

/** Whether a click means to fight it. */
export function isFairGame({ kind, hire_cost, employer, stance, talks }: Entity): boolean {
  const peaceful = stance === "friendly" || (talks === true && stance !== "hostile");
  return kind === "npc" && !peaceful && hire_cost === undefined && employer === undefined;
}

export function nearContainer(here: Place, container: Place): boolean {
  const cells = (axis: "x" | "y") => Math.abs(Math.floor(here[axis]) - Math.floor(container[axis]));
  return here.level === container.level && Math.max(cells("x"), cells("y")) <= CONTAINER_REACH;
}

export class Interactions {
  container: OpenContainer | undefined;
  harvest: Harvest | undefined;

  constructor(private readonly session: Session) {}

  /** What the open container holds. */
  get contents(): readonly Stack[] {
    return (this.container && this.session.view.contents.get(this.container.id)) ?? [];
  }

  /** The player's own workers, as far as they are in view. */
  get workers(): Entity[] {
    return [...this.session.view.entities.values()].filter((entity) => this.employs(entity));
  }

  /** How much of the harvest is done, from 0 to 1. */
  get progress(): number {
    const { harvest, session } = this;
    return harvest ? Math.min(1, Math.max(0, (session.tick - harvest.start) / Math.max(1, harvest.ticks))) : 0;
  }

  employs({ employer }: Entity): boolean {
    return employer !== undefined && employer === this.session.welcome?.entity;
  }

  /** What the use key would do to an entity. */
  useOf(entity: Entity): Use | undefined {
    const { session } = this;
    const { id: target, hire_cost } = entity;
    const offer = (label: string, perform: Use["perform"]) => ({
      label,
      costly: entity.kind === "npc",
      place: session.position(entity),
      target,
      perform,
    });
    if (entity.container) {
      return target === this.container?.id ? undefined : offer(`Open ${describe(entity)}`, () => this.open(target));
    }
    if (entity.kind === "node") {
      const ready = entity.quantity !== 0 && target !== this.harvest?.node;
      return ready ? offer(`Harvest ${entity.display_name}`, () => this.startHarvest(target)) : undefined;
    }
    if (this.employs(entity)) {
      return offer(`Dismiss ${entity.display_name}`, () => session.request("dismiss", { target }));
    }
    if (hire_cost !== undefined && entity.employer === undefined) {
      const cost = hire_cost > 0 ? `costs ${hire_cost}` : "free";
      return offer(`Hire ${entity.display_name} (${cost})`, () => session.request("hire", { target }));
    }
    return entity.talks && session.dealings.dialogue?.npc !== target ? this.talkTo(entity) : undefined;
  }

  talkTo(npc: Entity): Use {
    const { id: target, display_name } = npc;
    const perform = (session: Session) => session.request("talk", { target });
    return { label: `Talk to ${display_name}`, place: this.session.position(npc), target, reach: TALK_REACH, perform };
  }

  hasKeyTo({ key }: Door): boolean {
    return this.session.view.pack.some(({ template_id }) => template_id === key);
  }

  /** Takes whatever fits. A full pack is reported at the end, since a later stack may still merge. */
  async takeAll(): Promise<void> {
    const { container } = this;
    let full: RequestError | undefined;
    for (const { id } of this.contents) {
      if (!container || this.container !== container) {
        break;
      }
      try {
        await this.session.request("take", { target: container.id, item: id });
      } catch (error) {
        // A stack that is not found has gone to someone quicker.
        if (!(error instanceof RequestError && (error.code === "pack_full" || error.code === "not_found"))) {
          throw error;
        }
        full = error.code === "pack_full" ? error : full;
      }
    }
    if (full) {
      throw full;
    }
  }

  /** Ends what has been overtaken by events. The server does not say when a window or a harvest is over. */
  advance(): void {
    const { session, container, harvest } = this;
    const { self, view } = session;
    if (!self || session.status !== "online") {
      this.container = this.harvest = undefined;
      return;
    }
    const box = container && view.entities.get(container.id);
    if (!box || !view.contents.has(box.id) || !nearContainer(session.position(self), box)) {
      this.container = undefined;
    }
    const node = harvest && view.entities.get(harvest.node);
    const walking = self.vx !== 0 || self.vy !== 0;
    if (!node || node.quantity === 0 || walking || session.tick > harvest.start + harvest.ticks + OVERDUE_TICKS) {
      this.harvest = undefined;
    }
  }

  private async open(target: EntityId): Promise<void> {
    const { display_name, capacity } = await this.session.open(target);
    this.container = { id: target, name: display_name, capacity };
  }

  private async startHarvest(node: EntityId): Promise<void> {
    const { ticks } = await this.session.request("harvest", { target: node });
    this.harvest = { node, start: this.session.tick, ticks };
  }
}
