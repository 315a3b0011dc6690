// Names a place in a file as a designer knows it.

import { KINDS, ownerKind } from "../model/kinds.js";
import type { Address } from "../model/placing.js";
import { titleOf } from "../model/things.js";
import { idOf, valueAt } from "../model/tree.js";
import { definitionsAt, isWithin, type Definition, type Use } from "../model/uses.js";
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

export function describeUse(world: World, use: Use): string {
  if (use.line !== undefined) {
    const doubt = /\.tm[xj]$/i.test(use.path) ? "" : "Perhaps ";
    return use.form === "text" ? `${doubt}${use.path}:${use.line}` : use.path;
  }
  const place = describe(world, use);
  return use.form === "implied" ? `${place}, as its default ${String(use.pointer.at(-1))}` : place;
}

export function listUses(world: World, uses: Use[]): string {
  const names = [...new Set(uses.map((use) => describeUse(world, use)))];
  const more = names.length > MOST_REPORTED ? `; and ${names.length - MOST_REPORTED} more` : "";
  return `${names.slice(0, MOST_REPORTED).join("; ")}${more}`;
}

/** Runs `remove`, which deletes what is at `addresses`, and then tells the designer what still names any of it. */
export function deleteAndReport(studio: Studio, addresses: Address[], remove: () => unknown): void {
  const { world, draft } = studio;
  const { edits } = draft;
  const asked = definitionsAt(draft, studio.ask, addresses);
  remove();
  const deleted = draft.edits !== edits;
  // What lay in a deleted room has forgotten it, and a sprite may be for something that is yet to be made.
  const stands = (use: Use) =>
    !["path", "borrowed"].includes(use.form) &&
    use.pointer.at(-1) !== "room_id" &&
    !addresses.some((address) => isWithin(use, address));
  const report = (definitions: Definition[]) => {
    const used = definitions.filter(({ uses }) => uses.some(stands));
    const more = used.length > MOST_REPORTED ? ` and ${used.length - MOST_REPORTED} more` : "";
    const ids = `${used
      .slice(0, MOST_REPORTED)
      .map(({ id }) => id)
      .join(", ")}${more}`;
    const uses = listUses(
      world,
      used.flatMap((definition) => definition.uses.filter(stands)),
    );
    if (deleted && used.length > 0) {
      studio.say(`${ids} ${used.length > 1 ? "are" : "is"} deleted, but still used by: ${uses}.`, "bad");
    }
  };
  // Without an answer, the review before publishing finds the same.
  asked.then(report, () => undefined);
}
