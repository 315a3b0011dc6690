// The content's JSON schemas, from which the panels are made: a key that is added there gets a field here.

import ability from "../../../../schemas/ability.schema.json";
import balance from "../../../../schemas/balance.schema.json";
import biome from "../../../../schemas/biome.schema.json";
import characterClass from "../../../../schemas/class.schema.json";
import dialogue from "../../../../schemas/dialogue.schema.json";
import drops from "../../../../schemas/drops.schema.json";
import effect from "../../../../schemas/effect.schema.json";
import encounter from "../../../../schemas/encounter.schema.json";
import interior from "../../../../schemas/interior.schema.json";
import item from "../../../../schemas/item.schema.json";
import landmark from "../../../../schemas/landmark.schema.json";
import loot from "../../../../schemas/loot.schema.json";
import mobile from "../../../../schemas/mobile.schema.json";
import modifier from "../../../../schemas/modifier.schema.json";
import npcList from "../../../../schemas/npc_list.schema.json";
import quest from "../../../../schemas/quest.schema.json";
import recipe from "../../../../schemas/recipe.schema.json";
import scenery from "../../../../schemas/scenery.schema.json";
import segment from "../../../../schemas/segment.schema.json";
import shop from "../../../../schemas/shop.schema.json";
import spawn from "../../../../schemas/spawn.schema.json";
import terrain from "../../../../schemas/terrain.schema.json";
import world from "../../../../schemas/world.schema.json";
import { rootFileOf } from "./settings.js";
import { folderOf } from "./things.js";
import {
  child,
  isTable,
  listOf,
  tableOf,
  textOf,
  valueAt,
  type Json,
  type Pointer,
  type Table,
  type Value,
} from "./tree.js";

const SCHEMAS = {
  ability,
  balance,
  biome,
  class: characterClass,
  dialogue,
  drops,
  effect,
  encounter,
  interior,
  item,
  landmark,
  loot,
  mobile,
  modifier,
  npc_list: npcList,
  quest,
  recipe,
  scenery,
  segment,
  shop,
  spawn,
  terrain,
  world,
} as unknown as Table;

const FOLDERS: Table = {
  abilities: "ability",
  classes: "class",
  dialogues: "dialogue",
  drops: "drops",
  effects: "effect",
  encounters: "encounter",
  ents: "mobile",
  interiors: "interior",
  items: "item",
  landmarks: "landmark",
  loots: "loot",
  mobiles: "mobile",
  modifiers: "modifier",
  npc_lists: "npc_list",
  quests: "quest",
  recipes: "recipe",
  segments: "segment",
  shops: "shop",
  spawns: "spawn",
};

interface Clause {
  rules: Table;
  /** The schema that its references are relative to. */
  file: string;
}

/** A schema, and all that it refers to or offers as alternatives. */
function clausesOf(rules: Value, file: string): Clause[] {
  if (!isTable(rules)) {
    return [];
  }
  const [target = "", place = ""] = textOf(rules.$ref).split("#");
  const other = target.replace(".schema.json", "") || file;
  const referred =
    rules.$ref === undefined ? [] : clausesOf(valueAt(SCHEMAS, [other, ...place.split("/").slice(1)]), other);
  const combined = [rules.allOf, rules.anyOf, rules.oneOf].flatMap(listOf).flatMap((inner) => clausesOf(inner, file));
  return [{ rules, file }, ...referred, ...combined];
}

function rulesOfKey(rules: Table, key: string): Value {
  const matched = Object.entries(tableOf(rules.patternProperties)).find(([pattern]) => new RegExp(pattern).test(key));
  return child(rules.properties, key) ?? matched?.[1] ?? rules.additionalProperties;
}

/** What a value may be. One that the schemas do not know has no types and no keys. */
export class Shape {
  constructor(private readonly clauses: Clause[]) {}

  static at(path: string, pointer: Pointer): Shape {
    const file = rootFileOf(path) ?? textOf(child(FOLDERS, folderOf(path)));
    return pointer.reduce((shape, step) => shape.inner(step), new Shape(clausesOf(child(SCHEMAS, file), file)));
  }

  get description(): string {
    return textOf(this.rule("description"));
  }

  get types(): string[] {
    return [...new Set(this.clauses.flatMap(({ rules }) => [rules.type ?? []].flat().map(textOf)))];
  }

  get options(): Json[] {
    return listOf(this.rule("enum"));
  }

  get keys(): string[] {
    return [...new Set(this.clauses.flatMap(({ rules }) => Object.keys(tableOf(rules.properties))))];
  }

  /** The first clause's word on a keyword, such as `default` or `minimum`. */
  rule(keyword: string): Value {
    return this.clauses.find(({ rules }) => rules[keyword] !== undefined)?.rules[keyword];
  }

  requires(key: string): boolean {
    const own = this.clauses.find(({ rules }) => child(rules.properties, key) !== undefined);
    return listOf(own?.rules.required).includes(key);
  }

  /** Of a key, or of any entry of a list. */
  inner(step: string | number): Shape {
    const rulesFor = (rules: Table) => (typeof step === "number" ? rules.items : rulesOfKey(rules, step));
    return new Shape(this.clauses.flatMap(({ rules, file }) => clausesOf(rulesFor(rules), file)));
  }
}
