// Built-in pictures for whatever has no sprite. Each is drawn in metres, standing on the origin and facing east.

import { box, hash, INK, line, mix, oval, shape, type Pen } from "./paint.js";

const COATS = ["#4f7fc0", "#c1574a", "#5f9d62", "#c9923c", "#8b69b5", "#3f9c9c", "#c9667a"];
const HAIR = ["#7a4a2b", "#3f2f2b", "#d9a94e", "#a8502e"];
const FURS = ["#9a8f88", "#b9824e", "#d0a35f", "#7f93b0", "#b06f5c", "#a48bb8", "#d8cdb8"];

export const PERSON_SIZE = { width: 0.75, height: 1.3 };
export const CREATURE_SIZE = { width: 0.95, height: 0.8 };
export const SACK_SIZE = { width: 0.6, height: 0.6 };
export const HUT_SIZE = { width: 2.3, height: 2.2 };

function pick(colours: string[], name: string, salt = 0): string {
  return colours[Math.floor(hash(name, salt) * colours.length)] ?? INK;
}

export function drawPerson(pen: Pen, name: string): void {
  const coat = pick(COATS, name);
  for (const side of [-1, 1]) {
    box(pen, [side * 0.095 - 0.08, -0.32, 0.16, 0.32], "#5b4636", 0.06, true);
    box(pen, [side * 0.25 - 0.08, -0.66, 0.16, 0.35], coat, 0.08, true);
  }
  shape(pen, "M-.22 -.22l.03 -.44q.19 -.12 .38 0l.03 .44z", coat);
  oval(pen, 0, -0.95, 0.27, 0.27, "#f2c9a0", true);
  shape(pen, "M-.27 -.92C-.35 -1.33 .32 -1.36 .27 -.98Q.05 -1 -.06 -1.12Q-.1 -1 -.27 -.92z", pick(HAIR, name, 1));
  oval(pen, -0.01, -0.9, 0.035, 0.035, INK);
  oval(pen, 0.16, -0.9, 0.035, 0.035, INK);
}

export function drawCreature(pen: Pen, template: string): void {
  const fur = pick(FURS, template);
  const dark = mix(fur, "#000000", 0.25);
  oval(pen, -0.42, -0.32, 0.09, 0.09, dark, true);
  for (const x of [-0.2, 0.18]) {
    oval(pen, x, -0.06, 0.1, 0.07, dark, true);
    oval(pen, x * 0.8 + 0.08, -0.66, 0.09, 0.13, dark, true);
  }
  oval(pen, 0, -0.35, 0.4, 0.3, fur, true);
  oval(pen, 0.12, -0.22, 0.19, 0.12, mix(fur, "#ffffff", 0.35));
  oval(pen, 0.07, -0.42, 0.04, 0.045, INK);
  oval(pen, 0.26, -0.42, 0.04, 0.045, INK);
}

export function drawSack(pen: Pen): void {
  shape(pen, "M-.09 -.42l-.06 -.15q.15 .06 .3 0l-.06 .15c.24 .15 .27 .42 -.09 .42s-.33 -.27 -.09 -.42z", "#c9a26b");
  line(pen, "M-.1 -.41h.2", "#a8473f", 0.06);
}

export function drawHut(pen: Pen, id: string): void {
  box(pen, [-0.95, -1.25, 1.9, 1.25], "#f0e2c4", 0.03, true);
  shape(pen, "M-.32 0v-.62a.32 .3 0 0 1 .64 0V0z", "#8a552f");
  oval(pen, 0.19, -0.4, 0.04, 0.04, "#f0c75a");
  box(pen, [-0.79, -0.85, 0.3, 0.32], "#ffdf8e", 0.03, true);
  box(pen, [0.49, -0.85, 0.3, 0.32], "#ffdf8e", 0.03, true);
  shape(pen, "M-1.15 -1.1L-.85 -2.15h1.7L1.15 -1.1z", mix(pick(COATS, id), "#6b452b", 0.35));
  line(pen, "M-1 -1.45h2M-.9 -1.8h1.8", "#00000028", 0.04);
}
