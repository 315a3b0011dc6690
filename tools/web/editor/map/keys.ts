// The map view's keys.

import {
  copySelection,
  cutSelection,
  deleteSelection,
  duplicateSelection,
  moveSelection,
  pasteClipboard,
  toggleLock,
} from "./actions.js";
import type { MapEditor } from "./map-editor.js";
import { isUsable, TOOLS } from "./tools.js";

export const LARGEST_BRUSH = 15;
const PAN_PIXELS = 80;
const ARROWS = new Map([
  ["arrowleft", { x: -1, y: 0 }],
  ["arrowright", { x: 1, y: 0 }],
  ["arrowup", { x: 0, y: -1 }],
  ["arrowdown", { x: 0, y: 1 }],
]);

function escape(editor: MapEditor): void {
  if (editor.sketch) {
    editor.draft(undefined);
  } else if (editor.tool === "select") {
    editor.select([]);
  } else {
    editor.take("select");
  }
}

function resizeBrush(editor: MapEditor, by: number): void {
  editor.choose({ size: Math.min(Math.max(editor.palette.size + by, 1), LARGEST_BRUSH) });
}

const ACTIONS = new Map<string, (editor: MapEditor) => void>([
  ["ctrl a", (editor) => editor.select(editor.reachable)],
  ["ctrl c", copySelection],
  ["ctrl x", cutSelection],
  ["ctrl v", pasteClipboard],
  ["ctrl d", duplicateSelection],
  ["delete", deleteSelection],
  ["backspace", deleteSelection],
  ["escape", escape],
  ["l", toggleLock],
  ["f", (editor) => editor.frame()],
  ["pageup", (editor) => editor.climb(1)],
  ["pagedown", (editor) => editor.climb(-1)],
  ["+", (editor) => editor.camera.zoom(1.5)],
  ["=", (editor) => editor.camera.zoom(1.5)],
  ["-", (editor) => editor.camera.zoom(1 / 1.5)],
  ["[", (editor) => resizeBrush(editor, -1)],
  ["]", (editor) => resizeBrush(editor, 1)],
]);

/** Tells whether the key meant anything. */
export function pressKey(editor: MapEditor, event: KeyboardEvent): boolean {
  const key = `${event.ctrlKey || event.metaKey ? "ctrl " : ""}${event.key.toLowerCase()}`;
  const [action, arrow] = [ACTIONS.get(key), ARROWS.get(key)];
  const tool = TOOLS.flat().find((tool) => tool.key === key && isUsable(tool, editor.space));
  if (event.altKey || (key === "ctrl c" && getSelection()?.isCollapsed === false)) {
    return false;
  }
  if (action) {
    action(editor);
  } else if (tool) {
    editor.take(tool.id);
  } else if (arrow && editor.selection.length > 0) {
    const cells = event.shiftKey ? 5 : 1;
    moveSelection(editor, { x: arrow.x * cells, y: arrow.y * cells });
  } else if (arrow) {
    editor.camera.pan(-arrow.x * PAN_PIXELS, -arrow.y * PAN_PIXELS);
  }
  return (action ?? tool ?? arrow) !== undefined;
}
