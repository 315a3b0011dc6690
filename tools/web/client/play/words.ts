// How things are named to the player. All of it is shown as text, never as markup.

import type { EntityState, Props } from "@wildkeep/sdk";

type Named = Pick<EntityState, "display_name" | "quantity" | "locked"> & Partial<Pick<EntityState, "kind">>;

export function describe({ display_name, quantity = 1, locked, kind }: Named): string {
  if (locked) {
    return `${display_name} (locked)`;
  }
  if (kind === "node" && quantity === 0) {
    return `${display_name} (spent)`;
  }
  return quantity > 1 ? `${display_name} ×${quantity}` : display_name;
}

/** Such as "maker: Odo · quality: 3". Empty if there are none. */
export function describeProps(props: Props = {}): string {
  return Object.entries(props)
    .map(([name, value]) => `${name.replaceAll("_", " ")}: ${String(value)}`)
    .join(" · ");
}

/** What a closer look adds to a name: an NPC's outfit, or a unique item's props. */
export function details({ equipment = [], props }: Pick<EntityState, "equipment" | "props">): string {
  const outfit = equipment.map((item) => item.display_name).join(", ");
  return outfit === "" ? describeProps(props) : `Wears ${outfit}`;
}
