// An entity as it is shown: a little behind the server, with corrections blended in.

import { positionAt, type Entity, type Place, type Point } from "@wildkeep/sdk";

/** Ticks by which the picture trails the server, so that a turn is usually known before it is drawn. */
export const TRAIL_TICKS = 1.5;
/** The time in which a correction shrinks to a third. */
const BLEND_MS = 90;
/** A correction of more metres than this is a teleport. */
const SNAP_METRES = 2.5;

export class Figure implements Place {
  x: number;
  y: number;
  level: number;
  facing: 1 | -1;
  /** Metres walked since it last stood still, for its gait. */
  stride = 0;

  /** The latest state, for everything but movement. */
  entity: Entity;
  private motion: Entity;
  private shownTick = -Infinity;
  private upcoming: Entity[] = [];
  private error: Point = { x: 0, y: 0 };

  constructor(entity: Entity) {
    this.entity = this.motion = entity;
    this.x = entity.x;
    this.y = entity.y;
    this.level = entity.level;
    this.facing = Math.cos(entity.yaw) < 0 ? -1 : 1;
  }

  follow(entity: Entity): void {
    if (entity !== this.entity) {
      this.entity = entity;
      this.upcoming.push(entity);
      // Nothing is drawn in a hidden tab, and the queue must not grow meanwhile.
      this.upcoming.splice(0, this.upcoming.length - 8);
    }
  }

  /** Moves to where it is shown at `tick`, and says whether that is somewhere new. */
  advance(tick: number, elapsedMs: number): boolean {
    // A frame's position already includes that tick's step, so its velocity holds from the tick before.
    while (this.upcoming[0] && this.upcoming[0].tick - 1 <= tick) {
      this.turn(this.upcoming[0]);
      this.upcoming.shift();
    }
    const kept = Math.hypot(this.error.x, this.error.y) < 0.004 ? 0 : Math.exp(-elapsedMs / BLEND_MS);
    this.error = { x: this.error.x * kept, y: this.error.y * kept };
    this.shownTick = tick;

    const exact = positionAt(this.motion, Math.max(tick, this.motion.tick - 1));
    const [x, y] = [exact.x + this.error.x, exact.y + this.error.y];
    const step = Math.hypot(x - this.x, y - this.y);
    const walking = this.motion.vx !== 0 || this.motion.vy !== 0;
    const changed = step > 0 || exact.level !== this.level || (!walking && this.stride > 0);
    this.stride = walking ? this.stride + step : 0;
    this.x = x;
    this.y = y;
    this.level = exact.level;
    return changed;
  }

  private turn(next: Entity): void {
    // News that comes late takes effect from the last picture, which has already overshot.
    const at = Math.max(this.shownTick, next.tick - 1);
    const from = positionAt(this.motion, at);
    const to = positionAt(next, at);
    const error = { x: this.error.x + from.x - to.x, y: this.error.y + from.y - to.y };
    this.error = Math.hypot(error.x, error.y) > SNAP_METRES ? { x: 0, y: 0 } : error;
    this.motion = next;
    if (Math.abs(Math.cos(next.yaw)) > 0.2) {
      this.facing = Math.cos(next.yaw) < 0 ? -1 : 1;
    }
  }
}
