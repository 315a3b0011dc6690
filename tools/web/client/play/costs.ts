// What abilities cost, in words.

import type { Ability, Session } from "@wildkeep/sdk";

/** Such as "10 Mana, 2 Rage". Empty if it is free. */
export function describeCost({ view }: Session, { cost = [] }: Ability): string {
  const nameOf = (resource: string) => view.resources.find(({ id }) => id === resource)?.name ?? resource;
  return cost.map(({ resource, amount }) => `${amount} ${nameOf(resource)}`).join(", ");
}
