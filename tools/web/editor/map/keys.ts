// The map view's keys.

import {
  copySelection,
  deleteSelection,
  duplicateSelection,
  moveSelection,
  pasteClipboard,
  toggleLock,
} from "./actions.js";
import type { Desk } from "./desk.js";
import { isUsable, TOOLS } from "./tools.js";

export const LARGEST_BRUSH = 15;
const PAN_PIXELS = 80;
const ARROWS = new Map([
  ["arrowleft", { x: -1, y: 0 }],
  ["arrowright", { x: 1, y: 0 }],
  ["arrowup", { x: 0, y: -1 }],
  ["arrowdown", { x: 0, y: 1 }],
]);

function cut(desk: Desk): void {
  copySelection(desk);
  deleteSelection(desk);
}

function escape(desk: Desk): void {
  if (desk.sketch) {
    desk.draft(undefined);
  } else if (desk.tool === "select") {
    desk.select([]);
  } else {
    desk.take("select");
  }
}

function resizeBrush(desk: Desk, by: number): void {
  desk.choose({ size: Math.min(Math.max(desk.palette.size + by, 1), LARGEST_BRUSH) });
}

const ACTIONS = new Map<string, (desk: Desk) => void>([
  ["ctrl a", (desk) => desk.select(desk.reachable)],
  ["ctrl c", copySelection],
  ["ctrl x", cut],
  ["ctrl v", pasteClipboard],
  ["ctrl d", duplicateSelection],
  ["delete", deleteSelection],
  ["backspace", deleteSelection],
  ["escape", escape],
  ["l", toggleLock],
  ["f", (desk) => desk.frame()],
  ["pageup", (desk) => desk.climb(1)],
  ["pagedown", (desk) => desk.climb(-1)],
  ["+", (desk) => desk.camera.zoom(1.5)],
  ["=", (desk) => desk.camera.zoom(1.5)],
  ["-", (desk) => desk.camera.zoom(1 / 1.5)],
  ["[", (desk) => resizeBrush(desk, -1)],
  ["]", (desk) => resizeBrush(desk, 1)],
]);

/** Tells whether the key meant anything. */
export function pressKey(desk: Desk, event: KeyboardEvent): boolean {
  const key = `${event.ctrlKey || event.metaKey ? "ctrl " : ""}${event.key.toLowerCase()}`;
  const [action, arrow] = [ACTIONS.get(key), ARROWS.get(key)];
  const tool = TOOLS.flat().find((tool) => tool.key === key && isUsable(tool, desk.space));
  if (event.altKey || (key === "ctrl c" && getSelection()?.isCollapsed === false)) {
    return false;
  }
  if (action) {
    action(desk);
  } else if (tool) {
    desk.take(tool.id);
  } else if (arrow && desk.selection.length > 0) {
    const cells = event.shiftKey ? 5 : 1;
    moveSelection(desk, { x: arrow.x * cells, y: arrow.y * cells });
  } else if (arrow) {
    desk.camera.pan(-arrow.x * PAN_PIXELS, -arrow.y * PAN_PIXELS);
  }
  return (action ?? tool ?? arrow) !== undefined;
}
