// The panels of a segment, an interior and a whole map.

import { Fields, Labelled, Problems } from "../forms/fields.js";
import { IdField } from "../forms/id-field.js";
import { TextInput } from "../forms/text-input.js";
import { KINDS, LAYERS } from "../model/kinds.js";
import { resized } from "../model/painting.js";
import { isPlaced, titleOf, type Sheet } from "../model/things.js";
import { textOf } from "../model/tree.js";
import { Icon, IconButton } from "../shell/icons.js";
import { deleteAndReport } from "../shell/places.js";
import { LongList } from "../shell/long-list.js";
import { count, distance, labelOf } from "../shell/words.js";
import type { MapEditor } from "./map-editor.js";

const CELL_KEYS = ["legend", "tiles", "levels", "width", "height"];
const LONGEST_SIDE = 1_200_000;

export function sideProblem(text: string): string | undefined {
  const good = /^\d+$/.test(text.trim()) && Number(text) >= 1 && Number(text) <= LONGEST_SIDE;
  return good ? undefined : `Give a whole number from 1 to ${LONGEST_SIDE.toLocaleString("en")}.`;
}

function Size({ editor: { studio }, sheet }: { editor: MapEditor; sheet: Sheet }) {
  const side = (name: "width" | "height") => {
    const accept = (text: string) => {
      const problem = sideProblem(text);
      const size = { ...sheet.area, [name]: Number(text) };
      if (problem === undefined) {
        studio.edit("Resize", (batch) => batch.set(sheet.path, [], resized(sheet.tree, size.width, size.height)));
      }
      return problem;
    };
    return (
      <TextInput
        label={name === "width" ? "Width" : "Height"}
        patient
        value={String(sheet.area[name])}
        accept={accept}
      />
    );
  };
  return (
    <Labelled label="Width, height">
      <div class="control pair">
        {side("width")}
        {side("height")}
      </div>
    </Labelled>
  );
}

export function SheetPanel({ editor, sheet }: { editor: MapEditor; sheet: Sheet }) {
  const { studio } = editor;
  const { path, indoors } = sheet;
  const noun = indoors ? "interior" : "segment";
  const taken = (id: string) => studio.world.sheets.some((other) => other.indoors === indoors && other.id === id);
  const users = studio.world
    .things()
    .filter((thing) => indoors && thing.kind === "building" && textOf(thing.value.blueprint) === sheet.id);
  const linked = [...users, ...sheet.things.filter((thing) => !studio.world.piecesOf(thing).some(isPlaced))];
  const restore = async () => {
    const { ok, error, restored = 0 } = await studio.submit("publish", { changes: [], restore_one_time: [sheet.id] });
    studio.say(
      ok ? `${count(restored, "one-time item")} came back.` : (error?.message ?? "It was refused."),
      ok ? "good" : "bad",
    );
  };
  return (
    <>
      <section>
        <header class="row heading">
          <span class="emblem">
            <Icon name={indoors ? "building" : "map"} />
          </span>
          <div class="spacer clip">
            <h2 class="clip">{sheet.name}</h2>
            <small title={path}>{path}</small>
          </div>
          <IconButton
            icon="trash"
            label={`Delete this ${noun}`}
            action={`delete ${path}`}
            onClick={() =>
              deleteAndReport(studio, [{ path, pointer: [] }, ...sheet.things], () =>
                studio.edit(`Delete ${noun}`, (batch) => batch.set(path, [], undefined)),
              )
            }
          />
        </header>
      </section>
      <section>
        <Problems problems={CELL_KEYS.flatMap((key) => studio.problemsIn(path, [key]))} />
        <Size editor={editor} sheet={sheet} />
        <Fields
          {...{ studio, path }}
          pointer={[]}
          first={indoors ? ["id", "name", "instanced", "area_level", "encounter"] : ["id", "name", "origin"]}
          omit={[...CELL_KEYS, ...(sheet.parts[0].rows ? ["fill"] : []), ...LAYERS.map((layer) => KINDS[layer].list)]}
          custom={{
            id: ({ id }) => (
              <IdField
                {...{ studio, path, id }}
                pointer={[]}
                current={sheet.id}
                problem={(id) => (taken(id) ? "Another has this id." : undefined)}
              />
            ),
          }}
        />
      </section>
      {(indoors || linked.length > 0) && (
        <section>
          <h3>{indoors ? "Buildings with this inside" : "With no place on the map"}</h3>
          {linked.slice(0, 50).map((thing, index) => (
            <button key={index} type="button" class="piece" onClick={() => studio.reveal(thing)}>
              <Icon name={KINDS[thing.kind].icon} />
              <span class="clip">{titleOf(thing)}</span>
            </button>
          ))}
          {indoors && users.length === 0 && (
            <small>None yet. Place one on a map with the Building tool, so that players can come in.</small>
          )}
        </section>
      )}
      <section>
        <h3>Live world</h3>
        <button
          type="button"
          disabled={!studio.draft.published.has(path)}
          onClick={() => void restore().catch(studio.complain)}
        >
          Restore one-time items
        </button>
        <small>Brings back what has been taken for good from this {noun}. Nothing is published.</small>
      </section>
    </>
  );
}

export function SpacePanel({ editor }: { editor: MapEditor }) {
  const { space, studio } = editor;
  return (
    <>
      <section>
        <header class="row heading">
          <span class="emblem">
            <Icon name="map" />
          </span>
          <div class="spacer clip">
            <h2 class="clip">{space.name}</h2>
            <small>
              {space.wilderness ? "Wilderness" : (space.tiled ?? labelOf(space.fill ?? ""))},{" "}
              {distance(space.area.width)} × {distance(space.area.height)}
            </small>
          </div>
        </header>
        <small>
          Select something to see its panel.{" "}
          {space.wilderness
            ? "To build in the wilderness, draw a segment first."
            : "Building on free land makes a segment there."}
          {space.tiled && " The map's own file is never changed: edit its art and its objects in Tiled."}
        </small>
      </section>
      <section class="grow">
        <div class="row">
          <h3 class="spacer">{count(space.sheets.length, "segment")}</h3>
          <button type="button" class="quiet" onClick={() => editor.take("segment")}>
            <Icon name="plus" />
            Draw one
          </button>
        </div>
        <LongList
          rows={space.sheets}
          rowHeight={30}
          label="Segments"
          render={({ path, name, area }) => (
            <div
              key={path}
              class="option"
              role="option"
              aria-selected={false}
              onClick={() => studio.reveal({ path, pointer: [] })}
            >
              <span class="clip">{name}</span>
              <small>
                {area.width} × {area.height}
              </small>
            </div>
          )}
        />
      </section>
    </>
  );
}
