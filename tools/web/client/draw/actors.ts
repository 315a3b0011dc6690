// Draws players, NPCs, drops and resource nodes.

import type { Cell, Entity } from "@wildkeep/sdk";

import type { Figure } from "./figure.js";
import { drawPadlock } from "./fixtures.js";
import { line, oval, type Box, type Pen } from "./paint.js";
import type { Sheet } from "./sheet.js";
import { entitySpriteNames, type Sprites } from "./sprites.js";
import { drawChest, drawCreature, drawFish, drawPerson, drawSack, drawSeam } from "./stand-ins.js";
import { CHEST_SIZE, CREATURE_SIZE, PERSON_SIZE, SACK_SIZE, SEAM_SIZE } from "./stand-ins.js";

/** Feet are drawn a little south of the position, which makes a figure look centred on it. */
const FEET = 0.18;
const ITEM_METRES = 0.68;

interface Size {
  width: number;
  height: number;
}

/** What to add to a figure's picture. */
export interface Pose {
  ring: string | undefined;
  /** Metres towards whoever it has just struck, or away from whoever struck it. */
  lunge: { x: number; y: number };
  opacity: number;
  cell: Cell | undefined;
}

function isActor({ kind }: Entity): boolean {
  return kind === "player" || kind === "npc";
}

/** Without a sprite, an NPC that is dressed or can be hired is taken for a person. */
function isPerson({ kind, equipment, hire_cost, employer }: Entity): boolean {
  return kind === "player" || equipment !== undefined || (hire_cost ?? employer) !== undefined;
}

/** How much a creature without a sprite is enlarged: the tougher, the bigger. */
function bulkOf({ max_health = 10 }: Entity): number {
  return Math.min(1.9, Math.max(0.7, 0.45 + 0.42 * Math.log10(max_health)));
}

function standInSize(entity: Entity): Size {
  if (isPerson(entity)) {
    return PERSON_SIZE;
  }
  if (entity.kind === "npc") {
    return { width: CREATURE_SIZE.width * bulkOf(entity), height: CREATURE_SIZE.height * bulkOf(entity) };
  }
  return entity.kind === "node" ? SEAM_SIZE : entity.container ? CHEST_SIZE : SACK_SIZE;
}

function sizeOf(entity: Entity, sprites: Sprites): Size {
  const sprite = sprites.find(...entitySpriteNames(entity));
  if (sprite?.sheet && isActor(entity)) {
    return sprite;
  }
  const ownSize = isActor(entity) || entity.kind === "node" || entity.container;
  return (ownSize ? sprite?.fit(0.5, 4) : sprite?.fit(ITEM_METRES, ITEM_METRES)) ?? standInSize(entity);
}

function drawStandIn(pen: Pen, entity: Entity, swimming: boolean): void {
  const { template_id: template = "" } = entity;
  if (isPerson(entity)) {
    drawPerson(pen, entity.template_id ?? entity.display_name);
  } else if (entity.kind === "npc") {
    pen.scale(bulkOf(entity), bulkOf(entity));
    (swimming ? drawFish : drawCreature)(pen, template);
  } else if (entity.kind === "node") {
    drawSeam(pen, template, entity.quantity === 0);
  } else {
    (entity.container ? drawChest : drawSack)(pen, template);
  }
}

/** Only players and NPCs are animated. */
function sheetOf(entity: Entity, sprites: Sprites): Sheet | undefined {
  return isActor(entity) ? sprites.find(...entitySpriteNames(entity))?.sheet : undefined;
}

/** The area of its picture, in metres from its feet, before any mirroring. */
function areaOf(entity: Entity, sprites: Sprites): Box {
  const { width, height } = sizeOf(entity, sprites);
  const sheet = sheetOf(entity, sprites);
  return sheet
    ? [-sheet.feet.x / sheet.pixels_per_metre, -sheet.feet.y / sheet.pixels_per_metre, width, height]
    : [-width / 2, -height, width, height];
}

/** Moves a figure on to its frame for this moment, and says whether it now looks different. */
export function animateActor(figure: Figure, sprites: Sprites, time: number): boolean {
  return figure.animate(sheetOf(figure.entity, sprites), time);
}

/** The area that a figure covers, in metres. */
export function boundsOf(figure: Figure, sprites: Sprites): Box {
  const [left, top, width, height] = areaOf(figure.entity, sprites);
  return [figure.x + (figure.frame?.mirrored ? -left - width : left), figure.y + FEET + top, width, height];
}

export function drawActor(pen: Pen, figure: Figure, pose: Pose, sprites: Sprites, scale: number): void {
  const { entity, frame } = figure;
  const area = areaOf(entity, sprites);
  const animations = sheetOf(entity, sprites)?.animations;
  const swimming = isActor(entity) && pose.cell?.terrain.movement === "water";
  const snap = (metres: number) => Math.round(metres * scale) / scale;
  // A sheet's frames leave room round the body for its swings.
  const radius = Math.max(0.24, area[2] * (animations ? 0.22 : 0.36));

  pen.save();
  pen.globalAlpha = pose.opacity * (swimming ? 0.82 : 1);
  pen.translate(snap(figure.x), snap(figure.y + FEET));
  oval(pen, 0, -0.04, radius, radius * 0.4, swimming ? "#ffffff40" : "#10200f40");
  if (pose.ring) {
    const ring = new Path2D();
    ring.ellipse(0, -0.04, radius + 0.16, (radius + 0.16) * 0.5, 0, 0, 2 * Math.PI);
    line(pen, ring, pose.ring, 0.06);
  }

  // The bob and the lunge stand in for frames that there are not. A tilt would blur a sheet's pixels.
  const gait = swimming || animations?.walk ? 0 : Math.sin(figure.stride * 4.2);
  const lunge = animations?.attack ? { x: 0, y: 0 } : pose.lunge;
  const mirrored = frame ? frame.mirrored : isActor(entity) && figure.facing < 0;
  pen.translate(snap(lunge.x), snap(lunge.y - Math.abs(gait) * 0.07));
  pen.rotate(animations ? 0 : gait * 0.045);
  pen.scale(mirrored ? -1 : 1, 1);
  const sprite = sprites.find(...entitySpriteNames(entity));
  if (sprite) {
    sprite.draw(pen, area, scale, entity.kind === "node" && entity.quantity === 0, frame?.corner);
  } else {
    drawStandIn(pen, entity, swimming);
  }
  if (entity.locked) {
    drawPadlock(pen, -0.4);
  }
  pen.restore();
}
