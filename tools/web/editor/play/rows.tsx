// A list of items or quests, one to a line. In the file an entry is a plain id, or a table that says more.

import { useState } from "preact/hooks";

import { Picker } from "../forms/choices.js";
import { Control } from "../forms/controls.js";
import { Problems, setter } from "../forms/fields.js";
import { Shape } from "../model/schema.js";
import { isTable, listOf, textOf, valueAt, withKeys, type Table, type Value } from "../model/tree.js";
import { IconButton } from "../shell/icons.js";
import { labelOf } from "../shell/words.js";
import { Extras, type PartProps } from "./extras.js";

const COLUMNS = ["quantity", "price", "stock", "status", "stage"];
const UNSET: Table = { stock: "no limit", stage: "any" };
/** The key of an item that gives its price in each of a shop's lists. */
const PRICES: Table = { sells: "buy_price", buys: "sell_price" };

interface RowsProps extends PartProps {
  label: string;
  id?: string;
  /** Takes the whole list, or undefined in place of an empty one that is not required. */
  set: (value: Value) => void;
  required?: boolean;
  /** For a list that is not in a field, which would show them. */
  showProblems?: boolean;
}

function layoutOf({ path, pointer }: PartProps) {
  const shape = Shape.at(path, [...pointer, 0]);
  const referent = shape.keys.includes("quest") ? ("quest" as const) : ("item" as const);
  const columns = COLUMNS.filter((key) => shape.keys.includes(key));
  return { shape, referent, columns, others: shape.keys.filter((key) => key !== referent && !columns.includes(key)) };
}

function Row(props: RowsProps & { index: number; onRemove: () => void }) {
  const { studio, path, label, index, showProblems, onRemove } = props;
  const { shape, referent, columns, others } = layoutOf(props);
  const pointer = [...props.pointer, index];
  const entry = valueAt(studio.draft.tree(path), pointer);
  const table = isTable(entry) ? entry : { [referent]: entry ?? "" };
  const target = textOf(table[referent]);
  const used = Object.keys(table).some((key) => key !== referent && !columns.includes(key));
  const [open, setOpen] = useState(used);
  const write = setter(studio, { path, pointer }, label);
  const change = (key: string, value: Value) => {
    // A quest is asked for its status or its stage, never both.
    const rival = value !== undefined && referent === "quest" && { status: undefined, stage: undefined };
    write(withKeys(table, { ...rival, [key]: value }));
  };
  const listedPrice = () => {
    const [item, key] = [studio.world.template("item", target), textOf(PRICES[String(props.pointer.at(-1))])];
    return item && (item.value[key] ?? studio.world.inherited(item, key));
  };
  const fallbackOf = (key: string) =>
    key === "price" ? listedPrice() : (UNSET[key] ?? shape.inner(key).rule("default"));
  const problems = studio
    .problemsIn(path, pointer)
    .filter((one) => !others.includes(String(one.pointer[pointer.length])));
  return (
    <div class="stack" role="group" aria-label={target}>
      <div class="row columns">
        <Picker
          {...{ studio, path }}
          referents={[referent]}
          label={labelOf(referent)}
          value={target}
          onPick={({ id }) => id !== "" && write(isTable(entry) ? withKeys(entry, { [referent]: id }) : id)}
        />
        {columns.map((key) => (
          <div key={key} class={`cell ${key}`} title={shape.inner(key).description}>
            <Control
              {...{ studio, path }}
              pointer={[...pointer, key]}
              shape={shape.inner(key)}
              label={labelOf(key)}
              value={table[key]}
              fallback={key === "status" && table.stage !== undefined ? undefined : fallbackOf(key)}
              set={(value) => change(key, value)}
            />
          </div>
        ))}
        {others.length > 0 && (
          <IconButton
            icon={open || used ? "up" : "down"}
            label={`More about ${target}`}
            disabled={used}
            onClick={() => setOpen(!open)}
          />
        )}
        <IconButton icon="close" label={`Remove ${target}`} action={`remove ${index} ${target}`} onClick={onRemove} />
      </div>
      {(open || used) && (
        <div class="fields inset">
          <Extras
            {...{ studio, path, pointer }}
            offered={others}
            elsewhere={[referent, ...columns]}
            onUnfold={() => write(table)}
          />
        </div>
      )}
      {showProblems && <Problems problems={problems} />}
    </div>
  );
}

export function Rows(props: RowsProps) {
  const { studio, path, pointer, id, label, required, showProblems, set } = props;
  const { referent, columns, others } = layoutOf(props);
  const entries = listOf(valueAt(studio.draft.tree(path), pointer));
  const remove = (index: number) => {
    const rest = entries.filter((_, other) => other !== index);
    set(rest.length > 0 || required ? rest : undefined);
  };
  return (
    <div class="rows">
      {entries.length > 0 && (
        <div class="row columns" aria-hidden="true">
          <small class="spacer">{labelOf(referent)}</small>
          {columns.map((key) => (
            <small key={key} class={`cell ${key}`}>
              {labelOf(key)}
            </small>
          ))}
          {others.length > 0 && <span class="gap" />}
          <span class="gap" />
        </div>
      )}
      {entries.map((_, index) => (
        <Row key={`${index} of ${entries.length}`} {...props} index={index} onRemove={() => remove(index)} />
      ))}
      <Picker
        {...{ studio, path, id, label }}
        referents={[referent]}
        value=""
        placeholder={referent === "item" ? "Add an item…" : "Add a quest…"}
        onPick={(choice) => choice.id !== "" && set([...entries, choice.id])}
      />
      {showProblems && (
        <Problems problems={studio.problemsIn(path, pointer).filter((one) => one.pointer.length === pointer.length)} />
      )}
    </div>
  );
}
