// The two files at the top of a world: its settings, and its kinds of terrain.

import type { Draft } from "./draft.js";
import { flagOf, idOf, listOf, numberOf, tableOf, textOf, type Table } from "./tree.js";
import type { TerrainEntry } from "./world.js";

export type RootFile = "world" | "terrain";

export const BUILT_IN_TERRAINS = new Set(["grass", "floor", "mud", "water", "wall"]);

export function rootFileOf(path: string): RootFile | undefined {
  return /^(world|terrain)\.\w+$/.exec(path)?.[1] as RootFile | undefined;
}

/** It may be TOML, YAML or JSON, and may not exist yet. */
export function pathOfRootFile(draft: Draft, file: RootFile): string {
  return [...draft.published.keys()].find((path) => rootFileOf(path) === file) ?? `${file}.toml`;
}

function restated(live: TerrainEntry | undefined, kind: Table): TerrainEntry {
  const id = idOf(kind);
  const usual = BUILT_IN_TERRAINS.has(id) ? live?.movement : undefined;
  const movement = (textOf(kind.movement) || (usual ?? "land")) as TerrainEntry["movement"];
  return {
    id,
    movement,
    name: textOf(kind.name) || id,
    cost: numberOf(kind.cost, live?.cost ?? 1),
    blocks_sight: flagOf(kind.blocks_sight ?? movement === "none"),
    color: textOf(kind.color) || (live?.color ?? "#9a9484"),
    glyph: textOf(kind.glyph) || (live?.glyph ?? "."),
  };
}

/** The live kinds of terrain as an edited terrain file would leave them, so that they can be painted at once. */
export function draftedTerrains(live: TerrainEntry[], tree: Table | null): TerrainEntry[] {
  const kinds = new Map(live.filter(({ id }) => BUILT_IN_TERRAINS.has(id)).map((terrain) => [terrain.id, terrain]));
  for (const kind of listOf(tree?.terrain).map(tableOf)) {
    const before = live.find(({ id }) => id === idOf(kind));
    kinds.set(idOf(kind), restated(before, kind));
  }
  return [...kinds.values()];
}
