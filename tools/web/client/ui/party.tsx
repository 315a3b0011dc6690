// The cards about other players: the party, invitations, the chosen ally, and whoever stands by.

import type { Entity } from "@wildkeep/sdk";

import type { Game } from "../play/game.js";
import { EffectList } from "./effect-list.js";
import { Health } from "./fight.js";

function Ignore({ game, name }: { game: Game; name: string }) {
  return (
    <button data-action={`ignore ${name}`} title={`Undo with /unignore ${name}`} onClick={() => game.ignore(name)}>
      Ignore
    </button>
  );
}

/** Left out while a trade is under way, or the player's request has a card of its own. */
function AskToTrade({ game, other }: { game: Game; other: Entity }) {
  const { trade, tradeRequests } = game.session.dealings;
  const { id, display_name } = other;
  if (trade ?? tradeRequests.some((request) => request.id === id)) {
    return null;
  }
  return (
    <button data-action={`trade ${id}`} aria-label={`Trade with ${display_name}`} onClick={() => game.trade(id)}>
      Trade
    </button>
  );
}

/** Another player's health and effects. A click chooses them as the ally. */
function Vitals({ game, of }: { game: Game; of: Entity }) {
  return (
    <div class={`vitals ${of.id === game.ally ? "chosen" : ""}`} onClick={() => game.chooseAlly(of.id)}>
      <Health of={of} label={`${of.display_name}'s health`} />
      <EffectList session={game.session} effects={of.effects} />
    </div>
  );
}

/** A member of the party is marked on its card instead. */
export function Ally({ game }: { game: Game }) {
  const { entities, party } = game.session.view;
  const ally = entities.get(game.ally ?? -1);
  if (!ally || party.members.some(({ id }) => id === ally.id)) {
    return null;
  }
  return (
    <section class="plaque party glass" aria-label="Ally">
      <p class="who">
        <strong>{ally.display_name}</strong>
        {ally.id !== game.hints.neighbour?.id && <AskToTrade game={game} other={ally} />}
        <button aria-label={`Let go of ${ally.display_name}`} onClick={() => game.chooseAlly()}>
          ×
        </button>
      </p>
      <Vitals game={game} of={ally} />
    </section>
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
    <section class="plaque party list glass" aria-label="Party">
      {members.map(({ id, name, online }) => {
        const entity = view.entities.get(id);
        return id === welcome?.entity ? null : (
          <div key={id}>
            <p class="who">
              <strong onClick={() => entity && game.chooseAlly(id)}>{name}</strong>
              {!entity && <small>{online ? "elsewhere" : "away"}</small>}
              {entity && id === game.ally && id !== game.hints.neighbour?.id && (
                <AskToTrade game={game} other={entity} />
              )}
              {leads && members.length > 2 && (
                <button data-action={`kick ${id}`} aria-label={`Remove ${name}`} onClick={() => game.party("kick", id)}>
                  ×
                </button>
              )}
            </p>
            {entity && <Vitals game={game} of={entity} />}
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

export function Neighbour({ game }: { game: Game }) {
  const { neighbour } = game.hints;
  if (!neighbour) {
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
        <button data-action={`choose ${id}`} onClick={() => game.chooseRecipient({ id, display_name })}>
          Give
        </button>
        <AskToTrade game={game} other={neighbour} />
        <Ignore game={game} name={display_name} />
      </p>
    </section>
  );
}
