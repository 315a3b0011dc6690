// Names a place in a file as a designer knows it.

import { KINDS, ownerKind } from "../model/kinds.js";
import type { Address } from "../model/placing.js";
import { titleOf } from "../model/things.js";
import { idOf, valueAt } from "../model/tree.js";
import type { World } from "../model/world.js";
import type { Studio } from "./studio.js";
import { labelOf } from "./words.js";

const PARTS = new Map<string | number, string>([
  ["nodes", "node"],
  ["stages", "stage"],
]);
const MOST_REPORTED = 3;

/** Such as "Item spawn cheese, in The Dozing Heron". */
export function describe(world: World, { path, pointer }: Address): string {
  const [thing, template, sheet] = [world.thingAt(path, pointer), world.templateAt(path, pointer), world.sheet(path)];
  if (thing) {
    const [{ name }, title] = [KINDS[ownerKind(thing.kind)], titleOf(thing)];
    return `${title === name ? name : `${name} ${title}`}${sheet ? `, in ${sheet.name}` : ""}`;
  }
  if (template) {
    const [list = "", index = ""] = pointer.slice(template.pointer.length);
    const [noun, part] = [PARTS.get(list), idOf(valueAt(template.value, [list, index]))];
    const whole = `${template.family === "loot" ? "Drop table" : labelOf(template.family)} ${template.id}`;
    return noun && part ? `${whole}, ${noun} ${part}` : whole;
  }
  return sheet ? `${sheet.indoors ? "Interior" : "Segment"} ${sheet.name}` : path;
}

/** Tells the designer what still names something that has just been deleted. */
export function reportUses(studio: Studio, id: string, uses: Address[]): void {
  const names = [...new Set(uses.map((use) => describe(studio.world, use)))];
  const more = names.length > MOST_REPORTED ? `; and ${names.length - MOST_REPORTED} more` : "";
  if (names.length > 0) {
    studio.say(`${id} is deleted, but still used by: ${names.slice(0, MOST_REPORTED).join("; ")}${more}.`, "bad");
  }
}
