// Joins the parts of long messages, which come to a client that has entered with `parts`.

import type { Codec } from "./codec.js";
import type { ServerMessage } from "./protocol.js";

const BINARY_PART = 0xc0;
const LAST_BINARY_PART = 0xc1;

/** One for each connection. */
export class PartJoiner {
  private readonly texts: string[] = [];
  private readonly pieces: Uint8Array[] = [];

  constructor(private readonly codec: Codec) {}

  /** Decodes a WebSocket message. For a part it gives nothing, until the last gives the whole. */
  decode(data: unknown): ServerMessage | undefined {
    const bytes = typeof data === "string" ? undefined : new Uint8Array(data as ArrayBuffer);
    if (bytes?.[0] === BINARY_PART || bytes?.[0] === LAST_BINARY_PART) {
      this.pieces.push(bytes.subarray(1));
      return bytes[0] === LAST_BINARY_PART ? this.codec.decode(this.takeBytes()) : undefined;
    }
    const message = this.codec.decode(data);
    if (message.type !== "part") {
      return message;
    }
    this.texts.push(message.text);
    return message.last ? this.codec.decode(this.texts.splice(0).join("")) : undefined;
  }

  private takeBytes(): ArrayBuffer {
    const whole = new Uint8Array(this.pieces.reduce((size, piece) => size + piece.length, 0));
    let end = 0;
    for (const piece of this.pieces.splice(0)) {
      whole.set(piece, end);
      end += piece.length;
    }
    return whole.buffer;
  }
}
