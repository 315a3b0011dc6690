// A TCP proxy on loopback, which can go silent as a failing network does.

import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

export class Proxy {
  /** While this is set, bytes are lost in both directions and nothing is closed. */
  silent = false;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((client) => {
    const upstream = connect(Number(this.target.split(":")[1]), "127.0.0.1");
    this.forward(client, upstream);
    this.forward(upstream, client);
  });

  /** `target` is a loopback address, such as 127.0.0.1:4711. */
  constructor(private readonly target: string) {}

  /** Gives its own address. */
  async start(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Breaks the connections that it has, and carries new ones again. */
  reset(): void {
    this.sockets.forEach((socket) => socket.destroy());
    this.silent = false;
  }

  close(): void {
    this.reset();
    this.server.close();
  }

  private forward(from: Socket, to: Socket): void {
    this.sockets.add(from);
    from.on("data", (data: Buffer) => this.silent || to.write(data));
    from.on("error", () => to.destroy());
    from.on("close", () => {
      this.sockets.delete(from);
      to.end();
    });
  }
}
