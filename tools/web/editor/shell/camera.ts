// Which part of a map a canvas shows.

import { Emitter, type Point } from "@wildkeep/sdk";

/** In metres. The right and bottom edges are x + width and y + height. */
export interface Area extends Point {
  width: number;
  height: number;
}

/** CSS pixels to a metre. The least shows the widest map that there can be. */
const LEAST_SCALE = 0.0004;
const MOST_SCALE = 128;
const FIT_MARGIN = 28;

export class Camera extends Emitter<{ move: undefined }> {
  /** The point of the map in the middle of the canvas. */
  centre: Point = { x: 0, y: 0 };
  /** CSS pixels to a metre. */
  scale = 32;
  /** The canvas, in CSS pixels. */
  width = 0;
  height = 0;
  private whenSized: (() => void) | undefined;

  get shown(): Area {
    return { ...this.toWorld({ x: 0, y: 0 }), width: this.width / this.scale, height: this.height / this.scale };
  }

  toScreen({ x, y }: Point): Point {
    const { centre, scale } = this;
    return { x: (x - centre.x) * scale + this.width / 2, y: (y - centre.y) * scale + this.height / 2 };
  }

  toWorld({ x, y }: Point): Point {
    const { centre, scale } = this;
    return { x: (x - this.width / 2) / scale + centre.x, y: (y - this.height / 2) / scale + centre.y };
  }

  resize(width: number, height: number): void {
    [this.width, this.height] = [width, height];
    this.whenSized?.();
    this.emit("move", undefined);
  }

  moveTo(centre: Point, scale = this.scale): void {
    this.whenSized = undefined;
    this.centre = centre;
    this.scale = Math.min(Math.max(scale, LEAST_SCALE), MOST_SCALE);
    this.emit("move", undefined);
  }

  /** Drags the map by this many pixels. */
  pan(dx: number, dy: number): void {
    this.moveTo({ x: this.centre.x - dx / this.scale, y: this.centre.y - dy / this.scale });
  }

  /** What is under the pixel `about` stays there. */
  zoom(factor: number, about: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const held = this.toWorld(about);
    this.moveTo(this.centre, this.scale * factor);
    const now = this.toScreen(held);
    this.pan(about.x - now.x, about.y - now.y);
  }

  /** Shows all of an area. Before the canvas has a size, it waits for one. */
  fit(area: Area, mostScale = 56): void {
    if (this.width === 0 || this.height === 0) {
      this.whenSized = () => this.fit(area, mostScale);
      return;
    }
    const room = (pixels: number) => Math.max(pixels - 2 * FIT_MARGIN, pixels / 2);
    const scale = Math.min(room(this.width) / area.width, room(this.height) / area.height, mostScale);
    this.moveTo({ x: area.x + area.width / 2, y: area.y + area.height / 2 }, scale);
  }
}
