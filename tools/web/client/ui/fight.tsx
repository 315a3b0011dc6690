// What a fight puts on the screen: the abilities, and the adversary's health.

import { canAfford, TICK_RATE, type Entity } from "@wildkeep/sdk";

import { describeCost } from "../play/costs.js";
import type { Game } from "../play/game.js";
import { EffectList } from "./effect-list.js";

export function Health({ of, label }: { of: Entity; label: string }) {
  const { health = 0, max_health = 1 } = of;
  return (
    <div class="health">
      <progress aria-label={label} value={health} max={max_health} />
      <span>
        {health} / {max_health}
      </span>
    </div>
  );
}

export function Abilities({ game }: { game: Game }) {
  const { session } = game;
  const abilities = session.view.abilities.slice(1);
  if (abilities.length === 0) {
    return null;
  }
  return (
    <div class="abilities" role="group" aria-label="Abilities">
      {abilities.map((ability, index) => {
        const wait = Math.max(0, session.pending.readyAt(ability) - session.tick);
        const cost = describeCost(session, ability);
        const affordable = canAfford(session.view.resources, ability, session.tick);
        return (
          <button
            key={ability.id}
            class={affordable ? "" : "unaffordable"}
            title={`${ability.description} ${ability.target === "self" ? "" : `Range ${ability.range} m.`}`.trim()}
            aria-disabled={wait > 0 || !affordable}
            style={{ "--waiting": `${Math.min(100, (100 * wait) / Math.max(1, ability.cooldown))}%` }}
            onClick={() => game.cast(ability)}
          >
            {index < 9 && <kbd>{index + 1}</kbd>}
            <span>{ability.name}</span>
            {cost !== "" && <i class="cost">{cost}</i>}
            {wait > TICK_RATE && <small>{Math.ceil(wait / TICK_RATE)}</small>}
          </button>
        );
      })}
    </div>
  );
}

export function Adversary({ game }: { game: Game }) {
  const { adversary } = game;
  if (!adversary) {
    return null;
  }
  return (
    <section class="plaque adversary glass" aria-label="Adversary">
      <p class="who">
        <strong>{adversary.display_name}</strong>
        <small>
          {adversary.tier} level {adversary.character_level}
        </small>
      </p>
      <Health of={adversary} label="Its health" />
      <EffectList session={game.session} effects={adversary.effects} />
    </section>
  );
}
