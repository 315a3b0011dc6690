// The effects on someone, each with its stacks, its shield and its time left.

import type { Effect, Session } from "@wildkeep/sdk";

import { timeLeft } from "../play/words.js";
import { useTick } from "./use-tick.js";

const COUNTDOWN_MS = 200;

interface EffectListProps {
  session: Session;
  effects: readonly Effect[] | undefined;
  /** Whether descriptions are written out. Otherwise they are tooltips. */
  detailed?: boolean;
}

export function EffectList({ session, effects = [], detailed }: EffectListProps) {
  const timed = effects.some(({ ends_at }) => ends_at !== undefined);
  const tick = useTick(session, COUNTDOWN_MS, timed);
  if (effects.length === 0) {
    return null;
  }
  return (
    <ul class={`effects ${detailed ? "detailed" : ""}`} aria-label="Effects">
      {effects.map(({ name, stacks, shield, ends_at, harmful, description }, index) => (
        <li key={index} class={harmful ? "harmful" : ""} title={description}>
          {name}
          {stacks > 1 && ` ×${stacks}`}
          {shield ? ` (${shield})` : ""}
          {ends_at !== undefined && <small> {timeLeft(ends_at - tick)}</small>}
          {detailed && description && <p>{description}</p>}
        </li>
      ))}
    </ul>
  );
}
