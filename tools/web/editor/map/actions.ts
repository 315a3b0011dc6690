// What can be done to the selection, by key or by button.

import type { Point } from "@wildkeep/sdk";

import { cellAt, centreOf } from "../model/area.js";
import { Refusal, type Batch } from "../model/draft.js";
import { ownerKind } from "../model/kinds.js";
import { copiesOf, hostOf, move, paste, remove, type Copy, type Site } from "../model/placing.js";
import { titleOf, type Thing } from "../model/things.js";
import type { Desk } from "./desk.js";

/** Where a duplicate goes: the first of these that is allowed. */
const BESIDE = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

function requireUnlocked(desk: Desk): void {
  const locked = desk.selection.find((thing) => desk.isLocked(thing));
  if (locked) {
    throw new Refusal(`${titleOf(locked)} is locked.`);
  }
}

/** Whether `attempt` runs without a refusal. */
export function isAllowed(attempt: () => unknown): boolean {
  try {
    attempt();
    return true;
  } catch (error) {
    if (error instanceof Refusal) {
      return false;
    }
    throw error;
  }
}

export function fitsAt(desk: Desk, { kind, area, level }: Thing, by: Point): boolean {
  const { site } = desk;
  return !area || isAllowed(() => hostOf(site, kind, { ...area, x: area.x + by.x, y: area.y + by.y }, level ?? 0));
}

export function moveSelection(desk: Desk, by: Point, stroke?: unknown): void {
  const work = (batch: Batch, site: Site) => {
    requireUnlocked(desk);
    return move(batch, site, desk.marked, by);
  };
  desk.edit("Move", work, stroke);
}

export function deleteSelection(desk: Desk): void {
  desk.edit("Delete", (batch) => {
    requireUnlocked(desk);
    remove(batch, desk.selection);
    return [];
  });
}

export function duplicateSelection(desk: Desk): void {
  const copies = copiesOf(desk.studio.world, desk.selection);
  const by = BESIDE.find((step) => copies.every(([thing]) => fitsAt(desk, thing, step))) ?? { x: 0, y: 0 };
  const level = desk.selection[0]?.level ?? desk.level;
  if (copies.length > 0) {
    desk.edit("Duplicate", (batch, site) => paste(batch, site, copies, by, level));
  }
}

export function copySelection(desk: Desk): void {
  if (desk.selection.length > 0) {
    desk.clipboard = copiesOf(desk.studio.world, desk.selection);
  }
}

/** Under the pointer, or else in the middle of the canvas. */
export function pasteClipboard(desk: Desk): void {
  const copies: Copy[] = desk.clipboard;
  const first = copies[0]?.[0];
  if (first) {
    const [from, to] = [cellAt(centreOf(first.area)), cellAt(desk.hover ?? desk.camera.centre)];
    desk.edit("Paste", (batch, site) => paste(batch, site, copies, { x: to.x - from.x, y: to.y - from.y }, desk.level));
  }
}

export function toggleLock(desk: Desk): void {
  const layer = desk.selection.find((thing) => desk.preferences.lockedLayers.includes(ownerKind(thing.kind)));
  if (layer) {
    desk.studio.say(`${titleOf(layer)} is in a locked layer.`, "bad");
  }
  desk.setLocked(desk.selection, !desk.selection.every((thing) => desk.isLocked(thing)));
}
