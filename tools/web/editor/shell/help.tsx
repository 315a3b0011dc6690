// The list of keys.

import { TOOLS } from "../map/tools.js";
import { Dialog } from "./dialog.js";

const EDITING = [
  ["Ctrl+Z", "Undo"],
  ["Ctrl+Y", "Redo"],
  ["Ctrl+S", "Publish"],
  ["Ctrl+A", "Select all"],
  ["Ctrl+C, X, V", "Copy, cut, paste"],
  ["Ctrl+D", "Duplicate"],
  ["Delete", "Delete"],
  ["Arrows", "Move a cell; 5 with Shift"],
  ["Shift+click", "Add to the selection"],
  ["Alt+drag", "Move by less than a cell"],
  ["L", "Lock or unlock"],
  ["Esc", "Back to Select; deselect"],
];

const LOOKING = [
  ["Space+drag", "Pan"],
  ["Wheel, + −", "Zoom"],
  ["F", "Frame the selection"],
  ["Page Up", "Level above"],
  ["Page Down", "Level below"],
  ["[ ]", "Brush size"],
  ["?", "This list"],
];

export function HelpDialog({ onClose }: { onClose: () => void }) {
  const tools = TOOLS.flat().flatMap(({ key, name }) => (key === undefined ? [] : [[key.toUpperCase(), name]]));
  return (
    <Dialog title="Keys" wide onClose={onClose}>
      <div class="keys">
        {Object.entries({ Tools: tools, Editing: EDITING, Looking: LOOKING }).map(([title, keys]) => (
          <section key={title} class="stack">
            <h3>{title}</h3>
            {keys.map(([key, meaning]) => (
              <div key={key} class="row">
                <span class="spacer">{meaning}</span>
                <kbd>{key}</kbd>
              </div>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
