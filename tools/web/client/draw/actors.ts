// Draws players, NPCs and drops.

import type { Cell, Entity } from "@wildkeep/sdk";

import type { Figure } from "./figure.js";
import { line, oval, type Box, type Pen } from "./paint.js";
import { entitySpriteNames, type Sprites } from "./sprites.js";
import { CREATURE_SIZE, drawCreature, drawPerson, drawSack, PERSON_SIZE, SACK_SIZE } from "./stand-ins.js";

/** Feet are drawn a little south of the position, which makes a figure look centred on it. */
const FEET = 0.18;
const ITEM_METRES = 0.68;

/** What to add to a figure's picture. */
export interface Pose {
  ring: string | undefined;
  /** Metres towards whoever it has just struck, or away from whoever struck it. */
  lunge: { x: number; y: number };
  opacity: number;
  cell: Cell | undefined;
}

function sizeOf(entity: Entity, sprites: Sprites): { width: number; height: number } {
  const sprite = sprites.find(...entitySpriteNames(entity));
  if (entity.kind === "player" || entity.kind === "npc") {
    return sprite?.fit(0.5, 4) ?? (entity.kind === "player" ? PERSON_SIZE : CREATURE_SIZE);
  }
  return sprite?.fit(ITEM_METRES, ITEM_METRES) ?? SACK_SIZE;
}

/** The area that a figure covers, in metres. */
export function boundsOf(figure: Figure, sprites: Sprites): Box {
  const { width, height } = sizeOf(figure.entity, sprites);
  return [figure.x - width / 2, figure.y + FEET - height, width, height];
}

export function drawActor(pen: Pen, figure: Figure, pose: Pose, sprites: Sprites, scale: number): void {
  const { entity } = figure;
  const { width, height } = sizeOf(entity, sprites);
  const swimming = entity.kind !== "drop" && pose.cell?.terrain.movement === "water";
  const snap = (metres: number) => Math.round(metres * scale) / scale;
  const radius = Math.max(0.24, width * 0.36);

  pen.save();
  pen.globalAlpha = pose.opacity * (swimming ? 0.82 : 1);
  pen.translate(snap(figure.x), snap(figure.y + FEET));
  oval(pen, 0, -0.04, radius, radius * 0.4, swimming ? "#ffffff40" : "#10200f40");
  if (pose.ring) {
    const ring = new Path2D();
    ring.ellipse(0, -0.04, radius + 0.16, (radius + 0.16) * 0.5, 0, 0, 2 * Math.PI);
    line(pen, ring, pose.ring, 0.06);
  }

  const gait = swimming ? 0 : Math.sin(figure.stride * 4.2);
  pen.translate(snap(pose.lunge.x), snap(pose.lunge.y - Math.abs(gait) * 0.07));
  pen.rotate(gait * 0.045);
  pen.scale(entity.kind === "drop" ? 1 : figure.facing, 1);
  const sprite = sprites.find(...entitySpriteNames(entity));
  if (sprite) {
    sprite.draw(pen, [-width / 2, -height, width, height], scale);
  } else if (entity.kind === "player") {
    drawPerson(pen, entity.display_name);
  } else if (entity.kind === "npc") {
    drawCreature(pen, entity.template_id ?? "");
  } else {
    drawSack(pen);
  }
  pen.restore();
}
