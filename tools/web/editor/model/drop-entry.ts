// One entry of a drop script, such as "gold, 60, 1-4" or "!gems".

export interface DropEntry {
  /** An item, or with `nested` a table. */
  target: string;
  nested: boolean;
  /** As written, so that a mistake can be shown and mended. Empty if left out. */
  chance: string;
  quantity: string;
}

export function parseDrop(text: string): DropEntry {
  const [name = "", chance = "", ...quantity] = text.split(",").map((part) => part.trim());
  const nested = name.startsWith("!");
  return { target: nested ? name.slice(1).trim() : name, nested, chance, quantity: quantity.join(", ") };
}

export function formatDrop({ target, nested, chance, quantity }: DropEntry): string {
  // Only a table on its own can do without a chance.
  const stated = chance === "" && (!nested || quantity !== "") ? "100" : chance;
  return [nested ? `!${target}` : target, stated, quantity].filter((part) => part !== "").join(", ");
}
