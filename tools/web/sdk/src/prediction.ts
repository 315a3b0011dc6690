// Your own character, ahead of the server: its last known motion, with the inputs since then played over it.
// It reads no clock. Each `now` is a tick, with its fraction, of the clock that `arrivalClock` makes.

import { TickClock } from "./clock.js";
import type { Frame, OwnMotion, Place, Point } from "./protocol.js";
import { directionOf, steer } from "./steering.js";
import type { Terrain } from "./terrain.js";
import { UNITS_PER_METRE } from "./units.js";

/** The second slowest ping of this long a time sets the lead, so that one hiccup delays nothing. */
const LEAD_WINDOW_MS = 10_000;
/** But it is at most this many ticks beyond the quickest, since the server holds a `steer` back for only 15. */
const LEAD_SPREAD_TICKS = 8;

/** Tells at which tick a request that is sent now will have arrived. Give it each pong, with when its ping was sent. */
export function arrivalClock(): TickClock {
  return new TickClock(LEAD_WINDOW_MS, LEAD_SPREAD_TICKS, true);
}

/** A `steer` that the server has not acknowledged yet. */
interface Input {
  request: number;
  /** The first tick whose step it directs. */
  tick: number;
  direction: Point;
}

export interface Prediction extends Place {
  moving: boolean;
  /** The direction of the latest step that is predicted, if there is any. */
  yaw: number | undefined;
}

function isZero({ x, y }: Point): boolean {
  return x === 0 && y === 0;
}

function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export class Predictor {
  /** What the server has said, as of `knownAt`. */
  private known: OwnMotion | undefined;
  private knownAt = 0;
  private inputs: Input[] = [];
  /** In units: the place after each tick from `knownAt` on, as far as it has been worked out. */
  private path: Place[] = [];
  /** An input acts from a whole tick. So that it shows at once, the way to the end of that tick is cut short. */
  private shortcut: { from: Point; since: number; until: number } | undefined;

  constructor(private readonly view: { readonly terrain: Terrain | undefined }) {}

  /** Whether the server has sent any `motion`. */
  get ready(): boolean {
    return this.known !== undefined;
  }

  /** Notes a `steer` that is about to be sent with the id `request`, and returns the `tick` that it should name. */
  steer(request: number, dx: number, dy: number, now: number): number {
    // The next tick is being drawn already. Leaving it alone also gives the input a tick to spare on its way.
    const tick = Math.max(Math.floor(now) + 2, this.inputs.at(-1)?.tick ?? 0);
    this.shortcut = { from: this.pointAt(now), since: now, until: tick };
    this.inputs.push({ request, tick, direction: directionOf(dx, dy) });
    this.replay();
    return tick;
  }

  /** Takes back a `steer` that was refused. */
  cancel(request: number): void {
    this.inputs = this.inputs.filter((input) => input.request !== request);
    this.replay();
  }

  /** Takes in a frame. A pong counts as an empty one, since the server sends all news up to its tick first. */
  reconcile({ tick, ack, motion }: Pick<Frame, "tick" | "ack" | "motion">): void {
    const { known } = this;
    const ticks = tick - this.knownAt;
    if (ticks < 0 && known) {
      return; // A pong's promise may settle after a later frame has been read.
    }
    this.known = motion ?? (known && { ...known, x: known.x + known.vx * ticks, y: known.y + known.vy * ticks });
    this.knownAt = tick;
    this.inputs = this.inputs.filter(({ request }) => ack === undefined || request > ack);
    this.replay();
  }

  /** Works the path out afresh, as it must be when the terrain or a door has changed. */
  replay(): void {
    this.path = this.known ? [this.known] : [];
  }

  /** In metres. Undefined while the server leads the character along a route, which only the server knows. */
  at(now: number): Prediction | undefined {
    const { known } = this;
    if (!known || (known.on_route && this.inputs.every(({ direction }) => isZero(direction)))) {
      return undefined;
    }
    const { x, y } = this.pointAt(now);
    const tick = Math.max(Math.floor(now) + 1, this.shortcut?.until ?? 0);
    let latest = tick;
    while (latest > this.knownAt && isZero(this.stepOf(latest))) {
      latest--;
    }
    const step = this.stepOf(latest);
    return {
      x: x / UNITS_PER_METRE,
      y: y / UNITS_PER_METRE,
      level: known.level,
      moving: !isZero(this.stepOf(tick)),
      yaw: isZero(step) ? undefined : (Math.atan2(step.y, step.x) + 2 * Math.PI) % (2 * Math.PI),
    };
  }

  private pointAt(now: number): Point {
    const { shortcut } = this;
    if (shortcut && now < shortcut.until) {
      const { from, since, until } = shortcut;
      return between(from, this.placeAfter(until), Math.max(0, now - since) / (until - since));
    }
    const tick = Math.floor(now);
    return between(this.placeAfter(tick), this.placeAfter(tick + 1), now - tick);
  }

  private stepOf(tick: number): Point {
    const [from, to] = [this.placeAfter(tick - 1), this.placeAfter(tick)];
    return { x: to.x - from.x, y: to.y - from.y };
  }

  private placeAfter(tick: number): Point {
    const { known, path } = this;
    const { terrain } = this.view;
    const index = Math.max(0, tick - this.knownAt);
    let last = path.at(-1);
    while (known && terrain && last && path.length <= index) {
      last = steer(terrain, last, this.directionAt(known, this.knownAt + path.length), known.speed);
      path.push(last);
    }
    return path[index] ?? last ?? { x: 0, y: 0 };
  }

  /** An input whose tick has passed unacknowledged is late, and is taken to act as soon as it still can. */
  private directionAt(known: OwnMotion, tick: number): Point {
    let direction = known.on_route ? { x: known.vx, y: known.vy } : { x: known.dx, y: known.dy };
    for (const input of this.inputs) {
      direction = input.tick <= tick ? input.direction : direction;
    }
    return direction;
  }
}
