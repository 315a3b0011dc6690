// The pack: what the player carries, to use, wear or drop, to put into an open container, or to give away.

import type { Stack } from "@wildkeep/sdk";

import type { Game, Recipient } from "../play/game.js";
import { Panel } from "./panel.js";
import { StackList, StackRow } from "./stack.js";

interface PackProps {
  game: Game;
  /** Stays the one who was chosen wherever they go, and the server refuses a gift that cannot reach them. */
  recipient: Recipient | undefined;
  onClose: () => void;
}

export function Pack({ game, recipient, onClose }: PackProps) {
  const { pack, terrain } = game.session.view;
  const { container } = game.interactions;
  const verb = recipient ? "Give" : container ? "Put" : "Drop";
  const other = recipient?.id ?? container?.id ?? "ground";
  const move = (stack: Stack, quantity: number) => {
    if (recipient) {
      game.give(recipient, stack, quantity);
    } else if (container) {
      game.move("put", container.id, stack, quantity);
    } else {
      game.drop(stack, quantity);
    }
  };
  const note = recipient ? `to ${recipient.display_name}` : `${pack.length} / ${terrain?.space.pack_size ?? 0}`;
  return (
    <Panel id="pack" title="Pack" note={note} onClose={onClose}>
      <StackList stacks={pack}>
        {(stack) => (
          <StackRow
            key={other}
            {...{ stack, verb, other }}
            sprites={game.sprites}
            onMove={(quantity) => move(stack, quantity)}
            onUse={stack.usable ? () => game.useItem(stack) : undefined}
            onWear={stack.slot === undefined ? undefined : () => game.wear(stack)}
          />
        )}
      </StackList>
      {pack.length === 0 && <p class="empty">Nothing yet. Walk up to something and pick it up.</p>}
    </Panel>
  );
}
