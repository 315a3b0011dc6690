// Words over the world: names, health, speech and damage. Lengths are in CSS pixels.

import type { Point } from "@wildkeep/sdk";

import { box, INK, type Pen } from "./paint.js";

const FONT = 'system-ui, "Segoe UI", sans-serif';
const BUBBLE = { width: 190, lineHeight: 16, lines: 4, padding: 8 };

export function drawCaption(pen: Pen, text: string, at: Point, colour: string, size = 12): void {
  pen.font = `600 ${size}px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "bottom";
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = "#211a18d8";
  pen.strokeText(text, at.x, at.y, 260);
  pen.fillStyle = colour;
  pen.fillText(text, at.x, at.y, 260);
}

export function drawHealthBar(pen: Pen, at: Point, share: number): void {
  const colour = share > 0.5 ? "#7ed06a" : share > 0.25 ? "#f0c24a" : "#ec6355";
  box(pen, [at.x - 19, at.y - 7, 38, 7], "#211a18d8", 3.5);
  box(pen, [at.x - 17.5, at.y - 5.5, 35 * Math.min(1, Math.max(0, share)), 4], colour, 2);
}

/** Breaks text into lines, within a word if it must, and cuts it short after the last line that fits. */
export function wrap(text: string, fits: (line: string) => boolean, most: number): string[] {
  const lines: string[] = [];
  let current = "";
  for (const character of text) {
    if (current !== "" && !fits(current + character)) {
      if (lines.length === most - 1) {
        return [...lines, `${current}…`];
      }
      const space = character === " " ? current.length : current.lastIndexOf(" ");
      lines.push(space > 0 ? current.slice(0, space) : current);
      current = space > 0 ? current.slice(space + 1) : "";
    }
    current = (current + character).trimStart();
  }
  return [...lines, current];
}

export function drawBubble(pen: Pen, text: string, tip: Point, screenWidth: number): void {
  pen.font = `13px ${FONT}`;
  const lines = wrap(text, (line) => pen.measureText(line).width <= BUBBLE.width, BUBBLE.lines);
  const width = Math.max(14, ...lines.map((line) => pen.measureText(line).width)) + 2 * BUBBLE.padding;
  const height = lines.length * BUBBLE.lineHeight + BUBBLE.padding + 2;
  const left = Math.min(Math.max(tip.x - width / 2, 4), screenWidth - width - 4);
  const top = tip.y - 7 - height;

  box(pen, [left, top + 2, width, height], "#00000030", 9);
  box(pen, [left, top, width, height], "#fffaf0", 9);
  pen.fill(new Path2D(`M${tip.x - 6} ${tip.y - 8}h12l-6 8z`));
  pen.fillStyle = INK;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  lines.forEach((line, row) => {
    pen.fillText(line, left + width / 2, top + 6 + (row + 0.5) * BUBBLE.lineHeight);
  });
}
