// A fight as the server has announced it: wind-ups, warnings, area effects and projectiles.

import { shotAt, TICK_RATE } from "@wildkeep/sdk";
import type { AreaEvent, CastEvent, EntityId, FrameEvent, Point, ShotEvent } from "@wildkeep/sdk";

import type { Stage } from "./floor.js";
import { hash, line, oval, type Pen } from "./paint.js";

export const FOE = "#ff5a45";
const FRIEND = "#7cc8ff";
/** Ticks for which an effect, or the spark at a projectile's end, fades out. */
const AFTERGLOW = 9;
/** Metres up the screen for a metre of height. */
const LIFT = 0.55;

function outlineOf({ shape, x, y, yaw, range, angle, thickness }: AreaEvent, share = 1): Path2D {
  const path = new Path2D();
  const inner = shape === "arc" ? Math.max(0, range - thickness) : 0;
  const outer = inner + (range - inner) * share;
  const half = shape === "sphere" || shape === "cylinder" ? Math.PI : Math.min(Math.PI, angle / 2);
  if (shape === "cone") {
    // Its sides are moved outwards by its thickness.
    const flare = Math.asin(Math.min(1, thickness / Math.max(outer, 0.01)));
    const spread = Math.min(Math.PI, half + flare);
    path.arc(x, y, outer, yaw - spread, yaw + spread);
    path.arc(x, y, Math.min(thickness, outer), yaw + half + Math.PI / 2, yaw - half - Math.PI / 2, half >= Math.PI / 2);
  } else {
    path.arc(x, y, outer, yaw - half, yaw + half);
    if (shape === "arc") {
      path.arc(x, y, inner, yaw + half, yaw - half, true);
    }
  }
  path.closePath();
  return path;
}

function wash(pen: Pen, path: Path2D, colour: string, opacity: number): void {
  pen.globalAlpha = opacity;
  pen.fillStyle = colour;
  pen.fill(path);
}

/** A player's are cool and an enemy's warm, and each look has its own shade. */
function shotColour({ look, by_player }: ShotEvent): string {
  const shade = hash(look);
  return `hsl(${by_player ? 170 + 70 * shade : -70 + 120 * shade} 100% 64%)`;
}

export class Battle {
  private readonly casts = new Map<EntityId, CastEvent & { began: number }>();
  private readonly staggers = new Map<EntityId, number>();
  private readonly shots = new Map<number, ShotEvent>();
  private areas: (AreaEvent & { began: number })[] = [];
  private sparks: (Point & { z: number; level: number; colour: string; began: number })[] = [];
  private tick = 0;

  /** `tick` is that of the event's frame. */
  follow(event: FrameEvent, tick: number): void {
    if (event.kind === "cast") {
      this.casts.set(event.source, { ...event, began: tick });
    } else if (event.kind === "interrupt" || event.kind === "death") {
      const who = event.kind === "death" ? event.target : event.source;
      this.casts.delete(who);
      this.areas = this.areas.filter((area) => area.source !== who || area.lands_at <= tick);
    } else if (event.kind === "stagger") {
      this.staggers.set(event.target, event.ends_at);
    } else if (event.kind === "area") {
      this.areas.push({ ...event, began: tick });
    } else if (event.kind === "shot") {
      this.shots.set(event.id, event);
    } else if (event.kind === "shot_end") {
      const shot = this.shots.get(event.id);
      if (shot) {
        this.shots.set(shot.id, { ...shot, ends_at: tick });
        this.sparks.push({ ...event, level: shot.level, colour: shotColour(shot), began: tick });
      }
    }
  }

  clear(): void {
    this.advance(Infinity);
  }

  /** Says whether the picture has changed. */
  advance(tick: number): boolean {
    const busy = this.casts.size + this.staggers.size + this.shots.size + this.areas.length + this.sparks.length > 0;
    this.tick = tick;
    this.casts.forEach((cast, id) => cast.lands_at <= tick && this.casts.delete(id));
    this.staggers.forEach((until, id) => until <= tick && this.staggers.delete(id));
    this.shots.forEach((shot, id) => shot.ends_at <= tick && this.shots.delete(id));
    this.areas = this.areas.filter((area) => tick < area.ends_at + AFTERGLOW);
    this.sparks = this.sparks.filter((spark) => tick < spark.began + AFTERGLOW);
    return busy;
  }

  /** What someone is winding up, and how much of that is done. */
  windUpOf(who: EntityId): { name: string; progress: number } | undefined {
    const cast = this.casts.get(who);
    const done = cast ? Math.max(0, this.tick - cast.began) : 0;
    return cast && { name: cast.name, progress: done / Math.max(1, cast.lands_at - cast.began) };
  }

  isStaggered(who: EntityId): boolean {
    return this.staggers.has(who);
  }

  /** On the ground, under whoever stands there. A warning fills up until it lands. */
  drawAreas(pen: Pen, level: number): void {
    for (const area of this.areas.filter((one) => one.level === level)) {
      const colour = area.by_player ? FRIEND : FOE;
      const whole = outlineOf(area);
      if (this.tick < area.lands_at) {
        const share = Math.max(0, this.tick - area.began) / Math.max(1, area.lands_at - area.began);
        wash(pen, whole, colour, 0.18);
        wash(pen, outlineOf(area, share), colour, 0.3);
        pen.globalAlpha = 1;
        line(pen, whole, colour, 0.09);
      } else {
        const flash = Math.max(0, 1 - (this.tick - area.lands_at) / AFTERGLOW);
        const left = Math.min(1, 1 - (this.tick - area.ends_at) / AFTERGLOW);
        wash(pen, whole, colour, 0.45 * left);
        wash(pen, whole, "#fff6dc", 0.7 * flash);
      }
    }
    pen.globalAlpha = 1;
  }

  drawShots({ pen, camera, terrain, sprites, self }: Stage): void {
    const floorAt = ({ x, y }: Point) => terrain.cell(x, y, self.level)?.height ?? self.entity.z;
    const seenAt = (at: Point & { z: number }) => ({ x: at.x, y: at.y - Math.max(0, at.z - floorAt(at)) * LIFT });
    for (const shot of this.shots.values()) {
      const at = shotAt(shot, this.tick);
      if (shot.level !== self.level || !camera.shows(at, 6)) {
        continue;
      }
      const size = Math.max(0.14, shot.radius);
      const [head, tail] = [seenAt(at), seenAt(shotAt(shot, this.tick - TICK_RATE / 15))];
      const sprite = sprites.find(`projectile.${shot.look}`);
      oval(pen, at.x, at.y, size, size * 0.5, "#00000040");
      if (sprite) {
        const { width, height } = sprite.fit(0.2, 3);
        pen.save();
        pen.translate(head.x, head.y);
        pen.rotate(Math.atan2(head.y - tail.y, head.x - tail.x));
        sprite.draw(pen, [-width / 2, -height / 2, width, height], camera.scale);
        pen.restore();
        continue;
      }
      pen.globalAlpha = 0.45;
      line(pen, `M${tail.x} ${tail.y}L${head.x} ${head.y}`, shotColour(shot), size * 1.3);
      pen.globalAlpha = 1;
      oval(pen, head.x, head.y, size, size, shotColour(shot), true);
      oval(pen, head.x, head.y, size / 2, size / 2, "#ffffff");
    }
    for (const spark of this.sparks.filter(({ level, began }) => level === self.level && began <= this.tick)) {
      const age = (this.tick - spark.began) / AFTERGLOW;
      const { x, y } = seenAt(spark);
      pen.globalAlpha = 0.8 * (1 - age);
      oval(pen, x, y, 0.15 + 0.35 * age, 0.15 + 0.35 * age, spark.colour);
    }
    pen.globalAlpha = 1;
  }
}
