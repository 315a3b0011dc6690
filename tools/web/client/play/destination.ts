// Where the pack's last button moves a stack, which depends on what is open with the pack.

import type { Stack } from "@wildkeep/sdk";

import type { Game } from "./game.js";

export interface Destination {
  verb: "Drop" | "Put" | "Give" | "Offer" | "Deposit" | "Stow";
  /** Tells it from every other, so that a press meant for one player or container never reaches another. */
  id: string;
  /** Shown in place of how full the pack is. */
  note?: string;
  /** Whether the pack opens and closes with it. */
  bringsPack?: boolean;
  refuses?(stack: Stack): boolean;
  move(stack: Stack, quantity: number): void;
}

export function destinationOf(game: Game): Destination {
  const { recipient } = game;
  const { trade } = game.session.dealings;
  const { container } = game.interactions;
  const service = game.services.open;
  if (trade) {
    return {
      verb: "Offer",
      id: `trade ${trade.theirs.id}`,
      note: `to ${trade.theirs.name}`,
      bringsPack: true,
      refuses: (stack) => trade.mine.items.some(({ id, quantity }) => id === stack.id && quantity === stack.quantity),
      move: ({ id }, quantity) => game.send("offer", { item: id, quantity }),
    };
  }
  if (container) {
    return {
      verb: "Put",
      id: `container ${container.id}`,
      bringsPack: true,
      move: (stack, quantity) => game.move("put", container.id, stack, quantity),
    };
  }
  if (service?.type === "bank") {
    return {
      verb: "Deposit",
      id: "bank",
      bringsPack: true,
      move: ({ id }, quantity) => game.send("deposit", { item: id, quantity }),
    };
  }
  if (service?.type === "bag") {
    return {
      verb: "Stow",
      id: `bag ${service.id}`,
      refuses: ({ id }) => id === service.id,
      move: ({ id }, quantity) => game.send("stow", { item: id, bag: service.id, quantity }),
    };
  }
  if (recipient) {
    // It stays the one who was chosen wherever they go, and the server refuses a gift that cannot reach them.
    return {
      verb: "Give",
      id: `player ${recipient.id}`,
      note: `to ${recipient.display_name}`,
      move: (stack, quantity) => game.give(recipient, stack, quantity),
    };
  }
  return { verb: "Drop", id: "ground", move: (stack, quantity) => game.drop(stack, quantity) };
}
