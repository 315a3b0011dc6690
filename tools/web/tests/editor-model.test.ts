// The editor's draft, and the edits that are made to it, with no browser.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { anchorAt, follow } from "../editor/model/anchor.js";
import { cellAt, cellsOf } from "../editor/model/area.js";
import { partsOf, terrainIn } from "../editor/model/cells.js";
import { Draft, Refusal, type Batch } from "../editor/model/draft.js";
import { formatDrop, parseDrop } from "../editor/model/drop-entry.js";
import { withLand } from "../editor/model/land.js";
import { joinedCells, painted, resized } from "../editor/model/painting.js";
import { add, copiesOf, freshId, move, paste, remove, reshape, type Site } from "../editor/model/placing.js";
import { Shape } from "../editor/model/schema.js";
import { isPlaced, type PlacedThing } from "../editor/model/things.js";
import {
  idOf,
  listOf,
  tableOf,
  valueAt,
  withValue,
  type Json,
  type Pointer,
  type Table,
} from "../editor/model/tree.js";
import { World } from "../editor/model/world.js";
import { percent, ticksAsTime } from "../editor/shell/words.js";
import { CATALOG, EAST, FILES, HUT, REGIONS, SPAWNS, WEST } from "./support/isle.js";

/** The world's files, at version 1 but for those in `changed`. */
function filesWith(changed: Record<string, Table | undefined> = {}) {
  return Object.entries({ ...FILES, ...changed }).flatMap(([path, tree]) =>
    tree ? [{ path, tree, version: path in changed ? "2" : "1" }] : [],
  );
}

function newDraft(): Draft {
  const draft = new Draft();
  draft.receive(filesWith());
  return draft;
}

function set(draft: Draft, pointer: Pointer, value: Json | undefined, stroke?: unknown): void {
  draft.change("Set", (batch) => batch.set(WEST, pointer, value), stroke);
}

function westWith(pointer: Pointer, value: Json | undefined): Table {
  return tableOf(withValue(FILES[WEST], pointer, value));
}

function edit<Result>(draft: Draft, key: string, work: (batch: Batch, site: Site) => Result): Result {
  const world = new World(draft.trees(), CATALOG);
  const space = world.space(key);
  assert.ok(space);
  return draft.change("Edit", (batch) => work(batch, { world, space }));
}

function find({ world }: Site, kind: string, id = ""): PlacedThing {
  const thing = world
    .things()
    .filter(isPlaced)
    .find((one) => one.kind === kind && idOf(one.owner) === id);
  assert.ok(thing);
  return thing;
}

/** Whole numbers below a bound, the same for each seed. */
function dice(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

describe("the draft", () => {
  it("undoes and redoes, counts a stroke as one step, and is empty when it is back where it began", () => {
    const draft = newDraft();
    set(draft, ["name"], "W", "typing");
    set(draft, ["name"], "West", "typing");
    set(draft, ["width"], 9);
    draft.undo();
    assert.deepEqual(draft.tree(WEST), westWith(["name"], "West"));
    draft.undo();
    assert.equal(draft.edits.size, 0);
    draft.redo();
    set(draft, ["name"], undefined);
    assert.deepEqual([draft.edits.size, draft.redoLabel], [0, undefined]);
  });

  it("makes none of a change that is refused half way", () => {
    const draft = newDraft();
    const work = (batch: Batch) => {
      batch.set(WEST, ["name"], "West");
      throw new Refusal("No.");
    };
    assert.throws(() => draft.change("Half", work), Refusal);
    assert.deepEqual([draft.edits.size, draft.undoLabel], [0, undefined]);
  });

  it("never writes over a file that the server could not read", () => {
    const draft = new Draft();
    draft.receive([{ path: WEST, version: "1", tree: null, error: "bad indentation" }]);
    assert.throws(() => set(draft, ["name"], "West"), /bad indentation/);
  });

  it("keeps what was edited while a publish was on its way", () => {
    const draft = newDraft();
    set(draft, ["name"], "West");
    const sent = [...draft.edits.values()];
    set(draft, ["width"], 9);
    draft.settle(sent, new Map([[WEST, "2"]]));
    const { version, base, tree } = draft.edits.get(WEST) ?? {};
    assert.deepEqual([version, base?.name, base?.width, tree?.width], ["2", "West", 10, 9]);
  });

  it("finds an entry again after others have come and gone", () => {
    const anchor = anchorAt(WEST, FILES[WEST], [SPAWNS, 1, "x"]);
    assert.deepEqual(follow(anchor, westWith([SPAWNS, 0], undefined)), [SPAWNS, 0, "x"]);
    assert.deepEqual(follow(anchor, westWith([SPAWNS, 1, "id"], "renamed")), [SPAWNS, 1, "x"]);
    assert.equal(follow(anchor, westWith([SPAWNS, 1], undefined)), undefined);
  });

  it("treats keys such as __proto__ as any other", () => {
    const tree = withValue(JSON.parse('{"__proto__": {"a": 1}}') as Table, ["constructor", "b"], 2);
    assert.equal(JSON.stringify(tree), '{"__proto__":{"a":1},"constructor":{"b":2}}');
  });
});

describe("painting", () => {
  const shapes: Table[] = [
    {
      width: 5,
      height: 4,
      fill: "grass",
      levels: [{ level: 1, origin: { x: 1, y: 1 }, width: 2, height: 1, fill: "wall" }],
    },
    { legend: { " ": "grass", "🌲": "wall" }, tiles: ["🌲   🌲", "     ", " 🌲   ", "     "] },
    {
      legend: { ".": "floor" },
      tiles: ". ...\n..\n.....\n.\n",
      levels: [
        { level: -1, tiles: [".."] },
        { level: -1, origin: { x: 3, y: 3 }, tiles: ["."] },
      ],
    },
  ];

  it("changes the cells that are painted and no others, however the file draws them", () => {
    const roll = dice(7);
    const cells = [-1, 0, 1].flatMap((level) =>
      [...cellsOf({ x: 0, y: 0, width: 5, height: 4 })].map((cell) => ({ ...cell, level })),
    );
    const read = (tree: Table) => cells.map((cell) => terrainIn(partsOf(tree), tree.legend, cell, cell.level));
    for (let round = 0; round < 60; round++) {
      let tree = shapes[round % shapes.length] ?? {};
      const expected = read(tree);
      for (let dab = 0; dab < 12; dab++) {
        const [index, id] = [roll(cells.length), [undefined, "grass", "gravel", "wall"][roll(4)]];
        tree = painted(
          tree,
          cells[index]?.level ?? 0,
          cells.slice(index, index + 1),
          id === undefined ? id : { id, glyph: "#" },
        );
        expected[index] = id;
        assert.deepEqual(read(tree), expected);
      }
    }
  });

  it("fills as far as the terrain is the same, and resizes without moving a cell", () => {
    const tree = { legend: { ".": "floor", "#": "wall" }, tiles: [".#.", "#.."] };
    assert.equal(joinedCells(tree, 0, { x: 2, y: 0 }).length, 3);
    assert.deepEqual(resized(tree, 2, 3).tiles, [".#", "#.", "  "]);
  });

  it("refuses to write out a huge rectangle, and names the limit", () => {
    const sea = { width: 7168, height: 4096, fill: "water" };
    assert.throws(() => painted(sea, 0, [{ x: 0, y: 0 }], { id: "grass", glyph: "." }), /1,048,576/);
  });
});

describe("placing", () => {
  const pear = { item_template: "pear" };

  it("holds item spawns to rooms indoors, and names the room", () => {
    const draft = newDraft();
    const place = (x: number, y: number, level: number) =>
      edit(draft, HUT, (batch, site) => add(batch, site, "item_spawn", cellAt({ x, y }), level, pear, "pear"));
    assert.throws(() => place(4, 1, 0), /must be in a room/);
    assert.deepEqual(valueAt(draft.tree(HUT), []), FILES[HUT]);
    const { pointer } = place(2, 0, 1);
    const id = idOf(valueAt(draft.tree(HUT), pointer));
    assert.deepEqual(valueAt(draft.tree(HUT), pointer), {
      id,
      ...pear,
      x: 2.5,
      y: 0.5,
      room_id: "loft",
      level: 1,
    });
    assert.throws(
      () => edit(draft, HUT, (batch, site) => move(batch, site, [find(site, "item_spawn", id)], { x: 2, y: 0 })),
      Refusal,
    );
  });

  it("writes a trigger as one cell or as corners, never both, wherever it goes", () => {
    const draft = newDraft();
    const change = (work: (batch: Batch, site: Site, trigger: PlacedThing) => unknown) =>
      edit(draft, "map:isle", (batch, site) => work(batch, site, find(site, "trigger", "trigger-1")));
    const trap = { id: "trigger-1", effect: "poison" };
    edit(draft, "map:isle", (batch, site) => add(batch, site, "trigger", cellAt({ x: 2, y: 3 }), 0, trap));
    assert.deepEqual(draft.tree(WEST)?.triggers, [{ ...trap, x: 2, y: 3 }]);
    change((batch, site, trigger) => reshape(batch, site, trigger, { ...trigger.area, width: 3 }));
    change((batch, site, trigger) => move(batch, site, [trigger], { x: 10, y: 1 }));
    assert.deepEqual(draft.tree(EAST)?.triggers, [{ ...trap, x1: 2, y1: 4, x2: 4, y2: 4 }]);
    change((batch, site, trigger) => reshape(batch, site, trigger, cellAt(trigger.area)));
    assert.deepEqual(draft.tree(EAST)?.triggers, [{ ...trap, x: 2, y: 4 }]);
  });

  it("moves things into the next segment's file, with their unknown keys and an exit's target", () => {
    const draft = newDraft();
    const addresses = edit(draft, "map:isle", (batch, site) =>
      move(batch, site, [find(site, "item_spawn", "pear-1"), find(site, "item_spawn", "pear-2"), find(site, "exit")], {
        x: 3,
        y: 0,
      }),
    );
    assert.deepEqual(
      addresses.map(({ path, pointer }) => [path, valueAt(draft.tree(path), pointer)]),
      [
        [WEST, { id: "pear-2", ...pear, x: 4.5, y: 1.5 }],
        [EAST, { id: "pear-1", ...pear, x: 1.5, y: 2.5, from_the_future: { a: [1] } }],
        [EAST, { x: 2, y: 9, to: { x: -7.5, y: 2.5 } }],
      ],
    );
    assert.equal(listOf(draft.tree(WEST)?.[SPAWNS]).length, 1);
  });

  it("never repeats an id, in one draft or in another on the same files", () => {
    const ids = [newDraft(), newDraft(), newDraft()].flatMap((draft) => {
      edit(draft, "map:isle", (batch, site) => remove(batch, [find(site, "item_spawn", "pear-2")]));
      draft.settle([...draft.edits.values()], new Map([[WEST, "2"]]));
      edit(draft, "map:isle", (batch, site) => add(batch, site, "item_spawn", cellAt({ x: 1, y: 1 }), 0, pear, "pear"));
      return idOf(valueAt(draft.tree(WEST), [SPAWNS, 1]));
    });
    assert.equal(new Set(["pear-1", "pear-2", ...ids]).size, 5);
    assert.match(freshId(ids[0] ?? ""), /^pear-\w{5}$/);
  });

  it("keeps the id of what is cut for its first paste, in any segment, and not in an interior", () => {
    const draft = newDraft();
    set(draft, [SPAWNS, 1, "renamed_from"], "old");
    const copies = edit(draft, "map:isle", (batch, site) => {
      const things = [find(site, "item_spawn", "pear-2")];
      remove(batch, things, true);
      return copiesOf(site.world, things);
    });
    const pasted = (key: string, x: number) => {
      const [address] = edit(draft, key, (batch, site) => paste(batch, site, copies, { x, y: 0 }, 0, { cut: true }));
      const { id, renamed_from: former } = tableOf(address && valueAt(draft.tree(address.path), address.pointer));
      return [id === "pear-2", former];
    };
    assert.deepEqual(pasted(HUT, 0), [false, undefined]);
    assert.deepEqual(pasted("map:isle", 10), [true, "old"]);
    assert.deepEqual(pasted("map:isle", 1), [false, undefined]);
  });

  it("copies a region with its excludes, and deletes it with its last area", () => {
    const draft = newDraft();
    edit(draft, "map:isle", (batch, site) => {
      paste(batch, site, copiesOf(site.world, [find(site, "exclude", "orchard")]), { x: 20, y: 0 }, 0);
      remove(batch, [find(site, "region", "orchard")]);
    });
    assert.deepEqual(draft.tree(REGIONS)?.spawn, [
      {
        id: idOf(valueAt(draft.tree(REGIONS), ["spawn", 0])),
        item_ids: ["pear"],
        areas: [{ x1: 20, y1: 0, x2: 24, y2: 4 }],
        exclude: [{ x1: 21, y1: 1, x2: 21, y2: 1 }],
      },
    ]);
  });

  it("leaves no empty file behind when a new region is deleted", () => {
    const draft = newDraft();
    edit(draft, "map:isle", (batch, site) =>
      add(batch, site, "region", cellAt({ x: 25, y: 1 }), 0, { id: "region-1" }),
    );
    edit(draft, "map:isle", (batch, site) => remove(batch, [find(site, "region", "region-1")]));
    assert.equal(draft.edits.size, 0);
  });

  it("makes a segment on free land, beside the others and within the map", () => {
    const draft = newDraft();
    const cell = cellAt({ x: 22, y: 3 });
    const { path } = edit(draft, "map:isle", (batch, site) =>
      add(batch, withLand(batch, site, cell), "waypoint", cell, 0, { id: "waypoint-1" }),
    );
    const { origin, width, height, waypoints } = draft.tree(path) ?? {};
    assert.deepEqual(
      [path.replace(/-\w+/, "-1"), origin, waypoints],
      ["segments/isle-1.yaml", { x: 20, y: 0 }, [{ id: "waypoint-1", x: 2.5, y: 3.5 }]],
    );
    assert.deepEqual([width, height], [10, 10]);
  });

  it("puts a landmark only in open wilderness, in its map's file", () => {
    const [draft, path] = [newDraft(), "landmarks/all.toml"];
    const landmark = [
      { id: "far", map: "moon", x: 0, y: 0 },
      { id: "near", map: "isle", x: 29, y: 0 },
    ];
    draft.receive(filesWith({ [path]: { landmark } }));
    const put = (x: number, wilderness: boolean) =>
      edit(draft, "map:isle", (batch, { world, space }) => {
        assert.ok(!world.things(space.key).some(({ value }) => value.id === "far"));
        add(batch, { world, space: { ...space, wilderness } }, "landmark", cellAt({ x, y: 3 }), 0, {
          id: "landmark-1",
        });
      });
    assert.throws(() => put(25, false), Refusal);
    assert.throws(() => put(5, true), Refusal);
    put(25, true);
    assert.deepEqual(draft.tree(path)?.landmark, [...landmark, { id: "landmark-1", map: "isle", x: 25, y: 3 }]);
  });

  it("keeps a spawn on its level when its room is deleted", () => {
    const draft = newDraft();
    edit(draft, HUT, (batch, site) => remove(batch, [find(site, "room", "loft")]));
    assert.deepEqual(draft.tree(HUT)?.[SPAWNS], [{ id: "hidden", ...pear, x: 0.5, y: 0.5, level: 1 }]);
  });
});

describe("templates", () => {
  it("writes drop entries that the loader takes", () => {
    assert.equal(formatDrop(parseDrop(" gold ,60%,1-4")), "gold, 60%, 1-4");
    assert.equal(formatDrop({ ...parseDrop("!gems"), quantity: "2" }), "!gems, 100, 2");
    assert.equal(formatDrop({ ...parseDrop("!gems"), nested: false }), "gems, 100");
  });

  it("knows the type of every key that the panels offer", () => {
    const check = (shape: Shape, trail: string): void => {
      const kept = /prop|note|Ignored/.test(shape.description);
      assert.ok(
        kept || shape.types.length + shape.options.length > 0,
        `${trail} refers to a schema that is not imported`,
      );
      shape.keys.forEach((key) => check(shape.inner(key), `${trail}.${key}`));
      shape.inner(0).keys.forEach((key) => check(shape.inner(0).inner(key), `${trail}[].${key}`));
    };
    for (const folder of [
      "segments",
      "interiors",
      "items",
      "mobiles",
      "loots",
      "drops",
      "npc_lists",
      "spawns",
      "encounters",
      "abilities",
      "modifiers",
      "landmarks",
    ]) {
      check(Shape.at(`${folder}/any.toml`, []), folder);
    }
  });

  it("shows ticks as time, and only a certainty as 100%", () => {
    assert.deepEqual([1800, 45, 110_700].map(ticksAsTime), ["1 min", "1.5 s", "1 h 1 min 30 s"]);
    assert.deepEqual(
      [1, 1 - 1e-9, 1e-11].map((share) => percent(share, 6)),
      ["100%", "<100%", "0.000000001%"],
    );
  });
});
