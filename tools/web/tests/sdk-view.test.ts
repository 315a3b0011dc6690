import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { positionAt, resourceAt, Terrain, TickClock, View, type News } from "@wildkeep/sdk";

import { entity, flatLevel, space, stack, terrainOf, update } from "./support/samples.js";

describe("a view", () => {
  it("applies leave, then enter, then update", () => {
    const view = new View();
    view.apply({ type: "frame", tick: 1, enter: [entity(1), entity(2)] });
    view.apply({
      type: "frame",
      tick: 2,
      update: [update(1, { x: 9 }), update(77, { x: 1 })],
      enter: [entity(1, { display_name: "again" })],
      leave: [1, 2],
    });
    assert.deepEqual([...view.entities.values()], [{ ...entity(1, { display_name: "again", x: 9 }), tick: 2 }]);
  });

  it("keeps each storage until it is empty, or the server will tell of it anew", () => {
    const view = new View();
    const items = [stack(1, "gold", 500)];
    view.apply({ type: "storage", name: "lost_and_found", items });
    view.apply({ type: "storage", name: "bank", items });
    view.apply({ type: "storage", name: "bank", items: [] });
    view.apply(space);
    assert.deepEqual([...view.storages], [["lost_and_found", items]]);
    view.clear();
    assert.equal(view.storages.size, 0);
  });

  it("extrapolates from the tick that last gave a position", () => {
    const view = new View();
    view.apply({ type: "frame", tick: 30, enter: [entity(1, { x: 1, y: 5, vx: 4, vy: -2, health: 9 })] });
    view.apply({ type: "frame", tick: 45, update: [update(1, { x: 3, y: 4, vx: 4, vy: -2, health: 3 })] });
    const walker = view.entities.get(1);
    assert.equal(walker?.health, 3);
    assert.deepEqual(positionAt(walker, 60), { x: 5, y: 3, level: 0 });
  });

  it("keeps the pack until a frame brings another", () => {
    const view = new View();
    const pack = [{ id: 4, template_id: "apple", display_name: "Apple", quantity: 5 }];
    view.apply({ type: "frame", tick: 1, pack });
    view.apply({ type: "frame", tick: 2 });
    assert.deepEqual(view.pack, pack);
    view.apply({ type: "frame", tick: 3, pack: [] });
    assert.deepEqual(view.pack, []);
  });

  it("reckons a resource from the frame that last gave it, between empty and full", () => {
    const view = new View();
    const mana = { id: "mana", name: "Mana", value: 10, max: 20, per_second: 2, color: "#0000ff" };
    view.apply({ type: "frame", tick: 30, resources: [mana, { ...mana, id: "rage", per_second: -4 }] });
    view.apply({ type: "frame", tick: 40 });
    const at = (tick: number) => view.resources.map((resource) => resourceAt(resource, tick));
    assert.deepEqual([at(0), at(45), at(900)].flat(), [10, 10, 11, 8, 20, 0]);
  });

  it("keeps the sheet and your effects until a frame brings others, and takes your speed from the sheet", () => {
    const view = new View();
    const sheet = { level: 1, experience: 0, stats: [{ id: "speed", name: "Speed", value: 2 }] };
    const effects = [{ id: "chill", name: "Chill", stacks: 1 }];
    view.apply(space);
    assert.equal(view.speed, space.speed);
    view.apply({ type: "frame", tick: 1, sheet, effects });
    view.apply({ type: "frame", tick: 2 });
    assert.deepEqual([view.sheet, view.effects, view.speed], [sheet, effects, 2]);
    view.clear();
    assert.deepEqual([view.sheet, view.effects], [undefined, []]);
  });

  it("keeps each entity's effects current, without moving it", () => {
    const view = new View();
    const poison = { id: "poison", name: "Poison", stacks: 1, ends_at: 90, harmful: true };
    const ward = { id: "ward", name: "Ward", stacks: 1 };
    const after = (target: number, effect: typeof ward) => {
      view.apply({ type: "frame", tick: 9, events: [{ kind: "effect", target, ...effect }] });
      return view.entities.get(target)?.effects;
    };
    view.apply({ type: "frame", tick: 1, enter: [entity(1, { effects: [poison] })] });
    assert.deepEqual(after(1, ward), [poison, ward]);
    assert.deepEqual(after(1, { ...poison, stacks: 2 }), [{ ...poison, stacks: 2 }, ward]);
    assert.deepEqual(after(1, { ...poison, stacks: 0 }), [ward]);
    assert.equal(after(77, ward), undefined);
    assert.equal(view.entities.get(1)?.tick, 1);
  });

  it("keeps what a container holds for as long as it is in view", () => {
    const view = new View();
    const items = [stack(4, "gold", 40)];
    view.apply({ type: "frame", tick: 1, enter: [entity(1, { locked: true })] });
    view.apply({ type: "container", id: 1, items });
    view.apply({ type: "container", id: 2, items });
    view.apply({ type: "frame", tick: 2, leave: [1], enter: [entity(1, { locked: false })] });
    assert.deepEqual([...view.contents], [[1, items]]);
    view.apply({ type: "frame", tick: 3, leave: [1] });
    assert.equal(view.contents.size, 0);
  });

  it("forgets terrain but not entities when content is reloaded, and passes over unknown messages", () => {
    const view = new View();
    view.apply(space);
    view.apply({ type: "terrain", chunks: [{ x: 0, y: 0, levels: [flatLevel(0, [0, 256])] }] });
    view.apply({ type: "frame", tick: 1, enter: [entity(1)] });
    view.apply({ type: "weather" } as unknown as News);
    assert.ok(view.terrain?.cell(3, 3, 0));
    view.apply(space);
    assert.equal(view.terrain?.cell(3, 3, 0), undefined);
    assert.equal(view.entities.size, 1);
  });
});

describe("terrain", () => {
  it("expands runs row by row, on each level", () => {
    const terrain = new Terrain(space);
    const ground = { level: 0, terrain: [0, 17, 2, 239], heights: [0, 17, 0.5, 239], roofed: [0, 255, 1, 1] };
    terrain.add({ x: 16, y: 32, levels: [flatLevel(1, [-1, 255, 1, 1]), ground] });
    assert.deepEqual(terrain.cell(16.9, 33.9, 0), { terrain: space.terrains[0], height: 0, roofed: false });
    assert.deepEqual(terrain.cell(17, 33, 0), { terrain: space.terrains[2], height: 0.5, roofed: false });
    assert.equal(terrain.cell(31, 47, 0)?.roofed, true);
    assert.equal(terrain.cell(31, 47, 1)?.terrain.id, "wall");
    assert.equal(terrain.cell(30, 47, 1), undefined);
    assert.equal(terrain.cell(15.9, 33, 0), undefined);
    assert.deepEqual(terrain.levels(), [0, 1]);
  });

  it("follows a door's state", () => {
    const door = (id: string) => ({ id, name: id, x: 1, y: 0, level: 0, has_key: true, state: "closed" as const });
    const terrain = terrainOf(["..."], { doors: [door("gate"), door("hatch")] });
    terrain.setDoor({ type: "door", id: "hatch", state: "locked" });
    assert.deepEqual(
      terrain.all("doors").map(({ state }) => state),
      ["closed", "locked"],
    );
  });

  it("names the smallest room that holds a place, with both corners included", () => {
    const room = (id: string, size: number) => ({ id, name: id, x1: 1, y1: 1, x2: size, y2: size, level: 0 });
    const terrain = terrainOf([], { rooms: [room("wood", 9), room("glade", 3)] });
    assert.equal(terrain.roomAt({ x: 3.9, y: 1, level: 0 })?.id, "glade");
    assert.equal(terrain.roomAt({ x: 4, y: 1, level: 0 })?.id, "wood");
    assert.equal(terrain.roomAt({ x: 2, y: 2, level: 1 }), undefined);
  });

  it("forgets a chunk only when it is far out of view", () => {
    const terrain = terrainOf(["."]);
    terrain.forgetFarFrom({ x: 16 + 64, y: 8 });
    assert.ok(terrain.cell(0, 0, 0));
    terrain.forgetFarFrom({ x: 200, y: 8 });
    assert.equal(terrain.cell(0, 0, 0), undefined);
  });
});

describe("the tick clock", () => {
  const TICK_MS = 1000 / 30;

  it("stays within half a tick, and never runs backwards, when messages are up to 150 ms late", () => {
    const clock = new TickClock();
    let [time, previous] = [0, -Infinity];
    for (let tick = 0; tick < 900; tick += 5) {
      time = Math.max(time, tick * TICK_MS + (((tick / 5) * 3) % 7) * 25);
      clock.observe(tick, time);
      const estimate = clock.tickAt(time);
      assert.ok(estimate >= previous && Math.abs(estimate - time / TICK_MS) < 0.5, `${estimate} at tick ${tick}`);
      previous = estimate;
    }
  });

  it("follows a server that has stalled", () => {
    const clock = new TickClock();
    clock.observe(100, 0);
    clock.observe(110, 5000);
    assert.ok(Math.abs(clock.tickAt(6000) - 140) < 0.01);
  });

  it("takes up an earlier tick after a reset", () => {
    const clock = new TickClock();
    clock.observe(100, 0);
    clock.reset();
    clock.observe(98, 100);
    assert.ok(Math.abs(clock.tickAt(100) - 98) < 0.01);
  });
});
