// What the player stored in something that has since gone. It is opened with the pack while it holds anything.

import { LOST_AND_FOUND } from "@wildkeep/sdk";

import type { Game } from "../play/game.js";
import { Panel } from "./panel.js";
import { StackList, StackRow } from "./stack.js";

export function LostAndFound({ game, onClose }: { game: Game; onClose: () => void }) {
  const stacks = game.session.view.storages.get(LOST_AND_FOUND);
  if (!stacks) {
    return null;
  }
  const footer = (
    <button data-action="reclaim all" onClick={() => game.reclaim()}>
      Take all
    </button>
  );
  return (
    <Panel id="lost and found" footer={footer} title="Lost and found" onClose={onClose}>
      <StackList stacks={stacks}>
        {(stack) => (
          <StackRow
            stack={stack}
            sprites={game.sprites}
            verb="Take"
            other="lost and found"
            whole
            onMove={() => game.reclaim(stack)}
          />
        )}
      </StackList>
    </Panel>
  );
}
