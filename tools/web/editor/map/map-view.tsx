// The Map tab.

import { useState } from "preact/hooks";

import type { Area } from "../model/area.js";
import { isTyping, useChanges, useWindowEvent } from "../shell/hooks.js";
import { MapCanvas } from "./canvas.js";
import type { Desk } from "./desk.js";
import { Inspector } from "./inspector.js";
import { pressKey } from "./keys.js";
import { NewSheet } from "./new-sheet.js";
import { Palette, Toolbar } from "./palette.js";

export function MapView({ desk }: { desk: Desk }) {
  const [making, setMaking] = useState<{ land?: Area }>();
  useChanges(desk, "change");

  const setPanning = (panning: boolean) => {
    desk.panning = panning;
    desk.point(desk.hover);
  };
  useWindowEvent("keydown", (event) => {
    if (isTyping(event) || (event.target instanceof HTMLInputElement && event.key.startsWith("Arrow"))) {
      return;
    }
    // Away from the canvas, Space still presses the button that has the focus.
    if (event.key === " " && desk.hover) {
      event.preventDefault();
      setPanning(true);
    } else if (pressKey(desk, event)) {
      event.preventDefault();
    }
  });
  useWindowEvent("keyup", (event) => event.key === " " && setPanning(false));
  useWindowEvent("blur", () => setPanning(false));

  return (
    <>
      <Toolbar desk={desk} />
      <Palette desk={desk} onNewInterior={() => setMaking({})} />
      <MapCanvas desk={desk} onSegment={(land) => setMaking({ land })} />
      <Inspector desk={desk} />
      {making && <NewSheet desk={desk} land={making.land} onClose={() => setMaking(undefined)} />}
    </>
  );
}
