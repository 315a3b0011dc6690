// The pack: what the player carries, to use, wear or open, and to move to wherever is open with it.

import type { Destination } from "../play/destination.js";
import type { Game } from "../play/game.js";
import { Panel } from "./panel.js";
import { StackList, StackRow } from "./stack.js";

interface PackProps {
  game: Game;
  destination: Destination;
  onClose: () => void;
}

export function Pack({ game, destination, onClose }: PackProps) {
  const { pack, terrain } = game.session.view;
  const { verb, id: other, note = `${pack.length} / ${terrain?.space.pack_size ?? 0}` } = destination;
  const footer = verb === "Drop" && (
    <button onClick={() => game.toggleRecipes()}>
      <kbd>R</kbd> Recipes
    </button>
  );
  return (
    <Panel id="pack" title="Pack" {...{ note, footer, onClose }}>
      <StackList stacks={pack}>
        {(stack) => (
          <StackRow
            key={other}
            {...{ stack, other }}
            verb={destination.refuses?.(stack) ? undefined : verb}
            sprites={game.sprites}
            onMove={(quantity) => destination.move(stack, quantity)}
            onUse={stack.usable ? () => game.useItem(stack) : undefined}
            onWear={stack.slot === undefined ? undefined : () => game.wear(stack)}
            onOpen={stack.capacity === undefined || destination.bringsPack ? undefined : () => game.openBag(stack)}
          />
        )}
      </StackList>
      {pack.length === 0 && <p class="empty">Nothing yet. Walk up to something and pick it up.</p>}
    </Panel>
  );
}
