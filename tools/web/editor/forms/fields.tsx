// The fields of one table of a file. Keys that the schemas do not know are shown too, and kept.

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

import type { Address } from "../model/placing.js";
import { Shape } from "../model/schema.js";
import { spawnCountNote } from "../model/spawn-points.js";
import { starterAt } from "../model/starters.js";
import { keysByStat } from "../model/stats.js";
import { child, flagOf, isTable, listOf, tableOf, textOf, valueAt, type Table, type Value } from "../model/tree.js";
import { Icon, IconButton } from "../shell/icons.js";
import type { Problem, Studio } from "../shell/studio.js";
import { labelOf, ticksAsTime } from "../shell/words.js";
import { Control, type ControlProps } from "./controls.js";
import { IdField } from "./id-field.js";
import { TextInput } from "./text-input.js";

export interface FieldsProps extends Address {
  studio: Studio;
  /** Always shown, in this order. Other keys are shown if they are set, and can be added. */
  first?: string[];
  /** These and no others, for a table that has more fields elsewhere. */
  only?: string[];
  /** Left to some other part of the page. */
  omit?: string[];
  inherited?: (key: string) => Value;
  /** In place of the usual labels, by key. */
  labels?: Record<string, string>;
  /** Controls to use in place of the usual ones. */
  custom?: Record<string, (props: ControlProps) => ComponentChildren>;
}

const LABELS: Table = {
  base_id: "Based on",
  call: "At a time",
  item_id: "Item",
  item_ids: "Items",
  max: "At most",
  mobile_id: "Mobile",
  mobile_ids: "Mobiles",
  npc_list_id: "NPC list",
  npc_list_ids: "NPC lists",
  npcs: "NPCs",
  pvp: "PvP",
  num_projectiles: "Projectiles",
  room_id: "Room",
  scatter_m: "Scatter (m)",
  script_id: "Script",
  weather_area_m: "Weather area (m)",
  yaw: "Yaw (radians)",
};

/** What an item spawn does without these keys, which no default can say. */
const UNSET: Table = { z: "on the surface", yaw: "random" };

/** Times in ticks whose names do not say so. */
const IN_TICKS = new Set([
  "cooldown",
  "recovery",
  "tick",
  "lifetime",
  "hover_duration",
  "effect_duration",
  "duration",
  "every",
]);

/** Keys that share a line. */
const TOGETHER = [
  ["x", "y"],
  ["x1", "y1"],
  ["x2", "y2"],
];
/** A table with no more keys than this shows them all. */
const FEW_KEYS = 5;
/** A longer list of tables is edited as JSON, which is quicker to show. */
const MOST_ENTRIES = 200;

export function Problems({ problems }: { problems: Problem[] }) {
  return (
    <>
      {problems.map(({ severity, message }, index) => (
        <small key={index} class={`problem ${severity}`} role={severity === "error" ? "alert" : undefined}>
          <Icon name="warning" />
          {message}
        </small>
      ))}
    </>
  );
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="field">
      <span class="label">{label}</span>
      <div class="control">{children}</div>
    </div>
  );
}

export function setter(studio: Studio, { path, pointer }: Address, label: string): (value: Value) => void {
  return (value) => studio.edit(`Change ${label.toLowerCase()}`, (batch) => batch.set(path, pointer, value));
}

function noteOn(key: string, value: Value, table: Table): string | undefined {
  if (key === "spawn_count_range") {
    return spawnCountNote(table);
  }
  if (key === "respawn_ticks" && flagOf(table.once_per_character)) {
    return "Not used: each character takes it once.";
  }
  if (key === "respawn_ticks" && value === 0) {
    return "Never comes back.";
  }
  return (key.endsWith("_ticks") || IN_TICKS.has(key)) && typeof value === "number" ? ticksAsTime(value) : undefined;
}

/** A list of tables, each with its own fields. */
function Entries({ studio, path, pointer, label, value, required, set }: ControlProps) {
  const entries = listOf(value);
  const drop = (index: number) => {
    const rest = entries.filter((_, other) => other !== index);
    set(rest.length > 0 || required ? rest : undefined);
  };
  return (
    <>
      {entries.map((_, index) => (
        <div key={`${index} of ${entries.length}`} class="entry">
          <Fields studio={studio} path={path} pointer={[...pointer, index]} />
          <IconButton
            icon="close"
            label={`Remove entry ${index + 1}`}
            action={`remove entry ${index}`}
            onClick={() => drop(index)}
          />
        </div>
      ))}
      <button type="button" class="quiet add" aria-label={`Add to ${label}`} onClick={() => set([...entries, {}])}>
        <Icon name="plus" />
        Add
      </button>
    </>
  );
}

function nesting({ shape, value }: ControlProps): "table" | "entries" | undefined {
  const only = (type: string) => value === undefined && shape.types.length === 1 && shape.types[0] === type;
  if (isTable(value) || only("object")) {
    return "table";
  }
  const tables = Array.isArray(value) && value.every(isTable);
  return shape.inner(0).keys.length > 0 && ((tables && value.length <= MOST_ENTRIES) || only("array"))
    ? "entries"
    : undefined;
}

/** Some keys take a plain value or a table that says more. A description's text is its base, and a tag query's its `all`. */
function asTable({ path, pointer, shape, value }: ControlProps): Table {
  const home = ["base", "all", "text"].find((key) => shape.keys.includes(key));
  return home === undefined || value === undefined ? (starterAt(path, pointer)?.value ?? {}) : { [home]: value };
}

function Field({ keys, owner, table, shape }: { keys: string[]; owner: FieldsProps; table: Table; shape: Shape }) {
  const { studio, path, inherited, custom } = owner;
  const id = useId();
  const step = owner.pointer.at(-1);
  const optional =
    typeof step === "string" && step !== "description" && !Shape.at(path, owner.pointer.slice(0, -1)).requires(step);
  const controls = keys.map((key, index): ControlProps => {
    const [pointer, inner] = [[...owner.pointer, key], shape.inner(key)];
    const known = child(owner.labels, key) ?? child(LABELS, key);
    const stat = keysByStat(studio.world, path, owner.pointer)?.find((one) => one.id === key)?.name;
    const label = stat ?? (!shape.keys.includes(key) ? key : typeof known === "string" ? known : labelOf(key));
    return {
      ...{ studio, path, pointer, label, shape: inner, id: `${id}-${index}` },
      value: child(table, key) ?? undefined,
      fallback:
        inherited?.(key) ??
        inner.rule("default") ??
        (table.item_template === undefined ? undefined : child(UNSET, key)),
      required: shape.requires(key),
      disabled: key === "respawn_ticks" && flagOf(table.once_per_character),
      set(value) {
        // A table such as a spawner's trigger goes with its last key.
        const last = value === undefined && optional && Object.keys(table).every((other) => other === key);
        setter(studio, { path, pointer: last ? owner.pointer : pointer }, label)(value);
      },
    };
  });
  const [[key = ""], [first]] = [keys, controls];
  if (!first) {
    return null;
  }
  const [list] = owner.pointer;
  const isDeclaration = owner.pointer.length === 2 && (list === "stat" || list === "resource");
  const renamer = ({ id, value }: ControlProps) => (
    <IdField {...{ studio, path, id }} pointer={owner.pointer} current={textOf(value)} problem={() => undefined} />
  );
  const customs = isDeclaration ? { id: renamer, ...custom } : custom;
  const customFor = (name = "") => (customs && Object.hasOwn(customs, name) ? customs[name] : undefined);
  const nested = customFor(key) ? undefined : nesting(first);
  const problems = controls.flatMap(({ pointer }) => studio.problemsIn(path, pointer));
  if (nested) {
    return (
      <fieldset title={first.shape.description}>
        <legend>
          {first.label}
          {first.value !== undefined && !first.required && (
            <IconButton
              icon="close"
              label={`Remove ${first.label}`}
              action={`remove ${first.label}`}
              onClick={() => first.set(undefined)}
            />
          )}
        </legend>
        {nested === "table" ? <Fields studio={studio} path={path} pointer={first.pointer} /> : <Entries {...first} />}
        {nested === "entries" && (
          <Problems problems={problems.filter((one) => one.pointer.length === first.pointer.length)} />
        )}
      </fieldset>
    );
  }
  const note = noteOn(key, first.value ?? first.fallback, table);
  return (
    <div class="field" title={first.shape.description}>
      <label class="label" for={first.id}>
        {controls.map((control) => control.label).join(", ")}
      </label>
      <div class={keys.length > 1 ? "control pair" : "control"}>
        {controls.map((props, index) => customFor(keys[index])?.(props) ?? <Control key={index} {...props} />)}
        {note !== undefined && <small>{note}</small>}
        {first.shape.keys.length > 0 && (
          <button type="button" class="quiet add" onClick={() => first.set(asTable(first))}>
            <Icon name="plus" />
            {first.shape.keys.includes("base")
              ? "Variants"
              : first.shape.keys.includes("all")
                ? "More choices"
                : "Define it here"}
          </button>
        )}
      </div>
      <Problems problems={problems} />
    </div>
  );
}

export function Fields(props: FieldsProps) {
  const { studio, path, pointer, only, omit = [], inherited } = props;
  // A field stays while it is being emptied and typed in again.
  const [seen] = useState(() => new Set<string>());
  const [added, setAdded] = useState<string[]>([]);
  const table = tableOf(valueAt(studio.draft.tree(path), pointer));
  const shape = Shape.at(path, pointer);
  const known = shape.keys.filter((key) => !omit.includes(key));
  const needed = known.filter((key) => known.length <= FEW_KEYS || shape.requires(key));
  // An entry that was just added must show something to fill in.
  const isBlankEntry = typeof pointer.at(-1) === "number" && Object.keys(table).length === 0;
  const [opening] = useState(isBlankEntry && needed.length === 0 ? known.slice(0, FEW_KEYS) : []);
  const usual = props.first ?? starterAt(path, pointer)?.fields ?? [...needed, ...opening];
  Object.keys(table).forEach((key) => seen.add(key));
  const passedOn = known.filter((key) => inherited?.(key) !== undefined && key !== "renamed_from");
  const wanted = new Set([...usual.filter((key) => known.includes(key)), ...passedOn, ...seen, ...added]);
  const keys = [...(only ?? wanted)].filter((key) => !omit.includes(key) && key !== "$schema");
  const lines = keys.flatMap((key) => {
    const pair = TOGETHER.find((pair) => pair.includes(key) && pair.every((one) => keys.includes(one)));
    return pair ? (pair[0] === key ? [pair] : []) : [[key]];
  });
  const stats = keysByStat(studio.world, path, pointer);
  const offered = stats ?? [...known].sort().map((id) => ({ id, name: props.labels?.[id] ?? labelOf(id) }));
  const others = offered.filter(({ id }) => !wanted.has(id));
  const addKey = (key: string): undefined => {
    if (key.trim() !== "") {
      setAdded([...added, key.trim()]);
    }
  };
  const own = studio.problemsIn(path, pointer).filter((problem) => {
    const key = problem.pointer[pointer.length];
    return key === undefined || !(wanted.has(String(key)) || omit.includes(String(key)));
  });

  return (
    <div class="fields">
      {!only && <Problems problems={own} />}
      {lines.map((line) => (
        <Field key={line.join()} keys={line} owner={props} table={table} shape={shape} />
      ))}
      {shape.keys.length === 0 && !stats && (
        <TextInput label="Add a key" placeholder="Add a key…" patient value="" accept={addKey} />
      )}
      {others.length > 0 && !only && (
        <select
          class="more"
          aria-label={stats ? `Add to ${labelOf(String(pointer.at(-1)))}` : "Add a field"}
          value=""
          onChange={(event) => setAdded([...added, event.currentTarget.value])}
        >
          <option value="">{stats ? "Add…" : "Add a field…"}</option>
          {others.map(({ id, name }) => (
            <option key={id} value={id} title={shape.inner(id).description}>
              {name}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
