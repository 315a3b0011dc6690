// The map's canvas, with what floats over it.

import type { Point } from "@wildkeep/sdk";

import type { Area } from "../model/area.js";
import { textOf } from "../model/tree.js";
import { sheetAt } from "../model/world.js";
import { useChanges } from "../shell/hooks.js";
import { IconButton } from "../shell/icons.js";
import { Viewport } from "../shell/viewport.js";
import { LEVELS, type MapEditor } from "./map-editor.js";
import { useGround, type Ground } from "./ground.js";
import { drawOverlay } from "./overlay.js";
import { handleAt, thingsAt } from "./selecting.js";
import { press } from "./tools.js";

function cursorOf(editor: MapEditor): string {
  const handle = editor.hover && handleAt(editor, editor.hover);
  if (editor.panning || editor.tool === "pan") {
    return "grab";
  }
  if (handle) {
    return `${["n", "", "s"][handle.y * 2] ?? ""}${["w", "", "e"][handle.x * 2] ?? ""}-resize`;
  }
  return editor.tool === "select" ? "default" : "crosshair";
}

function Readout({ editor, ground, point }: { editor: MapEditor; ground: Ground; point: Point }) {
  const { space, level } = editor;
  const sheet = space.indoors ? undefined : sheetAt(space, point);
  return (
    <div class="readout floating">
      <code>
        {Math.floor(point.x)}, {Math.floor(point.y)}
      </code>
      <span>{ground.terrainAt(space, point, level)}</span>
      {sheet && (
        <span class="faint clip">
          {Math.floor(point.x - sheet.area.x)}, {Math.floor(point.y - sheet.area.y)} in {sheet.name}
        </span>
      )}
    </div>
  );
}

function Levels({ editor }: { editor: MapEditor }) {
  const { level, space } = editor;
  const used = space.sheets.flatMap((sheet) => sheet.parts.map((part) => part.level));
  return (
    <div class="levels floating" role="group" aria-label="Levels">
      <IconButton
        icon="up"
        label="Level above"
        keys="Page Up"
        disabled={level >= LEVELS.highest}
        onClick={() => editor.climb(1)}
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
            onClick={() => editor.climb(other - level)}
          >
            {other}
          </button>
        ))}
      <IconButton
        icon="down"
        label="Level below"
        keys="Page Down"
        disabled={level <= LEVELS.lowest}
        onClick={() => editor.climb(-1)}
      />
    </div>
  );
}

export function MapCanvas({ editor, onSegment }: { editor: MapEditor; onSegment: (area: Area) => void }) {
  const { studio, camera, space, hover } = editor;
  const ground = useGround(studio);
  useChanges(editor, "sketch");

  const goInside = (point: Point) => {
    const building =
      editor.tool === "select" ? thingsAt(editor, point).find((thing) => thing.kind === "building") : undefined;
    const inside =
      building && studio.world.spaces.find(({ indoors, id }) => indoors && id === textOf(building.value.blueprint));
    if (inside) {
      editor.open(inside.key);
    }
  };

  return (
    <Viewport
      camera={camera}
      label={`Map of ${space.name}`}
      cursor={cursorOf(editor)}
      draw={(pen) => {
        ground.draw(pen, editor.camera, editor.space, editor.level, editor.tool === "terrain");
        drawOverlay(pen, editor, ground.tiledObjects(editor.space, editor.level));
      }}
      onPress={(point, event) => press(editor, point, event, onSegment)}
      onHover={(point) => editor.point(point)}
      onDoubleClick={goInside}
      onFit={() => camera.fit(editor.extent)}
    >
      <Levels editor={editor} />
      {hover && <Readout editor={editor} ground={ground} point={hover} />}
    </Viewport>
  );
}
