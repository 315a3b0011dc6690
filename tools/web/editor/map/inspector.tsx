// The right of the map view: the panel of what is selected.

import type { ComponentChildren } from "preact";

import { Control, type ControlProps } from "../forms/controls.js";
import { Fields } from "../forms/fields.js";
import { IdField } from "../forms/id-field.js";
import { Picture } from "../forms/pictures.js";
import { cellAt, cellsOf, centreOf, holds, shifted } from "../model/area.js";
import { KINDS, ownerKind, type KindId } from "../model/kinds.js";
import { reshape } from "../model/placing.js";
import { Shape } from "../model/schema.js";
import { hasSpawnPoints } from "../model/spawn-points.js";
import { isOneCell, isPlaced, titleOf, type PlacedThing, type Thing } from "../model/things.js";
import { idOf, numberOf, textOf, type Value } from "../model/tree.js";
import { terrainAt } from "../model/world.js";
import { Icon, IconButton } from "../shell/icons.js";
import { count } from "../shell/words.js";
import { deleteSelection, duplicateSelection, toggleLock } from "./actions.js";
import type { MapEditor } from "./map-editor.js";
import { ResetNow } from "./reset-now.js";
import { SheetPanel, SpacePanel } from "./sheet-panel.js";

const PIECES: Partial<Record<KindId, KindId[]>> = { region: ["region", "exclude"], spawner: ["spawn_point"] };
/** How far from a room's middle a free cell is looked for. */
const SEARCHED_SIDE = 16;

function Actions({ editor }: { editor: MapEditor }) {
  const locked = editor.selection.every((thing) => editor.isLocked(thing));
  return (
    <div class="row actions">
      <IconButton icon="target" label="Go to it" keys="F" onClick={() => editor.frame()} />
      <IconButton
        icon={locked ? "lock" : "unlocked"}
        label="Lock"
        keys="L"
        pressed={locked}
        onClick={() => toggleLock(editor)}
      />
      <IconButton icon="copy" label="Duplicate" keys="Ctrl+D" onClick={() => duplicateSelection(editor)} />
      <IconButton
        icon="trash"
        label="Delete"
        action="delete selection"
        keys="Delete"
        disabled={locked}
        onClick={() => deleteSelection(editor)}
      />
    </div>
  );
}

/** Choosing a room that the thing is not in takes it there. */
function moveToRoom(editor: MapEditor, thing: PlacedThing, room: PlacedThing): void {
  const { site } = editor;
  const [level, middle] = [room.level ?? 0, cellAt(centreOf(room.area))];
  const around = {
    x: middle.x - SEARCHED_SIDE / 2,
    y: middle.y - SEARCHED_SIDE / 2,
    width: SEARCHED_SIDE,
    height: SEARCHED_SIDE,
  };
  const [free = middle] = [...cellsOf(around)]
    .filter((cell) => holds(room.area, cell))
    .filter(
      (cell) => (site.world.terrains.get(terrainAt(site.space, cell, level) ?? "")?.movement ?? "none") !== "none",
    )
    .sort((a, b) => Math.hypot(a.x - middle.x, a.y - middle.y) - Math.hypot(b.x - middle.x, b.y - middle.y));
  const inside = thing.level === level && holds(room.area, centreOf(thing.area));
  const named = { ...thing, value: { ...thing.value, room_id: idOf(room.value) } };
  editor.studio.edit("Change room", (batch) => reshape(batch, site, named, inside ? thing.area : cellAt(free), level));
  editor.prefer({ level });
}

function RoomSelect({ editor, thing, id, set }: ControlProps & { editor: MapEditor; thing: Thing }) {
  const rooms = thing.sheet?.things.filter((other) => other.kind === "room").filter(isPlaced) ?? [];
  const current = textOf(thing.value.room_id);
  const choose = (chosen: string) => {
    const room = rooms.find((other) => idOf(other.value) === chosen);
    if (room && isPlaced(thing)) {
      moveToRoom(editor, thing, room);
    } else {
      set(chosen || undefined);
    }
  };
  return (
    <select id={id} value={current} onChange={(event) => choose(event.currentTarget.value)}>
      {(current === "" || !thing.sheet?.indoors) && <option value="">none</option>}
      {current !== "" && !rooms.some((room) => idOf(room.value) === current) && (
        <option value={current}>{current}</option>
      )}
      {rooms.map((room, index) => (
        <option key={index} value={idOf(room.value)}>
          {titleOf(room)}
        </option>
      ))}
    </select>
  );
}

/** Controls that keep the rules of the canvas: ids stay unique, and what is indoors stays in a room. */
function customControls(editor: MapEditor, thing: Thing): Record<string, (props: ControlProps) => ComponentChildren> {
  const { studio } = editor;
  const { kind, path, ownerPointer: pointer, sheet } = thing;
  const rivals =
    sheet?.indoors || kind === "room" ? sheet?.things : studio.world.things().filter((other) => !other.sheet?.indoors);
  const problem = (id: string) => {
    const taken = rivals?.some((other) => other.kind === kind && idOf(other.owner) === id);
    return taken ? "Another has this id." : sheet && id.includes("::") ? "An id cannot hold ::." : undefined;
  };
  const held = (key: "x" | "y" | "level") => (props: ControlProps) => {
    const set = (value: Value) => {
      if (!isPlaced(thing) || !sheet?.indoors || !KINDS[kind].roomed || (value === undefined && key !== "level")) {
        props.set(value);
        return;
      }
      const by = { x: 0, y: 0, [key]: numberOf(value) - numberOf(thing.value[key]) };
      const level = key === "level" ? numberOf(value) : thing.level;
      studio.edit("Move", (batch) => reshape(batch, editor.site, thing, shifted(thing.area, by), level));
    };
    return <Control key={key} {...props} fallback={key === "level" ? thing.level : undefined} patient set={set} />;
  };
  return {
    id: ({ id }) => <IdField {...{ studio, path, pointer, id, problem }} current={idOf(thing.owner)} />,
    room_id: (props) => <RoomSelect {...props} editor={editor} thing={thing} />,
    encounter: (props) => <Control {...props} fallback={kind === "spawner" ? "the area's" : "its interior's"} />,
    x: held("x"),
    y: held("y"),
    level: held("level"),
  };
}

function Pieces({ editor, thing, kind }: { editor: MapEditor; thing: Thing; kind: KindId }) {
  const { studio } = editor;
  const pieces = studio.world
    .piecesOf(thing)
    .filter((piece) => piece.kind === kind)
    .filter(isPlaced);
  const hints: Partial<Record<KindId, string>> = {
    region: "Hold Shift with the region tool to add one.",
    exclude: "Draw them with the Exclude tool.",
    spawn_point: "Hold Shift with the spawner tool to add one. Each gets at most one enemy.",
  };
  return (
    <section>
      <h3>{kind === "region" ? "Areas" : KINDS[kind].plural}</h3>
      {pieces.map((piece, index) => {
        const { x, y, width, height } = piece.area;
        const open = piece === thing || studio.problemsIn(piece.path, piece.pointer).length > 0;
        return (
          <div key={index} class="stack">
            <button type="button" class="piece" aria-pressed={piece === thing} onClick={() => editor.select([piece])}>
              {kind === "spawn_point" ? `${x + 0.5}, ${y + 0.5}` : `${width} × ${height} at ${x}, ${y}`}
            </button>
            {open && (
              <fieldset class="plain" disabled={editor.isLocked(piece)}>
                <Fields studio={studio} path={piece.path} pointer={piece.pointer} />
              </fieldset>
            )}
          </div>
        );
      })}
      <small>{hints[kind]}</small>
    </section>
  );
}

function ThingPanel({ editor, thing }: { editor: MapEditor; thing: Thing }) {
  const { studio } = editor;
  const { path, ownerPointer, owner } = thing;
  const kind = ownerKind(thing.kind);
  const { name, icon, colour, fields } = KINDS[kind];
  const whole = studio.world.piecesOf(thing)[0] ?? thing;
  const pieces = PIECES[kind] ?? [];
  const item = textOf(owner.item_template);
  const inside = studio.world.spaces.find(({ indoors, id }) => indoors && id === textOf(owner.blueprint));
  const template = studio.world.template("item", item);
  const usual = isOneCell(kind, owner) ? fields.map((key) => key.replace(/^([xy])[12]$/, "$1")) : fields;
  const first = usual.filter((key) => Shape.at(path, ownerPointer).keys.includes(key));
  const unused = kind === "spawner" && hasSpawnPoints(owner) ? ["x", "y", "level"] : [];
  return (
    <>
      <section>
        <header class="row heading">
          <span class="emblem" style={{ color: colour }}>
            {item === "" ? (
              <Icon name={icon} />
            ) : (
              <Picture studio={studio} of={kind === "node" ? "node" : "item"} id={item} size={30} />
            )}
          </span>
          <div class="spacer clip">
            <h2 class="clip">{titleOf(whole)}</h2>
            <small title={path}>
              {name} · {path}
            </small>
          </div>
        </header>
        <div class="row">
          <Actions editor={editor} />
          <span class="spacer" />
          {inside && (
            <button type="button" onClick={() => editor.open(inside.key)}>
              Go inside
            </button>
          )}
          {template && (
            <button type="button" class="quiet" onClick={() => studio.reveal(template)}>
              Edit the item
            </button>
          )}
        </div>
      </section>
      <section>
        <fieldset class="plain" disabled={editor.isLocked(thing)}>
          <Fields
            key={isOneCell(kind, owner)}
            {...{ studio, path, first }}
            pointer={ownerPointer}
            omit={[...pieces.map((piece) => KINDS[piece].list), ...unused]}
            custom={customControls(editor, whole)}
          />
        </fieldset>
      </section>
      {pieces.map((piece) => (
        <Pieces key={piece} editor={editor} thing={thing} kind={piece} />
      ))}
      {kind === "item_spawn" && <ResetNow studio={studio} thing={thing} />}
    </>
  );
}

function ManyPanel({ editor }: { editor: MapEditor }) {
  const { selection } = editor;
  const kinds = [...new Set(selection.map((thing) => thing.kind))];
  return (
    <section>
      <h2>{count(selection.length, "thing")} selected</h2>
      <Actions editor={editor} />
      {kinds.map((kind) => {
        const alike = selection.filter((thing) => thing.kind === kind);
        return (
          <button key={kind} type="button" class="piece" title="Select only these" onClick={() => editor.select(alike)}>
            <Icon name={KINDS[kind].icon} />
            {count(alike.length, KINDS[kind].name.toLowerCase(), KINDS[kind].plural.toLowerCase())}
          </button>
        );
      })}
    </section>
  );
}

export function Inspector({ editor }: { editor: MapEditor }) {
  const { selection, sheet } = editor;
  const [thing] = selection;
  return (
    <aside class="side inspector" aria-label="Panel">
      {selection.length > 1 ? (
        <ManyPanel editor={editor} />
      ) : thing ? (
        <ThingPanel key={`${thing.path} ${thing.ownerPointer.join()}`} editor={editor} thing={thing} />
      ) : sheet ? (
        <SheetPanel key={sheet.path} editor={editor} sheet={sheet} />
      ) : (
        <SpacePanel editor={editor} />
      )}
    </aside>
  );
}
