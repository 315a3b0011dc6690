// The cards about other players: the party, invitations, and whoever stands by.

import type { Game } from "../play/game.js";
import { Health } from "./fight.js";

export function Party({ game }: { game: Game }) {
  const { view, welcome } = game.session;
  const { members, invitations } = view.party;
  const leads = members[0]?.id === welcome?.entity;
  if (members.length + invitations.length === 0) {
    return null;
  }
  return (
    <section class="plaque party glass" aria-label="Party">
      {members.map(({ id, name, online }) => {
        const entity = view.entities.get(id);
        return id === welcome?.entity ? null : (
          <div key={id}>
            <p class="who">
              <strong>{name}</strong>
              {!entity && <small>{online ? "elsewhere" : "away"}</small>}
              {leads && members.length > 2 && (
                <button aria-label={`Remove ${name}`} onClick={() => game.party("kick", id)}>
                  ×
                </button>
              )}
            </p>
            {entity && <Health of={entity} label={`${name}'s health`} />}
          </div>
        );
      })}
      {members.length > 0 && !game.adversary && <button onClick={() => game.party("leave")}>Leave the party</button>}
      {invitations.map(({ id, name }) => (
        <p key={id}>
          {name} invites you. <button onClick={() => game.party("join", id)}>Join</button>{" "}
          <button onClick={() => game.party("decline", id)}>Decline</button>
        </p>
      ))}
    </section>
  );
}

export function Neighbour({ game, onGive }: { game: Game; onGive: () => void }) {
  const { neighbour } = game.hints;
  if (!neighbour || game.adversary) {
    return null;
  }
  const { id, display_name } = neighbour;
  return (
    <section class="plaque party glass" aria-label="Beside you">
      <p class="who">
        <strong>{display_name}</strong>
        {!game.session.view.party.members.some((member) => member.id === id) && (
          <button onClick={() => game.party("invite", id)}>Invite</button>
        )}
        <button onClick={onGive}>Give</button>
      </p>
    </section>
  );
}
