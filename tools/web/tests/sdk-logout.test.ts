// Ending a token over HTTP, with the test as the server.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { afterEach, beforeEach, describe, it } from "node:test";

import { endToken, Session, type Request } from "@wildkeep/sdk";
import { WebSocket, WebSocketServer } from "ws";

import { until } from "./support/until.js";

type Answer = (response: ServerResponse) => void;

function answer(status: number, body = "{}", headers: Record<string, string> = {}): Answer {
  return (response) => response.writeHead(status, { "Content-Type": "application/json", ...headers }).end(body);
}

describe("a logout", () => {
  let server: Server;
  let sockets: WebSocketServer;
  let url: string;
  /** For the next HTTP requests. After them, each succeeds. */
  let answers: Answer[];
  let asked: string[];
  /** The ops that get a reply. */
  let heeded: string[];

  async function enter(): Promise<Session> {
    const session = new Session({ url, WebSocket, retryMs: 1 });
    await session.enter("guest");
    return session;
  }

  beforeEach(async () => {
    [answers, asked, heeded] = [[], [], ["guest"]];
    server = createServer((request, response) => {
      asked.push([request.method, request.url, request.headers.authorization].join(" "));
      (answers.shift() ?? answer(200))(response);
    });
    sockets = new WebSocketServer({ server });
    sockets.on("connection", (socket) => {
      socket.on("message", (data: Buffer) => {
        const { id, op } = JSON.parse(data.toString()) as Request;
        if (heeded.includes(op)) {
          socket.send(JSON.stringify({ type: "reply", id, ok: true, token: "secret", tick: 1, protocol: 1 }));
        }
      });
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `ws://127.0.0.1:${(server.address() as AddressInfo).port}/realm/ws`;
  });

  afterEach(() => {
    sockets.clients.forEach((socket) => socket.terminate());
    server.closeAllConnections();
    server.close();
  });

  it("uses the connection while there is one", async () => {
    heeded.push("logout");
    const session = await enter();
    await session.logout();
    assert.equal(session.status, "offline");
    assert.deepEqual(asked, []);
  });

  it("leaves at once, and goes by HTTP if the connection gives no answer", async () => {
    const session = await enter();
    const ended = session.logout();
    assert.equal(session.status, "offline");
    await ended;
    assert.deepEqual(asked, ["POST /realm/api/logout Bearer secret"]);
  });

  it("goes by HTTP while the session is reconnecting", async () => {
    const session = await enter();
    sockets.clients.forEach((socket) => socket.terminate());
    await until("it has noticed", () => session.status === "reconnecting");
    await session.logout();
    assert.equal(session.status, "offline");
    assert.equal(asked.length, 1);
  });

  it("goes on through failures and the pages of proxies, until the server itself says that the token is gone", async () => {
    answers = [
      (response) => response.destroy(),
      answer(503),
      answer(429),
      answer(401, "Who are you?"),
      answer(200, "<p>Pay for the wifi</p>", { "Content-Type": "text/html" }),
      answer(302, "", { Location: "/portal" }),
      answer(401, '{"error":{"code":"unauthorized"}}'),
    ];
    await endToken(url, "secret", { retryMs: 1 });
    assert.deepEqual(asked, Array<string>(7).fill("POST /realm/api/logout Bearer secret"));
  });

  it("rejects if it is called off before the token has ended", async () => {
    const patience = new AbortController();
    answers = [
      (response) => {
        patience.abort();
        answer(503)(response);
      },
    ];
    await assert.rejects(endToken(url, "secret", { retryMs: 1, signal: patience.signal }), { code: "disconnected" });
  });
});
