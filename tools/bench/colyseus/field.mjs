// The field workload as a Colyseus room. As in Wildkeep, an entity is sent only when its velocity changes, and clients
// extrapolate from that. Nothing is saved, and there is no terrain.

import { Room } from "@colyseus/core";
import { schema, StateView, t } from "@colyseus/schema";

export const TICK_RATE = 30;
const [PLAYER, NPC, DROP] = [0, 1, 2];
const SPEEDS = { [PLAYER]: 4, [NPC]: 1.5 };

// A view is refreshed every 8 ticks, in which two players can close by 2.1 m. So all within 32 m is always in it.
const VIEW_TICKS = 8;
const [ENTER_RANGE, LEAVE_RANGE] = [34.2, 37];
const CELL = 16;

/** `x` and `y` are metres at `tick`, which wraps at 65536. Velocities are centimetres a second. */
const Entity = schema(
  {
    kind: t.uint8(),
    name: t.string(),
    x: t.float32(),
    y: t.float32(),
    vx: t.int16(),
    vy: t.int16(),
    tick: t.uint16(),
  },
  "Entity",
);
const Field = schema({ entities: t.map(Entity).view() }, "Field");

/** What the server works with. Only `publish` touches the synchronised state. */
class Body {
  vx = 0;
  vy = 0;
  turnsAt = 0;
  cell = undefined;

  constructor(kind, name, x, y) {
    Object.assign(this, { kind, x, y });
    this.entity = new Entity({ kind, name, x, y, vx: 0, vy: 0, tick: 0 });
  }

  steer(dx, dy, tick) {
    const scale = SPEEDS[this.kind] / (Math.hypot(dx, dy) || Infinity);
    this.vx = dx * scale;
    this.vy = dy * scale;
    this.publish(tick);
  }

  publish(tick) {
    const { entity } = this;
    entity.x = this.x;
    entity.y = this.y;
    entity.vx = Math.round(this.vx * 100);
    entity.vy = Math.round(this.vy * 100);
    entity.tick = tick & 0xffff;
  }

  isWithin(range, other) {
    return (this.x - other.x) ** 2 + (this.y - other.y) ** 2 <= range * range;
  }
}

export class FieldRoom extends Room {
  autoDispose = false;
  state = new Field();
  tick = 0;
  nextId = 0;
  npcs = [];
  players = new Map();

  onCreate({ side, npcs, drops, timed }) {
    this.side = side;
    this.columns = Math.floor(side / CELL) + 1;
    this.cells = Array.from({ length: this.columns ** 2 }, () => []);
    this.npcs = Array.from({ length: npcs }, () => this.spawn(NPC, "deer").body);
    for (let count = 0; count < drops; count++) {
      this.spawn(DROP, "stone");
    }

    this.onMessage("steer", (client, [dx, dy]) => {
      if (Number.isFinite(dx) && Number.isFinite(dy)) {
        this.players.get(client)?.body.steer(dx, dy, this.tick);
      }
    });
    this.setFixedTimestep(() => timed(() => this.step()), TICK_RATE);
    // Patches go out from the step, one for each tick. Set any earlier, this starts a timer that takes the step's time.
    this.patchRate = null;
  }

  onJoin(client) {
    client.view = new StateView();
    const player = { ...this.spawn(PLAYER, `guest-${this.players.size + 1}`), view: client.view, seen: new Set() };
    this.players.set(client, player);
    this.look(player);
    client.send("welcome", { id: String(player.id), tick: this.tick });
  }

  onLeave(client) {
    const { id, body, view } = this.players.get(client);
    this.players.delete(client);
    for (const other of this.players.values()) {
      other.seen.delete(body);
    }
    body.cell.splice(body.cell.indexOf(body), 1);
    this.state.entities.delete(String(id));
    view.dispose();
  }

  spawn(kind, name) {
    const id = this.nextId++;
    const body = new Body(kind, name, Math.random() * this.side, Math.random() * this.side);
    this.state.entities.set(String(id), body.entity);
    this.file(body);
    return { id, body };
  }

  step() {
    this.tick++;
    for (const npc of this.npcs) {
      this.move(npc);
      if (npc.turnsAt <= this.tick) {
        const angle = Math.random() * 2 * Math.PI;
        npc.steer(Math.cos(angle), Math.sin(angle), this.tick);
        npc.turnsAt = this.tick + (1 + 3 * Math.random()) * TICK_RATE;
      }
    }
    for (const player of this.players.values()) {
      this.move(player.body);
      if ((player.id + this.tick) % VIEW_TICKS === 0) {
        this.look(player);
      }
    }
    this.broadcastPatch();
  }

  /** Slides along the map's edge. */
  move(body) {
    const [x, y] = [body.x + body.vx / TICK_RATE, body.y + body.vy / TICK_RATE];
    body.x = Math.min(Math.max(x, 0), this.side);
    body.y = Math.min(Math.max(y, 0), this.side);
    if (body.x !== x || body.y !== y) {
      body.vx = body.x === x ? body.vx : 0;
      body.vy = body.y === y ? body.vy : 0;
      body.publish(this.tick);
    }
    this.file(body);
  }

  file(body) {
    const cell = this.cells[Math.floor(body.y / CELL) * this.columns + Math.floor(body.x / CELL)];
    if (cell !== body.cell) {
      body.cell?.splice(body.cell.indexOf(body), 1);
      cell.push(body);
      body.cell = cell;
    }
  }

  look({ body, view, seen }) {
    for (const other of seen) {
      if (!other.isWithin(LEAVE_RANGE, body)) {
        seen.delete(other);
        view.remove(other.entity);
      }
    }
    const first = (metres) => Math.max(Math.floor((metres - ENTER_RANGE) / CELL), 0);
    const last = (metres) => Math.min(Math.floor((metres + ENTER_RANGE) / CELL), this.columns - 1);
    for (let row = first(body.y); row <= last(body.y); row++) {
      for (let column = first(body.x); column <= last(body.x); column++) {
        for (const other of this.cells[row * this.columns + column]) {
          if (other.isWithin(ENTER_RANGE, body) && !seen.has(other)) {
            seen.add(other);
            view.add(other.entity);
          }
        }
      }
    }
  }
}
