// A player at the server's telnet port, on loopback.

import { connect, type Socket } from "node:net";

import { until } from "./until.js";

export class TelnetPlayer {
  private readonly socket: Socket;
  private unread = "";

  constructor(port: number) {
    this.socket = connect(port, "127.0.0.1").setEncoding("latin1");
    this.socket.on("data", (text: string) => (this.unread += text));
    this.socket.on("error", (error) => (this.unread += error.message));
  }

  type(line: string): void {
    this.socket.write(`${line}\r\n`);
  }

  /** Waits for the text, and forgets all that came before it. */
  async reads(text: string): Promise<void> {
    await until(`telnet shows "${text}"`, () => this.unread.includes(text)).catch((error: unknown) => {
      throw new Error(`Telnet shows: ${this.unread}`, { cause: error });
    });
    this.unread = this.unread.slice(this.unread.indexOf(text) + text.length);
  }

  close(): void {
    this.socket.destroy();
  }
}
