// The bars under the player's health: resources and experience.

import { resourceAt, type CharacterSheet, type Session, type TimedResource } from "@wildkeep/sdk";

import { useTick } from "./use-tick.js";

const REFILL_MS = 50;

function ResourceBar({ session, resource }: { session: Session; resource: TimedResource }) {
  const { name, max, per_second, color } = resource;
  const settled = per_second === 0 || resourceAt(resource, session.tick) === (per_second > 0 ? max : 0);
  const value = resourceAt(resource, useTick(session, REFILL_MS, !settled));
  return (
    <div class="health resource" style={{ "--fill": color }}>
      <progress aria-label={name} value={value} max={max} />
      <span>
        {name} {Math.floor(value)} / {max}
      </span>
    </div>
  );
}

export function Resources({ session }: { session: Session }) {
  return (
    <>
      {session.view.resources.map((resource) => (
        <ResourceBar key={resource.id} session={session} resource={resource} />
      ))}
    </>
  );
}

/** Nothing in a world without levels, and full at the last level. */
export function Experience({ sheet }: { sheet: CharacterSheet | undefined }) {
  if (sheet?.level_from === undefined) {
    return null;
  }
  const { experience, level_from, next_level_at } = sheet;
  const share = next_level_at === undefined ? 1 : (experience - level_from) / Math.max(1, next_level_at - level_from);
  return (
    <div class="health experience">
      <progress aria-label="Experience" value={share} max={1} />
    </div>
  );
}
