// The field for an id, which renames all that refers to it.

import { useState } from "preact/hooks";

import type { Address } from "../model/placing.js";
import { idProblem } from "../model/references.js";
import { listUses } from "../shell/places.js";
import type { Studio } from "../shell/studio.js";
import { TextInput } from "./text-input.js";

interface IdFieldProps extends Address {
  studio: Studio;
  /** The element's own id, for its label. */
  id?: string;
  label?: string;
  current: string;
  /** Why an id cannot be had, beyond the rules for every id. */
  problem: (id: string) => string | undefined;
  onRenamed?: (id: string) => void;
}

export function IdField({ studio, path, pointer, id, label = "Id", current, problem, onRenamed }: IdFieldProps) {
  const [waiting, setWaiting] = useState<{ from: string; to: string }>();
  const start = async (to: string) => {
    setWaiting({ from: current, to });
    const left = await studio.rename({ path, pointer }, to);
    if (left.length > 0) {
      studio.say(`${current} is now ${to}. The old id is left in: ${listUses(studio.world, left)}.`, "bad");
    }
    onRenamed?.(to);
  };
  const accept = (text: string) => {
    const to = text.trim();
    const refusal = to === current ? undefined : (idProblem(to) ?? problem(to));
    if (refusal === undefined && current === "") {
      studio.edit("Set id", (batch) => batch.set(path, [...pointer, "id"], to));
    } else if (refusal === undefined && to !== current) {
      void start(to)
        .catch(studio.complain)
        .finally(() => setWaiting(undefined));
    }
    return refusal;
  };
  const pending = waiting?.from === current ? waiting.to : undefined;
  return (
    <>
      <TextInput id={id} label={label} patient value={pending ?? current} accept={accept} />
      {pending !== undefined && <small>Renaming…</small>}
    </>
  );
}
