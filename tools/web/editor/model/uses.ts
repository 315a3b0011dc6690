// Who names a definition, and renaming it. The server answers both from the loader's index of references.

import { anchorAt, follow } from "./anchor.js";
import type { Draft, TreeChange } from "./draft.js";
import type { Address } from "./placing.js";
import { idOf, startsWith, valueAt } from "./tree.js";

/** Posts to one of the routes below content/. */
export type Ask = <Answer>(route: "references" | "rename", body: object) => Promise<Answer>;

export interface Use extends Address {
  /** As docs/api.md lists them. */
  form: "value" | "key" | "path" | "implied" | "borrowed" | "indirect" | "shared" | "text";
  /** In a file that the editor has no view of. */
  line?: number;
}

export interface Definition extends Address {
  id: string;
  uses: Use[];
}

export function isWithin(inner: Address, outer: Address): boolean {
  return inner.path === outer.path && startsWith(inner.pointer, outer.pointer);
}

/** Of the draft as it is at the call. */
export async function definitionsAt(draft: Draft, ask: Ask, addresses: Address[]): Promise<Definition[]> {
  if (addresses.length === 0) {
    return [];
  }
  const of = addresses.map(({ path, pointer }) => ({ path, pointer }));
  return (await ask<{ definitions: Definition[] }>("references", { ...draft.question(), of })).definitions;
}

interface Renamed {
  changes: TreeChange[];
  moves: Record<string, string>;
  left: Use[];
}

/** Changes an id and all that names it, as one step. Gives the uses that keep the old id. */
export async function rename(draft: Draft, ask: Ask, { path, pointer }: Address, id: string): Promise<Use[]> {
  const anchor = anchorAt(path, draft.tree(path), pointer);
  const before = idOf(valueAt(draft.tree(path), pointer));
  for (;;) {
    const { edits, published } = draft;
    const now = follow(anchor, draft.tree(path));
    if (!now || idOf(valueAt(draft.tree(path), now)) !== before) {
      throw new Error(`${before || path} was changed before it could be renamed to ${id}.`);
    }
    const { changes, moves, left } = await ask<Renamed>("rename", { ...draft.question(), path, pointer: now, id });
    if (draft.edits === edits && draft.published === published) {
      // The server moves published sprites at the publish. One that only the draft has must move now.
      const uploads = Object.entries(moves).flatMap(([from, to]): TreeChange[] => {
        const { version, tree = null } = edits.get(from) ?? {};
        return version === null
          ? [
              { path: from, tree: null },
              { path: to, tree },
            ]
          : [];
      });
      draft.change("Rename", (batch) => batch.apply([...changes, ...uploads]));
      return left;
    }
  }
}
