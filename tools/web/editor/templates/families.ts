// How each family of templates is listed and begun.

import type { Family } from "../model/templates.js";
import type { Table } from "../model/tree.js";
import type { IconName } from "../shell/icons.js";

interface FamilyLook {
  name: string;
  plural: string;
  icon: IconName;
  folder: string;
  fields: string[];
  /** What a new one has beside its id. */
  blank: Table;
}

export const FAMILIES: Record<Family, FamilyLook> = {
  item: {
    name: "item",
    plural: "Items",
    icon: "item",
    folder: "items",
    fields: ["id", "name", "base_id", "tags", "stackable", "slot"],
    blank: {},
  },
  mobile: {
    name: "mobile",
    plural: "Mobiles",
    icon: "spawner",
    folder: "mobiles",
    fields: [
      "id",
      "name",
      "base_id",
      "level",
      "hits",
      "damage",
      "hostile",
      "friendly",
      "speed",
      "movement",
      "script_id",
      "tags",
    ],
    blank: {},
  },
  loot: {
    name: "drop table",
    plural: "Drop tables",
    icon: "dice",
    folder: "loots",
    fields: ["id"],
    blank: { entries: [] },
  },
  npc_list: {
    name: "NPC list",
    plural: "NPC lists",
    icon: "table",
    folder: "npc_lists",
    fields: ["id"],
    blank: { entries: [] },
  },
  encounter: {
    name: "encounter",
    plural: "Encounters",
    icon: "target",
    folder: "encounters",
    fields: ["id", "enemies"],
    blank: {},
  },
  ability: {
    name: "ability",
    plural: "Abilities",
    icon: "bolt",
    folder: "abilities",
    fields: ["id", "name", "target", "damage", "range", "cooldown", "recovery", "cost", "timeline"],
    blank: {},
  },
  effect: {
    name: "effect",
    plural: "Effects",
    icon: "hourglass",
    folder: "effects",
    fields: ["id", "name", "duration", "every", "damage", "heal", "absorb", "stacking", "tags", "add", "multiply"],
    blank: { duration: 300 },
  },
  class: {
    name: "class",
    plural: "Classes",
    icon: "shield",
    folder: "classes",
    fields: ["id", "name", "description", "stats", "per_level", "abilities"],
    blank: {},
  },
  modifier: {
    name: "modifier",
    plural: "Modifiers",
    icon: "spark",
    folder: "modifiers",
    fields: ["id", "prefix", "suffix", "chance", "slots"],
    blank: { chance: 10 },
  },
  dialogue: {
    name: "dialogue",
    plural: "Dialogues",
    icon: "speech",
    folder: "dialogues",
    fields: ["id", "npcs", "start"],
    blank: { npcs: [], nodes: [{ id: "hello", text: "" }] },
  },
  quest: {
    name: "quest",
    plural: "Quests",
    icon: "scroll",
    folder: "quests",
    fields: ["id", "name", "giver", "taker", "description", "thanks"],
    blank: {},
  },
  shop: {
    name: "shop",
    plural: "Shops",
    icon: "coin",
    folder: "shops",
    fields: ["id", "name", "npcs", "buys_all"],
    blank: { npcs: [] },
  },
  recipe: {
    name: "recipe",
    plural: "Recipes",
    icon: "pot",
    folder: "recipes",
    fields: ["id", "name", "station", "experience"],
    blank: { ingredients: [], makes: [] },
  },
};
