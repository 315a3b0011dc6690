// A stand-in for the server and the network, in a time that only the test advances. It has one player, who steers.

import { directionOf, Session, steer, Terrain, TICK_RATE } from "@wildkeep/sdk";
import type { Chunk, Fields, OwnMotion, Request, SessionOptions, Socket, Space } from "@wildkeep/sdk";

import type { Latency } from "./proxy.js";
import { seededRandom } from "./random.js";
import { entity, update } from "./samples.js";

const SELF = 7;

/** Takes the place of the timers and the clock until `restore`. */
export class VirtualTime {
  now = 0;
  private timers: { due: number; run: () => void }[] = [];
  private readonly real = { setTimeout, clearTimeout, performance };

  constructor() {
    Object.assign(globalThis, {
      setTimeout: (run: () => void, milliseconds: number) => this.at(this.now + milliseconds, run),
      clearTimeout: (timer: unknown) => (this.timers = this.timers.filter((other) => other !== timer)),
      performance: { now: () => this.now },
    });
  }

  restore(): void {
    Object.assign(globalThis, this.real);
  }

  at(due: number, run: () => void): unknown {
    const timer = { due, run };
    this.timers.push(timer);
    this.timers.sort((a, b) => a.due - b.due);
    return timer;
  }

  async pass(milliseconds: number): Promise<void> {
    const end = this.now + milliseconds;
    for (let next = this.timers[0]; next && next.due <= end; next = this.timers[0]) {
      this.timers.shift();
      this.now = next.due;
      next.run();
      await new Promise(setImmediate); // Lets promises settle.
    }
    this.now = end;
  }
}

export class ModelServer {
  motion: OwnMotion = { x: 2250, y: 2250, level: 0, vx: 0, vy: 0, dx: 0, dy: 0, speed: 200 };
  /** Ops that it refuses. */
  readonly refuses = new Set<string>();
  /** More fields for the next frame. */
  news: object | undefined;
  tick = 1000;
  private readonly terrain: Terrain;
  private readonly random = seededRandom(1);
  private readonly queue: Request[] = [];
  private readonly lastDue = { up: 0, down: 0 };
  private told = "";
  private sendsMotion = false;
  private hear: (event: { data: unknown }) => void = () => undefined;

  constructor(
    private readonly time: VirtualTime,
    private readonly space: Space,
    private readonly chunk: Chunk,
    public latency: Latency,
  ) {
    this.terrain = new Terrain(space);
    this.terrain.add(chunk);
    this.step();
  }

  /** A session that has been in the world for some seconds. */
  async join(options: Partial<SessionOptions> = {}): Promise<Session> {
    const socket: Socket = {
      binaryType: "",
      send: (data) => this.carry("up", () => this.queue.push(JSON.parse(data as string) as Request)),
      close: () => undefined,
      addEventListener: (type: string, listener: (event: { data: unknown }) => void) => {
        if (type === "open") {
          this.time.at(this.time.now, listener as () => void);
        } else if (type === "message") {
          this.hear = listener;
        }
      },
    };
    const WebSocket = function () {
      return socket;
    } as unknown as SessionOptions["WebSocket"];
    const session = new Session({ url: "ws://model/ws", WebSocket, ...options });
    await Promise.all([session.enter("guest"), this.time.pass(3000)]);
    return session;
  }

  private carry(way: "up" | "down", arrive: () => void): void {
    const delay = this.latency.roundTripMs / 2 + (this.random() - 0.5) * this.latency.jitterMs;
    this.lastDue[way] = Math.max(this.lastDue[way], this.time.now + delay);
    this.time.at(this.lastDue[way], arrive);
  }

  private send(message: object): void {
    const data = JSON.stringify(message);
    this.carry("down", () => this.hear({ data }));
  }

  /** The requests whose turn it is: pings, and all before the first `steer` that is early. */
  private takeDue(): Request[] {
    const early = this.queue.findIndex(({ tick }) => Number(tick) > this.tick);
    const due = this.queue.filter(({ op }, index) => early < 0 || index < early || op === "ping");
    this.queue.splice(0, Infinity, ...this.queue.filter((request) => !due.includes(request)));
    return due;
  }

  private apply(request: Request): void {
    if (request.op === "guest") {
      this.sendsMotion = request.motion === true;
      this.send(this.space);
      this.send({ type: "terrain", chunks: [this.chunk] });
      this.news = { enter: [entity(SELF)], ...this.news };
    } else if (request.op === "steer" && !this.refuses.has("steer")) {
      const { dx, dy } = request as unknown as Fields<"steer">;
      ({ x: this.motion.dx, y: this.motion.dy } = directionOf(dx, dy));
    }
  }

  private step(): void {
    this.time.at(this.time.now + 1000 / TICK_RATE, () => this.step());
    this.tick++;
    const due = this.takeDue();
    due.forEach((request) => this.apply(request));
    const from = this.motion;
    const { x, y } = steer(this.terrain, from, { x: from.dx, y: from.dy }, from.speed);
    const motion = (this.motion = { ...from, x, y, vx: x - from.x, vy: y - from.y });

    // It changes unless the player has only gone on at one velocity.
    const course = JSON.stringify({ ...motion, x: x - motion.vx * this.tick, y: y - motion.vy * this.tick });
    const ack = due.filter(({ op }) => op !== "ping" && op !== "guest").at(-1)?.id;
    const moved = (course !== this.told || this.news) && {
      update: [update(SELF, { x: x / 1500, y: y / 1500, vx: motion.vx / 50, vy: motion.vy / 50 })],
      ...(this.sendsMotion && { motion }),
    };
    if (moved || ack !== undefined) {
      this.send({ type: "frame", tick: this.tick, ack, ...moved, ...this.news });
    }
    this.told = course;
    this.news = undefined;
    for (const { id, op } of due) {
      const refusal = this.refuses.has(op) && { ok: false, error: { code: "forbidden", message: "No." } };
      this.send({ type: "reply", id, ok: true, tick: this.tick, entity: SELF, protocol: 1, ...refusal });
    }
  }
}
