// What abilities cost, and whether the player can pay now.

import { resourceAt, type Ability, type Session } from "@wildkeep/sdk";

export function canAfford({ view, tick }: Session, { cost = [] }: Ability): boolean {
  return cost.every(({ resource, amount }) => {
    const held = view.resources.find(({ id }) => id === resource);
    return amount <= (held ? resourceAt(held, tick) : 0);
  });
}

/** Such as "10 Mana, 2 Rage". Empty if it is free. */
export function describeCost({ view }: Session, { cost = [] }: Ability): string {
  const nameOf = (resource: string) => view.resources.find(({ id }) => id === resource)?.name ?? resource;
  return cost.map(({ resource, amount }) => `${amount} ${nameOf(resource)}`).join(", ");
}
