// What is always on the screen: who and where the player is, notices, and the actions on offer.

import type { Game } from "../play/game.js";
import { nameOfUse } from "../play/reach.js";
import { describe } from "../play/words.js";
import { Experience, Resources } from "./bars.js";
import { EffectList } from "./effect-list.js";
import { Abilities, Health } from "./fight.js";

export function Status({ game }: { game: Game }) {
  const { self, view } = game.session;
  const { place } = game;
  if (!self || !place || !view.terrain) {
    return null;
  }
  const { character_level = 1 } = self;
  const { space } = view.terrain;
  const room = view.terrain.roomAt(place);
  const cell = `${Math.floor(place.x)}, ${Math.floor(place.y)}`;
  return (
    <section class="plaque glass" aria-label="Status">
      <p class="who">
        <strong>{self.display_name}</strong>
        <small>
          Level {character_level} {view.sheet?.class?.name}
        </small>
      </p>
      <div class="vitals" onClick={() => game.chooseAlly()}>
        <Health of={self} label="Health" />
        <Resources session={game.session} />
        <Experience sheet={view.sheet} />
        <EffectList session={game.session} effects={view.effects} />
      </div>
      <p class="room">{room?.name ?? space.name}</p>
      <p class="where">
        {room && <span>{space.name}</span>}
        {place.level !== 0 && <span>floor {place.level}</span>}
        <span class="cell">{cell}</span>
      </p>
      {view.sky && (
        <p class="where sky">
          {view.sky.season} {view.sky.time}, {view.sky.weather}
        </p>
      )}
    </section>
  );
}

export function Notices({ game }: { game: Game }) {
  const { session } = game;
  const { notice } = game.log;
  return (
    <div class="notices" role="status">
      {session.status === "reconnecting" && <p class="glass reconnecting">Connection lost. Reconnecting…</p>}
      {session.stalled && <p class="glass reconnecting">The server is not answering…</p>}
      {notice && (
        <p key={notice.id} class={`glass ${notice.kind}`}>
          {notice.text}
        </p>
      )}
    </div>
  );
}

/** Each hint is also a button, which is how a touch screen acts. */
export function Actions({ game }: { game: Game }) {
  const { drop, use, door, npc } = game.hints;
  const { harvest, contents } = game.interactions;
  return (
    <div class="actions" role="group" aria-label="Actions">
      {npc && npc.id !== game.foe && (
        <button key="attack" class="quiet" data-action={`attack ${npc.id}`} onClick={() => game.attack()}>
          <kbd>Space</kbd> Attack {npc.display_name}
        </button>
      )}
      {game.foe !== undefined && (
        <button key="stop" class="quiet" data-action="stop" onClick={() => game.stop()}>
          <kbd>Esc</kbd> Stop fighting
        </button>
      )}
      {harvest && (
        <button key="harvest" class="quiet" data-action="stop" onClick={() => game.stop()}>
          <kbd>Esc</kbd> Stop harvesting
        </button>
      )}
      {door && door.state !== "open" && game.interactions.hasKeyTo(door) && (
        <button
          key="lock"
          class="quiet"
          data-action={`turn key ${door.id} ${door.state}`}
          onClick={() => game.turnKey()}
        >
          <kbd>L</kbd> {door.state === "locked" ? "Unlock" : "Lock"}
        </button>
      )}
      {use && (
        <button key="use" data-action={nameOfUse(use)} onClick={() => game.use()}>
          <kbd>E</kbd> {use.label}
        </button>
      )}
      {drop && contents.length === 0 && (
        <button key="pickup" data-action={`pick up ${drop.id}`} onClick={() => game.pickUp()}>
          <kbd>F</kbd> Pick up <strong>{describe(drop)}</strong>
          {game.isReserved(drop) && " (reserved)"}
        </button>
      )}
      <Abilities game={game} />
    </div>
  );
}
