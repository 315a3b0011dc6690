// The bank, or a bag in the pack. The pack is opened with it, for putting things in.

import type { BagMessage, BankMessage } from "@wildkeep/sdk";

import type { Game } from "../play/game.js";
import { Panel } from "./panel.js";
import { StackList, StackRow } from "./stack.js";

export function Storage({ game, storage }: { game: Game; storage: BankMessage | BagMessage }) {
  const { type, items, capacity } = storage;
  const { title, verb, op } =
    storage.type === "bank"
      ? ({ title: "Bank", verb: "Withdraw", op: "withdraw" } as const)
      : ({ title: storage.display_name, verb: "Take", op: "unstow" } as const);
  return (
    <Panel id={type} title={title} note={`${items.length} / ${capacity}`} onClose={() => game.services.close()}>
      <StackList stacks={items}>
        {(stack) => (
          <StackRow
            {...{ stack, verb }}
            sprites={game.sprites}
            other={type}
            onMove={(quantity) => game.send(op, { item: stack.id, quantity })}
          />
        )}
      </StackList>
      {items.length === 0 && <p class="empty">It is empty. Put things in from your pack.</p>}
    </Panel>
  );
}
