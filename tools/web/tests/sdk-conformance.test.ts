// The cases that every SDK must pass. tests/data/conformance.md describes their steps.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, it, type TestContext } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

import { resourceAt, Session, type Request, type RequestError } from "@wildkeep/sdk";

type Triple = [number, number, number];
type Fields = Record<string, unknown>;

interface Step {
  do?: string;
  call?: string;
  fields?: Fields;
  close?: true;
  server?: object;
  text?: string;
  binary?: string;
  reply?: string;
  refuse?: string;
  code?: string;
  drop?: true;
  wait?: number;
  connects_between?: [number, number];
  sent?: object;
  cell?: Triple;
  room?: Triple;
  is?: unknown;
  expect?: Fields;
}

const STEP_MS = 10;
const file = path.join(process.env.WILDKEEP_SOURCE_DIR ?? "", "tests/data/conformance.json");
const { shared, cases } = JSON.parse(readFileSync(file, "utf8")) as Record<"shared" | "cases", Record<string, Step[]>>;

function assertMatches(actual: unknown, expected: unknown, where: string): void {
  const complaint = `${where} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`;
  if (typeof expected === "number") {
    assert.ok(typeof actual === "number" && Math.abs(actual - expected) <= 1e-6, complaint);
  } else if (typeof expected !== "object" || expected === null) {
    assert.equal(actual ?? null, expected, complaint);
  } else {
    assert.ok(typeof actual === "object" && actual !== null, complaint);
    assert.ok(!Array.isArray(expected) || (Array.isArray(actual) && actual.length === expected.length), complaint);
    for (const [key, value] of Object.entries(expected)) {
      assertMatches((actual as Fields)[key], value, `${where}.${key}`);
    }
  }
}

/** Stands in for the timers and the clock that the SDK takes from its host. */
class Clock {
  now = 0;
  private readonly timers = new Set<{ at: number; callback: () => void }>();

  constructor(test: TestContext) {
    test.mock.method(performance, "now", () => this.now);
    test.mock.method(globalThis, "setTimeout", (callback: () => void, delay: number) => {
      const timer = { at: this.now + delay, callback };
      this.timers.add(timer);
      return timer;
    });
    test.mock.method(globalThis, "clearTimeout", (timer: never) => this.timers.delete(timer));
  }

  step(): void {
    this.now += STEP_MS;
    for (const timer of this.timers) {
      if (timer.at <= this.now) {
        this.timers.delete(timer);
        timer.callback();
      }
    }
  }
}

class FakeSocket extends EventTarget {
  binaryType = "";
  closed = false;
  readonly unchecked: Request[] = [];
  readonly unanswered: Request[] = [];

  constructor(readonly subprotocol: string) {
    super();
    queueMicrotask(() => this.dispatchEvent(new Event("open")));
  }

  send(data: string | Uint8Array): void {
    const request = JSON.parse(data as string) as Request;
    this.unanswered.push(request);
    if (request.op !== "ping") {
      this.unchecked.push(request);
    }
  }

  close(): void {
    this.closed = true;
  }

  deliver(data: string | ArrayBuffer): void {
    this.dispatchEvent(Object.assign(new Event("message"), { data }));
  }

  answer(op: string, reply: object): void {
    const index = this.unanswered.findIndex((request) => request.op === op);
    assert.ok(index >= 0, `${op} was not requested`);
    this.deliver(JSON.stringify({ type: "reply", id: this.unanswered.splice(index, 1)[0]?.id, ...reply }));
  }
}

class Run {
  private readonly sockets: FakeSocket[] = [];
  private readonly session: Session;
  private readonly results: Fields = {};
  private readonly heard: object[] = [];
  private readonly statuses: string[] = [];
  private readonly corrections: number[] = [];
  private readonly endings: object[] = [];

  constructor(private readonly clock: Clock) {
    const { sockets } = this;
    class Tracked extends FakeSocket {
      constructor(_url: string, subprotocol: string) {
        super(subprotocol);
        sockets.push(this);
      }
    }
    this.session = new Session({ url: "ws://127.0.0.1/ws", WebSocket: Tracked as never });
    this.session.on("status", (status) => this.statuses.push(status));
    this.session.on("ended", (ending) => this.endings.push(ending));
    this.session.on("reconciled", (metres) => this.corrections.push(metres));
    for (const type of ["space", "frame", "custom"] as const) {
      this.session.on(type, (message) => this.heard.push(message));
    }
  }

  async play(steps: Step[] | undefined): Promise<void> {
    assert.ok(steps, "There are no such shared steps.");
    for (const [index, step] of steps.entries()) {
      await this.take(step, `step ${index + 1}`);
      await settle();
    }
  }

  private get socket(): FakeSocket {
    const socket = this.sockets.at(-1);
    assert.ok(socket, "The session has not connected.");
    return socket;
  }

  private async take(step: Step, where: string): Promise<void> {
    const { terrain } = this.session.view;
    if (step.do) {
      await this.play(shared[step.do]);
    } else if (step.call) {
      this.call(step.call, step.fields ?? {});
    } else if (step.close) {
      this.session.close();
    } else if (step.server ?? step.text) {
      this.socket.deliver(step.text ?? JSON.stringify(step.server));
    } else if (step.binary !== undefined) {
      this.socket.deliver(new Uint8Array(Buffer.from(step.binary.replaceAll(" ", ""), "hex")).buffer);
    } else if (step.reply) {
      this.socket.answer(step.reply, { ok: true, ...step.fields });
    } else if (step.refuse) {
      this.socket.answer(step.refuse, { ok: false, error: { code: step.code, message: "No." } });
    } else if (step.drop) {
      this.socket.dispatchEvent(new Event("close"));
    } else if (step.wait) {
      await this.wait(step.wait);
    } else if (step.connects_between) {
      const [least, most] = step.connects_between;
      const { length } = this.sockets;
      const waited = await this.wait(most, () => this.sockets.length > length);
      assert.ok(this.sockets.length > length && waited >= least, `${where} waited ${waited} ms`);
    } else if (step.sent) {
      assertMatches(this.socket.unchecked.shift(), step.sent, where);
    } else if (step.cell) {
      assertMatches(terrain?.cell(...step.cell), step.is, where);
    } else if (step.room) {
      const [x, y, level] = step.room;
      assertMatches(terrain?.roomAt({ x, y, level })?.id, step.is, where);
    } else {
      assert.ok(step.expect, `${where} is of an unknown kind`);
      assertMatches({ ...this.state(), heard: step.expect.heard && this.heard.splice(0) }, step.expect, where);
    }
  }

  private async wait(most: number, isOver = () => false): Promise<number> {
    let waited = 0;
    for (; waited < most && !isOver(); waited += STEP_MS) {
      this.clock.step();
      await settle();
    }
    return waited;
  }

  private call(op: string, fields: Fields): void {
    this.results[op] = "pending";
    this.request(op, fields).then(
      (reply) => (this.results[op] = reply ?? {}),
      (error: unknown) =>
        (this.results[op] = { error: (error as RequestError).code, message: (error as Error).message }),
    );
  }

  private request(op: string, fields: Fields): Promise<unknown> {
    switch (op) {
      case "guest":
      case "login":
        return this.session.enter(op as "login", fields as never);
      case "logout":
        return this.session.logout();
      case "open":
        return this.session.open(fields.target as number);
      default:
        return this.session.request(op as "move", fields as never);
    }
  }

  private state(): Fields {
    const { session, sockets, results, statuses, endings, corrections } = this;
    const { status, stalled, tick, self, view, dealings } = session;
    const { pack, abilities, party, sky, sheet, speed, effects } = view;
    const entities = [...view.entities.values()].sort((a, b) => a.id - b.id);
    return {
      ...{ status, stalled, tick, self, results, statuses, endings, corrections, entities },
      ...{ pack, abilities, party, sky, sheet, speed, effects },
      connections: sockets.length,
      open: sockets.filter((socket) => !socket.closed).length,
      subprotocol: sockets.at(-1)?.subprotocol,
      places: entities.map((entity) => session.position(entity)),
      drawn: entities.map((entity) => session.drawn(entity)),
      taken: entities.map(({ id }) => id).filter((id) => session.pending.isTaken(id)),
      casting: session.pending.cast?.ability.id,
      ready_at: abilities.map((ability) => session.pending.readyAt(ability)),
      resources: view.resources.map((resource) => resourceAt(resource, tick)),
      marks: Object.fromEntries(view.marks),
      contents: Object.fromEntries(view.contents),
      storages: Object.fromEntries(view.storages),
      space: view.terrain?.space.id,
      doors: view.terrain?.all("doors"),
      dialogue: dealings.dialogue,
      quests: [...dealings.quests.values()],
      finished: [...dealings.finished].sort(),
      trade: dealings.trade,
      trade_requests: dealings.tradeRequests,
      channels: dealings.channels,
    };
  }
}

describe("conformance", () => {
  for (const [name, steps] of Object.entries(cases)) {
    it(name, (test) => new Run(new Clock(test)).play(steps));
  }
});
