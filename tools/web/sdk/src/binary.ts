// The frames of `wildkeep.binary.v1`, read into what JSON would have given. docs/binary-protocol.md has the layout.

import { Bytes } from "./bytes.js";
import { ENTITY_KINDS, readEvent } from "./generated/binary.js";
import { TICK_RATE, type EntityId, type EntityState, type EntityUpdate, type Frame } from "./protocol.js";
import { metres, UNITS_PER_METRE, UNITS_PER_RADIAN } from "./units.js";

const FRAME = { ack: 0x01, leave: 0x02, enter: 0x04, events: 0x08, more: 0x10, always: 0x80 };
const STATE = { height: 0x01, velocity: 0x02, yaw: 0x04, vitals: 0x08, quantity: 0x10 };
const UPDATE = { turn: 0, halt: 1, long: 2 };

/** In the wire's whole units, which a short update is reckoned from. */
interface Motion {
  id: EntityId;
  tick: number;
  x: number;
  y: number;
  z: number;
  level: number;
  vx: number;
  vy: number;
}

function stateOf({ id, x, y, z, level, vx, vy }: Motion, yaw: number | undefined): EntityUpdate {
  const turn = 2 * Math.PI;
  return {
    id,
    x: metres(x),
    y: metres(y),
    z: metres(z),
    level,
    vx: (vx * TICK_RATE) / UNITS_PER_METRE,
    vy: (vy * TICK_RATE) / UNITS_PER_METRE,
    yaw: yaw === undefined ? (Math.atan2(vy, vx) + turn) % turn : yaw / UNITS_PER_RADIAN,
  };
}

/** The number nearest to `expected` whose lowest bits are `given`. */
function nearest(given: number, bits: number, expected: number): number {
  return expected + (((given - expected) << (32 - bits)) >> (32 - bits));
}

/** One for each connection, which must be given every binary message in turn. */
export class FrameReader {
  private readonly byHandle = new Map<number, Motion>();
  private tick = 0;
  private ack: number | undefined;

  /** Throws if the frame is broken, after which the reader is of no more use. */
  read(message: Uint8Array): Frame {
    const bytes = new Bytes(message);
    const flags = bytes.byte();
    if (!(flags & FRAME.always)) {
      throw new Error("A binary message must be a frame.");
    }
    this.tick += bytes.uint();
    if (flags & FRAME.ack) {
      this.ack = bytes.int();
    }
    const list = <Item>(flag: number, read: () => Item) => (flags & flag ? bytes.list(read) : []);
    const leave = list(FRAME.leave, () => this.forget(bytes.uint()));
    const enter = list(FRAME.enter, () => this.readEntry(bytes));
    const events = list(FRAME.events, () => readEvent(bytes));
    const more = flags & FRAME.more ? bytes.object() : undefined;
    const update: EntityUpdate[] = [];
    while (!bytes.done) {
      update.push(this.readUpdate(bytes));
    }
    return {
      type: "frame",
      tick: this.tick,
      ...(this.ack !== undefined && { ack: this.ack }),
      ...(leave.length > 0 && { leave }),
      ...(enter.length > 0 && { enter }),
      ...(update.length > 0 && { update }),
      ...(events.length > 0 && { events }),
      ...more,
    };
  }

  private known(handle: number): Motion {
    const motion = this.byHandle.get(handle);
    if (!motion) {
      throw new Error(`A frame names the handle ${handle}, which has not entered.`);
    }
    return motion;
  }

  private forget(handle: number): EntityId {
    const { id } = this.known(handle);
    this.byHandle.delete(handle);
    return id;
  }

  private readState(bytes: Bytes, handle: number, id: EntityId): EntityUpdate {
    const flags = bytes.byte();
    const pair = (there: number | true): [number, number] => (there ? [bytes.int(), bytes.int()] : [0, 0]);
    const [x, y] = pair(true);
    const [z, level] = pair(flags & STATE.height);
    const [vx, vy] = pair(flags & STATE.velocity);
    const motion = { id, tick: this.tick, x, y, z, level, vx, vy };
    this.byHandle.set(handle, motion);

    const state = stateOf(motion, flags & STATE.yaw ? bytes.uint() : undefined);
    if (flags & STATE.vitals) {
      state.health = bytes.int();
      state.max_health = bytes.int();
      state.character_level = bytes.int();
    }
    if (flags & STATE.quantity) {
      state.quantity = bytes.int();
    }
    return state;
  }

  private readEntry(bytes: Bytes): EntityState {
    const handle = bytes.uint();
    if (this.byHandle.has(handle)) {
      throw new Error(`The handle ${handle} enters twice.`);
    }
    const id = bytes.uint();
    const kind = ENTITY_KINDS[bytes.uint()];
    const state = this.readState(bytes, handle, id);
    const [display_name, template_id] = [bytes.text(), bytes.text()];
    // A kind that is newer than this client is named among the last fields.
    return {
      ...state,
      kind,
      display_name,
      ...(state.health !== undefined && { name: display_name }),
      ...(kind !== "player" && { template_id }),
      ...bytes.object(),
    } as EntityState;
  }

  private readUpdate(bytes: Bytes): EntityUpdate {
    const first = bytes.byte();
    const form = first & 3;
    if (form === UPDATE.long) {
      const handle = bytes.uint();
      return this.readState(bytes, handle, this.known(handle).id);
    }
    if (form !== UPDATE.turn && form !== UPDATE.halt) {
      throw new Error("An update has an unknown form.");
    }
    const half = (lowest: number) => lowest | (bytes.byte() << 8) | (bytes.byte() << 16) | (bytes.byte() << 24);
    const low = half(first);
    const high = half(bytes.byte());

    const motion = this.known((low >>> 2) & 0x3ffff);
    const ticks = this.tick - motion.tick;
    const turns = form === UPDATE.turn;
    motion.tick = this.tick;
    motion.x = nearest((low >>> 20) | (high << 12), 13, motion.x + motion.vx * ticks);
    motion.y = nearest(high >>> 1, 13, motion.y + motion.vy * ticks);
    motion.vx = turns ? nearest(high >>> 14, 9, 0) : 0;
    motion.vy = turns ? nearest(high >>> 23, 9, 0) : 0;
    return stateOf(motion, turns ? undefined : high >>> 14);
  }
}
