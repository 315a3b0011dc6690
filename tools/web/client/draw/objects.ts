// Levers, signs and the other objects that players use.

import type { Terrain, WorldObject } from "@wildkeep/sdk";

import type { Box, Pen } from "./paint.js";
import type { Sprites } from "./sprites.js";
import { drawPost, POST_SIZE } from "./stand-ins.js";

/** Metres south of its position at which it stands, which makes it look centred there. */
const FOOT = 0.35;

/** The area that it covers, in metres. */
export function objectBounds({ sprite, x, y }: WorldObject, sprites: Sprites): Box {
  const { width, height } = sprites.find(`object.${sprite}`)?.fit(0.5, 4) ?? POST_SIZE;
  return [x - width / 2, y + FOOT - height, width, height];
}

export function isFlipped({ door }: WorldObject, terrain: Terrain): boolean {
  return door !== undefined && terrain.all("doors").some(({ id, state }) => id === door && state === "open");
}

export function drawObject(pen: Pen, object: WorldObject, flipped: boolean, sprites: Sprites, scale: number): void {
  const sprite = sprites.find(`object.${object.sprite}`);
  const [, , width, height] = objectBounds(object, sprites);
  const snap = (metres: number) => Math.round(metres * scale) / scale;
  pen.save();
  pen.translate(snap(object.x), snap(object.y + FOOT));
  pen.scale(flipped ? -1 : 1, 1);
  if (sprite) {
    sprite.draw(pen, [-width / 2, -height, width, height], scale);
  } else {
    drawPost(pen, object.sprite);
  }
  pen.restore();
}
