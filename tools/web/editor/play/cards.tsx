// A list of tables whose order matters: nodes, choices, stages and objectives.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { Problems } from "../forms/fields.js";
import { IdField } from "../forms/id-field.js";
import { freshId } from "../model/placing.js";
import { Shape } from "../model/schema.js";
import { child, idOf, listOf, valueAt, type Pointer, type Table } from "../model/tree.js";
import { Icon, IconButton } from "../shell/icons.js";
import { deleteAndReport } from "../shell/places.js";
import { labelOf } from "../shell/words.js";
import type { PartProps } from "./extras.js";

interface CardsProps extends PartProps {
  noun: string;
  /** What others know an entry as. With this, each has an id. */
  referent?: "dialogue_node" | "stage";
  blank: Table;
  /** On the line of its buttons, for an entry without an id. */
  head?: (pointer: Pointer) => ComponentChildren;
  body: (pointer: Pointer) => ComponentChildren;
  /** The keys that `head` edits. */
  headKeys?: string[];
}

export function Cards({
  studio,
  path,
  pointer: list,
  noun,
  referent,
  blank,
  head,
  body,
  headKeys = ["id"],
}: CardsProps) {
  // What is unfolded in a card must not stay behind when the card moves.
  const [moves, setMoves] = useState(0);
  const entries = listOf(valueAt(studio.draft.tree(path), list));
  const taken = (id: string) => entries.some((entry) => idOf(entry) === id);
  const add = () =>
    studio.edit(`Add ${noun}`, (batch) =>
      batch.append(path, list, { ...(referent && { id: freshId(noun, taken) }), ...blank }),
    );
  const move = (index: number, by: number) => {
    const moved = [...entries];
    moved.splice(index + by, 0, ...moved.splice(index, 1));
    studio.edit(`Move ${noun}`, (batch) => batch.set(path, list, moved));
    setMoves(moves + 1);
  };
  const remove = (index: number) => {
    const pointer = [...list, index];
    const required = Shape.at(path, list.slice(0, -1)).requires(String(list.at(-1)));
    deleteAndReport(studio, referent ? [{ path, pointer }] : [], () =>
      studio.edit(`Remove ${noun}`, (batch) =>
        batch.set(path, entries.length > 1 || required ? pointer : list, undefined),
      ),
    );
  };
  /** Those of a table as a whole, and of these keys. */
  const problemsOf = (pointer: Pointer, keys: string[]) =>
    studio.problemsIn(path, pointer).filter((problem) => {
      const key = problem.pointer[pointer.length];
      return key === undefined || keys.includes(String(key));
    });

  return (
    <>
      {entries.map((entry, index) => {
        const pointer = [...list, index];
        const name = `${noun} ${referent ? idOf(entry) : index + 1}`;
        return (
          <div
            key={`${index} of ${entries.length} after ${moves}`}
            class={referent ? "card named" : "card"}
            role="group"
            aria-label={labelOf(noun) + name.slice(noun.length)}
            data-pointer={pointer.join("/")}
          >
            <div class="row columns">
              {referent && <strong>{labelOf(noun)}</strong>}
              {referent && (
                <div class="spacer control">
                  <IdField
                    {...{ studio, path, pointer }}
                    label={`${labelOf(noun)} id`}
                    current={idOf(entry)}
                    problem={(id) => (taken(id) ? "Another has this id." : undefined)}
                  />
                </div>
              )}
              {head?.(pointer)}
              <IconButton icon="up" label={`Move ${name} up`} disabled={index === 0} onClick={() => move(index, -1)} />
              <IconButton
                icon="down"
                label={`Move ${name} down`}
                disabled={child(entries, index + 1) === undefined}
                onClick={() => move(index, 1)}
              />
              <IconButton
                icon={referent ? "trash" : "close"}
                label={`Remove ${name}`}
                action={`remove ${pointer.join()} of ${entries.length}`}
                onClick={() => remove(index)}
              />
            </div>
            <Problems problems={problemsOf(pointer, headKeys)} />
            {body(pointer)}
          </div>
        );
      })}
      <Problems problems={problemsOf(list, [])} />
      <button type="button" class={referent ? "add" : "quiet add"} onClick={add}>
        <Icon name="plus" />
        Add {/^[aeiou]/.test(noun) ? "an" : "a"} {noun}
      </button>
    </>
  );
}
