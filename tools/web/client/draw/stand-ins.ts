// Built-in pictures for whatever has no sprite. Each is drawn in metres, standing on the origin and facing east.

import { box, hash, INK, line, mix, oval, shape, type Pen } from "./paint.js";

const COATS = ["#4f7fc0", "#c1574a", "#5f9d62", "#c9923c", "#8b69b5", "#3f9c9c", "#c9667a"];
const HAIR = ["#7a4a2b", "#3f2f2b", "#d9a94e", "#a8502e"];
const FURS = ["#9a8f88", "#b9824e", "#d0a35f", "#7f93b0", "#b06f5c", "#a48bb8", "#d8cdb8", "#7d9a62", "#5f5a5c"];

export const PERSON_SIZE = { width: 0.75, height: 1.3 };
export const CREATURE_SIZE = { width: 0.95, height: 0.8 };
export const SACK_SIZE = { width: 0.6, height: 0.6 };
export const CHEST_SIZE = { width: 0.9, height: 0.72 };
export const SEAM_SIZE = { width: 1, height: 0.9 };
export const POST_SIZE = { width: 0.7, height: 0.95 };
export const HUT_SIZE = { width: 2.3, height: 2.2 };

function pick(colours: string[], name: string, salt = 0): string {
  return colours[Math.floor(hash(name, salt) * colours.length)] ?? INK;
}

/** Between two of the colours, so that hundreds of templates seldom share one. */
function blend(colours: string[], name: string): string {
  return mix(pick(colours, name), pick(colours, name, 2), hash(name, 3) / 2);
}

export function drawPerson(pen: Pen, name: string): void {
  const coat = blend(COATS, name);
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

/** Ears, horns, a mane and wings, as paths behind the body. */
const CRESTS = [
  "M-.16 -.56q-.02 -.24 .08 -.24t.09 .22zM.13 -.58q0 -.22 .1 -.22t.08 .26z",
  "M-.2 -.54l.02 -.25l.2 .17zM.12 -.62l.18 -.17l.04 .29z",
  "M-.04 -.6q-.2 -.04 -.2 -.2q.12 .1 .3 .12zM.2 -.66q.16 -.02 .24 -.14q.02 .18 -.16 .26z",
  "M-.38 -.4l-.06 -.22l.18 .02l.02 -.18l.16 .1l.1 -.12l.12 .2z",
  "M0 -.56q-.16 -.28 -.47 -.22q.1 .1 .04 .2q.12 0 .1 .14z",
];
const TAILS = [
  "M-.36 -.26a.08 .08 0 1 1 0 -.12z",
  "M-.36 -.2q-.2 -.06 -.1 -.36q.02 .16 .12 .2z",
  "M-.34 -.18l-.14 .12l.08 -.28z",
];

/** Its colour, crest, tail and markings come from its template, so that kinds can be told apart. */
export function drawCreature(pen: Pen, template: string): void {
  const fur = blend(FURS, template);
  const dark = mix(fur, "#000000", 0.25);
  shape(pen, pick(TAILS, template, 4) + pick(CRESTS, template, 5), dark);
  for (const x of [-0.2, 0.18]) {
    oval(pen, x, -0.06, 0.1, 0.07, dark, true);
  }
  oval(pen, 0, -0.35, 0.4, 0.3, fur, true);
  if (hash(template, 6) < 0.4) {
    line(pen, "M-.28 -.48l.04 .14M-.15 -.57l.03 .16", dark, 0.06);
  }
  oval(pen, 0.12, -0.22, 0.19, 0.12, mix(fur, "#ffffff", 0.35));
  oval(pen, 0.07, -0.42, 0.04, 0.045, INK);
  oval(pen, 0.26, -0.42, 0.04, 0.045, INK);
}

export function drawFish(pen: Pen, template: string): void {
  const scales = blend(COATS, template);
  shape(pen, "M-.22 -.28l-.25 -.2v.4zM-.08 -.44l.08 -.2l.17 .2z", mix(scales, "#000000", 0.25));
  oval(pen, 0.08, -0.28, 0.37, 0.2, scales, true);
  oval(pen, 0.28, -0.32, 0.04, 0.04, INK);
}

export function drawChest(pen: Pen, template: string): void {
  const wood = mix("#a5723f", pick(COATS, template), 0.25);
  box(pen, [-0.43, -0.4, 0.86, 0.4], wood, 0.04, true);
  shape(pen, "M-.44 -.4v-.1q0 -.2 .2 -.2h.48q.2 0 .2 .2v.1z", mix(wood, "#ffffff", 0.15));
  line(pen, "M-.25 -.67v.64M.25 -.67v.64", "#555058", 0.06);
  box(pen, [-0.07, -0.47, 0.14, 0.18], "#f0c75a", 0.03, true);
}

/** A resource node: a rock, with crystals until it is spent. */
export function drawSeam(pen: Pen, template: string, spent: boolean): void {
  if (!spent) {
    const crystal = mix(blend(COATS, template), "#ffffff", 0.3);
    shape(pen, "M-.2 -.3l-.16 -.3l.06 -.14l.14 .07l.1 .3zM.12 -.3l.12 -.36l.14 -.05l.04 .14l-.14 .3z", crystal);
    shape(pen, "M-.09 -.3l-.02 -.46l.12 -.13l.11 .14l-.03 .45z", crystal);
  }
  shape(pen, "M-.48 -.04l.1 -.28l.3 -.12l.4 .06l.16 .32l-.44 .07z", spent ? "#7d7873" : "#94969b");
}

export function drawSack(pen: Pen, template: string): void {
  shape(pen, "M-.09 -.42l-.06 -.15q.15 .06 .3 0l-.06 .15c.24 .15 .27 .42 -.09 .42s-.33 -.27 -.09 -.42z", "#c9a26b");
  line(pen, "M-.1 -.41h.2", "#a8473f", 0.06);
  oval(pen, 0, -0.18, 0.09, 0.09, blend(COATS, template));
}

/** An object: a post with a pointer, which shows when it is flipped. */
export function drawPost(pen: Pen, name: string): void {
  box(pen, [-0.06, -0.93, 0.12, 0.93], "#7a5230", 0.03, true);
  shape(pen, "M-.28 -.84h.46l.16 .16l-.16 .16h-.46z", mix(blend(COATS, name), "#ffffff", 0.25));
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
