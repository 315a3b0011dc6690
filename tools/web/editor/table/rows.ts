// What the map table says of each thing.

import { KINDS, ownerKind, type KindId } from "../model/kinds.js";
import type { Address } from "../model/placing.js";
import { folderOf, sheetOf, thingsIn, type Sheet, type Thing } from "../model/things.js";
import { flagOf, idOf, listOf, numberOf, perTree, tableOf, textOf, type Table } from "../model/tree.js";
import type { IconName } from "../shell/icons.js";
import { ticksAsTime } from "../shell/words.js";

export interface Row extends Address {
  kind: KindId | "segment" | "interior";
  id: string;
  name: string;
  details: string;
  space: string;
  /** The segment, if it is in one. */
  within: string;
  x: number | undefined;
  y: number | undefined;
  level: number | undefined;
  value: Table;
}

const SHEETS = {
  segment: { name: "Segment", plural: "Segments", icon: "map", colour: "#ffffff" },
  interior: { name: "Interior", plural: "Interiors", icon: "building", colour: "#ffffff" },
} as const;

export function lookOf(kind: Row["kind"]): { name: string; plural: string; icon: IconName; colour: string } {
  return kind === "segment" || kind === "interior" ? SHEETS[kind] : KINDS[kind];
}

function comesBack(ticks: number): string {
  return ticks > 0 ? `back after ${ticksAsTime(ticks)}` : "one-time";
}

function detailsOf({ kind, owner, area }: Thing): string[] {
  const size = area ? `${area.width} × ${area.height}` : "";
  switch (ownerKind(kind)) {
    case "item_spawn": {
      const quantity = numberOf(owner.quantity, 1);
      const rule = flagOf(owner.once_per_character) ? "once per character" : comesBack(numberOf(owner.respawn_ticks));
      return [textOf(owner.item_template) + (quantity > 1 ? ` ×${quantity}` : ""), rule];
    }
    case "node":
      return [textOf(owner.loot_table ?? owner.item_template), comesBack(numberOf(owner.respawn_ticks, 1800))];
    case "region": {
      const pool = [owner.mobile_ids, owner.npc_list_ids, owner.item_ids].flatMap(listOf).map(textOf);
      return [`up to ${numberOf(owner.max, 1)}`, pool.join(", ")];
    }
    case "landmark":
      return [`radius ${numberOf(owner.radius)}`, textOf(owner.terrain)];
    case "building":
      return [`inside: ${textOf(owner.blueprint)}`];
    case "door":
      return [textOf(owner.state) || "closed", textOf(owner.key)];
    case "object":
    case "trigger":
      return [kind === "trigger" ? size : "", ...[owner.effect, owner.script_id, ...listOf(owner.doors)].map(textOf)];
    case "spawner":
      return [
        `spawns ${[owner.spawn_count_range ?? 1].flat().map(textOf).join("-")}`,
        textOf(owner.encounter),
        textOf(owner.spawn_filter),
      ];
    case "exit": {
      const { map, building, x, y } = tableOf(owner.to);
      return [`to ${[textOf(map ?? building), x === undefined ? "" : `${textOf(x)}, ${textOf(y)}`].join(" ").trim()}`];
    }
    default:
      return KINDS[kind].shape === "rectangle" ? [size] : [];
  }
}

/** A spawner with no place of its own is listed at its first point, which is `next`. */
function thingRow(thing: Thing, next: Thing | undefined): Row {
  const { path, ownerPointer: pointer, owner: value, space, sheet, level } = thing;
  const area = thing.area ?? (next?.owner === value ? next.area : undefined);
  const centred = KINDS[thing.kind].shape === "point" ? 0.5 : 0;
  return {
    ...{ path, pointer, value, space, level },
    kind: ownerKind(thing.kind),
    id: idOf(value),
    name: textOf(value.label ?? value.name),
    details: detailsOf(thing).filter(Boolean).join(" · "),
    within: sheet && !sheet.indoors ? sheet.name : "",
    x: area && Math.round((area.x + centred) * 100) / 100,
    y: area && Math.round((area.y + centred) * 100) / 100,
  };
}

function sheetRow({ path, tree, id, indoors, space, area }: Sheet): Row {
  const place = indoors ? { x: undefined, y: undefined } : { x: area.x, y: area.y };
  const words = { id, name: textOf(tree.name), details: `${area.width} × ${area.height}`, within: "" };
  return {
    path,
    pointer: [],
    value: tree,
    space,
    level: undefined,
    kind: indoors ? "interior" : "segment",
    ...words,
    ...place,
  };
}

/** One for each owner, at its first piece. */
export const rowsIn = perTree((tree, path): Row[] => {
  const things = thingsIn(tree, path);
  const rows = things.flatMap((thing, index) =>
    thing.owner === things[index - 1]?.owner ? [] : [thingRow(thing, things[index + 1])],
  );
  return ["segments", "interiors"].includes(folderOf(path)) ? [sheetRow(sheetOf(tree, path)), ...rows] : rows;
});
