// A shop: what it sells, what it would buy from the pack, and what can be bought back.

import type { PricedStack, ShopMessage, Ware } from "@wildkeep/sdk";
import { useState } from "preact/hooks";

import type { Game } from "../play/game.js";
import { Panel } from "./panel.js";
import { StackList, StackRow } from "./stack.js";

const PAGES = ["Buy", "Sell", "Buy back"] as const;
const EMPTY = {
  Buy: "Nothing is for sale.",
  Sell: "You have nothing that it buys.",
  "Buy back": "You have sold nothing.",
};
const MOST_AT_ONCE = 9999;

export function Shop({ game, shop }: { game: Game; shop: ShopMessage }) {
  const [page, setPage] = useState<(typeof PAGES)[number]>("Buy");
  const { npc: target, currency, currency_name } = shop;
  const { sprites } = game;
  const purse = game.session.view.pack
    .filter(({ template_id }) => template_id === currency)
    .reduce((sum, { quantity }) => sum + quantity, 0);
  const cost = (price: number, quantity = 1) => `${price * quantity} ${currency_name}`;

  const forSale = ({ template_id, price, stock, ...ware }: Ware) => (
    <StackRow
      stack={{ ...ware, id: template_id, template_id, quantity: 1 }}
      sprites={sprites}
      verb="Buy"
      other={`shop ${target} at ${price}`}
      most={stock ?? MOST_AT_ONCE}
      note={(quantity) => cost(price, quantity) + (stock === undefined ? "" : ` · ${stock} left`)}
      onMove={(quantity) => game.send("buy", { template_id, quantity, target, price })}
    />
  );
  const wanted = (stack: PricedStack) => (
    <StackRow
      {...{ stack, sprites }}
      verb="Sell"
      other={`shop ${target} at ${stack.price}`}
      note={(quantity) => cost(stack.price, quantity) + (quantity === undefined && stack.quantity > 1 ? " each" : "")}
      onMove={(quantity) => game.send("sell", { item: stack.id, quantity, target })}
    />
  );
  const sold = (stack: PricedStack) => (
    <StackRow
      {...{ stack, sprites }}
      verb="Buy back"
      other={`shop ${target}`}
      whole
      note={() => cost(stack.price, stack.quantity)}
      onMove={() => game.send("buy_back", { item: stack.id, target })}
    />
  );

  const wares = shop.sells.map((ware) => ({ ...ware, id: ware.template_id }));
  const rows = { Buy: wares, Sell: shop.buys, "Buy back": shop.buy_back }[page];
  return (
    <Panel id="shop" title={shop.name} note={cost(purse)} onClose={() => game.services.close()}>
      <div class="tabs pages" role="tablist" aria-label="The shop's pages">
        {PAGES.map((name) => (
          <button key={name} role="tab" aria-selected={name === page} onClick={() => setPage(name)}>
            {name}
          </button>
        ))}
      </div>
      {page === "Buy" && <StackList stacks={wares}>{forSale}</StackList>}
      {page === "Sell" && <StackList stacks={shop.buys}>{wanted}</StackList>}
      {page === "Buy back" && <StackList stacks={shop.buy_back}>{sold}</StackList>}
      {rows.length === 0 && <p class="empty">{EMPTY[page]}</p>}
    </Panel>
  );
}
