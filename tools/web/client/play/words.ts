// How things are named to the player. All of it is shown as text, never as markup.

import { TICK_RATE, type EntityState, type Props, type Stack } from "@wildkeep/sdk";

type Named = Pick<EntityState, "display_name" | "quantity" | "locked"> & Partial<Pick<EntityState, "kind">>;

const TIME_UNITS = Object.entries({ d: 86400, h: 3600, min: 60 });

export function describe({ display_name, quantity = 1, locked, kind }: Named): string {
  if (locked) {
    return `${display_name} (locked)`;
  }
  if (kind === "node" && quantity === 0) {
    return `${display_name} (spent)`;
  }
  return quantity > 1 ? `${display_name} ×${quantity}` : display_name;
}

/** An item's template in words, or nothing if its name says the same. */
export function kindOf({ template_id, display_name }: Pick<Stack, "template_id" | "display_name">): string {
  const kind = template_id.replaceAll("_", " ");
  return kind === display_name.toLowerCase() ? "" : kind;
}

/** Such as "maker: Odo · quality: 3". A name with a dot, such as `loot.tags`, is the engine's and holds ids. */
export function describeProps(props: Props = {}): string {
  return Object.entries(props)
    .filter(([name]) => !name.includes("."))
    .map(([name, value]) => `${name.replaceAll("_", " ")}: ${String(value)}`)
    .join(" · ");
}

/** In the largest unit of which there are at least two, rounded up: "90 s", "5 min". */
export function timeLeft(ticks: number): string {
  const seconds = Math.max(0, ticks) / TICK_RATE;
  const [unit, length] = TIME_UNITS.find(([, length]) => seconds >= 2 * length) ?? ["s", 1];
  return `${Math.ceil(seconds / length)} ${unit}`;
}

/** What a closer look adds to a name: an NPC's outfit, or a unique item's props. */
export function details({ equipment = [], props }: Pick<EntityState, "equipment" | "props">): string {
  const outfit = equipment.map((item) => item.display_name).join(", ");
  return outfit === "" ? describeProps(props) : `Wears ${outfit}`;
}
