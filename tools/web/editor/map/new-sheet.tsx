// The dialog that makes a segment or an interior.

import { useState } from "preact/hooks";

import { Labelled } from "../forms/fields.js";
import { overlaps, type Area } from "../model/area.js";
import { Refusal } from "../model/draft.js";
import { plainSegment } from "../model/land.js";
import { drawn } from "../model/painting.js";
import { fileNameProblem } from "../model/references.js";
import { withKeys, type Table } from "../model/tree.js";
import { messageOf } from "../shell/api.js";
import { Dialog } from "../shell/dialog.js";
import { Problem } from "../shell/problem.js";
import type { MapEditor } from "./map-editor.js";
import { fetchCells } from "./live-ground.js";
import { sideProblem } from "./sheet-panel.js";

const MOST_COPIED_CELLS = 512 * 512;

/** A walled room with its entrance in the south. */
function newInterior({ studio: { world } }: MapEditor, { width, height }: Area, floor: string): Table {
  if (width < 3 || height < 3) {
    throw new Refusal("An interior is at least 3 × 3 cells, with its walls.");
  }
  const isWall = (x: number, y: number) => x === 0 || y === 0 || x === width - 1 || y === height - 1;
  return {
    ...drawn(width, height, ({ x, y }) => world.terrains.get(isWall(x, y) ? "wall" : floor)),
    entrance: { x: Math.floor(width / 2) + 0.5, y: height - 1.5 },
    rooms: [{ id: "hall", name: "Hall", x1: 1, y1: 1, x2: width - 2, y2: height - 2 }],
  };
}

/** An empty `terrain` keeps the wilderness or the Tiled map that is there. */
async function newSegment({ studio: { world, api }, space }: MapEditor, area: Area, terrain: string): Promise<Table> {
  const { x, y, width, height } = area;
  const other = space.sheets.find((sheet) => overlaps(sheet.area, area));
  if (other) {
    throw new Refusal(`It would overlap ${other.name}.`);
  }
  if (x + width > space.area.x + space.area.width || y + height > space.area.y + space.area.height) {
    throw new Refusal("It would reach beyond the map.");
  }
  if (terrain !== "" || space.tiled) {
    return plainSegment(space, area, terrain);
  }
  if (width * height > MOST_COPIED_CELLS) {
    throw new Refusal(`At most ${MOST_COPIED_CELLS.toLocaleString("en")} cells of wilderness can be copied.`);
  }
  const ids = await fetchCells(api, space.id, area);
  return {
    map: space.id,
    origin: { x, y },
    ...drawn(width, height, (cell) => world.terrains.get(ids[cell.y * width + cell.x] ?? "")),
  };
}

/** With `land` it makes a segment there, and without it an interior. */
export function NewSheet({
  editor,
  land,
  onClose,
}: {
  editor: MapEditor;
  land: Area | undefined;
  onClose: () => void;
}) {
  const { studio, space } = editor;
  const [form, setForm] = useState({
    id: "",
    name: "",
    width: String(land?.width ?? 12),
    height: String(land?.height ?? 9),
    terrain: land ? (space.wilderness || space.tiled ? "" : (space.fill ?? "")) : "floor",
  });
  const [problem, setProblem] = useState("");
  const noun = land ? "segment" : "interior";

  const create = async () => {
    const [id, name] = [form.id.trim(), form.name.trim()];
    const path = `${noun}s/${id}.yaml`;
    const taken =
      studio.draft.tree(path) ?? studio.world.sheets.find((sheet) => sheet.id === id && sheet.indoors === !land);
    const mistake = fileNameProblem(id) ?? sideProblem(form.width) ?? sideProblem(form.height);
    if (mistake !== undefined || taken) {
      throw new Refusal(mistake ?? "Another has this id.");
    }
    const area = { x: land?.x ?? 0, y: land?.y ?? 0, width: Number(form.width), height: Number(form.height) };
    const cells = land ? await newSegment(editor, area, form.terrain) : newInterior(editor, area, form.terrain);
    studio.draft.change(`Add ${noun}`, (batch) =>
      batch.set(path, [], withKeys({ id }, { name: name || undefined, ...cells })),
    );
    onClose();
    studio.reveal({ path, pointer: [] });
  };
  const submit = (event: Event) => {
    event.preventDefault();
    create().catch((error: unknown) => setProblem(messageOf(error)));
  };
  const field = (key: "id" | "name" | "width" | "height", label: string, placeholder = "") => (
    <input
      aria-label={label}
      placeholder={placeholder}
      value={form[key]}
      onInput={(event) => setForm({ ...form, [key]: event.currentTarget.value })}
    />
  );

  return (
    <Dialog title={land ? `New segment at ${land.x}, ${land.y}` : "New interior"} onClose={onClose}>
      <form class="fields" onSubmit={submit}>
        <Labelled label="Id">{field("id", "Id", "Also its file's name")}</Labelled>
        <Labelled label="Name">{field("name", "Name")}</Labelled>
        <Labelled label="Width, height">
          <div class="control pair">
            {field("width", "Width")}
            {field("height", "Height")}
          </div>
        </Labelled>
        <Labelled label={land ? "Terrain" : "Floor"}>
          <select
            aria-label="Terrain"
            value={form.terrain}
            onChange={(event) => setForm({ ...form, terrain: event.currentTarget.value })}
          >
            {land && space.wilderness && <option value="">The wilderness that is there</option>}
            {land && space.tiled && <option value="">What Tiled has there</option>}
            {studio.world.catalog.terrains.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </Labelled>
        {problem && <Problem>{problem}</Problem>}
        <button type="submit" class="primary">
          Create
        </button>
      </form>
    </Dialog>
  );
}
