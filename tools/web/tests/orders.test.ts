// The latest order wins, and what is typed is judged as the server will judge it. The test is the server.

import assert from "node:assert/strict";
import { describe, it, type TestContext } from "node:test";

import { RequestError, Session, type Frame, type Welcome } from "@wildkeep/sdk";
import { WebSocket } from "ws";

import { placeNames } from "../client/draw/labels.js";
import { onDeath, type Death } from "../client/play/death.js";
import { Game } from "../client/play/game.js";
import { bytesLeft, refusalOf, spansOf } from "../client/play/typed.js";
import { describeProps } from "../client/play/words.js";
import { entity, terrainOf, update } from "./support/samples.js";

const ME = 1;
const rat = { ...entity(2, { kind: "npc", display_name: "a rat", x: 1.5, y: 0.5 }), tick: 0 };
const SLING = { id: "sling", name: "Sling", description: "", cooldown: 1, range: 9, needs_target: true, ready_at: 0 };

/** A player beside a rat and some stairs. `asked` gets each op, or a command's text. */
function play(test: TestContext, answer: (op: string) => object = () => ({ text: "" })) {
  let think: () => void = () => undefined;
  let time = 0;
  test.mock.method(globalThis, "setInterval", (callback: () => void) => void (think = callback));
  test.mock.method(performance, "now", () => time);
  const session = new Session({ url: "", WebSocket });
  session.status = "online";
  session.welcome = { entity: ME } as Welcome;
  session.view.terrain = terrainOf(["..........", "........#.", ".........."], { stairs: [{ x: 0, y: 1, level: 0 }] });
  session.view.apply({ type: "frame", tick: 0, enter: [entity(ME, { x: 0.5, y: 0.5 }), rat] });
  const asked: string[] = [];
  const request = (op: string, fields?: { text?: string }) => {
    asked.push(fields?.text ?? op);
    return Promise.resolve().then(() => answer(op));
  };
  Object.assign(session, { request });
  const game = new Game(session);
  const settle = async () => {
    time += 500;
    think();
    await new Promise(setImmediate);
  };
  const separate = () => {
    session.view.apply({ type: "frame", tick: 0, update: [update(ME, { x: 6.5, y: 0.5 })] });
    return settle();
  };
  return { game, asked, settle, separate };
}

describe("after a click on a foe", () => {
  const orders: [string, (game: Game) => unknown, string[]][] = [
    ["/stop", (game) => game.talk.submit("/stop"), ["stop", "stop"]],
    ["/walk", (game) => game.talk.submit("/walk inn"), ["stop", "walk inn"]],
    ["an exit that is clicked in the log", (game) => game.talk.run("n"), ["stop", "n"]],
    ["a walking key", (game) => game.steer({ x: 1, y: 0 }), ["stop", "steer"]],
    ["a click on the ground", (game) => game.walkTo({ x: 6.5, y: 0.5, level: 0 }), ["stop", "move"]],
    ["taking the stairs", (game) => game.use(), ["stop", "climb"]],
    ["Escape", (game) => game.stop(), ["stop"]],
  ];
  for (const [name, order, expected] of orders) {
    it(`${name} ends the fight, and nothing pulls the player back`, async (test) => {
      const { game, asked, settle, separate } = play(test);
      game.choose(rat);
      await settle();
      order(game);
      await separate();
      assert.deepEqual(asked, ["attack", ...expected]);
      assert.equal(game.foe, undefined);
    });
  }

  it("looking and talking leave the chase alone", async (test) => {
    const { game, asked, settle, separate } = play(test);
    game.choose(rat);
    await settle();
    ["/look", "help me", "/Score"].forEach((typed) => game.talk.submit(typed));
    await separate();
    assert.deepEqual(asked, ["attack", "look", "help me", "Score", "move"]);
  });

  it("a step aside ends the chase without wasting a cast", async (test) => {
    const { game, asked, settle, separate } = play(test);
    game.choose(rat);
    await settle();
    game.cast(SLING);
    game.steer({ x: 1, y: 0 });
    await separate();
    assert.deepEqual(asked, ["attack", "cast", "steer"]);
  });
});

it("a walk that is refused tries no other way once a later order has come", async (test) => {
  const { game, asked, settle } = play(test, (op) => {
    if (op === "move") {
      throw new RequestError("unreachable", "No way.");
    }
    return {};
  });
  await settle();
  const walk = game.walkTo({ x: 8.5, y: 1.5, level: 0 });
  game.stop();
  await walk;
  assert.deepEqual(asked, ["move", "stop"]);
});

it("a number in the chat box answers an open dialogue, and is otherwise said", (test) => {
  const { game, asked } = play(test);
  game.talk.submit("2");
  game.session.dealings.apply({
    type: "dialogue",
    offer: 7,
    text: "Well?",
    choices: [{ text: "Yes" }, { text: "No" }],
  });
  game.talk.submit("3");
  game.talk.submit("2");
  game.log.chooseTab("#world");
  game.talk.submit("1");
  assert.deepEqual(asked, ["2", "3", "choose 2 7", "1"]);
});

it("locking is offered only while the door's key is in the pack", (test) => {
  const { game } = play(test);
  const door = { id: "gate", name: "gate", x: 1, y: 0, level: 0, state: "locked" as const, has_key: true };
  game.session.view.pack = [{ id: 5, template_id: "iron_key", display_name: "Iron Key", quantity: 1 }];
  assert.equal(game.interactions.hasKeyTo(door), false);
  assert.equal(game.interactions.hasKeyTo({ ...door, key: "brass_key" }), false);
  assert.equal(game.interactions.hasKeyTo({ ...door, key: "iron_key" }), true);
});

it("a death names the killer, though the player has woken out of their sight", (test) => {
  const { session } = play(test).game;
  const deaths: Death[] = [];
  onDeath(session, (death) => deaths.push(death));
  const receive = (frame: Frame) => (session as unknown as { receive(news: Frame): void }).receive(frame);
  const hit = { kind: "hit", source: rat.id, target: ME, damage: 1 } as const;
  receive({ type: "frame", tick: 1, events: [hit] });
  receive({ type: "frame", tick: 2, leave: [rat.id], events: [hit, { kind: "death", target: ME }] });
  assert.deepEqual(deaths, [{ tick: 2, killer: "a rat" }]);
});

describe("words", () => {
  it("are measured in bytes: 500 of speech, and 1,000 of a command", () => {
    const lines = ["é".repeat(250), "é".repeat(251), `/say ${"a".repeat(501)}`, `/${"a".repeat(1000)}`];
    assert.deepEqual(lines.map(bytesLeft), [0, -2, -1, 0]);
  });

  it("of advice get the slash that the chat box needs, unless a player said them", () => {
    const text = 'Tippe "reclaim all", um es zu holen.';
    const spans = spansOf({ type: "message", channel: "game", text });
    assert.equal(spans?.map((span) => span.text).join(""), 'Tippe "/reclaim all", um es zu holen.');
    assert.equal(spansOf({ type: "message", channel: "say", text }), undefined);
    assert.equal(refusalOf('There is no command "zz"; try help.'), 'There is no command "zz"; try /help.');
  });

  it("about an item leave out the engine's own props", () => {
    assert.equal(describeProps({ "modifier.suffix": "of_the_ox", "loot.level": 3, maker: "Odo" }), "maker: Odo");
  });

  it("over heads are stacked where they would overprint, and thinned out in a crowd", () => {
    const tag = (x: number) => ({ text: "wren", colour: "", at: { x, y: 100 } });
    const tops = placeNames([0, 5, 200, 10, 0, 5].map(tag), () => 40).map((area) => area?.[1]);
    assert.deepEqual(tops, [86, 72, 86, 58, 44, undefined]);
  });
});
