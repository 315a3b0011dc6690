// Night and weather, laid over the picture. The pen's units are CSS pixels.

import type { Point, Sky } from "@wildkeep/sdk";

import type { Camera } from "./camera.js";
import { hash, type Pen } from "./paint.js";

/** The darkest night still shows the way. */
const DEEPEST_DARK = 0.68;
/** Light from this up needs no darkening. */
const DAYLIGHT = 80;
const LANTERN_METRES = 9;
const EASE_MS = 1200;
/** Falling things are drawn this often, which spares a phone's battery. */
const FRAME_MS = 40;

/** In pixels and seconds. `count` is for each million pixels. */
const FALLING: Partial<Record<Sky["weather"], { count: number; drift: Point; length: number; width: number }>> = {
  rain: { count: 260, drift: { x: -90, y: 700 }, length: 0.022, width: 1.2 },
  storm: { count: 560, drift: { x: -380, y: 950 }, length: 0.026, width: 1.4 },
  snow: { count: 240, drift: { x: 22, y: 60 }, length: 0.01, width: 4 },
  wind: { count: 22, drift: { x: 640, y: 40 }, length: 0.09, width: 1 },
};
const HAZE: Partial<Record<Sky["weather"], number>> = { fog: 0.8, snow: 0.25, storm: 0.12 };

export class Weather {
  private sky: Sky | undefined;
  private dark = 0;
  private haze = 0;
  private time = 0;
  private readonly still = matchMedia("(prefers-reduced-motion: reduce)");

  /** `sky` is undefined under a roof. Says whether the picture has changed. */
  advance(sky: Sky | undefined, time: number, atOnce: boolean): boolean {
    if (time - this.time < FRAME_MS && !atOnce) {
      return false;
    }
    const most = atOnce ? 1 : (time - this.time) / EASE_MS;
    const towards = (value: number, goal: number) => value + Math.min(Math.max(goal - value, -most), most);
    const dark = towards(this.dark, sky ? DEEPEST_DARK * Math.max(0, 1 - sky.light / DAYLIGHT) : 0);
    const haze = towards(this.haze, (sky && HAZE[sky.weather]) ?? 0);
    const falling = sky !== undefined && sky.weather in FALLING && !this.still.matches;
    const changed = falling || sky !== this.sky || dark !== this.dark || haze !== this.haze;
    [this.sky, this.dark, this.haze, this.time] = [sky, dark, haze, time];
    return changed;
  }

  draw(pen: Pen, camera: Camera, player: Point): void {
    const twilight = this.sky?.time === "dawn" || this.sky?.time === "dusk";
    this.shroud(pen, camera, player, "214 220 226", this.haze);
    this.shroud(pen, camera, player, twilight ? "74 30 52" : "10 14 46", this.dark);
    this.drawFalling(pen, camera);
  }

  /** Thinnest around the player. */
  private shroud(pen: Pen, camera: Camera, player: Point, rgb: string, opacity: number): void {
    if (opacity > 0) {
      const { x, y } = camera.toScreen(player);
      const radius = (LANTERN_METRES * camera.scale) / camera.screen.density;
      const glow = pen.createRadialGradient(x, y, radius / 6, x, y, radius);
      glow.addColorStop(0, `rgb(${rgb} / ${opacity * 0.25})`);
      glow.addColorStop(1, `rgb(${rgb} / ${opacity})`);
      pen.fillStyle = glow;
      pen.fillRect(0, 0, camera.screen.width, camera.screen.height);
    }
  }

  private drawFalling(pen: Pen, { screen: { width, height, density }, left, top }: Camera): void {
    const fall = this.sky && FALLING[this.sky.weather];
    if (!fall) {
      return;
    }
    const seconds = this.still.matches ? 0 : this.time / 1000;
    const wrapped = (value: number, size: number) => ((value % size) + size) % size;
    pen.beginPath();
    for (let i = 0; i < (fall.count * width * height) / 1e6; i++) {
      const pace = seconds * (0.7 + 0.6 * hash("pace", i));
      const x = wrapped(hash("across", i) * width + fall.drift.x * pace - left / density, width);
      const y = wrapped(hash("down", i) * height + fall.drift.y * pace - top / density, height);
      pen.moveTo(x, y);
      pen.lineTo(x - fall.drift.x * fall.length, y - fall.drift.y * fall.length);
    }
    pen.strokeStyle = fall.width > 2 ? "#ffffffd8" : "#dbe9ff88";
    pen.lineWidth = fall.width;
    pen.lineCap = "round";
    pen.stroke();
  }
}
