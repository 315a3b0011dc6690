// The only place that knows how messages look on the wire.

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
