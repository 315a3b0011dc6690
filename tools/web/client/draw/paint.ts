// Small drawing words shared by everything that paints. Lengths are in the context's current units.

export type Pen = CanvasRenderingContext2D;

export const INK = "#3a2c2a";
export const NIGHT = "#171a21";
export const GOLD = "#ffd97a";

export function penFor(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings): Pen {
  const pen = canvas.getContext("2d", settings);
  if (!pen) {
    throw new Error("This browser cannot draw on a canvas.");
  }
  return pen;
}

/** A pen on a new canvas that is not in the page. */
export function newSheet(width: number, height: number): Pen {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, width);
  canvas.height = Math.max(1, height);
  return penFor(canvas);
}

/** Blends two #rrggbb colours. */
export function mix(from: string, to: string, share: number): string {
  const channels = [1, 3, 5].map((start) => {
    const a = parseInt(from.slice(start, start + 2), 16);
    const b = parseInt(to.slice(start, start + 2), 16);
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, "0");
  });
  return `#${channels.join("")}`;
}

/** A number from 0 to 1 that depends only on its arguments. */
export function hash(text: string, salt = 0): number {
  let value = Math.imul(salt + 1, 0x9e3779b1);
  for (let i = 0; i < text.length; i++) {
    value = Math.imul(value ^ text.charCodeAt(i), 0x85ebca6b);
    value ^= value >>> 15;
  }
  return (Math.imul(value, 0xc2b2ae35) >>> 0) / 2 ** 32;
}

function finish(pen: Pen, fill: string, outlined: boolean): void {
  pen.fillStyle = fill;
  pen.fill();
  if (outlined) {
    pen.strokeStyle = INK;
    pen.lineWidth = 0.032;
    pen.lineJoin = "round";
    pen.stroke();
  }
}

/** Left, top, width and height. */
export type Box = readonly [number, number, number, number];

export function box(pen: Pen, area: Box, fill: string, radius = 0, outlined = false): void {
  pen.beginPath();
  pen.roundRect(...area, radius);
  finish(pen, fill, outlined);
}

export function oval(pen: Pen, x: number, y: number, rx: number, ry: number, fill: string, outlined = false): void {
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
  finish(pen, fill, outlined);
}

/** Fills and outlines SVG path data. */
export function shape(pen: Pen, data: string, fill: string): void {
  const path = new Path2D(data);
  pen.fillStyle = fill;
  pen.fill(path);
  line(pen, path, INK, 0.032);
}

export function line(pen: Pen, path: string | Path2D, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.stroke(typeof path === "string" ? new Path2D(path) : path);
}
