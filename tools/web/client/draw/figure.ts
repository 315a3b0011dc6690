// An entity as it is shown: where the SDK draws it, with a side that it faces and a gait.

import type { Drawn, Entity, Place } from "@wildkeep/sdk";

export class Figure implements Place {
  x: number;
  y: number;
  level: number;
  facing: 1 | -1;
  /** Metres walked since it last stood still, for its gait. */
  stride = 0;
  private yaw: number;

  /** `entity` is the latest state, for everything but movement. */
  constructor(public entity: Entity) {
    this.x = entity.x;
    this.y = entity.y;
    this.level = entity.level;
    this.yaw = entity.yaw;
    this.facing = Math.cos(entity.yaw) < 0 ? -1 : 1;
  }

  /** Says whether it now looks different. */
  moveTo({ x, y, level, yaw, moving }: Drawn): boolean {
    const step = Math.hypot(x - this.x, y - this.y);
    const changed = step > 0 || level !== this.level || yaw !== this.yaw || (!moving && this.stride > 0);
    // Only on a turn, since a blow also sets the side.
    if (yaw !== this.yaw && Math.abs(Math.cos(yaw)) > 0.2) {
      this.facing = Math.cos(yaw) < 0 ? -1 : 1;
    }
    this.stride = moving ? this.stride + step : 0;
    this.x = x;
    this.y = y;
    this.level = level;
    this.yaw = yaw;
    return changed;
  }
}
