// Typing, spawn points, free land, drafted terrain and sprites in the editor's draft, with no browser.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { cellAt } from "../editor/model/area.js";
import { Draft, Refusal, type Batch } from "../editor/model/draft.js";
import { withLandFor } from "../editor/model/land.js";
import { add, addPiece, move, type Site } from "../editor/model/placing.js";
import { draftedTerrains, pathOfRootFile } from "../editor/model/settings.js";
import { spawnCountNote, withSpawnPoint } from "../editor/model/spawn-points.js";
import { asChange, publishedSprite, putSprite } from "../editor/model/sprite-files.js";
import { isPlaced, type PlacedThing } from "../editor/model/things.js";
import { World } from "../editor/model/world.js";
import { CATALOG, FILES, WEST } from "./support/isle.js";

function newDraft(): Draft {
  const draft = new Draft();
  const files = Object.entries(FILES).map(([path, tree]) => ({ path, tree, version: "1" }));
  draft.receive([...files, publishedSprite("sprites/item.pear.svg", "1")]);
  return draft;
}

function edit(draft: Draft, work: (batch: Batch, site: Site) => unknown): void {
  const world = new World(draft.trees(), CATALOG);
  const space = world.space("map:isle");
  assert.ok(space);
  draft.change("Edit", (batch) => work(batch, { world, space }));
}

function drawn(draft: Draft, ...kinds: string[]): PlacedThing[] {
  const things = new World(draft.trees(), CATALOG).things();
  return things.filter(isPlaced).filter(({ kind }) => kinds.includes(kind));
}

describe("a draft", () => {
  it("takes back only the step of the stroke that is abandoned, and offers no redo of it", () => {
    const [draft, first, second] = [newDraft(), {}, {}];
    draft.change("Set", (batch) => batch.set(WEST, ["width"], 12), first);
    draft.change("Set", (batch) => batch.set(WEST, ["width"], 2), second);
    draft.abandon(second);
    draft.abandon(second);
    assert.deepEqual([draft.tree(WEST)?.width, draft.redoLabel], [12, undefined]);
  });
});

describe("a spawner", () => {
  it("has one point that spawns for each marker that is drawn", () => {
    const draft = newDraft();
    edit(draft, (batch, site) => add(batch, site, "spawner", cellAt({ x: 2, y: 2 }), 0, { id: "spawner-1" }));
    for (const x of [3, 4]) {
      const [owner] = drawn(draft, "spawner", "spawn_point");
      assert.ok(owner);
      edit(draft, (batch, site) => addPiece(batch, site, owner, "spawn_point", cellAt({ x, y: 2 }), 0));
    }
    const points = [2.5, 3.5, 4.5].map((x) => ({ x, y: 2.5 }));
    assert.deepEqual(draft.tree(WEST)?.spawners, [{ id: "spawner-1", spawn_points: points }]);
    assert.equal(drawn(draft, "spawner", "spawn_point").length, 3);
  });

  it("is not drawn at a position that its points override, and its points keep their levels", () => {
    const [draft, spawner] = [newDraft(), { id: "s", x: 1, y: 1, level: 1, spawn_points: [{ x: 2, y: 2 }] }];
    draft.change("Set", (batch) => batch.set(WEST, ["spawners"], [spawner]));
    assert.equal(drawn(draft, "spawner", "spawn_point").length, 1);
    assert.deepEqual(withSpawnPoint(spawner, { x: 3, y: 3 }, 0).spawn_points, [
      { x: 2, y: 2, level: 1 },
      { x: 3, y: 3 },
    ]);
  });

  it("says when its count is more than its points", () => {
    assert.match(spawnCountNote({ spawn_count_range: "1-3", spawn_points: [{}, {}] }) ?? "", /^At most 2 will/);
    assert.equal(spawnCountNote({ spawn_count_range: [1, 2], spawn_points: [{}, {}] }), undefined);
  });
});

describe("free land", () => {
  it("gets a segment for a building that is moved there, in one step", () => {
    const draft = newDraft();
    edit(draft, (batch, site) => add(batch, site, "building", cellAt({ x: 2, y: 2 }), 0, { blueprint: "hut" }));
    const [things, by] = [drawn(draft, "building"), { x: 22, y: 0 }];
    edit(draft, (batch, site) => move(batch, withLandFor(batch, site, things, by), things, by));
    const places = drawn(draft, "building").map(({ path, area }) => [path, area.x]);
    const made = [...draft.edits.keys()].find((path) => path.startsWith("segments/isle-")) ?? "";
    assert.deepEqual(places, [[made, 24]]);
    draft.undo();
    assert.equal(draft.tree(made), undefined);

    edit(draft, (batch, { world, space }) =>
      move(batch, withLandFor(batch, { world, space: { ...space, wilderness: true } }, things, by), things, by),
    );
    const [clearing] = drawn(draft, "building");
    assert.deepEqual([clearing?.area.x, clearing?.sheet?.area.x, clearing?.sheet?.area.width], [24, 21, 7]);
  });
});

describe("drafted terrain", () => {
  it("is in a file that need not exist yet, and adds to the built-in kinds", () => {
    assert.equal(pathOfRootFile(newDraft(), "terrain"), "terrain.toml");
    const kinds = draftedTerrains(CATALOG.terrains, { terrain: [{ id: "wall", color: "#112233" }, { id: "ash" }] });
    assert.deepEqual(
      kinds.map(({ id, movement, color }) => `${id} ${movement} ${color}`),
      ["grass land #000000", "floor land #000000", "wall none #112233", "ash land #9a9484"],
    );
  });
});

describe("an uploaded sprite", () => {
  const upload = (draft: Draft, name: string, base64 = "AAAA") =>
    draft.change("Upload", (batch) =>
      putSprite(batch, name, { format: "png", url: `data:image/png;base64,${base64}` }),
    );

  it("replaces the one of its name in the other format", () => {
    const draft = newDraft();
    upload(draft, "item.pear");
    assert.deepEqual([...draft.edits.values()].map(asChange), [
      { path: "sprites/item.pear.svg", version: "1", tree: null },
      { path: "sprites/item.pear.png", version: null, base64: "AAAA" },
    ]);
  });

  it("is refused for a name that is no file's, or if the draft could not be sent with it", () => {
    const draft = newDraft();
    for (const name of ["", ".hidden", "../world", "a\\b"]) {
      assert.throws(() => upload(draft, name), Refusal);
    }
    upload(draft, "one", "A".repeat(7_000_000));
    assert.throws(() => upload(draft, "two", "A".repeat(7_000_000)), /Publish, then upload the rest/);
  });
});
