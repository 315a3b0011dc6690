// What shows for a moment and fades: blows, deaths, speech and the mark where the player clicked.

import type { EntityId, Point } from "@wildkeep/sdk";

import type { Camera } from "./camera.js";
import { drawCaption } from "./labels.js";
import { line, oval, type Pen } from "./paint.js";

type Effect =
  | { kind: "number"; at: Point; text: string; colour: string }
  | { kind: "puff"; at: Point }
  | { kind: "mark"; at: Point }
  | { kind: "lunge"; who: EntityId; by: Point }
  | { kind: "speech"; who: EntityId; text: string };

const LIFE_MS = { number: 1000, puff: 500, mark: 550, lunge: 220, speech: 4000 };
/** Metres aside, taken in turn, so that blows that come together can each be read. */
const NUMBER_PLACES = [0, -0.7, 0.7, -0.35, 0.35];
const READING_MS_PER_CHARACTER = 50;

export class Effects {
  private live: (Effect & { start: number; life: number; progress: number })[] = [];

  add(effect: Effect): void {
    const start = performance.now();
    const reading = effect.kind === "speech" ? Math.min(effect.text.length, 120) * READING_MS_PER_CHARACTER : 0;
    this.live = this.live.filter((old) => start - old.start < old.life);
    if (effect.kind === "number") {
      const { x, y } = effect.at;
      const near = this.live.filter((old) => old.kind === "number" && Math.hypot(old.at.x - x, old.at.y - y) < 1);
      effect = { ...effect, at: { x: x + (NUMBER_PLACES[near.length % NUMBER_PLACES.length] ?? 0), y } };
    }
    this.live.unshift({ ...effect, start, life: LIFE_MS[effect.kind] + reading, progress: 0 });
  }

  clear(): void {
    this.live = [];
  }

  /** Says whether the picture has changed. */
  advance(time: number): boolean {
    for (const effect of this.live) {
      effect.progress = Math.max(0, (time - effect.start) / effect.life);
    }
    const changed = this.live.some((effect) => effect.kind !== "speech" || effect.progress >= 1);
    this.live = this.live.filter((effect) => effect.progress < 1);
    return changed;
  }

  speechOf(who: EntityId): string | undefined {
    const speech = this.live.find((effect) => effect.kind === "speech" && effect.who === who);
    return speech?.kind === "speech" ? speech.text : undefined;
  }

  lungeOf(who: EntityId): Point {
    const lunge = this.live.find((effect) => effect.kind === "lunge" && effect.who === who);
    if (lunge?.kind !== "lunge") {
      return { x: 0, y: 0 };
    }
    const reach = Math.sin(lunge.progress * Math.PI);
    return { x: lunge.by.x * reach, y: lunge.by.y * reach };
  }

  /** For a pen in metres. */
  drawShapes(pen: Pen): void {
    for (const effect of this.live) {
      const { progress } = effect;
      pen.globalAlpha = 1 - progress;
      if (effect.kind === "mark") {
        const ring = new Path2D();
        ring.ellipse(effect.at.x, effect.at.y, 0.45 - 0.3 * progress, 0.3 - 0.2 * progress, 0, 0, 2 * Math.PI);
        line(pen, ring, "#ffffff", 0.07);
      } else if (effect.kind === "puff") {
        for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 3.5) {
          const x = effect.at.x + Math.cos(angle) * (0.15 + 0.5 * progress);
          const y = effect.at.y + Math.sin(angle) * (0.1 + 0.35 * progress) - 0.3 * progress;
          oval(pen, x, y, 0.2 - 0.1 * progress, 0.2 - 0.1 * progress, "#f4efe6");
        }
      }
    }
    pen.globalAlpha = 1;
  }

  /** For a pen in CSS pixels. */
  drawNumbers(pen: Pen, camera: Camera): void {
    for (const effect of this.live) {
      if (effect.kind === "number") {
        const { x, y } = camera.toScreen(effect.at);
        pen.globalAlpha = Math.min(1, 3 * (1 - effect.progress));
        drawCaption(pen, effect.text, { x, y: y - 40 * Math.sqrt(effect.progress) }, effect.colour, 18);
      }
    }
    pen.globalAlpha = 1;
  }
}
