// The cards under the player's own: their workers, and the NPC that they are looking at.

import type { Game } from "../play/game.js";
import { details } from "../play/words.js";
import { EffectList } from "./effect-list.js";

export function Workers({ game }: { game: Game }) {
  const { workers } = game.interactions;
  if (workers.length === 0) {
    return null;
  }
  return (
    <section class="plaque workers list glass" aria-label="Workers">
      {workers.map((worker) => (
        <p key={worker.id} class="who">
          <strong>{worker.display_name}</strong>
          <button
            data-action={`dismiss ${worker.id}`}
            aria-label={`Dismiss ${worker.display_name}`}
            onClick={() => game.dismiss(worker)}
          >
            Dismiss
          </button>
        </p>
      ))}
    </section>
  );
}

export function Regarded({ game }: { game: Game }) {
  const { regarded } = game.hints;
  if (!regarded) {
    return null;
  }
  const { employer } = regarded;
  const employerName = employer !== undefined && game.session.view.entities.get(employer)?.display_name;
  return (
    <section class="plaque glass" aria-label="Looking at">
      <p class="who">
        <strong>{regarded.display_name}</strong>
        <small>Level {regarded.character_level}</small>
      </p>
      {employerName !== false && <p class="where">Works for {employerName ?? "someone else"}</p>}
      <p class="where">{details(regarded)}</p>
      <EffectList session={game.session} effects={regarded.effects} />
    </section>
  );
}
