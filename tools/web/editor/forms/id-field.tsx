// The field for an id, which renames all that refers to it.

import { idProblem, rename, type Referent } from "../model/references.js";
import { Shape } from "../model/schema.js";
import type { Address } from "../model/placing.js";
import type { Studio } from "../shell/studio.js";
import { TextInput } from "./text-input.js";

interface IdFieldProps extends Address {
  studio: Studio;
  /** The element's own id, for its label. */
  id?: string;
  label?: string;
  current: string;
  referent: Referent | undefined;
  /** Why an id cannot be had, beyond the rules for every id. */
  problem: (id: string) => string | undefined;
  onRenamed?: (id: string) => void;
}

export function IdField({
  studio,
  path,
  pointer,
  id,
  label = "Id",
  current,
  referent,
  problem,
  onRenamed,
}: IdFieldProps) {
  const accept = (text: string) => {
    const to = text.trim();
    const refusal = to === current ? undefined : (idProblem(to) ?? problem(to));
    if (refusal === undefined && to !== current) {
      const saved = Shape.at(path, pointer).keys.includes("renamed_from");
      studio.edit("Rename", (batch) =>
        rename(batch, studio.world, { path, pointer, from: current, to, referent, saved }),
      );
      onRenamed?.(to);
    }
    return refusal;
  };
  return <TextInput id={id} label={label} patient value={current} accept={accept} />;
}
