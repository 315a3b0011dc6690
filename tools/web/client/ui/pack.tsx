// The pack: what the player carries, to use, to drop, or to put into an open container.

import type { Game } from "../play/game.js";
import { Panel } from "./panel.js";
import { StackRow } from "./stack.js";

export function Pack({ game, onClose }: { game: Game; onClose: () => void }) {
  const { pack, terrain } = game.session.view;
  const putting = game.dealings.container !== undefined;
  return (
    <Panel title="Pack" note={`${pack.length} / ${terrain?.space.pack_size ?? 0}`} onClose={onClose}>
      {pack.length === 0 && <p class="empty">Nothing yet. Walk up to something and pick it up.</p>}
      <ul class="stacks">
        {pack.map((stack) => (
          <StackRow
            key={`${stack.id} ${putting}`}
            stack={stack}
            sprites={game.sprites}
            verb={putting ? "Put" : "Drop"}
            onMove={(quantity) => (putting ? game.move("put", stack, quantity) : game.drop(stack, quantity))}
            onUse={stack.usable ? () => game.useItem(stack) : undefined}
          />
        ))}
      </ul>
    </Panel>
  );
}
