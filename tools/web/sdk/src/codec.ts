// How messages look on the wire, in each subprotocol.

import { FrameReader } from "./binary.js";
import type { Request, ServerMessage } from "./protocol.js";

export interface Codec {
  /** The WebSocket subprotocol to offer. */
  readonly subprotocol: string;
  encode(request: Request): string | Uint8Array;
  /** Throws if `data` is not a message. */
  decode(data: unknown): ServerMessage;
}

export const jsonCodec: Codec = {
  subprotocol: "wildkeep.json.v1",

  encode(request) {
    return JSON.stringify(request);
  },

  decode(data) {
    const message: unknown = typeof data === "string" ? JSON.parse(data) : undefined;
    if (typeof message !== "object" || message === null || !("type" in message)) {
      throw new Error("A message must be a JSON object with a type.");
    }
    return message as ServerMessage;
  },
};

/** Binary frames build on those before them, so each connection needs a codec of its own. */
export function binaryCodec(): Codec {
  const frames = new FrameReader();
  return {
    ...jsonCodec,
    subprotocol: "wildkeep.binary.v1",
    decode: (data) =>
      typeof data === "string" ? jsonCodec.decode(data) : frames.read(new Uint8Array(data as ArrayBuffer)),
  };
}
