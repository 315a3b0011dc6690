// What can be done to the selection, by key or by button.

import type { Point } from "@wildkeep/sdk";

import { cellAt, centreOf } from "../model/area.js";
import { Refusal, type Batch } from "../model/draft.js";
import { ownerKind } from "../model/kinds.js";
import { withLandFor } from "../model/land.js";
import { copiesOf, hostOf, move, paste, remove, type Copy, type Site } from "../model/placing.js";
import { titleOf, type Thing } from "../model/things.js";
import type { MapEditor } from "./map-editor.js";

/** Where a duplicate goes: the first of these that is allowed. */
const BESIDE = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

function requireUnlocked(editor: MapEditor): void {
  const locked = editor.selection.find((thing) => editor.isLocked(thing));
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

export function fitsAt(editor: MapEditor, { kind, area, level }: Thing, by: Point): boolean {
  const { site } = editor;
  return !area || isAllowed(() => hostOf(site, kind, { ...area, x: area.x + by.x, y: area.y + by.y }, level ?? 0));
}

export function moveSelection(editor: MapEditor, by: Point, stroke?: unknown): void {
  const work = (batch: Batch, site: Site) => {
    requireUnlocked(editor);
    return move(batch, withLandFor(batch, site, editor.marked, by), editor.marked, by);
  };
  editor.edit("Move", work, stroke);
}

export function deleteSelection(editor: MapEditor): void {
  editor.edit("Delete", (batch) => {
    requireUnlocked(editor);
    remove(batch, editor.selection);
    return [];
  });
}

export function duplicateSelection(editor: MapEditor): void {
  const copies = copiesOf(editor.studio.world, editor.selection);
  const by = BESIDE.find((step) => copies.every(([thing]) => fitsAt(editor, thing, step))) ?? { x: 0, y: 0 };
  const level = editor.selection[0]?.level ?? editor.level;
  if (copies.length > 0) {
    editor.edit("Duplicate", (batch, site) => paste(batch, site, copies, by, level));
  }
}

export function copySelection(editor: MapEditor): void {
  if (editor.selection.length > 0) {
    editor.clipboard = copiesOf(editor.studio.world, editor.selection);
  }
}

/** Under the pointer, or else in the middle of the canvas. */
export function pasteClipboard(editor: MapEditor): void {
  const copies: Copy[] = editor.clipboard;
  const first = copies[0]?.[0];
  if (first) {
    const [from, to] = [cellAt(centreOf(first.area)), cellAt(editor.hover ?? editor.camera.centre)];
    const by = { x: to.x - from.x, y: to.y - from.y };
    editor.edit("Paste", (batch, site) =>
      paste(batch, withLandFor(batch, site, copies.flat(), by), copies, by, editor.level),
    );
  }
}

export function toggleLock(editor: MapEditor): void {
  const layer = editor.selection.find((thing) => editor.preferences.lockedLayers.includes(ownerKind(thing.kind)));
  if (layer) {
    editor.studio.say(`${titleOf(layer)} is in a locked layer.`, "bad");
  }
  editor.setLocked(editor.selection, !editor.selection.every((thing) => editor.isLocked(thing)));
}
