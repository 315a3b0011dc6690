// The pack: what the player carries, to use, wear or drop, to put into an open container, or to give away.

import type { Entity, Stack } from "@wildkeep/sdk";

import type { Game } from "../play/game.js";
import { Panel } from "./panel.js";
import { StackRow } from "./stack.js";

interface PackProps {
  game: Game;
  recipient: Entity | undefined;
  onClose: () => void;
}

export function Pack({ game, recipient, onClose }: PackProps) {
  const { pack, terrain } = game.session.view;
  const verb = game.dealings.container ? "Put" : recipient ? "Give" : "Drop";
  const move = (stack: Stack, quantity: number) => {
    if (verb === "Put") {
      game.move("put", stack, quantity);
    } else if (recipient) {
      game.give(recipient, stack, quantity);
    } else {
      game.drop(stack, quantity);
    }
  };
  const note =
    verb === "Give" && recipient ? `to ${recipient.display_name}` : `${pack.length} / ${terrain?.space.pack_size ?? 0}`;
  return (
    <Panel title="Pack" note={note} onClose={onClose}>
      {pack.length === 0 && <p class="empty">Nothing yet. Walk up to something and pick it up.</p>}
      <ul class="stacks">
        {pack.map((stack) => (
          <StackRow
            key={`${stack.id} ${verb}`}
            stack={stack}
            sprites={game.sprites}
            verb={verb}
            onMove={(quantity) => move(stack, quantity)}
            onUse={stack.usable ? () => game.useItem(stack) : undefined}
            onWear={stack.slot === undefined ? undefined : () => game.wear(stack)}
          />
        ))}
      </ul>
    </Panel>
  );
}
