// Entities as they are drawn: a little behind the server, with late news blended in. Time is in ticks, with fractions.

import type { Place, Point } from "./protocol.js";
import { positionAt, type Entity } from "./view.js";

/** Ticks by which the picture trails the frames, so that a turn is known before it is drawn, despite 30 ms of jitter. */
export const TRAIL_TICKS = 2;
/** The time in which a correction shrinks to about a third. */
const BLEND_TICKS = 2.7;
/** A correction of more metres than this is a teleport. */
const SNAP_METRES = 2.5;
const NEGLIGIBLE_METRES = 0.004;

/** How to draw an entity. */
export interface Drawn extends Place {
  yaw: number;
  moving: boolean;
}

/** Hides a jump in a position behind an offset that fades. */
export class Blend {
  private offset: Point = { x: 0, y: 0 };
  private since = 0;

  /** The position has just jumped. Returns by how many metres. */
  absorb(from: Place, to: Place, tick: number): number {
    const jump = Math.hypot(to.x - from.x, to.y - from.y);
    if (jump > 0 || from.level !== to.level) {
      const shown = this.apply(from, tick);
      const offset = { x: shown.x - to.x, y: shown.y - to.y };
      const snaps = from.level !== to.level || Math.hypot(offset.x, offset.y) > SNAP_METRES;
      this.offset = snaps ? { x: 0, y: 0 } : offset;
      this.since = tick;
    }
    return jump;
  }

  apply<Position extends Point>(position: Position, tick: number): Position {
    const kept = Math.exp(-Math.max(0, tick - this.since) / BLEND_TICKS);
    const [x, y] = [this.offset.x * kept, this.offset.y * kept];
    return Math.hypot(x, y) < NEGLIGIBLE_METRES ? position : { ...position, x: position.x + x, y: position.y + y };
  }
}

/** One entity's way through the states that the server has sent. */
export class Track {
  private readonly upcoming: Entity[] = [];
  private readonly blend = new Blend();

  constructor(private motion: Entity) {}

  /** Takes in a new state while `tick` is being drawn. Returns the metres by which the picture had overshot. */
  follow(entity: Entity, tick: number): number {
    this.advance(tick);
    this.upcoming.push(entity);
    return this.advance(tick, tick);
  }

  at(tick: number): Drawn {
    this.advance(tick);
    const { motion } = this;
    const place = this.blend.apply(positionAt(motion, Math.max(tick, motion.tick - 1)), tick);
    return { ...place, yaw: motion.yaw, moving: motion.vx !== 0 || motion.vy !== 0 };
  }

  /** A state that comes late takes over at `lateAt`, from where the picture has got to. */
  private advance(tick: number, lateAt?: number): number {
    let jump = 0;
    // A frame's position already includes that tick's step, so its velocity holds from the tick before.
    for (let next = this.upcoming[0]; next && next.tick - 1 <= tick; next = this.upcoming[0]) {
      const at = lateAt ?? next.tick - 1;
      jump = this.blend.absorb(positionAt(this.motion, Math.max(at, this.motion.tick - 1)), positionAt(next, at), at);
      this.motion = next;
      this.upcoming.shift();
    }
    return jump;
  }
}
