// The map's canvas, with what floats over it.

import type { Point } from "@wildkeep/sdk";

import type { Area } from "../model/area.js";
import { textOf } from "../model/tree.js";
import { sheetAt, terrainAt } from "../model/world.js";
import { useChanges } from "../shell/hooks.js";
import { IconButton } from "../shell/icons.js";
import { Viewport } from "../shell/viewport.js";
import { LEVELS, type Desk } from "./desk.js";
import { useGround } from "./ground.js";
import { drawOverlay } from "./overlay.js";
import { handleAt, thingsAt } from "./selecting.js";
import { press } from "./tools.js";

function cursorOf(desk: Desk): string {
  const handle = desk.hover && handleAt(desk, desk.hover);
  if (desk.panning || desk.tool === "pan") {
    return "grab";
  }
  if (handle) {
    return `${["n", "", "s"][handle.y * 2] ?? ""}${["w", "", "e"][handle.x * 2] ?? ""}-resize`;
  }
  return desk.tool === "select" ? "default" : "crosshair";
}

function Readout({ desk, point }: { desk: Desk; point: Point }) {
  const { space, level } = desk;
  const sheet = space.indoors ? undefined : sheetAt(space, point);
  return (
    <div class="readout floating">
      <code>
        {Math.floor(point.x)}, {Math.floor(point.y)}
      </code>
      <span>{terrainAt(space, point, level)}</span>
      {sheet && (
        <span class="faint clip">
          {Math.floor(point.x - sheet.area.x)}, {Math.floor(point.y - sheet.area.y)} in {sheet.name}
        </span>
      )}
    </div>
  );
}

function Levels({ desk }: { desk: Desk }) {
  const { level, space } = desk;
  const used = space.sheets.flatMap((sheet) => sheet.parts.map((part) => part.level));
  return (
    <div class="levels floating" role="group" aria-label="Levels">
      <IconButton
        icon="up"
        label="Level above"
        keys="Page Up"
        disabled={level >= LEVELS.highest}
        onClick={() => desk.climb(1)}
      />
      {[...new Set([0, level, ...used])]
        .sort((a, b) => b - a)
        .map((other) => (
          <button
            key={other}
            type="button"
            class="quiet square"
            aria-label={`Level ${other}`}
            title={`Level ${other}`}
            aria-pressed={other === level}
            onClick={() => desk.climb(other - level)}
          >
            {other}
          </button>
        ))}
      <IconButton
        icon="down"
        label="Level below"
        keys="Page Down"
        disabled={level <= LEVELS.lowest}
        onClick={() => desk.climb(-1)}
      />
    </div>
  );
}

export function MapCanvas({ desk, onSegment }: { desk: Desk; onSegment: (area: Area) => void }) {
  const { studio, camera, space, hover } = desk;
  const ground = useGround(studio);
  useChanges(desk, "sketch");

  const goInside = (point: Point) => {
    const building =
      desk.tool === "select" ? thingsAt(desk, point).find((thing) => thing.kind === "building") : undefined;
    const inside =
      building && studio.world.spaces.find(({ indoors, id }) => indoors && id === textOf(building.value.blueprint));
    if (inside) {
      desk.open(inside.key);
    }
  };

  return (
    <Viewport
      camera={camera}
      label={`Map of ${space.name}`}
      cursor={cursorOf(desk)}
      draw={(pen) => {
        ground.draw(pen, desk.camera, desk.space, desk.level);
        drawOverlay(pen, desk);
      }}
      onPress={(point, event) => press(desk, point, event, onSegment)}
      onHover={(point) => desk.point(point)}
      onDoubleClick={goInside}
      onFit={() => camera.fit(desk.extent)}
    >
      <Levels desk={desk} />
      {hover && <Readout desk={desk} point={hover} />}
    </Viewport>
  );
}
