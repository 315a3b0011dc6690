// The basic types of docs/binary-protocol.md.

import { decodeUtf8 } from "./platform.js";

/** Reads one message from its start. Throws if it runs out. */
export class Bytes {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at === this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) {
      throw new Error("A frame ends too soon.");
    }
    return byte;
  }

  /** By multiplying, as shifts would cut an id to 32 bits. */
  uint(): number {
    let number = 0;
    for (let count = 0, scale = 1; count < 10; count++, scale *= 128) {
      const byte = this.byte();
      number += (byte & 0x7f) * scale;
      if (byte < 0x80) {
        return number;
      }
    }
    throw new Error("A number in a frame is too long.");
  }

  int(): number {
    const folded = this.uint();
    return folded % 2 === 0 ? folded / 2 : -(folded + 1) / 2;
  }

  text(): string {
    const size = this.uint();
    if (size > this.bytes.length - this.at) {
      throw new Error("A frame ends too soon.");
    }
    this.at += size;
    return decodeUtf8(this.bytes.subarray(this.at - size, this.at));
  }

  choice<const Name>(names: readonly Name[]): Name {
    const name = names[this.uint()];
    if (name === undefined) {
      throw new Error("A frame names an unknown choice.");
    }
    return name;
  }

  /** A JSON object, for which empty text stands too. */
  object(): object {
    const parsed: unknown = JSON.parse(this.text() || "{}");
    if (typeof parsed !== "object" || parsed === null || Array.isArray(parsed)) {
      throw new Error("A frame's fields are not a JSON object.");
    }
    return parsed;
  }

  list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let count = this.uint(); count > 0; count--) {
      items.push(read());
    }
    return items;
  }
}
