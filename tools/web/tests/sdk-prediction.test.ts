// Prediction and interpolation over a slow network, in virtual time.

import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, it } from "node:test";

import { Track, type Ability, type Drawn, type Session } from "@wildkeep/sdk";

import { ModelServer, VirtualTime } from "./support/model-server.js";
import { seededRandom } from "./support/random.js";
import { entity, flatLevel, space, update } from "./support/samples.js";

const PICTURE_MS = 1000 / 60;
/** Metres that a player walks between two pictures. */
const STRIDE = 4 / 60;
const ROWS = ["############", "#..........#", "#..........#", "#.,,#.######", "#.,,#...#", "#...#.,.#", "#########"];
const ZAP: Ability = {
  id: "zap",
  name: "Zap",
  description: "",
  cooldown: 90,
  range: 9,
  needs_target: false,
  ready_at: 0,
};

/** The distance from each picture to the next. */
function steps(pictures: Drawn[]): number[] {
  return pictures.slice(1).map(({ x, y }, i) => Math.hypot(x - (pictures[i]?.x ?? x), y - (pictures[i]?.y ?? y)));
}

describe("at a round trip of 150 ms with 30 ms of jitter", () => {
  let time: VirtualTime;
  let server: ModelServer;
  let session: Session;
  let corrections: number[];

  function drawn(id = session.self?.id): Drawn {
    const one = session.view.entities.get(id ?? -1);
    assert.ok(one);
    return session.drawn(one);
  }

  /** The present picture, and that many more. */
  async function film(count: number, id?: number): Promise<Drawn[]> {
    const pictures = [drawn(id)];
    while (pictures.length <= count) {
      await time.pass(PICTURE_MS);
      pictures.push(drawn(id));
    }
    return pictures;
  }

  function press(dx: number, dy: number): void {
    session.request("steer", { dx, dy }).catch(() => undefined);
  }

  async function assertRestsWhereTheServerIs(): Promise<void> {
    press(0, 0);
    await time.pass(2000);
    const { x, y, moving } = drawn();
    assert.deepEqual([x, y, moving], [server.motion.x / 1500, server.motion.y / 1500, false]);
  }

  async function join(predict: boolean): Promise<void> {
    const mud = space.terrains.slice(0, 1).map((grass) => ({ ...grass, cost: 3 }));
    const cells = ROWS.flatMap((row) => Array.from(row.padEnd(16), (glyph) => [".#~-,".indexOf(glyph), 1]).flat());
    const door = { id: "door", name: "door", x: 5, y: 3, level: 0, state: "closed", has_key: false } as const;
    const chunk = { x: 0, y: 0, levels: [flatLevel(0, cells)], doors: [door] };
    const muddy = { ...space, terrains: [...space.terrains, ...mud] };
    server = new ModelServer(time, muddy, chunk, { roundTripMs: 150, jitterMs: 30 });
    session = await server.join({ predict });
    corrections = [];
    session.on("reconciled", (metres) => corrections.push(metres));
  }

  beforeEach(async () => {
    time = new VirtualTime();
    await join(true);
  });

  afterEach(() => {
    session.close();
    time.restore();
  });

  it("your character moves in the picture after the key, and never goes back when you let go", async () => {
    for (let phase = 0; phase < 8; phase++) {
      const way = phase % 2 === 0 ? 1 : -1;
      await time.pass(1000 + phase * 4.3);
      const before = drawn();
      press(way, 0);
      assert.equal(drawn().x, before.x);
      const going = await film(20);
      assert.ok((steps(going)[0] ?? 0) > 0.45 * STRIDE);
      assert.ok(Math.cos(going[1]?.yaw ?? NaN) * way > 0.99);
      press(0, 0);
      const stopping = await film(30);
      assert.ok(stopping.every(({ x }, i) => (x - (stopping[i - 1]?.x ?? x)) * way >= 0));
      assert.ok(steps(stopping).every((step, i) => i < 4 || step === 0));
    }
  });

  it("without prediction it waits for the round trip, and ends where the server has it", async () => {
    session.close();
    await join(false);
    press(1, 0);
    assert.ok(steps(await film(30)).findIndex((step) => step > 0) >= 120 / PICTURE_MS);
    await assertRestsWhereTheServerIs();
  });

  it("a minute along walls, through a door and over mud needs no correction", async () => {
    const random = seededRandom(3);
    const key = () => Math.floor(random() * 3) - 1;
    const visited = new Set<string>();
    server.motion.x = 5.5 * 1500; // Above the door.
    await time.pass(500);
    corrections = [];
    for (let turn = 0; turn < 200; turn++) {
      press(turn < 3 ? 0 : key(), turn < 3 ? 1 : key());
      const pictures = await film(1 + random() * 36);
      assert.ok(Math.max(...steps(pictures)) < 1.25 * STRIDE);
      pictures.forEach(({ x, y }) =>
        visited.add(Math.floor(y) === 3 && Math.floor(x) === 5 ? "+" : (ROWS[Math.floor(y)]?.[Math.floor(x)] ?? "")),
      );
    }
    assert.deepEqual([...visited].sort(), ["+", ",", "."]);
    assert.ok(corrections.length > 200);
    assert.ok(Math.max(...corrections) < 1e-9);
    await assertRestsWhereTheServerIs();
  });

  const surprises: Record<string, () => void> = {
    "an input that a lag makes late": () => (server.latency = { roundTripMs: 400, jitterMs: 0 }),
    "a steer that is refused": () => server.refuses.add("steer"),
    "a slowing": () => (server.motion.speed = 100),
    "a push": () => (server.motion.y += 900),
  };
  for (const [name, surprise] of Object.entries(surprises)) {
    it(`${name} is corrected with no jump`, async () => {
      surprise();
      press(1, 0);
      const pictures = await film(90);
      assert.ok(Math.max(...corrections) > 0.1, corrections.join());
      assert.ok(Math.max(...steps(pictures)) < 2.5 * STRIDE, steps(pictures).join());
      await assertRestsWhereTheServerIs();
    });
  }

  it("the lead follows a network that has become slower", async () => {
    server.latency = { roundTripMs: 300, jitterMs: 30 };
    await time.pass(5000);
    for (const way of [1, -1, 1, 0]) {
      press(way, 0);
      await time.pass(500);
    }
    assert.ok(corrections.length >= 4 && Math.max(...corrections) < 1e-9, corrections.join());
  });

  it("one hiccup does not hold back the requests that follow it", async () => {
    const wait = async () => {
      const start = server.tick;
      press(1, 0);
      while (server.motion.dx === 0) {
        await time.pass(PICTURE_MS);
      }
      const ticks = server.tick - start;
      await assertRestsWhereTheServerIs();
      return ticks;
    };
    await time.pass(3000);
    const usual = await wait();
    server.latency = { roundTripMs: 700, jitterMs: 0 };
    await time.pass(1000);
    server.latency = { roundTripMs: 150, jitterMs: 30 };
    await time.pass(3000);
    assert.ok((await wait()) <= usual + 1);
  });

  it("a teleport is not blended", async () => {
    server.motion.x = 9.5 * 1500;
    assert.deepEqual([...new Set((await film(30)).map(({ x }) => x))], [1.5, 9.5]);
  });

  it("someone else who turns is drawn at an even pace", async () => {
    server.news = { enter: [entity(9, { x: 2, y: 2, vx: 3 })] };
    const start = server.tick + 1;
    await time.pass(500);
    const before = await film(10, 9);
    server.news = { update: [update(9, { x: 2 + (server.tick - start) / 10, y: 2.1, vy: 3 })] };
    const pictures = [...before, ...(await film(30, 9)).slice(1)];
    assert.ok(
      steps(pictures).every((step) => step > 0.03 && step < 0.056),
      steps(pictures).join(),
    );
    assert.ok((pictures.at(-1)?.y ?? 0) > 2.5);
  });

  for (const isRefused of [false, true]) {
    it(`a cast and a pickup show at once, and ${isRefused ? "are taken back if refused" : "last until their frame"}`, async () => {
      server.news = { abilities: [ZAP], enter: [entity(9, { kind: "drop" })] };
      await time.pass(500);
      const shown = () => ({
        cast: session.pending.cast?.ability.id,
        cooling: session.view.abilities.some((ability) => session.pending.readyAt(ability) > session.tick),
        gone: session.pending.isTaken(9) || !session.view.entities.has(9),
      });
      if (isRefused) {
        server.refuses.add("cast").add("pickup");
      }
      const asked = [session.request("cast", { ability: "zap" }), session.request("pickup", { target: 9 })];
      const answers = Promise.allSettled(asked);
      assert.deepEqual(shown(), { cast: "zap", cooling: true, gone: true });
      if (!isRefused) {
        await time.pass(50);
        server.news = { leave: [9], abilities: [{ ...ZAP, ready_at: server.tick + 90 }] };
      }
      for (let picture = 0; picture < 30; picture++) {
        await time.pass(PICTURE_MS);
        assert.ok(isRefused || (shown().cooling && shown().gone));
      }
      await answers;
      assert.deepEqual(shown(), { cast: undefined, cooling: !isRefused, gone: !isRefused });
    });
  }
});

describe("a track", () => {
  const walker = { ...entity(1, { vx: 3 }), tick: 0 };

  /** At 60 pictures a second. */
  function film(track: Track, from: number, to: number): Drawn[] {
    return Array.from({ length: 2 * (to - from) }, (_, i) => track.at(from + i / 2));
  }

  it("blends in a late stop and comes to rest exactly there", () => {
    const track = new Track(walker);
    const before = film(track, 0, 14);
    assert.ok(Math.abs(track.follow({ ...walker, x: 1, vx: 0, tick: 10 }, 14) - 0.4) < 1e-9);
    const pictures = [...before, ...film(track, 14, 60)];
    assert.ok(Math.max(...steps(pictures)) < 0.1);
    assert.equal(pictures.at(-1)?.x, 1);
  });

  it("snaps to the end of a teleport", () => {
    const track = new Track(walker);
    track.follow({ ...walker, x: 40, vx: 0, tick: 10 }, 0);
    assert.ok(film(track, 0, 20).every(({ x }) => x < 1.1 || x === 40));
    assert.equal(track.at(20).x, 40);
  });
});
