// Names a place in a file as a designer knows it.

import { KINDS, ownerKind } from "../model/kinds.js";
import type { Address } from "../model/placing.js";
import { titleOf } from "../model/things.js";
import type { World } from "../model/world.js";
import { labelOf } from "./words.js";

/** Such as "Item spawn cheese, in The Dozing Heron". */
export function describe(world: World, { path, pointer }: Address): string {
  const [thing, template, sheet] = [world.thingAt(path, pointer), world.templateAt(path, pointer), world.sheet(path)];
  if (thing) {
    const [{ name }, title] = [KINDS[ownerKind(thing.kind)], titleOf(thing)];
    return `${title === name ? name : `${name} ${title}`}${sheet ? `, in ${sheet.name}` : ""}`;
  }
  if (template) {
    return `${template.family === "loot" ? "Drop table" : labelOf(template.family)} ${template.id}`;
  }
  return sheet ? `${sheet.indoors ? "Interior" : "Segment"} ${sheet.name}` : path;
}
