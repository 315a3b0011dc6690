// The casts and pickups that have been asked for and not yet answered, so that a client can show them at once.

import type { Ability, EntityId } from "./protocol.js";

export interface PendingCast {
  readonly ability: Ability;
  /** The tick at which it is expected to begin. */
  readonly tick: number;
}

/** Each is kept by its request's id, until the frame that shows its outcome or a refusal comes. */
export class Pending {
  private readonly casts = new Map<number, PendingCast>();
  private readonly pickups = new Map<number, EntityId>();

  /** `changed` is called whenever one is added or removed. */
  constructor(private readonly changed: () => void) {}

  /** The oldest cast that awaits its answer. */
  get cast(): PendingCast | undefined {
    return [...this.casts.values()][0];
  }

  /** An ability's `ready_at`, or what that will be if a pending cast of it goes ahead. */
  readyAt({ id, ready_at }: Ability): number {
    const cast = [...this.casts.values()].find(({ ability }) => ability.id === id);
    return cast ? cast.tick + cast.ability.cooldown : ready_at;
  }

  /** Whether a drop is being picked up, and so should not be drawn or offered. */
  isTaken(drop: EntityId): boolean {
    return this.pickups.size > 0 && [...this.pickups.values()].includes(drop);
  }

  /** One that will still be cooling down is sure to be refused, and is not shown. */
  addCast(request: number, ability: Ability, tick: number): void {
    if (this.readyAt(ability) <= tick) {
      this.casts.set(request, { ability, tick });
      this.changed();
    }
  }

  addPickup(request: number, drop: EntityId): void {
    this.pickups.set(request, drop);
    this.changed();
  }

  /** Forgets those whose requests are over. */
  settle(isOver: (request: number) => boolean): void {
    const over = [...this.casts.keys(), ...this.pickups.keys()].filter(isOver);
    for (const request of over) {
      this.casts.delete(request);
      this.pickups.delete(request);
    }
    if (over.length > 0) {
      this.changed();
    }
  }
}
