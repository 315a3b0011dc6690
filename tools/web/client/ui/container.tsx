// An open container. The pack is shown under it, for putting things in.

import type { OpenContainer } from "../play/dealings.js";
import type { Game } from "../play/game.js";
import { Panel } from "./panel.js";
import { StackRow } from "./stack.js";

interface ContainerProps {
  game: Game;
  container: OpenContainer;
  onClose: () => void;
}

export function Container({ game, container, onClose }: ContainerProps) {
  const { contents } = game.dealings;
  return (
    <Panel title={container.name} note={`${contents.length} / ${container.capacity}`} onClose={onClose}>
      {contents.length === 0 && <p class="empty">It is empty.</p>}
      <ul class="stacks">
        {contents.map((stack) => (
          <StackRow
            key={stack.id}
            stack={stack}
            sprites={game.sprites}
            verb="Take"
            onMove={(quantity) => game.move("take", stack, quantity)}
          />
        ))}
      </ul>
      {contents.length > 0 && (
        <button class="take-all" onClick={() => game.takeAll()}>
          <kbd>F</kbd> Take all
        </button>
      )}
    </Panel>
  );
}
