// The client's rules that need no browser.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import type { Door, Place } from "@wildkeep/sdk";

import { Camera } from "../client/draw/camera.js";
import { Figure } from "../client/draw/figure.js";
import { clearTop, wrap } from "../client/draw/labels.js";
import { entitySpriteNames } from "../client/draw/sprites.js";
import { gains } from "../client/play/game.js";
import { approaches, inReach, usesOnLevel } from "../client/play/reach.js";
import { commandIn } from "../client/play/typed.js";
import { socketUrl } from "../shared/address.js";
import { maskedCommand } from "../shared/passwords.js";
import { entity, space, stack, terrainOf } from "./support/samples.js";

const at = (x: number, y: number, level = 0) => ({ x, y, level });

describe("a figure", () => {
  it("faces the side that it last walked towards, and loses its gait at rest", () => {
    const figure = new Figure({ ...entity(1), tick: 0 });
    assert.equal(figure.moveTo({ ...at(-0.5, 0), yaw: Math.PI, moving: true }), true);
    figure.moveTo({ ...at(-0.5, 0.5), yaw: Math.PI / 2, moving: true });
    assert.deepEqual([figure.facing, figure.stride], [-1, 1]);
    const resting = { ...at(-0.5, 0.5), yaw: Math.PI / 2, moving: false };
    assert.deepEqual([figure.moveTo(resting), figure.stride, figure.moveTo(resting)], [true, 0, false]);
  });
});

describe("the camera", () => {
  const screen = { width: 390, height: 800, density: 2.625 };

  it("centres the player, on whole device pixels", () => {
    const camera = new Camera(screen, space, { x: 100.3, y: 50.7 });
    const centre = camera.toWorld({ x: 195, y: 400 });
    assert.ok(Math.hypot(centre.x - 100.3, centre.y - 50.7) < 0.02);
    assert.ok([camera.scale, camera.left, camera.top].every(Number.isInteger));
  });

  it("keeps a player by a dungeon's wall out from under the panels", () => {
    const dungeon = { kind: "interior", x: 0, y: 0, width: 40, height: 40 } as const;
    const corner = { x: 1, y: 1 };
    assert.ok(new Camera(screen, dungeon, corner).toScreen(corner).y > 240);
  });

  it("stops at a map's edge, and never shows more than the server does", () => {
    assert.deepEqual(new Camera(screen, space, { x: 1, y: 1 }).toWorld({ x: 0, y: 0 }), { x: 0, y: 0 });
    const wide = new Camera({ width: 5120, height: 1000, density: 1 }, space, { x: 100, y: 100 });
    assert.ok(wide.toWorld({ x: 0, y: 0 }).x > 100 - 32);
  });
});

describe("reach", () => {
  const rows = ["..#..", ".....", "..#..", "~~~~~"];
  const door = (state: Door["state"]) => ({ doors: [{ id: "d", name: "gate", ...at(2, 1), state, has_key: true }] });

  it("is stopped by distance, a level, a wall and a shut door, but takes in the door itself", () => {
    const shut = terrainOf(rows, door("closed"));
    assert.equal(inReach(shut, at(0.5, 0.5), at(0.5, 2.9)), false);
    assert.equal(inReach(shut, at(0.5, 0.5), at(0.5, 0.5, 1)), false);
    assert.equal(inReach(shut, at(1.8, 0.5), at(3.2, 0.5)), false);
    assert.equal(inReach(shut, at(1.8, 1.5), at(3.2, 1.5)), false);
    assert.equal(inReach(shut, at(1.2, 1.5), at(2.5, 1.5)), true);
    assert.equal(inReach(terrainOf(rows, door("open")), at(1.8, 1.5), at(3.2, 1.5)), true);
  });

  it("tries both sides of a locked door, the nearer first", () => {
    const terrain = terrainOf(rows, door("locked"));
    const firstTwo = (from: Place, target: Place) => approaches(terrain, from, target).slice(0, 2);
    assert.deepEqual(firstTwo(at(4.5, 1.5), at(2.5, 1.5)).at(0), at(3.5, 1.5));
    assert.deepEqual(firstTwo(at(2.4, 9), at(2.5, 1.5)), [at(1.5, 1.5), at(3.5, 1.5)]);
  });

  it("passes over a fence", () => {
    assert.equal(inReach(terrainOf([".-."]), at(0.8, 0.5), at(2.2, 0.5)), true);
  });

  it("takes a swimmer into the water, and anyone else to its bank", () => {
    const first = (swimming: boolean) =>
      approaches(terrainOf(rows, {}, { ...space, swimming }), at(0, 0), at(0.5, 3.5))[0];
    assert.deepEqual([first(true), first(false)], [at(0.5, 3.5), at(0.5, 2.5)]);
  });

  it("stops beside a cell that a node blocks on that level", () => {
    const first = (level: number) =>
      approaches(terrainOf(rows, { blocked: [at(3, 1, level)] }), at(4.5, 1.5), at(3.5, 1.5))[0];
    assert.deepEqual([first(0), first(1)], [at(4.5, 1.5), at(3.5, 1.5)]);
  });

  it("offers stairs on both their levels, and only those exits that have a name", () => {
    const terrain = terrainOf(rows, { stairs: [at(0, 0)], exits: [at(1, 0), { name: "ladder", ...at(1, 1) }] });
    const labels = (level: number) => usesOnLevel(terrain, level).map(({ label }) => label);
    assert.deepEqual(labels(0), ["Go upstairs", "Use ladder"]);
    assert.deepEqual(labels(1), ["Go downstairs"]);
  });
});

describe("the client", () => {
  it("tells commands from speech", () => {
    const typed = ["/look", ".tp 1 2", "@grid.map", "hello", "...", "@"];
    assert.deepEqual(typed.map(commandIn), ["look", ".tp 1 2", "@grid.map", undefined, undefined, undefined]);
  });

  it("looks for an item's sprite under three names, and then for the sack", () => {
    const names = entitySpriteNames({ kind: "drop", template_id: "ore" });
    assert.deepEqual(names, ["item.ore", "resource.ore", "container.ore", "item.coin_sack"]);
  });

  it("gives neither a node nor a container the sack's sprite", () => {
    assert.deepEqual(entitySpriteNames({ kind: "node", template_id: "ore" }), ["resource.ore", "item.ore"]);
    const chest = entitySpriteNames({ kind: "drop", template_id: "box", container: true });
    assert.deepEqual(chest, ["container.box", "item.box"]);
  });

  it("lifts a speech bubble over those in its way, and no others", () => {
    const bubble = [0, 100, 50, 20] as const;
    assert.equal(clearTop(bubble, [[50, 100, 50, 20]]), 100);
    assert.equal(
      clearTop(bubble, [
        [0, 70, 50, 20],
        [40, 105, 50, 20],
      ]),
      46,
    );
  });

  it("reports what a pack has gained, however it is stacked", () => {
    const gained = gains([stack(1, "egg", 2), stack(2, "key", 1)], [stack(1, "egg", 3), stack(3, "egg", 4)]);
    assert.deepEqual(gained, [stack(3, "egg", 5)]);
    const named = { ...stack(5, "egg", 1), display_name: "The First Egg" };
    assert.deepEqual(gains([stack(1, "egg", 2)], [named, stack(1, "egg", 2)]), [named]);
    assert.deepEqual(gains([stack(1, "egg", 2)], [stack(1, "renamed_egg", 2)]), []);
  });

  it("wraps speech at spaces, breaks long words and cuts off the rest", () => {
    const fits = (line: string) => line.length <= 5;
    assert.deepEqual(wrap("to be or not", fits, 4), ["to be", "or", "not"]);
    assert.deepEqual(wrap("a".repeat(500), fits, 2), ["aaaaa", "aaaaa…"]);
  });
});

describe("the socket's address", () => {
  it("is beside the page, and has TLS if the page does", () => {
    assert.equal(socketUrl("http://127.0.0.1:7777/?x=1#y"), "ws://127.0.0.1:7777/ws");
    assert.equal(socketUrl("https://example.org/play/"), "wss://example.org/play/ws");
  });
});

describe("a command that may hold a password", () => {
  it("is masked however it is begun or misspelt, and no other is", () => {
    for (const name of [".password", "/.PASSWORD", "password", "/password", ".pasword", ".passwd", "@password"]) {
      assert.equal(maskedCommand(`${name}\tbob "open sesame"`), `${name} …`);
    }
    for (const typed of [".say the password is out", "/pass the salt", ".perf"]) {
      assert.equal(maskedCommand(typed), undefined);
    }
  });
});
