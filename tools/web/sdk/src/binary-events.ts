// The events of a binary frame.

import type { Bytes } from "./bytes.js";
import type { AreaEvent, CastEvent, FrameEvent, ShotEvent } from "./protocol.js";
import { metres, UNITS_PER_RADIAN } from "./units.js";

const EVENT = { json: 0, hit: 1, death: 2, shot: 3, shotEnd: 4, cast: 5, area: 6 };
const SHAPES = ["cone", "arc", "sphere", "cylinder"] as const;

function readPosition(bytes: Bytes) {
  return { x: metres(bytes.int()), y: metres(bytes.int()), z: metres(bytes.int()) };
}

function readShot(bytes: Bytes): ShotEvent {
  const [id, look, tick] = [bytes.uint(), bytes.text(), bytes.uint()];
  return {
    kind: "shot",
    id,
    look,
    tick,
    ends_at: tick + bytes.uint(),
    ...readPosition(bytes),
    vx: metres(bytes.int()),
    vy: metres(bytes.int()),
    vz: metres(bytes.int()),
    gravity: metres(bytes.int()),
    radius: metres(bytes.int()),
    level: bytes.int(),
    by_player: bytes.byte() !== 0,
  };
}

function readCast(bytes: Bytes): CastEvent {
  const [source, target] = [bytes.uint(), bytes.uint()];
  return {
    kind: "cast",
    source,
    ...(target !== 0 && { target }),
    ability: bytes.text(),
    name: bytes.text(),
    yaw: bytes.int() / UNITS_PER_RADIAN,
    lands_at: bytes.uint(),
    ends_at: bytes.uint(),
    ready_at: bytes.uint(),
  };
}

function readArea(bytes: Bytes): AreaEvent {
  const [source, ability, shape] = [bytes.uint(), bytes.text(), SHAPES[bytes.uint()]];
  if (shape === undefined) {
    throw new Error("An area has an unknown shape.");
  }
  return {
    kind: "area",
    ...(source !== 0 && { source }),
    ability,
    shape,
    ...readPosition(bytes),
    level: bytes.int(),
    yaw: bytes.int() / UNITS_PER_RADIAN,
    angle: bytes.int() / UNITS_PER_RADIAN,
    range: metres(bytes.int()),
    thickness: metres(bytes.int()),
    height: metres(bytes.int()),
    lands_at: bytes.uint(),
    ends_at: bytes.uint(),
    by_player: bytes.byte() !== 0,
  };
}

export function readEvent(bytes: Bytes): FrameEvent {
  switch (bytes.byte()) {
    case EVENT.json:
      return bytes.object() as FrameEvent;
    case EVENT.hit:
      return { kind: "hit", source: bytes.uint(), target: bytes.uint(), damage: bytes.int() };
    case EVENT.death:
      return { kind: "death", target: bytes.uint() };
    case EVENT.shot:
      return readShot(bytes);
    case EVENT.shotEnd:
      return { kind: "shot_end", id: bytes.uint(), ...readPosition(bytes) };
    case EVENT.cast:
      return readCast(bytes);
    case EVENT.area:
      return readArea(bytes);
    default:
      throw new Error("An event has an unknown form.");
  }
}
