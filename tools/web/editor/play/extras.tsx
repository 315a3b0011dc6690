// The keys of a table that stay folded, as a row of buttons, until they are used.

import { useState } from "preact/hooks";

import type { ControlProps } from "../forms/controls.js";
import { Fields, setter } from "../forms/fields.js";
import type { Address } from "../model/placing.js";
import { Shape } from "../model/schema.js";
import { isTable, listOf, tableOf, textOf, valueAt } from "../model/tree.js";
import { Icon, IconButton } from "../shell/icons.js";
import type { Studio } from "../shell/studio.js";
import { labelOf } from "../shell/words.js";
import { Rows } from "./rows.js";

export interface PartProps extends Address {
  studio: Studio;
}

const LABELS: Record<string, string> = {
  when: "Only if",
  requires: "Only if",
  items: "Has items",
  level: "Level at least",
  end: "May end here",
  keep: "Player keeps them",
  says: "NPC answers",
};

const TABLES = new Set(["when", "unless", "requires", "actions"]);

/** Any number of a few words, such as the seasons. */
function Toggles({ label, shape, value, set }: ControlProps) {
  const chosen = value === undefined ? [] : listOf([value].flat());
  return (
    <div class="toggles" role="group" aria-label={label}>
      {shape.options.map((option) => {
        const pressed = chosen.includes(option);
        const next = pressed ? chosen.filter((other) => other !== option) : [...chosen, option];
        return (
          <button
            key={option}
            type="button"
            aria-pressed={pressed}
            onClick={() => set(next.length > 0 ? next : undefined)}
          >
            {textOf(option)}
          </button>
        );
      })}
    </div>
  );
}

const rows = (props: ControlProps) => <Rows {...props} />;
const toggles = (props: ControlProps) => <Toggles {...props} />;

/** For the keys of a condition, of a choice's actions and of a reward. */
export const CONTROLS = {
  ...{ items: rows, quests: rows, take: rows, give: rows },
  ...{ time: toggles, season: toggles, weather: toggles },
};

interface ExtrasProps extends PartProps {
  /** Any other key that the table has is unfolded too, unless it is in `elsewhere`. */
  offered: string[];
  elsewhere: string[];
  labels?: Record<string, string>;
  /** Makes a table of an entry that is a plain id. */
  onUnfold?: () => void;
}

export function Extras({ studio, path, pointer, offered, elsewhere, labels: own, onUnfold }: ExtrasProps) {
  // A key stays unfolded while it is being emptied and typed in again.
  const [unfolded] = useState(() => new Set<string>());
  const [, redraw] = useState({});
  const value = valueAt(studio.draft.tree(path), pointer);
  const shape = Shape.at(path, pointer);
  const labels = { ...LABELS, ...own };
  const nameOf = (key: string) => (Object.hasOwn(labels, key) ? labels[key] : undefined) ?? labelOf(key);
  Object.keys(tableOf(value)).forEach((key) => unfolded.add(key));
  const shown = [...new Set([...offered, ...unfolded])].filter(
    (key) => isTable(value) && unfolded.has(key) && !elsewhere.includes(key),
  );
  const unfold = (key: string) => {
    onUnfold?.();
    unfolded.add(key);
    redraw({});
  };
  const remove = (key: string) => {
    setter(studio, { path, pointer: [...pointer, key] }, nameOf(key))(undefined);
    unfolded.delete(key);
    redraw({});
  };
  return (
    <>
      {shown.map((key) =>
        TABLES.has(key) ? (
          <fieldset key={key} aria-label={nameOf(key)} title={shape.inner(key).description}>
            <legend>
              {nameOf(key)}
              <IconButton
                icon="close"
                label={`Remove ${nameOf(key)}`}
                action={`remove ${[...pointer, key].join()}`}
                onClick={() => remove(key)}
              />
            </legend>
            <Fields {...{ studio, path }} pointer={[...pointer, key]} first={[]} labels={LABELS} custom={CONTROLS} />
          </fieldset>
        ) : (
          <Fields key={key} {...{ studio, path, pointer, labels }} only={[key]} />
        ),
      )}
      <div class="folded">
        {offered
          .filter((key) => !shown.includes(key))
          .map((key) => (
            <button
              key={key}
              type="button"
              class="quiet"
              title={shape.inner(key).description}
              onClick={() => unfold(key)}
            >
              <Icon name="plus" />
              {nameOf(key)}
            </button>
          ))}
      </div>
    </>
  );
}
