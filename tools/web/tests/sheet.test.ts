// Which frame of a sprite sheet a figure shows.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import type { CastEvent } from "@wildkeep/sdk";

import { Figure } from "../client/draw/figure.js";
import { portraitOf, type Animation, type Corner, type Direction, type Sheet } from "../client/draw/sheet.js";
import { entity } from "./support/samples.js";

const [EAST, SOUTH, WEST, NORTH] = [0, Math.PI / 2, Math.PI, -Math.PI / 2];
const FOUR: Direction[] = ["north", "west", "south", "east"];

/** A row for each direction, and frames from `first` that last 100 ms each. */
function animation(directions: Direction[], first: number, count: number): Animation {
  const strip = (row: number) => Array.from({ length: count }, (_, index): Corner => [first + index, row]);
  const strips = directions.map((name, row) => [name, { mirrored: name === "west", frames: strip(row) }] as const);
  return { fps: 10, directions: Object.fromEntries(strips) };
}

function sheetOf(directions: Direction[], more: Partial<Sheet["animations"]> = {}): Sheet {
  const animations = { stand: animation(directions, 0, 1), walk: animation(directions, 10, 3), ...more };
  return { frame_width: 1, frame_height: 1, pixels_per_metre: 32, feet: { x: 0, y: 0 }, animations };
}

const newFigure = () => new Figure({ ...entity(1), tick: 0 });

function step(figure: Figure, yaw: number, moving = true): void {
  figure.moveTo({ x: figure.x + (moving ? 0.1 : 0), y: 0, level: 0, yaw, moving });
}

function columnsAt(figure: Figure, sheet: Sheet, times: number[]): (number | undefined)[] {
  return times.map((time) => {
    figure.animate(sheet, time);
    return figure.frame?.corner[0];
  });
}

function directionsAfter(directions: Direction[], yaws: number[]): (Direction | undefined)[] {
  const figure = newFigure();
  return yaws.map((yaw) => {
    step(figure, yaw);
    figure.animate(sheetOf(directions), 0);
    return directions[figure.frame?.corner[1] ?? -1];
  });
}

function cast(ability: string, ticks: number): CastEvent {
  return { kind: "cast", source: 1, ability, name: "", yaw: SOUTH, lands_at: ticks, ends_at: ticks, ready_at: ticks };
}

describe("a figure with a sheet", () => {
  it("faces the nearest direction that the sheet has, and a side on a diagonal", () => {
    const yaws = [NORTH, SOUTH, Math.PI / 4, (-3 * Math.PI) / 4];
    assert.deepEqual(directionsAfter(FOUR, yaws), ["north", "south", "east", "west"]);
    assert.deepEqual(directionsAfter([...FOUR, "southeast", "northwest"], yaws).slice(2), ["southeast", "northwest"]);
    assert.deepEqual(directionsAfter(["south"], yaws), ["south", "south", "south", "south"]);
  });

  it("keeps its side while it walks north or south, if the sheet has only sides", () => {
    const yaws = [WEST, NORTH + 0.1, EAST, SOUTH + 0.1];
    assert.deepEqual(directionsAfter(["east", "west"], yaws), ["west", "west", "east", "east"]);
  });

  it("loops its walk from the first frame, and asks for no drawing while it stands", () => {
    const [figure, sheet] = [newFigure(), sheetOf(FOUR)];
    step(figure, WEST);
    assert.deepEqual(columnsAt(figure, sheet, [550, 660, 760, 860]), [10, 11, 12, 10]);
    assert.equal(figure.frame?.mirrored, true);
    step(figure, WEST, false);
    assert.deepEqual([figure.animate(sheet, 900), figure.animate(sheet, 5000)], [true, false]);
  });

  it("plays a blow once, and goes on facing whom it struck", () => {
    const figure = newFigure();
    figure.strike(NORTH, 1000);
    assert.deepEqual(columnsAt(figure, sheetOf(FOUR), [1000]), [0]);
    const sheet = sheetOf(FOUR, { attack: animation(FOUR, 20, 2) });
    assert.deepEqual(columnsAt(figure, sheet, [1000, 1150, 1200]), [20, 21, 0]);
    assert.deepEqual(figure.frame?.corner, [0, FOUR.indexOf("north")]);
  });

  it("spreads a cast over its wind-up, does not repeat it when it lands, and drops it if interrupted", () => {
    const figure = newFigure();
    const sheet = sheetOf(FOUR, { attack: animation(FOUR, 20, 2), cast: animation(FOUR, 30, 2) });
    figure.cast(cast("bolt", 30), 0, 0);
    assert.deepEqual(columnsAt(figure, sheet, [400, 900]), [30, 31]);
    figure.strike(SOUTH, 1020);
    assert.deepEqual(columnsAt(figure, sheet, [1020]), [0]);
    figure.cast(cast("attack", 30), 0, 2000);
    assert.deepEqual(columnsAt(figure, sheet, [2000]), [20]);
    figure.interrupt();
    assert.deepEqual(columnsAt(figure, sheet, [2010]), [0]);
  });

  it("has a portrait that faces south, or else east", () => {
    assert.deepEqual(portraitOf(sheetOf(FOUR)), [0, 2]);
    assert.deepEqual(portraitOf(sheetOf(["west", "east"])), [0, 1]);
  });
});
