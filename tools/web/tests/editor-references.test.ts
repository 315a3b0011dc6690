// Renames, merges and rollbacks, by the editor's draft against a real server, with no browser.

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";

import type { Choice } from "../editor/model/draft.js";
import { copiesOf, paste } from "../editor/model/placing.js";
import { idOf, listOf, tableOf, type Pointer } from "../editor/model/tree.js";
import { definitionsAt } from "../editor/model/uses.js";
import { World } from "../editor/model/world.js";
import { Server, type Drafter } from "./support/drafter.js";
import { CATALOG } from "./support/isle.js";

const [ITEMS, HUT, YARD, QUESTS] = ["items/a.toml", "interiors/hut.yaml", "segments/yard.yaml", "quests/a.yaml"];
const SPAWNS = "world_item_spawns";
const RUBY: Pointer = ["item", 1];

const FILES = {
  "world.toml": `map = [{ id = "isle", width = 30, height = 10 }]\nresource = [{ id = "mana", max = 9 }]\n`,
  [ITEMS]: `[[item]]
id = "gold"
stackable = true

[[item]]
id = "ruby" # red
name = "Ruby"
props = { key = "ruby" }

[[item]]
id = "ring"
slot = "ring"
add = { max_mana = 2 }
`,
  "mobiles/rat.toml": `gold = "1d4"\nloot = ["gems"]\npatrol = ["post"]\n`,
  "drops/gems.toml": `# Rare things.\ndrops = [\n  "ruby, 5", # seldom\n]\n`,
  "spawns/isle/a.toml": `# Vermin.\nspawn = [{ id = "rats", mobile_ids = ["rat"], areas = [{ x1 = 0, y1 = 0, x2 = 3, y2 = 3 }] }]\n`,
  [YARD]: `id: yard
map: isle
width: 10
height: 10
fill: grass
buildings: [{ id: home, blueprint: hut, x: 5.5, y: 5.5 }]
waypoints: [{ id: post, x: 1.5, y: 1.5 }]
doors: [{ id: gate, x: 2, y: 2 }]
objects: [{ id: lever, x: 3.5, y: 2.5, doors: [gate] }]
world_item_spawns:
  - { id: prize, item_template: ruby, x: 1.5, y: 2.5 } # for the first to come
  - { id: coin, item_template: gold, x: 1.5, y: 3.5 }
`,
  [HUT]: `id: hut
width: 12
height: 4
fill: floor
entrance: { x: 0.5, y: 0.5 }
doors: [{ id: gate, x: 2, y: 2 }]
rooms: [{ id: den, x1: 0, y1: 0, x2: 2, y2: 3 }]
world_item_spawns: [{ id: hidden, item_template: gold, room_id: den, x: 1.5, y: 1.5 }]
`,
  [QUESTS]: `quest:
  - { id: visit, giver: rat, stages: [{ id: go, objectives: [{ reach: "home::den" }] }] }
  - { id: later, giver: rat, requires: { quests: [{ quest: visit, stage: go }] }, stages: [{ id: go, objectives: [{ collect: ring }] }] }
`,
  "scripts/gift.lua": `-- A "ruby" in a comment is none.\nlocal gift = "ruby"\nreturn { gift = nil }\n`,
  "scenarios/a.yaml": `steps:
  - join: ruby
  - pickup: ruby # the prize
  - expect: { pack: { ruby: 1 }, doors: { "home::gate": closed }, quests: { visit: go } }
`,
  "sprites/item.ruby.svg": "<svg id='ruby'/>",
  "sprites/object.lever.svg": "<svg/>",
};

interface Team {
  server: Server;
  ann: Drafter;
  bob: Drafter;
}

// Most of the time goes on waiting for ticks, so a few servers take the cases side by side.
describe("references", { concurrency: true }, () => {
  const servers = [new Server(), new Server(), new Server()];
  const queues = servers.map((server) => server.start(FILES).then(() => server));
  after(() => Promise.all(servers.map((server) => server.daemon.remove())));

  function inWorld(name: string, work: (team: Team) => Promise<void>): void {
    const free = queues.shift() ?? assert.fail();
    const done = free.then(async (server) => {
      server.reset(FILES);
      const [ann, bob] = await Promise.all([server.designer(), server.designer()]);
      await work({ server, ann, bob });
    });
    queues.push(done.catch(() => undefined).then(() => free));
    it(name, () => done);
  }

  inWorld("are listed with defaults, sprites, scenarios and scripts", async ({ ann }) => {
    const listed = async (pointer: Pointer) =>
      (await ann.uses({ path: ITEMS, pointer })).map(({ path, form, line = "" }) => `${path} ${form} ${line}`.trim());
    assert.deepEqual((await listed(RUBY)).sort(), [
      "drops/gems.toml value",
      "scenarios/a.yaml key 4",
      "scenarios/a.yaml value 3",
      "scripts/gift.lua text 2",
      "segments/yard.yaml value",
      "sprites/item.ruby.svg path",
    ]);
    assert.ok((await listed(["item", 0])).includes("world.toml implied"));
  });

  inWorld("follow a rename and nothing else does, and renaming back leaves no change", async ({ ann }) => {
    await ann.rename(ITEMS, RUBY, "gem");
    const left = await ann.rename(ITEMS, RUBY, "garnet");
    assert.deepEqual(ann.get(ITEMS, ...RUBY), {
      id: "garnet",
      name: "Ruby",
      props: { key: "ruby" },
      renamed_from: "ruby",
    });
    assert.deepEqual(ann.get("drops/gems.toml", "drops"), ["garnet, 5"]);
    assert.deepEqual(
      left.map(({ path }) => path),
      ["scripts/gift.lua"],
    );
    await assert.rejects(ann.rename(ITEMS, ["item", 2], "ruby"), /"garnet" used to be "ruby"/);
    await assert.rejects(ann.rename(ITEMS, RUBY, "a,b"), /comma/);
    await ann.rename(ITEMS, RUBY, "ruby");
    assert.equal(ann.draft.edits.size, 0);
  });

  inWorld("follow within their owner, in keys, in paths and through a building", async ({ server, ann }) => {
    await ann.rename(HUT, ["doors", 0], "hatch");
    await ann.rename(HUT, ["rooms", 0], "lair");
    await ann.rename(YARD, ["buildings", 0], "house");
    await ann.rename(YARD, ["objects", 0], "winch");
    await ann.rename(QUESTS, ["quest", 0, "stages", 0], "walk");
    await ann.rename("world.toml", ["resource", 0], "spirit");
    await ann.rename("world.toml", ["map", 0], "cay");
    await ann.publish();
    assert.deepEqual(ann.get(YARD, "objects", 0), { id: "winch", x: 3.5, y: 2.5, doors: ["gate"], sprite: "lever" });
    assert.match(server.text(QUESTS), /"house::lair".*\n.*stage: walk.*id: go/);
    assert.deepEqual(ann.get(ITEMS, "item", 2, "add"), { max_spirit: 2 });
    assert.match(server.text("spawns/cay/a.toml"), /^# Vermin/);
    assert.match(server.text("scenarios/a.yaml"), /"?house::hatch"?: closed.*visit: walk/);
  });

  inWorld("keep the world's money when the default currency is renamed", async ({ ann }) => {
    await ann.rename(ITEMS, ["item", 0], "crown");
    assert.equal(ann.get("world.toml", "currency"), "crown");
    ann.draft.discard(["world.toml"]);
    const { diagnostics } = await ann.publish();
    const caused = diagnostics.filter(({ relevant }) => relevant);
    assert.deepEqual(
      caused.map(({ file }) => file),
      ["mobiles/rat.toml"],
    );
    ann.set(YARD, ["name"], "Yard");
    assert.deepEqual(
      (await ann.publish()).diagnostics.map(({ relevant }) => relevant),
      [false],
    );
  });

  inWorld("take sprites and scenarios along at the publish, and back at the rollback", async ({ server, ann }) => {
    await ann.rename(ITEMS, RUBY, "garnet");
    const { diagnostics } = await ann.publish();
    assert.deepEqual(
      diagnostics.map(({ file, line }) => `${file}:${line}`),
      ["scripts/gift.lua:2"],
    );
    assert.deepEqual(server.names("sprites"), ["item.garnet.svg", "object.lever.svg"]);
    assert.match(server.text("scenarios/a.yaml"), /join: ruby\n.*pickup: garnet # the prize\n.*garnet: 1/);
    assert.ok((await server.rollBack()).ok);
    assert.equal(server.text("sprites/item.ruby.svg"), FILES["sprites/item.ruby.svg"]);
    assert.equal(server.text("scenarios/a.yaml"), FILES["scenarios/a.yaml"]);
    assert.match(server.text(ITEMS), /id = "ruby" # red\n[^[]*renamed_from = "garnet"/);
  });

  inWorld("in a Tiled map are left, and still load under the former id", async ({ server, ann }) => {
    const spawn = `<object id="1" type="item" x="8" y="8"><properties><property name="item" value="ruby"/></properties></object>`;
    const map = `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
<objectgroup id="1" name="Things">${spawn}</objectgroup></map>`;
    server.reset({ ...FILES, "maps/cove.tmx": map });
    const left = await ann.rename(ITEMS, RUBY, "garnet");
    assert.ok(left.some(({ path, line }) => path === "maps/cove.tmx" && line === 2));
    const { diagnostics } = await ann.publish();
    assert.match(diagnostics.find(({ file }) => file === "maps/cove.tmx")?.message ?? "", /now "garnet"/);
    assert.equal(server.text("maps/cove.tmx"), map);
    const undone = await server.rollBack();
    assert.ok(undone.ok);
    assert.doesNotMatch(JSON.stringify(undone), /cove\.tmx/);
  });

  inWorld("keep a renamed drop table's comments, and another's edit of it", async ({ server, ann, bob }) => {
    await ann.rename("drops/gems.toml", [], "jewels");
    bob.append("drops/gems.toml", "drops", "gold, 50");
    bob.set("mobiles/bat.toml", [], { loot: ["gems"] });
    await ann.publish();
    await bob.publish();
    assert.deepEqual(server.names("drops"), ["jewels.toml"]);
    assert.match(server.text("drops/jewels.toml"), /^# Rare things.*# seldom.*gold, 50/s);
    assert.deepEqual(bob.get("mobiles/bat.toml", "loot"), ["jewels"]);
  });

  for (const renamerFirst of [true, false]) {
    inWorld(
      `keep a rename and an edit of one item, with the ${renamerFirst ? "rename" : "edit"} published first`,
      async ({ server, ann, bob }) => {
        await ann.rename(ITEMS, RUBY, "garnet");
        bob.set(ITEMS, [...RUBY, "name"], "Big ruby");
        bob.append(HUT, SPAWNS, { id: "second", item_template: "ruby", x: 1.5, y: 2.5 });
        for (const designer of renamerFirst ? [ann, bob] : [bob, ann]) {
          await designer.publish();
        }
        assert.match(server.text(ITEMS), /id = "garnet" # red\nname = "Big ruby"/);
        assert.match(server.text(HUT), /id: second, item_template: garnet/);
      },
    );
  }

  inWorld("stay with each designer's own room and item when both are kept", async ({ ann, bob }) => {
    for (const [designer, x, file] of [
      [ann, 4, ITEMS],
      [bob, 8, "items/b.toml"],
    ] as const) {
      designer.append(HUT, "rooms", { id: "cell", x1: x, y1: 0, x2: x + 2, y2: 3 });
      designer.append(file, "item", { id: "key", name: `Key ${x}` });
      designer.append(HUT, SPAWNS, { id: `at ${x}`, item_template: "key", room_id: "cell", x: x + 0.5, y: 0.5 });
    }
    await ann.publish();
    await bob.publish(() => "both");
    const [room, item] = [idOf(bob.get(HUT, "rooms", 2)), idOf(bob.get("items/b.toml", "item", 0))];
    const named = listOf(bob.get(HUT, SPAWNS)).map((spawn) => [tableOf(spawn).room_id, tableOf(spawn).item_template]);
    assert.deepEqual(named.slice(1), [
      ["cell", "key"],
      [room, item],
    ]);
    assert.match(`${room} ${item}`, /^cell_\w+ key_\w+$/);
  });

  for (const [choice, name] of [
    ["yours", "Bob's"],
    ["theirs", "Ann's"],
  ] as [Choice, string][]) {
    inWorld(`leave one item of an id when the choice is ${choice}`, async ({ ann, bob }) => {
      ann.append(ITEMS, "item", { id: "key", name: "Ann's" });
      bob.append("items/b.toml", "item", { id: "key", name: "Bob's" });
      await ann.publish();
      await bob.publish(() => choice);
      const items = [ITEMS, "items/b.toml"].flatMap((file) => listOf(bob.get(file, "item")));
      assert.deepEqual(items.slice(3), [{ id: "key", name }]);
    });
  }

  inWorld("give an item that both renamed every id that it has had", async ({ server, ann, bob }) => {
    await ann.rename(ITEMS, RUBY, "garnet");
    await bob.rename(ITEMS, RUBY, "spinel");
    await ann.publish();
    await bob.publish(() => "yours");
    assert.deepEqual(bob.get(ITEMS, ...RUBY, "renamed_from"), ["ruby", "garnet"]);
    assert.ok(server.names("sprites").includes("item.spinel.svg"));
  });

  inWorld(
    "come back with their comments when a file that was touched since is rolled back",
    async ({ server, ann }) => {
      ann.set(YARD, [SPAWNS, 0], undefined);
      await ann.rename(ITEMS, ["item", 0], "crown");
      await ann.publish();
      const byHand = "y: 3.5 } # by hand\n  - { id: more, item_template: crown, x: 4.5, y: 4.5 }";
      server.daemon.writeContent(YARD, server.text(YARD).replace("y: 3.5 }", byHand));
      assert.ok((await server.rollBack()).ok);
      assert.match(server.text(YARD), /# for the first to come/);
      assert.match(server.text(YARD), /# by hand.*id: more, item_template: gold/s);
    },
  );

  inWorld("point at the copies when things are pasted together", async ({ ann }) => {
    const world = new World(ann.draft.trees(), CATALOG);
    for (const [file, key, kinds] of [
      [YARD, "map:isle", ["door", "object"]],
      [HUT, HUT, ["room", "item_spawn"]],
    ] as const) {
      const things = world.things(key).filter(({ kind }) => (kinds as readonly string[]).includes(kind));
      const definitions = await definitionsAt(ann.draft, ann.ask, things);
      const space = world.space(key);
      assert.ok(space, file);
      ann.draft.change("Paste", (batch) =>
        paste(batch, { world, space }, copiesOf(world, things), { x: 4, y: 0 }, 0, { definitions }),
      );
    }
    const { doors, sprite } = tableOf(ann.get(YARD, "objects", 1));
    assert.deepEqual([doors, sprite], [[idOf(ann.get(YARD, "doors", 1))], "lever"]);
    assert.equal(ann.get(HUT, SPAWNS, 1, "room_id"), idOf(ann.get(HUT, "rooms", 1)));
    await ann.publish();
  });

  inWorld("are merged from the files that a stored draft was made on", async ({ server, ann, bob }) => {
    bob.set("mobiles/bat.toml", [], { patrol: ["post"] });
    await ann.rename(YARD, ["waypoints", 0], "gatepost");
    ann.append(YARD, "waypoints", { id: "post", x: 7.5, y: 7.5 });
    await ann.publish();
    const reopened = await server.designer();
    reopened.draft.adopt([...bob.draft.edits.values()], bob.draft.published.values());
    await reopened.sync();
    assert.deepEqual(reopened.get("mobiles/bat.toml", "patrol"), ["gatepost"]);
  });

  inWorld(
    "are merged with an edit that is made while the merge is on its way, and undo leaves theirs alone",
    async ({ server, ann, bob }) => {
      bob.set(YARD, ["name"], "Yard");
      ann.set(YARD, ["width"], 9);
      await ann.publish();
      bob.draft.receive(await server.files());
      const merging = bob.draft.catchUp(bob.merge);
      bob.set(YARD, ["height"], 7);
      await merging;
      const seen = () => ["name", "width", "height"].map((key) => bob.get(YARD, key));
      assert.deepEqual([seen(), [...bob.draft.merged]], [["Yard", 9, 7], [YARD]]);
      bob.draft.undo();
      await bob.draft.catchUp(bob.merge);
      assert.deepEqual(seen(), ["Yard", 9, 10]);
    },
  );

  inWorld("hold both sides of a clash until one is chosen, and undo brings back the other", async ({ ann, bob }) => {
    bob.set(YARD, [SPAWNS, 0, "x"], 3.5);
    bob.set(YARD, ["name"], "Yard");
    ann.set(YARD, [SPAWNS, 0, "x"], 4.5);
    await ann.publish();
    await bob.sync();
    const clashes = [{ path: YARD, trail: [SPAWNS, "prize", "x"], yours: 3.5, theirs: 4.5, separable: false }];
    assert.deepEqual(bob.draft.conflicts(), clashes);
    await bob.sync(() => "theirs");
    assert.deepEqual([bob.get(YARD, SPAWNS, 0, "x"), bob.get(YARD, "name"), bob.draft.conflicts()], [4.5, "Yard", []]);
    bob.draft.undo();
    assert.deepEqual(bob.draft.conflicts(), clashes);
  });

  inWorld("take an edit of a file that someone deleted as a clash", async ({ server, ann, bob }) => {
    bob.set(QUESTS, ["quest", 0, "name"], "Visit");
    ann.set(QUESTS, [], undefined);
    await ann.publish();
    await bob.sync();
    assert.equal(bob.draft.conflicts().length, 1);
    await bob.publish(() => "yours");
    assert.match(server.text(QUESTS), /name: Visit/);
  });

  inWorld("take an upload to the id that someone else has given", async ({ server, ann, bob }) => {
    bob.upload("item.ruby", "<svg id='bob'/>");
    await ann.rename(ITEMS, RUBY, "garnet");
    await ann.publish();
    await bob.publish();
    assert.deepEqual(server.names("sprites"), ["item.garnet.svg", "object.lever.svg"]);
    assert.equal(server.text("sprites/item.garnet.svg"), "<svg id='bob'/>");
  });

  inWorld(
    "leave each upload with its own item when two designers keep both of one id",
    async ({ server, ann, bob }) => {
      for (const [designer, name] of [
        [ann, "ann"],
        [bob, "bob"],
      ] as const) {
        designer.append(ITEMS, "item", { id: "sword", name });
        designer.upload("item.sword", `<svg id='${name}'/>`);
      }
      await ann.publish();
      await bob.publish(() => "both");
      const owners = listOf(bob.get(ITEMS, "item"))
        .map(tableOf)
        .filter((item) => idOf(item).startsWith("sword"));
      assert.deepEqual(owners.map((item) => [item.name, server.text(`sprites/item.${idOf(item)}.svg`)]).sort(), [
        ["ann", "<svg id='ann'/>"],
        ["bob", "<svg id='bob'/>"],
      ]);
    },
  );

  inWorld("leave no picture under the old id when one is uploaded for the new", async ({ server, ann }) => {
    await ann.rename(ITEMS, RUBY, "garnet");
    ann.upload("item.garnet", "<svg id='new'/>");
    await ann.publish();
    assert.deepEqual(server.names("sprites"), ["item.garnet.svg", "object.lever.svg"]);
    assert.equal(server.text("sprites/item.garnet.svg"), "<svg id='new'/>");
    await server.rollBack();
    assert.equal(server.text("sprites/item.ruby.svg"), FILES["sprites/item.ruby.svg"]);
  });
});
