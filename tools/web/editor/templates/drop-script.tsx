// Edits a drop script: a flat list of entries, or groups of them.

import { Picker } from "../forms/choices.js";
import { Fields, Problems, setter } from "../forms/fields.js";
import { TextInput } from "../forms/text-input.js";
import { formatDrop, parseDrop, type DropEntry } from "../model/drop-entry.js";
import type { Address } from "../model/placing.js";
import { isTable, listOf, textOf, valueAt, type Json } from "../model/tree.js";
import { Icon, IconButton } from "../shell/icons.js";
import type { Studio } from "../shell/studio.js";

interface PartProps extends Address {
  studio: Studio;
}

export function amountProblem(text: string): string | undefined {
  return /^(\d+( *- *\d+)?)?$/.test(text) ? undefined : "Give a quantity such as 2, or a range such as 1-3.";
}

function chanceProblem(text: string): string | undefined {
  const good = /^(\d+\.?\d*|\.\d+)? *%?$/.test(text) && !(parseFloat(text) > 100);
  return good ? undefined : "Give a chance from 0 to 100, with a point for decimals.";
}

/** An entry is text, or a table with that text under `drop` beside its conditions. */
function Entry({ studio, path, pointer, value, onRemove }: PartProps & { value: Json; onRemove: () => void }) {
  const conditional = isTable(value);
  const text = textOf(conditional ? value.drop : value);
  const entry = parseDrop(text);
  const write = setter(studio, { path, pointer: conditional ? [...pointer, "drop"] : pointer }, "drop");
  const change = (changes: Partial<DropEntry>) => write(formatDrop({ ...entry, ...changes }));
  const part = (key: "chance" | "quantity", problemOf: (text: string) => string | undefined) => (typed: string) => {
    const problem = problemOf(typed.trim());
    if (problem === undefined) {
      change({ [key]: typed.trim() });
    }
    return problem;
  };
  return (
    <div class="drop" role="group" aria-label={entry.target}>
      <Picker
        {...{ studio, path }}
        label="Item or table"
        referents={entry.nested ? ["loot", "item"] : ["item", "loot"]}
        value={entry.target}
        onPick={({ id, referent }) => id !== "" && change({ target: id, nested: referent === "loot" })}
      />
      <TextInput
        label="Chance"
        value={entry.chance}
        placeholder={entry.nested ? "as is" : "100"}
        accept={part("chance", chanceProblem)}
      />
      <TextInput label="Quantity" value={entry.quantity} placeholder="1" accept={part("quantity", amountProblem)} />
      <IconButton
        icon="filter"
        label="Conditions"
        pressed={conditional}
        onClick={() => setter(studio, { path, pointer }, "conditions")(conditional ? text : { drop: text })}
      />
      <IconButton icon="close" label="Remove" action="remove entry" onClick={onRemove} />
      {conditional && <Fields {...{ studio, path, pointer }} omit={["drop"]} />}
      <Problems
        problems={studio
          .problemsIn(path, pointer)
          .filter((problem) => !conditional || problem.pointer.at(-1) === "drop")}
      />
    </div>
  );
}

/** `pointer` is the list of entries. That of a group starts with its kind. */
function Entries({ studio, path, pointer, first, onEmpty }: PartProps & { first: number; onEmpty?: () => void }) {
  const list = listOf(valueAt(studio.draft.tree(path), pointer));
  const write = setter(studio, { path, pointer }, "drops");
  const remove = (index: number) =>
    onEmpty && list.length === 1 ? onEmpty() : write(list.filter((_, other) => other !== index));
  return (
    <>
      {list.length > first && (
        <div class="drop captions">
          <small>Item or table</small>
          <small>Chance %</small>
          <small>Quantity</small>
        </div>
      )}
      {list.map((value, index) =>
        index < first ? null : (
          <Entry
            key={`${index} of ${list.length}`}
            {...{ studio, path, value }}
            pointer={[...pointer, index]}
            onRemove={() => remove(index)}
          />
        ),
      )}
      <Picker
        {...{ studio, path }}
        label="Add a drop"
        placeholder="Add an item or a table…"
        referents={["item", "loot"]}
        value=""
        onPick={({ id, referent }) =>
          id !== "" &&
          write([...list, formatDrop({ target: id, nested: referent === "loot", chance: "", quantity: "" })])
        }
      />
    </>
  );
}

/** `pointer` is its `drops`. `onEmpty` is called in place of removing the last entry or group. */
export function DropScript({ studio, path, pointer, onEmpty }: PartProps & { onEmpty?: () => void }) {
  const drops = listOf(valueAt(studio.draft.tree(path), pointer));
  const grouped = drops.some((entry) => Array.isArray(entry));
  const write = setter(studio, { path, pointer }, "drops");
  const asGroups = grouped || drops.length === 0 ? drops : [["any", ...drops]];
  const removeGroup = (index: number) =>
    onEmpty && drops.length === 1 ? onEmpty() : write(drops.filter((_, other) => other !== index));
  return (
    <div class="stack">
      <Problems
        problems={studio
          .problemsIn(path, pointer)
          .filter((problem) => problem.pointer.length <= pointer.length + Number(grouped))}
      />
      {!grouped && <Entries {...{ studio, path, pointer, onEmpty }} first={0} />}
      {(grouped ? drops : []).map((group, index) => (
        <div key={`${index} of ${drops.length}`} class="group stack">
          <div class="row">
            <select
              aria-label="How the group is rolled"
              value={textOf(listOf(group)[0])}
              onChange={(event) =>
                setter(studio, { path, pointer: [...pointer, index, 0] }, "group")(event.currentTarget.value)
              }
            >
              <option value="any">Any of these, each on its own</option>
              <option value="one">At most one of these</option>
            </select>
            <span class="spacer" />
            <IconButton
              icon="trash"
              label="Remove the group"
              action={`remove group ${index}`}
              onClick={() => removeGroup(index)}
            />
          </div>
          <Entries {...{ studio, path }} pointer={[...pointer, index]} first={1} />
        </div>
      ))}
      <button type="button" class="quiet add" onClick={() => write([...asGroups, ["one"]])}>
        <Icon name="plus" />
        Add a group
      </button>
    </div>
  );
}
