// Edits the entries of a weighted loot table or of an NPC list.

import { useState } from "preact/hooks";

import { Picker, type Choice } from "../forms/choices.js";
import { Control } from "../forms/controls.js";
import { Fields, Problems, setter } from "../forms/fields.js";
import type { Referent } from "../model/references.js";
import { Shape } from "../model/schema.js";
import type { Template } from "../model/templates.js";
import { listOf, numberOf, tableOf, textOf, withKeys, type Table } from "../model/tree.js";
import { Icon, IconButton } from "../shell/icons.js";
import type { Studio } from "../shell/studio.js";
import { labelOf, percent } from "../shell/words.js";

interface Style {
  /** What an entry gives, or else the table that it rolls. */
  plain: { key: string; referent: Referent };
  nested: { key: string; referent: Referent };
  label: string;
}

const LOOT: Style = {
  plain: { key: "item_id", referent: "item" },
  nested: { key: "loot_template_id", referent: "loot" },
  label: "Item or table",
};
const NPCS: Style = {
  plain: { key: "mobile_id", referent: "mobile" },
  nested: { key: "npc_list_id", referent: "npc_list" },
  label: "Mobile or list",
};

/** A table may have ten thousand entries, which are shown this many at a time. */
const PAGE = 100;

function naming({ plain, nested }: Style, entry: Table, { id, referent }: Choice): Table {
  const { key } = referent === nested.referent ? nested : plain;
  return withKeys(entry, { [plain.key]: undefined, [nested.key]: undefined, [key]: id || undefined });
}

function Entry({
  studio,
  template,
  index,
  entry,
  total,
}: {
  studio: Studio;
  template: Template;
  index: number;
  entry: Table;
  total: number;
}) {
  const { path } = template;
  const pointer = [...template.pointer, "entries", index];
  const loot = template.family === "loot";
  const style = loot ? LOOT : NPCS;
  const [own, other] =
    entry[style.nested.key] === undefined ? [style.plain, style.nested] : [style.nested, style.plain];
  const usual = [own.key, other.key, "weight", "amount"];
  const [open, setOpen] = useState(Object.keys(entry).some((key) => !usual.includes(key) && key !== "comment"));
  const write = setter(studio, { path, pointer }, "entry");
  const control = (key: string) => {
    const place = { path, pointer: [...pointer, key] };
    return (
      <Control
        {...place}
        studio={studio}
        shape={Shape.at(path, place.pointer)}
        label={labelOf(key)}
        value={entry[key]}
        fallback={1}
        set={setter(studio, place, key)}
      />
    );
  };
  return (
    <div class="drop weighted" role="group" aria-label={textOf(entry[own.key]) || "Nothing"}>
      <Picker
        {...{ studio, path }}
        label={style.label}
        referents={[own.referent, other.referent]}
        value={textOf(entry[own.key])}
        placeholder="nothing"
        onPick={(choice) => write(naming(style, entry, choice))}
      />
      {control("weight")}
      <span class="number faint">{percent(numberOf(entry.weight, 1) / total, 3)}</span>
      {loot ? control("amount") : <span />}
      {loot ? <IconButton icon="filter" label="Conditions" pressed={open} onClick={() => setOpen(!open)} /> : <span />}
      <IconButton icon="close" label="Remove" action="remove entry" onClick={() => write(undefined)} />
      {open && <Fields {...{ studio, path, pointer }} omit={usual} />}
      <Problems
        problems={studio
          .problemsIn(path, pointer)
          .filter((problem) => !open || usual.includes(String(problem.pointer.at(-1))))}
      />
    </div>
  );
}

export function Weighted({ studio, template }: { studio: Studio; template: Template }) {
  const [shown, setShown] = useState(PAGE);
  const { path } = template;
  const pointer = [...template.pointer, "entries"];
  const loot = template.family === "loot";
  const style = loot ? LOOT : NPCS;
  const entries = listOf(template.value.entries);
  const total = entries.reduce((sum: number, entry) => sum + numberOf(tableOf(entry).weight, 1), 0);
  const append = (entry: Table) => {
    setter(studio, { path, pointer }, "entries")([...entries, entry]);
    setShown(Math.max(shown, entries.length + 1));
  };
  return (
    <div class="stack">
      <Problems
        problems={studio.problemsIn(path, pointer).filter((problem) => problem.pointer.length === pointer.length)}
      />
      <div class="drop weighted captions" hidden={entries.length === 0}>
        <small>{style.label}</small>
        <small>Weight</small>
        <small class="number">Share</small>
        <small>{loot && "Amount"}</small>
      </div>
      {entries.slice(0, shown).map((entry, index) => (
        <Entry key={`${index} of ${entries.length}`} {...{ studio, template, index, total }} entry={tableOf(entry)} />
      ))}
      {entries.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show more of the {entries.length.toLocaleString("en")}
        </button>
      )}
      <Picker
        {...{ studio, path }}
        label="Add an entry"
        placeholder={loot ? "Add an item or a table…" : "Add a mobile or a list…"}
        referents={[style.plain.referent, style.nested.referent]}
        value=""
        onPick={(choice) => choice.id !== "" && append(naming(style, {}, choice))}
      />
      {loot && (
        <button type="button" class="quiet add" onClick={() => append({ weight: 1 })}>
          <Icon name="plus" />
          Add a chance of nothing
        </button>
      )}
    </div>
  );
}
