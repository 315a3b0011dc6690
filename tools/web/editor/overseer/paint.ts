// Draws the live world over its ground. The pen's units are CSS pixels.

import type { Point } from "@wildkeep/sdk";

import { drawCaption } from "../../client/draw/labels.js";
import type { Pen } from "../../client/draw/paint.js";
import { drawPicture } from "../forms/pictures.js";
import { overlaps, type Area } from "../model/area.js";
import type { Camera } from "../shell/camera.js";
import type { Studio } from "../shell/studio.js";
import { areaOf, type Crowd, type CrowdName, type LiveRegion, type LiveSpawn } from "./live.js";

export const CROWD_COLOURS: Record<CrowdName, string> = { players: "#8cc4ff", npcs: "#ff9488", drops: "#ffd97a" };
const SPAWN_COLOURS = { spawned: "#8fdc9a", respawning: "#ffd97a", consumed: "#a3a6b0" };
/** Where in its square each crowd is drawn, so that one does not hide another. */
const SQUARE_MIDDLES: Record<CrowdName, number> = { players: 0.25, npcs: 0.5, drops: 0.75 };
const OUTLINE = "#12141a";
/** Pixels to a metre from which NPCs show their names, and regions theirs. */
const NAMING_SCALE = 22;
const NAMED_REGION_PIXELS = 110;
/** Pixels to a metre from which NPCs and drops show their pictures, unless there are too many. */
const PICTURE_SCALE = 11;
const MOST_PICTURES = 300;

export function fillColour({ off, waiting, live, max }: LiveRegion): string {
  return off ? "#ff9488" : waiting ? "#8cc4ff" : live >= max ? "#8fdc9a" : "#ffd97a";
}

function isShown(camera: Camera, { x, y }: Point, width = 0, height = 0): boolean {
  return x + width > -40 && y + height > -40 && x < camera.width + 40 && y < camera.height + 40;
}

/** Gives the areas that are in sight, in pixels. */
function drawRegion(pen: Pen, camera: Camera, region: LiveRegion, chosen: boolean): Area[] {
  const areas = region.areas
    .map(areaOf)
    .map((area) => ({ ...camera.toScreen(area), width: area.width * camera.scale, height: area.height * camera.scale }))
    .filter((area) => isShown(camera, area, area.width, area.height));
  for (const { x, y, width, height } of areas) {
    pen.fillStyle = pen.strokeStyle = fillColour(region);
    pen.globalAlpha = chosen ? 0.25 : 0.05;
    pen.fillRect(x, y, width, height);
    pen.globalAlpha = chosen ? 1 : 0.6;
    pen.lineWidth = chosen ? 2.5 : 1;
    pen.strokeRect(x, y, width, height);
  }
  pen.globalAlpha = 1;
  return areas;
}

/** A caption that would cover another is left out, and the marked region's comes first. */
export function drawRegions(pen: Pen, camera: Camera, regions: LiveRegion[], marked: string | undefined): void {
  const named = regions.flatMap((region) => {
    const chosen = region.id === marked;
    return drawRegion(pen, camera, region, chosen)
      .filter(({ width, height }) => chosen || Math.min(width, 2 * height) > NAMED_REGION_PIXELS)
      .map((area) => ({ region, area, chosen }));
  });
  const taken: Area[] = [];
  for (const { region, area } of named.sort((a, b) => Number(b.chosen) - Number(a.chosen))) {
    const caption = `${region.name} ${region.live}/${region.max}`;
    const [at, width] = [{ x: area.x + area.width / 2, y: area.y + 17 }, Math.min(caption.length * 7, 260)];
    const room = { x: at.x - width / 2, y: at.y - 14, width, height: 14 };
    if (!taken.some((other) => overlaps(other, room))) {
      taken.push(room);
      drawCaption(pen, caption, at, fillColour(region), 11);
    }
  }
}

export function drawSpawn(pen: Pen, camera: Camera, spawn: LiveSpawn, chosen: boolean): void {
  const at = camera.toScreen(spawn);
  if (isShown(camera, at)) {
    const size = Math.min(Math.max(camera.scale * 0.6, camera.scale >= PICTURE_SCALE ? 16 : 4), 30) + (chosen ? 4 : 0);
    const diamond = new Path2D(`M${at.x} ${at.y - size}l${size} ${size}l${-size} ${size}l${-size} ${-size}z`);
    pen.strokeStyle = OUTLINE;
    pen.lineWidth = 4;
    pen.stroke(diamond);
    pen.strokeStyle = chosen ? "#ffffff" : SPAWN_COLOURS[spawn.state];
    pen.lineWidth = 2;
    pen.stroke(diamond);
  }
}

function drawSquares(pen: Pen, camera: Camera, { square = 1, squares = [] }: Crowd, middle: number): void {
  const most = squares.reduce((best, value, i) => (i % 3 === 2 ? Math.max(best, value) : best), 1);
  for (let i = 0; i < squares.length; i += 3) {
    const [x = 0, y = 0, count = 0] = squares.slice(i, i + 3);
    const at = camera.toScreen({ x: x + square * middle, y: y + square * middle });
    const side = Math.max(2, square * camera.scale * (0.3 + 0.6 * Math.sqrt(count / most)));
    pen.fillRect(at.x - side / 2, at.y - side / 2, side, side);
  }
}

export function drawCrowd(
  pen: Pen,
  camera: Camera,
  studio: Studio,
  name: CrowdName,
  crowd: Crowd,
  level: number,
  chosen?: number,
): void {
  const [colour, listed] = [CROWD_COLOURS[name], crowd.listed ?? []];
  pen.fillStyle = colour;
  drawSquares(pen, camera, crowd, SQUARE_MIDDLES[name]);
  const pictured = name !== "players" && camera.scale >= PICTURE_SCALE && listed.length <= MOST_PICTURES;
  const dot = Math.min(Math.max(camera.scale * (name === "drops" ? 0.16 : 0.28), name === "players" ? 5 : 2), 9);
  const radius = pictured ? Math.min(Math.max(camera.scale * (name === "drops" ? 0.3 : 0.45), 9), 22) : dot;
  const named = listed.length < 80 && (name === "players" || (name === "npcs" && camera.scale >= NAMING_SCALE));
  const chosenLast = [...listed].sort((a, b) => Number(a.id === chosen) - Number(b.id === chosen));
  for (const entity of chosenLast) {
    const [at, isChosen] = [camera.toScreen(entity), entity.id === chosen];
    pen.globalAlpha = entity.level === level ? 1 : 0.3;
    pen.beginPath();
    pen.arc(at.x, at.y, radius + (isChosen ? 2 : 0), 0, 2 * Math.PI);
    pen.fillStyle = pictured ? `${OUTLINE}b0` : colour;
    pen.strokeStyle = isChosen ? "#ffffff" : pictured ? colour : OUTLINE;
    pen.lineWidth = Math.min(isChosen ? 2.5 : 1.5, radius / 2);
    pen.fill();
    pen.stroke();
    if (pictured) {
      drawPicture(pen, studio, name === "npcs" ? "mobile" : "item", entity.template_id ?? "", at.x, at.y, radius * 1.5);
    }
    if (named || isChosen) {
      drawCaption(pen, entity.name, { x: at.x, y: at.y - radius - 2 }, colour, 11);
    }
  }
  pen.globalAlpha = 1;
}
