// Frames written out by hand from docs/binary-protocol.md.

import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { binaryCodec, type Frame } from "@wildkeep/sdk";

/** Reads frames that are given in hexadecimal, with 'quotes' round a `text`. */
function newReader(): (written: string) => Frame {
  const codec = binaryCodec();
  return (written) => {
    const parts = written.split("'").map((part, index) => {
      const bytes = index % 2 === 0 ? Buffer.from(part.replace(/\s/g, ""), "hex") : Buffer.from(part);
      return index % 2 === 0 ? bytes : Buffer.concat([Buffer.of(bytes.length), bytes]);
    });
    return codec.decode(new Uint8Array(Buffer.concat(parts)).buffer) as Frame;
  };
}

/** At tick 90 the player 7, with handle 5, is at (9.6, 2) m and walks east at 4 m/s. */
const WALKER = "84 5a 01  05 07 00  0a 80e101 f02e 9003 00 c801 c801 02  'Zoë' '' ''";
const STILL = { z: 0, level: 0, vx: 0, vy: 0 };

describe("the binary codec", () => {
  it("reads an entry", () => {
    const vitals = { health: 100, max_health: 100, character_level: 1 };
    const names = { kind: "player", display_name: "Zoë", name: "Zoë" };
    assert.deepEqual(newReader()(WALKER), {
      type: "frame",
      tick: 90,
      enter: [{ id: 7, x: 9.6, y: 2, ...STILL, vx: 4, yaw: 0, ...vitals, ...names }],
    });
  });

  it("reads the documented turn, and then a halt", () => {
    const read = newReader();
    read(WALKER);
    assert.deepEqual(read("80 03 14 00 80 a9 71 17 00 9c"), {
      type: "frame",
      tick: 93,
      update: [{ id: 7, x: 10, y: 2, ...STILL, vy: -4, yaw: 1.5 * Math.PI }],
    });
    // 100 ticks on, y is -17000 units: more than twice round the 13 bits, and below zero.
    assert.deepEqual(read("80 64 15 00 80 a9 31 3b 05 2e").update, [
      { id: 7, x: 10, y: -11.333, ...STILL, yaw: 4.7124 },
    ]);
  });

  it("keeps the height from a long update through a short one", () => {
    const read = newReader();
    read(WALKER);
    const [long] = read("80 01 02 05 05 b817 b817 ef2e 01 904e").update ?? [];
    assert.deepEqual(long, { id: 7, x: 1, y: 1, ...STILL, z: -2, level: -1, yaw: 1 });
    const [short] = read("80 01 15 00 c0 5d b8 0b 00 00").update ?? [];
    assert.deepEqual(short, { ...long, yaw: 0 });
  });

  it("gives a handle to another after a leave, with an id of 53 bits and more fields", () => {
    const read = newReader();
    read(WALKER);
    const names = { kind: "drop", display_name: "Gold", template_id: "gold" };
    assert.deepEqual(read(`86 01  01 05  01 05 ffffffffffffff0f 02 10 00 00 50 'Gold' 'gold' '{"owner":7}'`), {
      type: "frame",
      tick: 91,
      leave: [7],
      enter: [{ id: Number.MAX_SAFE_INTEGER, x: 0, y: 0, ...STILL, yaw: 0, quantity: 40, ...names, owner: 7 }],
    });
  });

  it("reads events, the pack and a later kind, and lets an ack stand", () => {
    const read = newReader();
    assert.deepEqual(read(`99 01 05  03 01 07 08 0c 02 08 00 '{"kind":"spark"}'  '{"pack":[]}'`), {
      type: "frame",
      tick: 1,
      ack: -3,
      events: [{ kind: "hit", source: 7, target: 8, damage: 6 }, { kind: "death", target: 8 }, { kind: "spark" }],
      pack: [],
    });
    const { ack, enter } = read(`84 01 01 00 09 04 00 00 00 'A ship' 'ship' '{"kind":"vessel"}'`);
    assert.deepEqual([ack, enter?.[0]?.kind], [-3, "vessel"]);
  });

  it("reads a wind-up, an area and a projectile", () => {
    const cast = "05 07 00 'a' 'B' 06 09 0a ac02";
    const area = "06 00 'a' 03 06 05 00 01 02 04 3c 00 1e 09 0c 01";
    const shot = "03 ac02 'a' 07 02 06 05 00 3c 00 1e 0c 18 01 01  04 ac02 06 05 00";
    const place = { x: 0.002, y: -0.002, z: 0 };
    const size = { yaw: 0.0001, angle: 0.0002, range: 0.02, thickness: 0, height: 0.01 };
    const flight = { vx: 0.02, vy: 0, vz: 0.01, gravity: 0.004, radius: 0.008 };
    const common = { ...place, level: -1, by_player: true };
    assert.deepEqual(newReader()(`88 08 04 ${cast} ${area} ${shot}`).events, [
      { kind: "cast", source: 7, ability: "a", name: "B", yaw: 0.0003, lands_at: 9, ends_at: 10, ready_at: 300 },
      { kind: "area", ability: "a", shape: "cylinder", ...common, ...size, lands_at: 9, ends_at: 12 },
      { kind: "shot", id: 300, look: "a", tick: 7, ends_at: 9, ...common, ...flight },
      { kind: "shot_end", id: 300, ...place },
    ]);
  });

  it("leaves text to JSON", () => {
    assert.deepEqual(binaryCodec().decode('{"type":"reply","ok":true}'), { type: "reply", ok: true });
  });

  for (const [written, fault] of [
    ["", /ends too soon/],
    ["00 01", /must be a frame/],
    ["80 01 14 00 80", /ends too soon/],
    ["80 01 18 00 80 a9 71 17 00 9c", /handle 6/],
    ["82 01 01 06", /handle 6/],
    ["82 01 ffffffff0f", /ends too soon/],
    ["80 01 03", /unknown form/],
    ["88 01 01 7f", /unknown form/],
    ["80 ffffffffffffffffffff 01", /too long/],
    ["90 01 7f 7b", /ends too soon/],
    ["90 01 '[]'", /not a JSON object/],
    [WALKER, /enters twice/],
  ] as const) {
    it(`refuses "${written}"`, () => {
      const read = newReader();
      read(WALKER);
      assert.throws(() => read(written), fault);
    });
  }
});
