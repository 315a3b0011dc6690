// A building's picture, as the game places it.

import { buildingBounds } from "../../client/draw/floor.js";
import type { Pen } from "../../client/draw/paint.js";
import type { Sprites } from "../../client/draw/sprites.js";
import { drawHut } from "../../client/draw/stand-ins.js";
import { drawSprite } from "../forms/pictures.js";
import { centreOf, type Area } from "../model/area.js";
import type { PlacedThing } from "../model/things.js";
import { idOf, textOf, type Table } from "../model/tree.js";
import type { Camera } from "../shell/camera.js";
import { boxOf } from "./ground.js";

/** A renamed building's sprite takes its new name at the publish. */
function picturedId(sprites: Sprites, value: Table): string {
  const ids = [value.id, value.renamed_from].flat().map(textOf);
  return ids.find((id) => sprites.find(`building.${id}`)) ?? idOf(value);
}

export function houseOf(sprites: Sprites, { value, area }: PlacedThing): Area {
  const doorway = { id: picturedId(sprites, value), name: "", level: 0, ...centreOf(area) };
  const [x, y, width, height] = buildingBounds(doorway, sprites);
  return { x, y, width, height };
}

export function drawHouse(pen: Pen, camera: Camera, sprites: Sprites, building: PlacedThing): void {
  const id = picturedId(sprites, building.value);
  const [sprite, house] = [sprites.find(`building.${id}`), houseOf(sprites, building)];
  if (sprite) {
    drawSprite(pen, sprite, boxOf(camera, house));
    return;
  }
  const foot = camera.toScreen({ x: centreOf(house).x, y: house.y + house.height });
  pen.save();
  pen.translate(foot.x, foot.y);
  pen.scale(camera.scale, camera.scale);
  drawHut(pen, id);
  pen.restore();
}
