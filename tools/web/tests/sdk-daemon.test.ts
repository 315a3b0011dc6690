// The SDK against the real server.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";

import { jsonCodec, Session, type Frame, type SessionOptions } from "@wildkeep/sdk";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const ECHO = 'return { calls = { echo = function(player, data) player:send("heard", data) return data.n + 1 end } }';

/** Counts the binary messages of all sockets. */
class CountingSocket extends WebSocket {
  static binary = 0;

  constructor(url: string, subprotocol: string) {
    super(url, subprotocol);
    this.on("message", (_, isBinary) => (CountingSocket.binary += Number(isBinary)));
  }
}

/** The view and the events at each tick that had a frame. */
function record(session: Session) {
  const moments = new Map<number, { entities: typeof session.view.entities; events: Frame["events"] }>();
  session.on("frame", ({ tick, events }) => moments.set(tick, { entities: new Map(session.view.entities), events }));
  return moments;
}

describe("with the real server, a session", () => {
  let daemon: Daemon;
  const sessions: Session[] = [];

  function newSession(options: Partial<SessionOptions> = {}): Session {
    const session = new Session({ url: `ws://${daemon.address}/ws`, WebSocket: CountingSocket, ...options });
    sessions.push(session);
    return session;
  }

  async function enterAsAdmin(): Promise<Session> {
    const admin = newSession();
    await admin.enter("login", { name: "admin", password: PASSWORD });
    return admin;
  }

  before(async () => {
    daemon = new Daemon();
    daemon.addAdmin("admin", PASSWORD);
    daemon.writeContent("scripts/rules/echo.lua", ECHO);
    await daemon.start();
  });

  afterEach(() => sessions.splice(0).forEach((session) => session.close()));
  after(() => daemon.remove());

  it("sees the same in binary as in JSON", async () => {
    const [binary, json] = [newSession(), newSession({ codec: jsonCodec })];
    await json.enter("guest");
    assert.equal(CountingSocket.binary, 0);
    await binary.enter("guest");
    assert.notEqual(CountingSocket.binary, 0);
    const [ours, theirs] = [record(binary), record(json)];

    const admin = await enterAsAdmin();
    const run = (text: string) => admin.request("command", { text });
    await run(".give apple 5");
    await run("drop 2 apple");
    await run(".spawn rat");
    await run("attack rat");
    await until("a blow is seen", () => [...theirs.values()].some(({ events }) => events));
    for (let turn = 0; turn < 12; turn++) {
      await admin.request("steer", { dx: Math.cos(turn * 2.4), dy: Math.sin(turn * 2.4) });
      await admin.request("ping");
    }
    await admin.request("stop");
    await run(".tp 28.5 18.5");
    await run(".level admin 9");
    const { tick: last } = await admin.request("ping");
    await Promise.all([binary.request("ping"), json.request("ping")]);

    let compared = 0;
    for (const [tick, { entities, events }] of [...theirs].filter(([tick]) => tick <= last && ours.has(tick))) {
      const other = ours.get(tick);
      assert.ok(other);
      assert.deepEqual(other.events, events);
      assert.deepEqual([...other.entities.keys()].sort(), [...entities.keys()].sort());
      // What was there before they joined was described to each at another tick.
      for (const entity of [...entities.values()].filter((one) => one.tick === tick || (!one.vx && !one.vy))) {
        const { yaw = NaN, ...rest } = other.entities.get(entity.id) ?? {};
        assert.ok(Math.abs(Math.sin((yaw - entity.yaw) / 2)) <= 0.001);
        assert.deepEqual({ ...rest, yaw: entity.yaw, tick: entity.tick }, entity);
        compared += Number(entity.tick === tick);
      }
    }
    assert.ok(compared >= 12, `only ${compared} changes were compared`);
  });

  it("calls a script, hears what it sends, and uses an object", async () => {
    const admin = await enterAsAdmin();
    const heard = new Promise((resolve) => admin.on("custom", resolve));
    assert.equal((await admin.request("call", { name: "echo", data: { n: 1 } })).data, 2);
    assert.deepEqual(await heard, { type: "custom", name: "heard", data: { n: 1 } });

    const shrine = await until("the shrine is known", () =>
      admin.view.terrain?.all("objects").find(({ id }) => id === "mage_shrine"),
    );
    await admin.request("command", { text: `.tp ${shrine.x} ${shrine.y - 1}` });
    await admin.request("interact", { object: shrine.id });
    await until("it is a mage", () => admin.view.sheet?.class?.id === "mage");
  });

  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    it(`resumes by itself after ${signal} and a restart, with its pack`, async () => {
      const admin = await enterAsAdmin();
      await admin.request("command", { text: ".give apple 3" });
      const [entity, pack] = [admin.welcome?.entity, admin.view.pack];
      assert.ok(pack.length > 0);

      await daemon.kill(signal);
      await until("it has noticed", () => admin.status === "reconnecting");
      await daemon.start();
      await until("it has resumed", () => admin.status === "online");
      assert.equal(admin.self?.id, entity);
      assert.deepEqual(admin.view.pack, pack);

      const guest = newSession();
      const { entity: newcomer } = await guest.enter("guest");
      await admin.request("command", { text: `.tp ${guest.self?.x ?? NaN} ${guest.self?.y ?? NaN}` });
      await until("it sees a newcomer", () => admin.view.entities.has(newcomer));
    });
  }
});
