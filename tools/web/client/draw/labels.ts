// Words over the world: names, health, speech and damage. Lengths are in CSS pixels.

import type { Point } from "@wildkeep/sdk";

import { box, INK, line, type Box, type Pen } from "./paint.js";

const FONT = 'system-ui, "Segoe UI", sans-serif';
const BUBBLE = { width: 190, lineHeight: 16, lines: 4, padding: 8 };
const NOTE = { width: 220, lineHeight: 13, lines: 3, size: 11 };
const NAME = { height: 14, margin: 4, mostLift: 45 };
const CAPTION_WIDTH = 260;

export const WORKER_GREEN = "#b4e39a";

export function drawCaption(pen: Pen, text: string, at: Point, colour: string, size = 12): void {
  pen.font = `600 ${size}px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "bottom";
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = "#211a18d8";
  pen.strokeText(text, at.x, at.y, CAPTION_WIDTH);
  pen.fillStyle = colour;
  pen.fillText(text, at.x, at.y, CAPTION_WIDTH);
}

/** Small print in up to three lines, above `at`. Gives its height. */
export function drawNote(pen: Pen, text: string, at: Point): number {
  pen.font = `600 ${NOTE.size}px ${FONT}`;
  const lines = wrap(text, (line) => pen.measureText(line).width <= NOTE.width, NOTE.lines);
  lines.forEach((line, row) => {
    drawCaption(pen, line, { x: at.x, y: at.y - (lines.length - 1 - row) * NOTE.lineHeight }, "#e9dfc8", NOTE.size);
  });
  return lines.length * NOTE.lineHeight;
}

export function drawBar(pen: Pen, at: Point, share: number, colour: string): void {
  box(pen, [at.x - 19, at.y - 7, 38, 7], "#211a18d8", 3.5);
  box(pen, [at.x - 17.5, at.y - 5.5, 35 * Math.min(1, Math.max(0, share)), 4], colour, 2);
}

export function drawHealthBar(pen: Pen, at: Point, share: number): void {
  drawBar(pen, at, share, share > 0.5 ? "#7ed06a" : share > 0.25 ? "#f0c24a" : "#ec6355");
}

/** The mark over the player's own workers. */
export function drawPennant(pen: Pen, at: Point): void {
  const pennant = new Path2D(`M${at.x - 6} ${at.y - 10}h12l-6 9z`);
  line(pen, pennant, "#211a18d8", 3);
  pen.fillStyle = WORKER_GREEN;
  pen.fill(pennant);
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

/** The lowest top, no lower than its own, at which a box is clear of the others. */
export function clearTop([left, top, width, height]: Box, others: Box[], gap = 4): number {
  const inTheWay = others.filter(([x, , across]) => x < left + width && left < x + across).sort((a, b) => b[1] - a[1]);
  return inTheWay.reduce(
    (best, [, y, , down]) => (y < best + height && best < y + down ? y - height - gap : best),
    top,
  );
}

export interface NameTag {
  text: string;
  colour: string;
  /** The middle of its bottom edge. */
  at: Point;
}

/** Lifts each name clear of those before it. One that would end up far from its owner is left out, as undefined. */
export function placeNames(tags: NameTag[], widthOf: (text: string) => number): (Box | undefined)[] {
  const taken: Box[] = [];
  return tags.map(({ text, at }) => {
    const width = widthOf(text) + NAME.margin;
    const [left, lowest] = [at.x - width / 2, at.y - NAME.height];
    const top = clearTop([left, lowest, width, NAME.height], taken, 0);
    if (lowest - top > NAME.mostLift) {
      return undefined;
    }
    const area: Box = [left, top, width, NAME.height];
    taken.push(area);
    return area;
  });
}

/** The first have the best claim to their place. Gives the areas that they cover. */
export function drawNames(pen: Pen, tags: NameTag[]): Box[] {
  pen.font = `600 12px ${FONT}`;
  const areas = placeNames(tags, (text) => Math.min(CAPTION_WIDTH, pen.measureText(text).width));
  return tags.flatMap(({ text, colour, at }, index) => {
    const area = areas[index];
    if (!area) {
      return [];
    }
    drawCaption(pen, text, { x: at.x, y: area[1] + NAME.height }, colour);
    return [area];
  });
}

/** It rises above the bubbles already drawn, as an answer must above its question. Gives the area that it covers. */
export function drawBubble(pen: Pen, text: string, tip: Point, screenWidth: number, others: Box[]): Box {
  pen.font = `13px ${FONT}`;
  const lines = wrap(text, (line) => pen.measureText(line).width <= BUBBLE.width, BUBBLE.lines);
  const width = Math.max(14, ...lines.map((line) => pen.measureText(line).width)) + 2 * BUBBLE.padding;
  const height = lines.length * BUBBLE.lineHeight + BUBBLE.padding + 2;
  const left = Math.min(Math.max(tip.x - width / 2, 4), screenWidth - width - 4);
  const top = clearTop([left, tip.y - 7 - height, width, height], others);

  box(pen, [left, top + 2, width, height], "#00000030", 9);
  box(pen, [left, top, width, height], "#fffaf0", 9);
  pen.fill(new Path2D(`M${tip.x - 6} ${top + height - 1}h12l-6 8z`));
  pen.fillStyle = INK;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  lines.forEach((line, row) => {
    pen.fillText(line, left + width / 2, top + 6 + (row + 0.5) * BUBBLE.lineHeight);
  });
  return [left, top, width, height];
}
