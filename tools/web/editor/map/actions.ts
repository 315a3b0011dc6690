// What can be done to the selection, by key or by button.

import type { Point } from "@wildkeep/sdk";

import { cellAt, centreOf } from "../model/area.js";
import { Refusal, type Batch } from "../model/draft.js";
import { ownerKind } from "../model/kinds.js";
import { withLandFor } from "../model/land.js";
import { copiesOf, hostOf, move, paste, remove } from "../model/placing.js";
import type { Address, Copy, Pasting, Site } from "../model/placing.js";
import { titleOf, type Thing } from "../model/things.js";
import { definitionsAt, type Definition } from "../model/uses.js";
import { deleteAndReport } from "../shell/places.js";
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

function ownersOf(things: Thing[]): Address[] {
  return things.map(({ path, ownerPointer }) => ({ path, pointer: ownerPointer }));
}

function removeSelection(editor: MapEditor, cut: boolean): boolean {
  return editor.edit(cut ? "Cut" : "Delete", (batch) => {
    requireUnlocked(editor);
    remove(batch, editor.selection, cut);
    return [];
  });
}

export function deleteSelection(editor: MapEditor): void {
  const wholes = editor.selection.filter((thing) => thing.pointer === thing.ownerPointer);
  deleteAndReport(editor.studio, ownersOf(wholes), () => removeSelection(editor, false));
}

/** Of each list of copies. Without `definitions`, there is no reference among them to follow. */
const origins = new WeakMap<Copy[], { cut: boolean; definitions: Promise<Definition[]> | undefined }>();

function takeCopies({ studio, selection }: MapEditor): Copy[] {
  const copies = copiesOf(studio.world, selection);
  const things = copies.map(([thing]) => thing);
  const linked = things.length > 1 || things[0]?.kind === "object";
  const definitions = linked ? definitionsAt(studio.draft, studio.ask, ownersOf(things)) : undefined;
  definitions?.catch(() => undefined); // A failure is shown at the paste.
  origins.set(copies, { cut: false, definitions });
  return copies;
}

/** Runs `put` as soon as it is known what the copies name of one another. */
function withOrigin({ studio }: MapEditor, copies: Copy[], put: (how: Pasting) => void): void {
  const { cut, definitions } = origins.get(copies) ?? {};
  if (definitions) {
    definitions.then((found) => put({ cut, definitions: found })).catch(studio.complain);
  } else {
    put({ cut });
  }
}

export function duplicateSelection(editor: MapEditor): void {
  const copies = takeCopies(editor);
  const by = BESIDE.find((step) => copies.every(([thing]) => fitsAt(editor, thing, step))) ?? { x: 0, y: 0 };
  const level = editor.selection[0]?.level ?? editor.level;
  if (copies.length > 0) {
    withOrigin(editor, copies, (how) =>
      editor.edit("Duplicate", (batch, site) => paste(batch, site, copies, by, level, how)),
    );
  }
}

export function copySelection(editor: MapEditor): void {
  if (editor.selection.length > 0) {
    editor.clipboard = takeCopies(editor);
  }
}

export function cutSelection(editor: MapEditor): void {
  if (editor.selection.length > 0) {
    copySelection(editor);
    const definitions = origins.get(editor.clipboard)?.definitions;
    origins.set(editor.clipboard, { cut: removeSelection(editor, true), definitions });
  }
}

/** Under the pointer, or else in the middle of the canvas. */
export function pasteClipboard(editor: MapEditor): void {
  const copies: Copy[] = editor.clipboard;
  const first = copies[0]?.[0];
  if (first) {
    const [from, to] = [cellAt(centreOf(first.area)), cellAt(editor.hover ?? editor.camera.centre)];
    const by = { x: to.x - from.x, y: to.y - from.y };
    withOrigin(editor, copies, (how) => {
      const pasted = editor.edit("Paste", (batch, site) =>
        paste(batch, withLandFor(batch, site, copies.flat(), by), copies, by, editor.level, how),
      );
      const indoors = editor.space.indoors || first.sheet?.indoors;
      if (pasted && how.cut && indoors && first.space !== editor.space.key) {
        editor.studio.say("Saved state cannot follow a thing into or out of an interior, so it starts afresh.", "bad");
      }
    });
  }
}

export function toggleLock(editor: MapEditor): void {
  const layer = editor.selection.find((thing) => editor.preferences.lockedLayers.includes(ownerKind(thing.kind)));
  if (layer) {
    editor.studio.say(`${titleOf(layer)} is in a locked layer.`, "bad");
  }
  editor.setLocked(editor.selection, !editor.selection.every((thing) => editor.isLocked(thing)));
}
