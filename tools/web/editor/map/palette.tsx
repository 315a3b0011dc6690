// The left of the map view: the tools, the space on show, what the tool puts down, and the layers.

import { useMemo } from "preact/hooks";

import { ChoiceList, choicesOf } from "../forms/choices.js";
import { KINDS, LAYERS, type KindId } from "../model/kinds.js";
import type { Referent } from "../model/references.js";
import { Icon, IconButton } from "../shell/icons.js";
import { toggled, type MapEditor } from "./map-editor.js";
import { LARGEST_BRUSH } from "./keys.js";
import { isUsable, TOOLS } from "./tools.js";

type Chooser = "terrain" | "item_spawn" | "node" | "building" | "spawner" | "region";

const CHOOSERS: Record<Chooser, { label: string; referents: Referent[] }> = {
  terrain: { label: "terrains", referents: ["terrain"] },
  item_spawn: { label: "items", referents: ["item"] },
  node: { label: "items", referents: ["item"] },
  building: { label: "interiors", referents: ["blueprint"] },
  spawner: { label: "encounters", referents: ["encounter"] },
  region: { label: "mobiles, lists and items", referents: ["mobile", "npc_list", "item"] },
};

const STROKES = { brush: "Brush", rectangle: "Rectangle", fill: "Fill" } as const;

export function Toolbar({ editor }: { editor: MapEditor }) {
  const groups = TOOLS.map((group) => group.filter((tool) => isUsable(tool, editor.space)));
  return (
    <div class="toolbar" role="toolbar" aria-label="Tools" aria-orientation="vertical">
      {groups.map((group, index) => (
        <div key={index} hidden={group.length === 0}>
          {group.map(({ id, icon, name, key }) => (
            <IconButton
              key={id}
              icon={icon}
              label={name}
              keys={key?.toUpperCase()}
              pressed={editor.tool === id}
              onClick={() => editor.take(id)}
            />
          ))}
        </div>
      ))}
    </div>
  );
}

function Choices({ editor, tool }: { editor: MapEditor; tool: Chooser }) {
  const { studio, palette } = editor;
  const { label, referents } = CHOOSERS[tool];
  const choices = useMemo(() => {
    const all = referents.flatMap((referent) => choicesOf(studio.world, referent));
    const none = { terrain: "(rub out)", spawner: "(the area's own)" }[tool as string];
    return none === undefined ? all : [{ referent: "script" as const, id: "", name: none }, ...all];
  }, [studio.world, tool]);
  const valueOf = ({ referent, id }: { referent: Referent; id: string }) =>
    tool === "region" ? `${referent} ${id}` : id;
  return (
    <ChoiceList
      key={label}
      {...{ studio, choices, label }}
      isPicked={(choice) => valueOf(choice) === palette[tool]}
      onPick={(choice) => editor.choose({ [tool]: valueOf(choice) })}
    />
  );
}

function Brush({ editor }: { editor: MapEditor }) {
  const { stroke, size } = editor.palette;
  return (
    <>
      <div class="segmented">
        {(Object.keys(STROKES) as (keyof typeof STROKES)[]).map((mode) => (
          <button
            key={mode}
            type="button"
            aria-pressed={stroke === mode}
            onClick={() => editor.choose({ stroke: mode })}
          >
            {STROKES[mode]}
          </button>
        ))}
      </div>
      {stroke === "brush" && (
        <label class="row">
          <span class="faint">Size</span>
          <input
            class="spacer"
            type="range"
            min={1}
            max={LARGEST_BRUSH}
            value={size}
            onInput={(event) => editor.choose({ size: event.currentTarget.valueAsNumber })}
          />
          <span class="number">{size}</span>
        </label>
      )}
    </>
  );
}

function Layers({ editor }: { editor: MapEditor }) {
  const { hidden, lockedLayers, grid, names } = editor.preferences;
  const things = editor.studio.world.things(editor.space.key);
  const counts = useMemo(() => {
    const owners = new Map<KindId, Set<unknown>>(LAYERS.map((layer) => [layer, new Set()]));
    things.forEach(({ kind, owner }) => owners.get(kind)?.add(owner));
    return owners;
  }, [things]);
  const layers = LAYERS.filter((layer) => counts.get(layer)?.size);
  return (
    <section class="layers" aria-label="Layers">
      <h3>Layers</h3>
      <div>
        {layers.map((layer) => {
          const { plural, icon, colour } = KINDS[layer];
          const [unseen, locked] = [hidden.includes(layer), lockedLayers.includes(layer)];
          return (
            <div key={layer} class={unseen ? "layer row faint" : "layer row"}>
              <span class="row" style={{ color: colour }}>
                <Icon name={icon} />
              </span>
              <span class="clip spacer">{plural}</span>
              <small>{counts.get(layer)?.size.toLocaleString("en")}</small>
              <IconButton
                icon={unseen ? "hidden" : "eye"}
                label={`Hide ${plural.toLowerCase()}`}
                pressed={unseen}
                onClick={() => editor.prefer({ hidden: toggled(hidden, layer) })}
              />
              <IconButton
                icon={locked ? "lock" : "unlocked"}
                label={`Lock ${plural.toLowerCase()}`}
                pressed={locked}
                onClick={() => editor.prefer({ lockedLayers: toggled(lockedLayers, layer) })}
              />
            </div>
          );
        })}
      </div>
      <div class="row">
        <label class="row spacer">
          <input type="checkbox" checked={grid} onChange={() => editor.prefer({ grid: !grid })} />
          Grid
        </label>
        <label class="row spacer">
          <input type="checkbox" checked={names} onChange={() => editor.prefer({ names: !names })} />
          Names
        </label>
      </div>
    </section>
  );
}

export function Palette({ editor, onNewInterior }: { editor: MapEditor; onNewInterior: () => void }) {
  const { spaces } = editor.studio.world;
  const tool = TOOLS.flat().find(({ id }) => id === editor.tool);
  const options = (indoors: boolean) =>
    spaces
      .filter((space) => space.indoors === indoors)
      .map(({ key, name }) => (
        <option key={key} value={key}>
          {name}
        </option>
      ));
  return (
    <aside class="side palette">
      <section>
        <div class="row">
          <select
            class="spacer"
            aria-label="Map or interior"
            value={editor.space.key}
            onChange={({ currentTarget: list }) => {
              editor.open(list.value);
              list.blur();
            }}
          >
            <optgroup label="Maps">{options(false)}</optgroup>
            <optgroup label="Interiors">{options(true)}</optgroup>
          </select>
          <IconButton icon="plus" label="New interior" onClick={onNewInterior} />
        </div>
      </section>
      <section class={editor.tool in CHOOSERS ? "grow" : ""}>
        <h3>{tool?.name}</h3>
        <small>{tool?.hint}</small>
        {editor.tool === "terrain" && <Brush editor={editor} />}
        {editor.tool in CHOOSERS && <Choices editor={editor} tool={editor.tool as Chooser} />}
      </section>
      <Layers editor={editor} />
    </aside>
  );
}
