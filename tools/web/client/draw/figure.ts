// An entity as it is shown: where the SDK draws it, with a way that it faces, a gait and a frame of its sheet.

import { TICK_RATE, type CastEvent, type Drawn, type Entity, type Place } from "@wildkeep/sdk";

import { frameAt, SIDELESS, type Action, type Motion, type Sheet, type SheetFrame } from "./sheet.js";

/** A blow that comes this soon after a wind-up is the wind-up's own. */
const LANDING_MS = 250;

export class Figure implements Place, Motion {
  x: number;
  y: number;
  level: number;
  facing: 1 | -1;
  heading: number;
  /** Metres walked since it last stood still, for its gait. */
  stride = 0;
  walking = false;
  since = 0;
  action: Action | undefined;
  /** Nothing unless its sprite is a sheet. */
  frame: SheetFrame | undefined;
  private yaw: number;
  private landsAt = -Infinity;

  /** `entity` is the latest state, for everything but movement. */
  constructor(public entity: Entity) {
    this.x = entity.x;
    this.y = entity.y;
    this.level = entity.level;
    this.yaw = entity.yaw;
    this.heading = entity.yaw;
    this.facing = Math.cos(entity.yaw) < 0 ? -1 : 1;
  }

  /** Says whether it now looks different. */
  moveTo({ x, y, level, yaw, moving }: Drawn): boolean {
    const step = Math.hypot(x - this.x, y - this.y);
    const changed = step > 0 || level !== this.level || yaw !== this.yaw || (!moving && this.stride > 0);
    // One that stands keeps facing whoever it struck.
    if (yaw !== this.yaw || step > 0) {
      this.turn(yaw);
    }
    this.stride = moving ? this.stride + step : 0;
    this.x = x;
    this.y = y;
    this.level = level;
    this.yaw = yaw;
    return changed;
  }

  /** A blow of its own has landed on someone who lies that way. */
  strike(heading: number, time: number): void {
    this.turn(heading);
    if (time > this.landsAt + LANDING_MS) {
      this.action = { kind: "attack", began: time, windUpMs: 0 };
    }
  }

  /** `tick` is that of the event's frame. */
  cast({ ability, yaw, lands_at }: CastEvent, tick: number, time: number): void {
    const windUpMs = ((lands_at - tick) * 1000) / TICK_RATE;
    this.turn(yaw);
    this.action = { kind: ability === "attack" ? "attack" : "cast", began: time, windUpMs };
    this.landsAt = time + windUpMs;
  }

  interrupt(): void {
    this.action = undefined;
    this.landsAt = -Infinity;
  }

  /** Chooses its frame, and says whether that is another than before. */
  animate(sheet: Sheet | undefined, time: number): boolean {
    const walking = this.stride > 0;
    if (walking !== this.walking) {
      [this.walking, this.since] = [walking, time];
    }
    const before = this.frame;
    this.frame = sheet && frameAt(sheet, this, time);
    return this.frame?.corner !== before?.corner;
  }

  private turn(heading: number): void {
    this.heading = heading;
    if (Math.abs(Math.cos(heading)) > SIDELESS) {
      this.facing = Math.cos(heading) < 0 ? -1 : 1;
    }
  }
}
