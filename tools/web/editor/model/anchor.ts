// A place in a file that can be found again after entries have been added to or removed from its lists.

import { child, idOf, listOf, type Pointer, type Value } from "./tree.js";

interface ListStep {
  index: number;
  entry: Value;
  length: number;
}

export interface Anchor {
  path: string;
  steps: (string | ListStep)[];
}

export function anchorAt(path: string, tree: Value, pointer: Pointer): Anchor {
  let value = tree;
  const steps = pointer.map((step) => {
    const { length } = listOf(value);
    value = child(value, step);
    return typeof step === "string" ? step : { index: step, entry: value, length };
  });
  return { path, steps };
}

function indexIn(list: Value[], { index, entry, length }: ListStep): number {
  const id = idOf(entry);
  const same = (other: Value) => other === entry || (id !== "" && idOf(other) === id);
  const found = same(list[index]) ? index : list.findIndex(same);
  // In a list that is as long as it was, an entry that cannot be found has been edited or renamed.
  return found < 0 && list.length === length ? index : found;
}

/** Undefined if the entry or the file has gone. */
export function follow({ steps }: Anchor, tree: Value): Pointer | undefined {
  const pointer: (string | number)[] = [];
  let value = tree;
  for (const step of steps) {
    const next = typeof step === "string" ? step : indexIn(listOf(value), step);
    if (next === -1) {
      return undefined;
    }
    pointer.push(next);
    value = child(value, next);
  }
  return tree === undefined ? undefined : pointer;
}
