// Doors, stairs, exits and doormats. Each is drawn in metres, centred on the origin.

import type { DoorState } from "@wildkeep/sdk";

import { box, GOLD, INK, line, mix, oval, type Pen } from "./paint.js";

const WOOD = "#9a6238";
const FRAME = "#5d3d26";

export function drawPadlock(pen: Pen, y: number): void {
  line(pen, `M-.07 ${y}v-.07a.07 .07 0 0 1 .14 0v.07`, "#e4e6ea", 0.045);
  box(pen, [-0.13, y, 0.26, 0.21], "#f0c75a", 0.04, true);
  oval(pen, 0, y + 0.1, 0.03, 0.04, INK);
}

/** `across` is true for a door in a wall that runs east and west, which is seen from the front. */
export function drawDoor(pen: Pen, state: DoorState, across: boolean): void {
  if (across) {
    const width = state === "open" ? 0.16 : 0.8;
    box(pen, [-0.4, -0.42, width, 0.88], WOOD, 0.04, true);
    if (state !== "open") {
      line(pen, "M-.14 -.38v.8M.14 -.38v.8", mix(WOOD, "#000000", 0.25), 0.03);
      oval(pen, 0.27, 0.06, 0.045, 0.045, "#f0c75a");
    }
    box(pen, [-0.52, -0.52, 0.13, 1.02], FRAME, 0.03, true);
    box(pen, [0.39, -0.52, 0.13, 1.02], FRAME, 0.03, true);
  } else {
    box(pen, state === "open" ? [0, -0.62, 0.8, 0.3] : [-0.11, -0.5, 0.22, 1], WOOD, 0.04, true);
    box(pen, [-0.16, -0.6, 0.32, 0.2], FRAME, 0.03, true);
    box(pen, [-0.16, 0.38, 0.32, 0.2], FRAME, 0.03, true);
  }
  if (state === "locked") {
    drawPadlock(pen, -0.04);
  }
}

export function drawStairs(pen: Pen, up: boolean): void {
  box(pen, [-0.5, -0.5, 1, 1], FRAME, 0.04, true);
  for (let step = 0; step < 4; step++) {
    const colour = up ? mix("#b58149", "#f6dfae", (3 - step) / 3) : mix("#b58149", "#1d1512", step / 3.6);
    box(pen, [-0.4, -0.44 + step * 0.23, 0.8, 0.18], colour);
  }
  const arrow = up ? "M-.16 .08L0 -.08L.16 .08" : "M-.16 -.08L0 .08L.16 -.08";
  line(pen, arrow, INK, 0.14);
  line(pen, arrow, "#ffffff", 0.07);
}

/** A named exit is a waymark. One that is stepped on glows, as a warning. */
export function drawExit(pen: Pen, named: boolean): void {
  if (named) {
    oval(pen, 0, 0, 0.36, 0.28, "#3a2c2a58");
    line(pen, "M0 -.17L.21 0L0 .17L-.21 0z", GOLD, 0.06);
    oval(pen, 0, 0, 0.045, 0.04, GOLD);
    return;
  }
  oval(pen, 0, 0, 0.62, 0.52, "#c9b4ff40");
  oval(pen, 0, 0, 0.46, 0.38, "#8f74e0b0");
  line(pen, "M0 0a.07 .06 0 0 1 .14 0a.17 .14 0 0 1 -.34 0a.27 .22 0 0 1 .54 0", "#f4eeff", 0.05);
}

export function drawDoormat(pen: Pen, wayOut: boolean): void {
  box(pen, [-0.42, -0.28, 0.84, 0.56], "#d8bd7c", 0.08, true);
  line(pen, wayOut ? "M-.15 -.07L0 .08L.15 -.07" : "M-.15 .07L0 -.08L.15 .07", "#7a5632", 0.07);
}
