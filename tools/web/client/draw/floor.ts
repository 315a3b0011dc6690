// Draws one level of a space: its ground, what lies on it, and then what stands on it from north to south.

import type { Building, Entity, Exit, Place, Point, Terrain } from "@wildkeep/sdk";

import { centreOf } from "../play/reach.js";
import { drawActor, type Pose } from "./actors.js";
import type { Battle } from "./battle.js";
import type { Camera } from "./camera.js";
import type { Figure } from "./figure.js";
import { drawDoor, drawDoormat, drawExit, drawStairs } from "./fixtures.js";
import type { PlacedPatch } from "./ground.js";
import type { MapArt } from "./map-art.js";
import { drawObject, isFlipped } from "./objects.js";
import type { Box, Pen } from "./paint.js";
import { PATCH_SIZE } from "./patch.js";
import type { Sprites } from "./sprites.js";
import { drawHut, HUT_SIZE } from "./stand-ins.js";

/** All that one picture is made from. The pen's units are the space's metres. */
export interface Stage {
  pen: Pen;
  camera: Camera;
  terrain: Terrain;
  sprites: Sprites;
  self: Figure;
  figures: Figure[];
  poseOf(figure: Figure): Pose;
  battle: Battle;
  /** A Tiled map's, which takes the place of the ground on level 0. */
  art: MapArt | undefined;
  time: number;
}

export interface Upright {
  y: number;
  draw(): void;
}

const SEE_THROUGH = 0.5;
/** Metres by which a kind is sorted northwards: whoever stands on a drop is in front of it, and it of a node. */
const SET_BACK: Partial<Record<Entity["kind"], number>> = { drop: 0.3, node: 0.48 };
const OBJECT_SET_BACK = 0.4;

export function contains([left, top, width, height]: Box, { x, y }: Point): boolean {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

/** A building stands on the north edge of its doorway's cell. */
export function buildingBounds(building: Building, sprites: Sprites): Box {
  const { width, height } = sprites.find(`building.${building.id}`)?.fit(1, 24) ?? HUT_SIZE;
  return [building.x - width / 2, Math.floor(building.y) - height, width, height];
}

function drawAt({ pen, camera }: Stage, point: Point, draw: () => void): void {
  if (camera.shows(point, 3)) {
    pen.save();
    pen.translate(point.x, point.y);
    draw();
    pen.restore();
  }
}

/** Something tall turns see-through while the player is behind it. */
function scenery({ pen, self }: Stage, y: number, [left, top, width, height]: Box, draw: () => void): Upright {
  const hides = height > 1.8 && self.y < y && contains([left + 0.2, top + 0.5, width - 0.4, height], self);
  return {
    y,
    draw() {
      pen.globalAlpha = hides ? SEE_THROUGH : 1;
      draw();
      pen.globalAlpha = 1;
    },
  };
}

function drawMarkings(stage: Stage, level: number): void {
  const { pen, terrain } = stage;
  const here = (place: Place) => place.level === level;
  for (const stairs of terrain.all("stairs")) {
    if (here(stairs) || stairs.level === level - 1) {
      drawAt(stage, centreOf(stairs), () => drawStairs(pen, here(stairs)));
    }
  }
  // An artist has drawn the way out already, but not the word that takes it.
  const isMarked = ({ name }: Exit) => name !== undefined || !stage.art || level !== 0;
  for (const exit of terrain.all("exits").filter(here).filter(isMarked)) {
    drawAt(stage, centreOf(exit), () => drawExit(pen, exit.name !== undefined));
  }
  for (const building of terrain.all("buildings").filter(here)) {
    drawAt(stage, { x: building.x, y: building.y - 0.15 }, () => drawDoormat(pen, false));
  }
  const { entrance } = terrain.space;
  if (entrance && here(entrance)) {
    drawAt(stage, entrance, () => drawDoormat(pen, true));
  }
}

function props(stage: Stage, patches: PlacedPatch[]): Upright[] {
  const { pen, camera } = stage;
  return patches
    .flatMap((patch) => patch.props)
    .filter((prop) => camera.shows(prop, 5))
    .map(({ x, y, sprite }) => {
      const { width, height } = sprite.fit(0.5, 4);
      const bounds: Box = [x + 0.5 - width / 2, y + 1 - height, width, height];
      return scenery(stage, y + 0.5, bounds, () => sprite.draw(pen, bounds, camera.scale));
    });
}

function buildings(stage: Stage, level: number): Upright[] {
  const { pen, camera, terrain, sprites } = stage;
  return terrain
    .all("buildings")
    .filter((building) => building.level === level && camera.shows(building, 24))
    .map((building) => {
      const sprite = sprites.find(`building.${building.id}`);
      const bounds = buildingBounds(building, sprites);
      const foot = { x: building.x, y: Math.floor(building.y) };
      return scenery(stage, foot.y, bounds, () => {
        if (sprite) {
          sprite.draw(pen, bounds, camera.scale);
        } else if (!stage.art) {
          drawAt(stage, foot, () => drawHut(pen, building.id));
        }
      });
    });
}

/** The player's figure is ahead of the server, so it walks into a door before the news comes that this has opened. */
function isPushing(self: Figure, door: Place): boolean {
  const centre = centreOf(door);
  const [across, along] = [Math.abs(self.x - centre.x), Math.abs(self.y - centre.y)];
  return (
    self.stride > 0 && self.level === door.level && Math.max(across, along) < 0.75 && Math.min(across, along) < 0.5
  );
}

function doors(stage: Stage, level: number): Upright[] {
  const { pen, terrain } = stage;
  const solid = (x: number, y: number) => Number(terrain.cell(x, y, level)?.terrain.movement === "none");
  return terrain
    .all("doors")
    .filter((door) => door.level === level)
    .map((door) => {
      const { x, y } = door;
      const across = solid(x - 1, y) + solid(x + 1, y) >= solid(x, y - 1) + solid(x, y + 1);
      const state = door.state === "closed" && isPushing(stage.self, door) ? "open" : door.state;
      const draw = () => drawAt(stage, centreOf(door), () => drawDoor(pen, state, across));
      return { y: state === "open" ? y : y + 0.5, draw };
    });
}

function objects({ pen, camera, terrain, sprites }: Stage, level: number): Upright[] {
  return terrain
    .all("objects")
    .filter((object) => object.level === level && camera.shows(object, 5))
    .map((object) => ({
      y: object.y - OBJECT_SET_BACK,
      draw: () => drawObject(pen, object, isFlipped(object, terrain), sprites, camera.scale),
    }));
}

function actors(stage: Stage, level: number): Upright[] {
  const { pen, camera, sprites } = stage;
  return stage.figures
    .filter((figure) => figure.level === level)
    .map((figure) => ({
      y: figure.y - (SET_BACK[figure.entity.kind] ?? 0),
      draw: () => drawActor(pen, figure, stage.poseOf(figure), sprites, camera.scale),
    }));
}

export function drawFloor(stage: Stage, level: number, patches: PlacedPatch[]): void {
  const { pen, camera, time } = stage;
  const art = level === 0 ? stage.art : undefined;
  art?.drawUnder(pen, camera, time);
  for (const { canvas, x, y } of patches) {
    if (canvas) {
      pen.drawImage(canvas, x, y, PATCH_SIZE, PATCH_SIZE);
    }
  }
  drawMarkings(stage, level);
  stage.battle.drawAreas(pen, level);
  const uprights = [
    ...(art?.uprights(pen, camera, time) ?? []),
    ...props(stage, patches),
    ...buildings(stage, level),
    ...doors(stage, level),
    ...objects(stage, level),
    ...actors(stage, level),
  ];
  for (const upright of uprights.sort((a, b) => a.y - b.y)) {
    upright.draw();
  }
  art?.drawAbove(pen, camera, time);
}
