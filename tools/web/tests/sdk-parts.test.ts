// A view that is too large for one small message, from the real server.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import { binaryCodec, jsonCodec, Session } from "@wildkeep/sdk";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";

const PASSWORD = "a long password";
const PEBBLES = 1500;
const NAME = 'Zoë’s "very" round pebble of the north';

/** Like Godot's, it fails on a message that is too long. */
class SmallSocket extends WebSocket {
  constructor(url: string, subprotocol: string) {
    super(url, subprotocol, { maxPayload: 60_000 });
  }
}

describe("in a crowded place, a socket that takes only 60 kB", () => {
  const daemon = new Daemon();

  before(async () => {
    const world_item_spawns = Array.from({ length: PEBBLES }, (_, i) => {
      return { id: `pebble_${i}`, item_template: "round_pebble", x: (i % 16) + 0.5, y: 8.5 };
    });
    const beach = { id: "beach", map: "beach", width: 16, height: 16, fill: "grass", world_item_spawns };
    daemon.addMap("beach", 16, 16);
    daemon.writeContent("segments/beach.yaml", JSON.stringify(beach));
    daemon.writeContent("items/round_pebble.toml", `name = '${NAME}'\n`);
    daemon.addAdmin("admin", PASSWORD);
    await daemon.start();
  });

  after(() => daemon.remove());

  for (const [name, codec] of Object.entries({ JSON: jsonCodec, binary: binaryCodec })) {
    it(`gets the whole view in ${name} if it asks for parts, and otherwise cannot enter`, async (test) => {
      const open = (parts: boolean) => {
        const session = new Session({ url: `ws://${daemon.address}/ws`, WebSocket: SmallSocket, codec, parts });
        test.after(() => session.close());
        return session;
      };
      const pebbles = ({ view }: Session) => [...view.entities.values()].filter((one) => one.display_name === NAME);
      const credentials = { name: "admin", password: PASSWORD };
      const [first, second] = [open(true), open(true)];
      await first.enter("login", credentials);
      await first.request("command", { text: ".tp 2.5 2.5 beach" });
      assert.equal(pebbles(first).length, PEBBLES);
      await second.enter("login", credentials);
      assert.equal(pebbles(second).length, PEBBLES);
      await assert.rejects(open(false).enter("login", credentials), { code: "disconnected" });
    });
  }
});
