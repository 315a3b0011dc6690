// What the client offers and does around containers, nodes and workers, with the test as the server.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { RequestError, Session, type EntityState, type Frame, type Welcome } from "@wildkeep/sdk";
import { WebSocket } from "ws";

import { Interactions } from "../client/play/interactions.js";
import { PendingAction } from "../client/play/pending-action.js";
import { Game } from "../client/play/game.js";
import { hintsFor } from "../client/play/hints.js";
import { details } from "../client/play/words.js";
import { HOLD_MS } from "../shared/press-guard.js";
import { entity, stack, terrainOf, update } from "./support/samples.js";
import { until } from "./support/until.js";

const ME = 1;
const chest = entity(2, { kind: "drop", display_name: "Chest", container: true, x: 1.5, y: 0.5 });
const bush = entity(3, { kind: "node", display_name: "Bush", quantity: 1, x: 1.5, y: 0.5 });
const porter = entity(4, { kind: "npc", display_name: "Tam", hire_cost: 5, x: 1.5, y: 0.5 });

/** A player in the corner of a field, with these in view and `answer` replying to each request. */
function meet(others: EntityState[], answer: (op: string, fields: { item?: number }) => object = () => ({})) {
  const session = new Session({ url: "", WebSocket });
  session.status = "online";
  session.welcome = { entity: ME } as Welcome;
  session.view.terrain = terrainOf(["......", "......"]);
  session.view.apply({ type: "frame", tick: 0, enter: [entity(ME, { x: 0.5, y: 0.5 }), ...others] });
  Object.defineProperty(session, "tick", { get: () => session.view.tick });
  Object.assign(session, { request: (op: string, fields: object) => Promise.resolve().then(() => answer(op, fields)) });
  const interactions = new Interactions(session);
  const hints = (selected?: number) =>
    hintsFor({ session, interactions, selected, foe: undefined, isReserved: () => false });
  const later = (frame: Partial<Frame>) => {
    session.view.apply({ type: "frame", tick: 0, ...frame });
    interactions.advance();
  };
  return { session, interactions, hints, later, use: () => hints().use?.perform(session) };
}

describe("hints", () => {
  it("offer to open a container and to harvest a node, and to pick up neither", () => {
    assert.equal(meet([{ ...chest, locked: true }]).hints().use?.label, "Open Chest (locked)");
    assert.equal(meet([bush]).hints().use?.label, "Harvest Bush");
    assert.equal(meet([{ ...bush, quantity: 0 }]).hints().use, undefined);
    assert.equal(meet([chest, bush]).hints().drop, undefined);
  });

  it("offer to hire at a price, to dismiss only a chosen worker of your own, and to attack neither", () => {
    const [free, mine, theirs] = [
      meet([porter]),
      meet([{ ...porter, employer: ME }]),
      meet([{ ...porter, employer: 9 }]),
    ];
    assert.equal(free.hints().use?.label, "Hire Tam (costs 5)");
    assert.equal(mine.hints().use, undefined);
    assert.equal(mine.hints(porter.id).use?.label, "Dismiss Tam");
    assert.equal(theirs.hints(porter.id).use, undefined);
    assert.ok([free, mine, theirs].every(({ hints }) => hints().npc === undefined));
  });

  it("offer the lock only of a door that has a key", () => {
    const { session, hints } = meet([]);
    for (const has_key of [false, true]) {
      const doors = [{ id: "gate", name: "gate", x: 1, y: 0, level: 0, state: "closed" as const, has_key }];
      session.view.terrain = terrainOf(["..."], { doors });
      assert.equal(hints().door?.id, has_key ? "gate" : undefined);
    }
  });

  it("tell an outfit, or props", () => {
    assert.equal(details({ equipment: [stack(1, "Helm", 1), stack(2, "Spear", 1)] }), "Wears Helm, Spear");
    assert.equal(details({ props: { made_by: "Odo", cursed: false } }), "made by: Odo · cursed: false");
  });
});

describe("the use key", () => {
  it("does not hire someone who has only just taken the hint from something else", async (test) => {
    const asked: string[] = [];
    const { session, later } = meet([{ ...chest, x: 2 }], (op) => ({ count: asked.push(op) }));
    const game = new Game(session);
    test.after(() => game.close());
    const clock = test.mock.method(performance, "now", () => 0);
    await until("the chest is offered", () => game.hints.use?.target === chest.id);
    later({ enter: [porter] });
    await until("the porter is offered", () => game.hints.use?.target === porter.id);
    game.use();
    clock.mock.mockImplementation(() => HOLD_MS);
    game.use();
    await new Promise(setImmediate);
    assert.deepEqual(asked, ["hire"]);
  });

  it("acts on what the hint names, though something else has come nearer since it was drawn", async (test) => {
    const asked: string[] = [];
    const { session, later } = meet([{ ...bush, x: 2 }], (op) => ({ ticks: asked.push(op) }));
    const game = new Game(session);
    test.after(() => game.close());
    await until("the bush is offered", () => game.hints.use);
    later({ enter: [porter] });
    game.use();
    await new Promise(setImmediate);
    assert.deepEqual(asked, ["harvest"]);
  });
});

describe("an open container", () => {
  const opened = { display_name: "Chest", capacity: 9, items: [1, 2, 3].map((id) => stack(id, "egg", 1)) };

  it("closes beyond two cells, on another floor, and when it goes", async () => {
    for (const change of [
      { update: [update(ME, { y: 0.5, x: 4 })] },
      { update: [update(ME, { x: 0.5, y: 0.5, level: 1 })] },
      { leave: [chest.id] },
    ]) {
      const { interactions, later, use } = meet([chest], () => opened);
      await use();
      later({ update: [update(ME, { y: 0.5, x: 3.9 })] });
      assert.equal(interactions.contents.length, 3);
      later(change);
      assert.equal(interactions.container, undefined);
    }
  });

  it("is emptied past a stack that does not fit and one that has gone, and then says that the pack is full", async () => {
    const taken: (number | undefined)[] = [];
    const { interactions, use } = meet([chest], (op, { item }) => {
      if (item === 1 || item === 2) {
        throw new RequestError(item === 1 ? "pack_full" : "not_found", "No.");
      }
      taken.push(...(op === "take" ? [item] : []));
      return opened;
    });
    await use();
    await assert.rejects(interactions.takeAll(), { code: "pack_full" });
    assert.deepEqual(taken, [3]);
  });
});

describe("an ability", () => {
  it("goes to the foe, to the chosen ally or to oneself, as its target says", (test) => {
    const [rat, ann] = [entity(5, { kind: "npc", x: 1.5, y: 0.5 }), entity(6, { x: 2.5, y: 0.5 })];
    const { session } = meet([rat, ann]);
    const request = test.mock.method(session, "request");
    const game = new Game(session);
    test.after(() => game.close());
    const targets = () =>
      (["enemy", "ally", "self"] as const).map((target) => {
        const ability = { id: "a", name: "A", description: "", cooldown: 1, range: 9, needs_target: true, ready_at: 0 };
        game.cast({ ...ability, target }, { x: 3, y: 1 });
        return (request.mock.calls.at(-1)?.arguments[1] as { target?: number }).target;
      });
    assert.deepEqual(targets(), [rat.id, undefined, undefined]);
    game.chooseNextAlly();
    assert.deepEqual(targets(), [rat.id, ann.id, undefined]);
    game.chooseNextAlly();
    assert.equal(game.ally, undefined);
  });
});

describe("a harvest", () => {
  it("shows its progress until the node is spent, the player walks, or it is long overdue", async () => {
    for (const change of [
      { update: [update(bush.id, { quantity: 0 })] },
      { update: [update(ME, { x: 0.5, y: 0.5, vx: 1 })] },
      { tick: 200 },
    ]) {
      const { interactions, later, use } = meet([bush], () => ({ ticks: 60 }));
      await use();
      later({ tick: 15 });
      assert.equal(interactions.progress, 0.25);
      later({ tick: 16, ...change });
      assert.equal(interactions.harvest, undefined);
    }
  });
});

describe("a pending action", () => {
  it("ends the walk to a fight without `stop`, which would break off a cast", async () => {
    const asked: string[] = [];
    const { session, later } = meet([entity(5, { kind: "npc", x: 4.5, y: 0.5 })], (op) => ({ count: asked.push(op) }));
    const pending = new PendingAction(session, { kind: "attack", target: 5 }, () => undefined);
    for (const x of [0.5, 3.5]) {
      later({ update: [update(ME, { x, y: 0.5 })] });
      pending.advance();
      await new Promise(setImmediate);
    }
    assert.deepEqual(asked, ["move", "steer", "attack"]);
  });

  it("walks on and tries again when a lagging server finds the player too far, and ends when it works", async () => {
    const asked: string[] = [];
    const complaints: unknown[] = [];
    const { session } = meet([chest], (op) => {
      if (asked.push(op) === 1) {
        throw new RequestError("too_far", "That is out of reach.");
      }
      return {};
    });
    const pending = new PendingAction(session, { kind: "pickup", target: chest.id }, (error) => complaints.push(error));
    for (let turn = 0; turn < 4; turn++) {
      pending.advance();
      await new Promise(setImmediate);
    }
    assert.deepEqual(asked, ["pickup", "move", "stop", "pickup"]);
    assert.deepEqual(complaints, []);
    assert.ok(pending.done);
  });
});
