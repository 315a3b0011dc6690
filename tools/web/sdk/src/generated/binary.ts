// Written by `tools/dev generate` from include/wildkeep/protocol/. Do not edit.

import type { Bytes } from "../bytes.js";
import { metres, UNITS_PER_RADIAN } from "../units.js";
import type { FrameEvent } from "./types.js";

export const ENTITY_KINDS = ["player", "npc", "drop", "node"] as const;

export function readEvent(bytes: Bytes): FrameEvent {
  switch (bytes.byte()) {
    case 0:
      return bytes.object() as FrameEvent;
    case 1: {
      const source = bytes.uint();
      const target = bytes.uint();
      const damage = bytes.int();
      return { kind: "hit", source, target, damage };
    }
    case 2: {
      const target = bytes.uint();
      return { kind: "death", target };
    }
    case 3: {
      const id = bytes.uint();
      const look = bytes.text();
      const tick = bytes.uint();
      const ends_at = tick + bytes.uint();
      const x = metres(bytes.int());
      const y = metres(bytes.int());
      const z = metres(bytes.int());
      const vx = metres(bytes.int());
      const vy = metres(bytes.int());
      const vz = metres(bytes.int());
      const gravity = metres(bytes.int());
      const radius = metres(bytes.int());
      const level = bytes.int();
      const by_player = bytes.byte() !== 0;
      return { kind: "shot", id, look, tick, ends_at, x, y, z, vx, vy, vz, gravity, radius, level, by_player };
    }
    case 4: {
      const id = bytes.uint();
      const x = metres(bytes.int());
      const y = metres(bytes.int());
      const z = metres(bytes.int());
      return { kind: "shot_end", id, x, y, z };
    }
    case 5: {
      const source = bytes.uint();
      const target = bytes.uint();
      const ability = bytes.text();
      const name = bytes.text();
      const yaw = bytes.int() / UNITS_PER_RADIAN;
      const lands_at = bytes.uint();
      const ends_at = bytes.uint();
      const ready_at = bytes.uint();
      return { kind: "cast", source, ...(target ? { target } : {}), ability, name, yaw, lands_at, ends_at, ready_at };
    }
    case 6: {
      const source = bytes.uint();
      const ability = bytes.text();
      const shape = bytes.choice(["cone", "arc", "sphere", "cylinder"]);
      const x = metres(bytes.int());
      const y = metres(bytes.int());
      const z = metres(bytes.int());
      const level = bytes.int();
      const yaw = bytes.int() / UNITS_PER_RADIAN;
      const angle = bytes.int() / UNITS_PER_RADIAN;
      const range = metres(bytes.int());
      const thickness = metres(bytes.int());
      const height = metres(bytes.int());
      const lands_at = bytes.uint();
      const ends_at = bytes.uint();
      const by_player = bytes.byte() !== 0;
      return { kind: "area", ...(source ? { source } : {}), ability, shape, x, y, z, level, yaw, angle, range, thickness, height, lands_at, ends_at, by_player };
    }
    default:
      throw new Error("An event has an unknown form.");
  }
}
