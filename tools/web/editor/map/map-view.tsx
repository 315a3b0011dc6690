// The Map tab.

import { useState } from "preact/hooks";

import type { Area } from "../model/area.js";
import { isTyping, useChanges, useWindowEvent } from "../shell/hooks.js";
import { MapCanvas } from "./canvas.js";
import type { MapEditor } from "./map-editor.js";
import { Inspector } from "./inspector.js";
import { pressKey } from "./keys.js";
import { NewSheet } from "./new-sheet.js";
import { Palette, Toolbar } from "./palette.js";

export function MapView({ editor }: { editor: MapEditor }) {
  const [making, setMaking] = useState<{ land?: Area }>();
  useChanges(editor, "change");

  const setPanning = (panning: boolean) => {
    editor.panning = panning;
    editor.point(editor.hover);
  };
  useWindowEvent("keydown", (event) => {
    if (isTyping(event) || (event.target instanceof HTMLInputElement && event.key.startsWith("Arrow"))) {
      return;
    }
    // Away from the canvas, Space still presses the button that has the focus.
    if (event.key === " " && editor.hover) {
      event.preventDefault();
      setPanning(true);
    } else if (pressKey(editor, event)) {
      event.preventDefault();
    }
  });
  useWindowEvent("keyup", (event) => event.key === " " && setPanning(false));
  useWindowEvent("blur", () => setPanning(false));

  return (
    <>
      <Toolbar editor={editor} />
      <Palette editor={editor} onNewInterior={() => setMaking({})} />
      <MapCanvas editor={editor} onSegment={(land) => setMaking({ land })} />
      <Inspector editor={editor} />
      {making && <NewSheet editor={editor} land={making.land} onClose={() => setMaking(undefined)} />}
    </>
  );
}
