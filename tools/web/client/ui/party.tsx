// The cards about other players: the party, invitations, and whoever stands by.

import type { Game, Recipient } from "../play/game.js";
import { Health } from "./fight.js";

function Ignore({ game, name }: { game: Game; name: string }) {
  return (
    <button data-action={`ignore ${name}`} title={`Undo with /unignore ${name}`} onClick={() => game.ignore(name)}>
      Ignore
    </button>
  );
}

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
                <button data-action={`kick ${id}`} aria-label={`Remove ${name}`} onClick={() => game.party("kick", id)}>
                  ×
                </button>
              )}
            </p>
            {entity && <Health of={entity} label={`${name}'s health`} />}
          </div>
        );
      })}
      {members.length > 0 && !game.adversary && (
        <button data-action="leave the party" onClick={() => game.party("leave")}>
          Leave the party
        </button>
      )}
      {invitations.map(({ id, name }) => (
        <div key={id}>
          <p>{name} invites you.</p>
          <p class="choices">
            <button data-action={`join ${id}`} onClick={() => game.party("join", id)}>
              Join
            </button>
            <button data-action={`decline ${id}`} onClick={() => game.party("decline", id)}>
              Decline
            </button>
            <Ignore game={game} name={name} />
          </p>
        </div>
      ))}
    </section>
  );
}

export function Neighbour({ game, onGive }: { game: Game; onGive: (to: Recipient) => void }) {
  const { neighbour } = game.hints;
  if (!neighbour || game.adversary) {
    return null;
  }
  const { id, display_name } = neighbour;
  return (
    <section class="plaque party glass" aria-label="Beside you">
      <p class="who">
        <strong>{display_name}</strong>
      </p>
      <p class="choices">
        {!game.session.view.party.members.some((member) => member.id === id) && (
          <button data-action={`invite ${id}`} onClick={() => game.party("invite", id)}>
            Invite
          </button>
        )}
        <button data-action={`choose ${id}`} onClick={() => onGive({ id, display_name })}>
          Give
        </button>
        <Ignore game={game} name={display_name} />
      </p>
    </section>
  );
}
