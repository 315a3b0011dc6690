// An open container. The pack is opened with it, for putting things in.

import type { OpenContainer } from "../play/interactions.js";
import type { Game } from "../play/game.js";
import { Panel } from "./panel.js";
import { StackList, StackRow } from "./stack.js";

interface ContainerProps {
  game: Game;
  container: OpenContainer;
  onClose: () => void;
}

export function Container({ game, container, onClose }: ContainerProps) {
  const { contents } = game.interactions;
  const role = game.session.welcome?.role;
  // Only the server knows a bag from a fixed chest, so a player is not offered this while there is better to do.
  const liftable = contents.length === 0 || role === "gm" || role === "admin";
  const footer = (
    <>
      {contents.length > 0 && (
        <button key="take" data-action={`take all ${container.id}`} onClick={() => game.takeAll()}>
          <kbd>F</kbd> Take all
        </button>
      )}
      {liftable && (
        <button
          key="lift"
          data-action={`lift ${container.id}`}
          onClick={() => game.pursue({ kind: "pickup", target: container.id })}
        >
          Try to lift it
        </button>
      )}
    </>
  );
  return (
    <Panel
      id="container"
      footer={footer}
      title={container.name}
      note={`${contents.length} / ${container.capacity}`}
      onClose={onClose}
    >
      <StackList stacks={contents}>
        {(stack) => (
          <StackRow
            stack={stack}
            sprites={game.sprites}
            verb="Take"
            other={container.id}
            onMove={(quantity) => game.move("take", container.id, stack, quantity)}
          />
        )}
      </StackList>
      {contents.length === 0 && <p class="empty">It is empty.</p>}
    </Panel>
  );
}
