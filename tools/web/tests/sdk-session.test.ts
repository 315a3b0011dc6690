import assert from "node:assert/strict";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { afterEach, beforeEach, describe, it } from "node:test";

import { Session, type Ending, type Request, type SessionOptions } from "@wildkeep/sdk";
import { WebSocket, WebSocketServer } from "ws";

import { entity, space, stack } from "./support/samples.js";
import { until } from "./support/until.js";

/** A request that the test must answer, as the server. */
interface Asked {
  request: Request;
  socket: WebSocket;
  send(message: object): void;
  reply(fields?: object): void;
  refuse(code: string): void;
}

describe("a session", () => {
  let server: WebSocketServer;
  let session: Session;
  let asked: Asked[];
  let endings: Ending[];

  function newSession(options: Partial<SessionOptions> = {}): void {
    const url = `ws://127.0.0.1:${(server.address() as AddressInfo).port}/ws`;
    session = new Session({ url, WebSocket, retryMs: 1, pingMs: 600_000, ...options });
    session.on("ended", (ending) => endings.push(ending));
  }

  async function next(op: string): Promise<Asked> {
    const index = await until(`the client asks for ${op}`, () => {
      const found = asked.findIndex(({ request }) => request.op === op);
      return found >= 0 && found;
    });
    const [found] = asked.splice(index, 1);
    assert.ok(found);
    return found;
  }

  function welcome(entering: Asked, others: number[] = [], protocol = 1): void {
    entering.send(space);
    entering.send({ type: "frame", tick: 90, enter: [7, ...others].map((id) => entity(id)) });
    entering.reply({ entity: 7, token: "secret", tick: 90, protocol });
  }

  async function enter(others: number[] = []): Promise<Asked> {
    const entered = session.enter("guest");
    const guest = await next("guest");
    welcome(guest, others);
    await entered;
    return guest;
  }

  beforeEach(async () => {
    asked = [];
    endings = [];
    server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    server.on("connection", (socket) => {
      const send = (message: object) => socket.send(JSON.stringify(message));
      socket.on("message", (data: Buffer) => {
        const request = JSON.parse(data.toString()) as Request;
        const { id } = request;
        asked.push({
          request,
          socket,
          send,
          reply: (fields) => send({ type: "reply", id, ok: true, ...fields }),
          refuse: (code) => send({ type: "reply", id, ok: false, error: { code, message: "No." } }),
        });
      });
    });
    await once(server, "listening");
    newSession();
  });

  afterEach(() => {
    session.close();
    server.clients.forEach((socket) => socket.terminate());
    server.close();
  });

  it("offers the subprotocol, and has a view as soon as it has entered", async () => {
    const { socket } = await enter();
    assert.equal(socket.protocol, "wildkeep.binary.v1");
    assert.equal(session.self?.id, 7);
    assert.equal(session.view.terrain?.space.id, "town");
  });

  it("matches replies that come out of order, and turns a refusal into an error with its code", async () => {
    await enter();
    const refused = assert.rejects(session.request("attack", { target: 5 }), { code: "too_far", message: "No." });
    const output = session.request("command", { text: "look" });
    const attack = await next("attack");
    (await next("command")).reply({ text: "A square." });
    attack.refuse("too_far");
    assert.equal(attack.request.target, 5);
    assert.equal((await output).text, "A square.");
    await refused;
  });

  it("takes a container's contents from the reply to open, unless news has overtaken it", async () => {
    await enter([8]);
    const first = session.open(8);
    (await next("open")).reply({ items: [stack(1, "gold", 40)] });
    await first;
    assert.deepEqual(session.view.contents.get(8), [stack(1, "gold", 40)]);

    const second = session.open(8);
    const open = await next("open");
    open.send({ type: "container", id: 8, items: [] });
    open.reply({ items: [stack(1, "gold", 40)] });
    await second;
    assert.deepEqual(session.view.contents.get(8), []);
  });

  it("is offline after a refused login, and may try again", async () => {
    const refused = assert.rejects(session.enter("login", { name: "a", password: "b" }), { code: "unauthorized" });
    (await next("login")).refuse("unauthorized");
    await refused;
    assert.equal(session.status, "offline");
    await enter();
    assert.equal(session.status, "online");
  });

  it("says so when there is no server", async () => {
    server.close();
    await assert.rejects(session.enter("guest"), { code: "disconnected", message: /cannot be reached/ });
  });

  it("refuses a server of another protocol version", async () => {
    const refused = assert.rejects(session.enter("guest"), /protocol 2/);
    welcome(await next("guest"), [], 2);
    await refused;
  });

  it("fails what was under way, resumes with its token, and starts a fresh view", async () => {
    const { socket } = await enter([8]);
    const lost = assert.rejects(session.request("pickup"), { code: "disconnected" });
    await next("pickup");
    socket.terminate();
    await lost;

    (await next("resume")).refuse("unavailable");
    (await next("resume")).socket.terminate();
    const resume = await next("resume");
    assert.equal(resume.request.token, "secret");
    assert.equal(session.status, "reconnecting");
    welcome(resume, [9]);
    await until("it has resumed", () => session.status === "online");
    assert.deepEqual([...session.view.entities.keys()], [7, 9]);
    assert.deepEqual(asked, []);
  });

  for (const closing of ["shutdown", "maintenance"]) {
    it(`resumes after "${closing}", and ends if its token is refused`, async () => {
      const guest = await enter();
      guest.send({ type: "message", channel: "system", text: "Stopping.", closing });
      guest.socket.close();
      (await next("resume")).refuse("unauthorized");
      assert.equal((await until("it has ended", () => endings[0])).reason, "refused");
      assert.equal(session.status, "offline");
    });
  }

  it("waits twice as long after each failure, up to a limit, and a random part less", async (test) => {
    newSession({ retryMs: 4 });
    const { socket } = await enter();
    const random = test.mock.method(Math, "random", () => 0.5);
    const timers = test.mock.method(globalThis, "setTimeout");
    socket.terminate();
    for (let attempt = 0; attempt < 6; attempt++) {
      const resume = await next("resume");
      random.mock.mockImplementation(() => (attempt < 5 ? 0.5 : 0));
      resume.refuse("unavailable");
    }
    await next("resume");
    const waits = timers.mock.calls.map(({ arguments: [, wait] }) => wait ?? 0).filter((wait) => wait < 1000);
    assert.deepEqual(waits, [3, 6, 12, 24, 48, 48, 32]);
  });

  it("resumes with the token that a change of password gave", async () => {
    const { socket } = await enter();
    const changed = session.request("change_password", { old_password: "old", new_password: "new" });
    (await next("change_password")).reply({ token: "fresh" });
    await changed;
    socket.terminate();
    assert.equal((await next("resume")).request.token, "fresh");
  });

  for (const closing of ["replaced", "kicked", "banned", "logout", "revoked"]) {
    it(`ends for good when the server closes with "${closing}"`, async () => {
      const guest = await enter();
      guest.send({ type: "message", channel: "system", text: "Goodbye.", closing });
      guest.socket.close();
      assert.deepEqual(await until("it has ended", () => endings[0]), { reason: closing, text: "Goodbye." });
      assert.equal(session.status, "offline");
    });
  }

  it("starts again rather than trust what follows a message that it cannot read", async () => {
    const { socket } = await enter();
    socket.send("{ not json");
    assert.notEqual((await next("resume")).socket, socket);
  });

  it("stalls at the second ping with no answer, holds its tick meanwhile, and goes on at the next word", async () => {
    newSession({ pingMs: 400 });
    const guest = await enter();
    await until("it has stalled", () => session.stalled);
    const { tick } = session;
    await next("ping");
    await next("ping");
    assert.deepEqual([session.status, session.tick], ["online", tick]);
    const recovered = new Promise((resolve) => session.on("stalled", resolve));
    guest.send({ type: "frame", tick: 200 });
    assert.equal(await recovered, false);
    assert.ok(session.tick > tick);
  });

  it("gives up a connection that has fallen silent", async () => {
    newSession({ pingMs: 75 });
    const { socket } = await enter();
    assert.notEqual((await next("resume")).socket, socket);
  });
});
