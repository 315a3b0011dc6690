// One WebSocket, with each reply matched to its request.

import type { Codec } from "./codec.js";
import { Emitter } from "./emitter.js";
import { PartJoiner } from "./parts.js";
import type { ErrorCode, FieldsArgument, News, Op, Reply, ReplyMessage, ServerMessage } from "./protocol.js";

/** The part of a WebSocket that the browser's class and the `ws` package's share. */
export interface Socket {
  binaryType: string;
  send(data: string | Uint8Array): void;
  close(): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
}

export type SocketClass = new (url: string, subprotocol: string) => Socket;

/** A refusal, or `disconnected` when no reply can come: the request may or may not have been applied. */
export class RequestError extends Error {
  override readonly name = "RequestError";

  constructor(
    readonly code: ErrorCode | "disconnected",
    message: string,
  ) {
    super(message);
  }
}

interface Waiting {
  resolve(reply: object): void;
  reject(error: RequestError): void;
}

export class Connection extends Emitter<{ news: News; close: undefined }> {
  private readonly socket: Socket;
  private readonly parts: PartJoiner;
  private readonly waiting = new Map<number, Waiting>();
  private readonly unsent: (string | Uint8Array)[] = [];
  private state: "opening" | "open" | "closed" = "opening";
  private nextId = 1;

  constructor(
    url: string,
    socketClass: SocketClass,
    private readonly codec: Codec,
  ) {
    super();
    this.parts = new PartJoiner(codec);
    this.socket = new socketClass(url, codec.subprotocol);
    this.socket.binaryType = "arraybuffer";
    this.socket.addEventListener("open", () => this.open());
    this.socket.addEventListener("message", (event) => this.receive(event.data));
    this.socket.addEventListener("close", () => this.close());
    this.socket.addEventListener("error", () => this.close());
  }

  get closed(): boolean {
    return this.state === "closed";
  }

  /** The `id` that the next request will have. */
  get nextRequest(): number {
    return this.nextId;
  }

  /** May be called before the socket has opened. Rejects with a RequestError. */
  request<O extends Op>(op: O, ...[fields]: FieldsArgument<O>): Promise<Reply<O>> {
    return new Promise<object>((resolve, reject) => {
      if (this.state === "closed") {
        throw new RequestError("disconnected", "The connection is closed.");
      }
      const id = this.nextId++;
      const data = this.codec.encode({ ...fields, id, op });
      this.waiting.set(id, { resolve, reject });
      if (this.state === "open") {
        this.socket.send(data);
      } else {
        this.unsent.push(data);
      }
    });
  }

  /** Takes effect at once, without waiting for a server that may be gone. */
  close(): void {
    if (this.state === "closed") {
      return;
    }
    const why = this.state === "open" ? "The connection to the server was lost." : "The server cannot be reached.";
    this.state = "closed";
    this.socket.close();
    for (const waiting of this.waiting.values()) {
      waiting.reject(new RequestError("disconnected", why));
    }
    this.waiting.clear();
    this.emit("close", undefined);
  }

  private open(): void {
    if (this.state !== "opening") {
      return;
    }
    this.state = "open";
    for (const data of this.unsent.splice(0)) {
      this.socket.send(data);
    }
  }

  private receive(data: unknown): void {
    if (this.state === "closed") {
      return;
    }
    let message: ServerMessage | undefined;
    try {
      message = this.parts.decode(data);
    } catch {
      // Frames are differences, so nothing after a lost one can be trusted.
      this.close();
      return;
    }
    if (message?.type === "reply") {
      this.settle(message);
    } else if (message) {
      this.emit("news", message);
    }
  }

  private settle(reply: ReplyMessage): void {
    if (reply.id === undefined) {
      return;
    }
    const waiting = this.waiting.get(reply.id);
    this.waiting.delete(reply.id);
    if (reply.ok) {
      waiting?.resolve(reply);
    } else {
      waiting?.reject(new RequestError(reply.error.code, reply.error.message));
    }
  }
}
