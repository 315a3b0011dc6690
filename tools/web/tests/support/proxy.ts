// A TCP proxy on loopback, which can delay what it carries, or go silent as a failing network does.

import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

export interface Latency {
  roundTripMs: number;
  /** Each way takes half the round trip, give or take half of this, so a round trip varies by this much either way. */
  jitterMs: number;
}

/** Runs what it is given after a delay, and never before what it was given earlier, as TCP keeps order. */
class DelayLine {
  private readonly waiting: { due: number; run: () => void }[] = [];

  constructor(private readonly latency: Latency) {}

  add(run: () => void): void {
    const { roundTripMs, jitterMs } = this.latency;
    const due = performance.now() + roundTripMs / 2 + (Math.random() - 0.5) * jitterMs;
    if (this.waiting.push({ due, run }) === 1) {
      this.release();
    }
  }

  private release(): void {
    while (this.waiting[0] && this.waiting[0].due <= performance.now()) {
      this.waiting.shift()?.run();
    }
    if (this.waiting[0]) {
      setTimeout(() => this.release(), this.waiting[0].due - performance.now());
    }
  }
}

export class Proxy {
  /** While this is set, bytes are lost in both directions and nothing is closed. */
  silent = false;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true, allowHalfOpen: true }, (client) => {
    const port = Number(this.target.split(":")[1]);
    const upstream = connect({ port, host: "127.0.0.1", noDelay: true, allowHalfOpen: true });
    this.forward(client, upstream);
    this.forward(upstream, client);
  });

  /** `target` is a loopback address, such as 127.0.0.1:4711. */
  constructor(
    private readonly target: string,
    private readonly latency: Latency = { roundTripMs: 0, jitterMs: 0 },
  ) {}

  /** Gives its own address. */
  async start(port = 0): Promise<string> {
    await once(this.server.listen(port, "127.0.0.1"), "listening");
    return `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Breaks the connections that it has, and carries new ones again. */
  reset(): void {
    this.sockets.forEach((socket) => socket.destroy());
    this.silent = false;
  }

  /** Takes no more connections. Those that it has end when their two ends do. */
  stopListening(): void {
    this.server.close();
  }

  close(): void {
    this.reset();
    this.stopListening();
  }

  private forward(from: Socket, to: Socket): void {
    this.sockets.add(from);
    const line = new DelayLine(this.latency);
    from.on("data", (data: Buffer) => this.silent || line.add(() => to.write(data)));
    from.on("end", () => line.add(() => to.end()));
    from.on("error", () => line.add(() => to.destroy()));
    from.on("close", () => {
      this.sockets.delete(from);
      line.add(() => to.end());
    });
  }
}
