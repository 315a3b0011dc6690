// What each action key would act on from where the player stands.

import type { Door, Entity, EntityId } from "@wildkeep/sdk";

import { isFairGame } from "./interactions.js";
import type { Game } from "./game.js";
import { distance, inReach, nearest, usesOnLevel, type Use } from "./reach.js";

export interface Hints {
  drop?: Entity | undefined;
  use?: Use | undefined;
  door?: Door | undefined;
  npc?: Entity | undefined;
  /** The NPC whose card is shown. */
  regarded?: Entity | undefined;
  /** Another player, near enough to be handed something. */
  neighbour?: Entity | undefined;
}

/** The attack key walks up to an NPC this many metres away. */
const ATTACK_RANGE = 4;

type Onlooker = Pick<Game, "session" | "interactions" | "foe" | "selected" | "isReserved">;

/** Whom an ability is cast at: the foe, or else the nearest in its range, with those who start fights first. */
export function victimFor({ session, foe }: Onlooker, range: number): Entity | undefined {
  const { self } = session;
  const { terrain, entities } = session.view;
  if (!self || !terrain) {
    return undefined;
  }
  const here = session.position(self);
  const placeOf = (entity: Entity) => session.position(entity);
  const inRange = [...entities.values()].filter(
    (entity) => isFairGame(entity) && inReach(terrain, here, placeOf(entity), range),
  );
  const hostile = inRange.filter(({ stance }) => stance === "hostile");
  return (
    inRange.find(({ id }) => id === foe) ??
    nearest(hostile, here, placeOf) ??
    entities.get(foe ?? -1) ??
    nearest(inRange, here, placeOf)
  );
}

/** Goes round the party's members in view, or with none the other players who are not enemies, and back to oneself. */
export function nextAlly(game: Pick<Game, "session" | "ally" | "isFairGame">): EntityId | undefined {
  const { view, welcome } = game.session;
  const others = [...view.entities.values()].filter(
    (one) => one.kind === "player" && one.id !== welcome?.entity && !game.isFairGame(one),
  );
  const members = others.filter((one) => view.party.members.some(({ id }) => id === one.id));
  const ids = (members.length > 0 ? members : others).map(({ id }) => id);
  return ids[ids.indexOf(game.ally ?? -1) + 1];
}

export function hintsFor(game: Onlooker): Hints {
  const { session, interactions } = game;
  const { self } = session;
  const { terrain, entities } = session.view;
  if (!self || !terrain) {
    return {};
  }
  const here = session.position(self);
  const placeOf = (entity: Entity) => session.position(entity);
  const near = [...entities.values()].filter((entity) => distance(placeOf(entity), here) <= ATTACK_RANGE);
  const atHand = near.filter((entity) => inReach(terrain, here, placeOf(entity)));
  const drops = atHand.filter(
    (entity) => entity.kind === "drop" && !entity.container && !session.pending.isTaken(entity.id),
  );
  const mine = drops.filter((drop) => !game.isReserved(drop));
  const foes = near.filter((entity) => isFairGame(entity) && inReach(terrain, here, placeOf(entity), ATTACK_RANGE));
  const foe = foes.find((npc) => npc.id === game.foe);
  const selected = entities.get(game.selected ?? -1);

  // A worker is always at hand, so it is offered only once it is chosen.
  const offers = near.filter((entity) => entity === selected || !interactions.employs(entity));
  const uses = [
    ...usesOnLevel(terrain, here.level),
    ...offers.flatMap((entity) => interactions.useOf(entity) ?? []),
  ].filter((use) => inReach(terrain, here, use.place, use.reach));
  const locks = uses.filter((use) => use.door?.has_key);
  const dressed = atHand.filter((entity) => entity.equipment?.length && !interactions.employs(entity));
  const players = atHand.filter((entity) => entity.kind === "player" && entity.id !== self.id);
  return {
    neighbour: nearest(players, here, placeOf),
    drop: nearest(mine.length > 0 ? mine : drops, here, placeOf),
    npc: foe ?? nearest(foes, here, placeOf),
    use: uses.find((use) => selected && use.target === selected.id) ?? nearest(uses, here, (use) => use.place),
    door: nearest(locks, here, (use) => use.place)?.door,
    regarded: selected ?? (foe?.equipment ? foe : nearest(dressed, here, placeOf)),
  };
}
