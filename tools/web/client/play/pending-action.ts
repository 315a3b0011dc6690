// Walking up to something and then acting on it, as a click asks.

import { RequestError, type EntityId, type Place, type Session } from "@wildkeep/sdk";

import { approaches, distance, inReach, SURE_REACH, walkToAny, type Use } from "./reach.js";

/** `meet` only walks up. */
export type Aim = { kind: "attack" | "pickup" | "meet"; target: EntityId } | { kind: "use"; use: Use };

/** Near enough to stop walking. It leaves room for a target that is moving away. */
const CLOSE_METRES = 1.4;
/** The least time between two requests to move, while the target keeps moving. */
const REPATH_MS = 350;
/** Standing still for this long while out of reach means that there is no way there. */
const STUCK_MS = 2500;
const MOST_MISSES = 5;

/** The second is the refusal for something in the way. */
function isMiss({ code }: RequestError): boolean {
  return code === "too_far" || code === "unreachable";
}

export class PendingAction {
  done = false;
  /** Whether the server has been told to fight. It goes on with that until it is told to stop. */
  hasAttacked = false;
  private goal: Place | undefined;
  private movedAt = -Infinity;
  private progressAt = performance.now();
  private fighting = false;
  private waiting = false;
  private misses = 0;
  /** The server has found us too far, so only the end of a new walk counts as arriving. */
  private doubtful = false;

  constructor(
    private readonly session: Session,
    readonly aim: Aim,
    private readonly complain: (error: unknown) => void,
    /** Aborts when a later order has taken its place. */
    private readonly signal?: AbortSignal,
  ) {}

  get isWalking(): boolean {
    return this.goal !== undefined;
  }

  /** Call it several times a second until it is done. */
  advance(): void {
    const { session } = this;
    const { self } = session;
    const { terrain } = session.view;
    const target = this.target();
    if (!self || !terrain || !target) {
      this.done = true;
      return;
    }
    if (this.done || this.waiting) {
      return;
    }

    const time = performance.now();
    const here = session.position(self);
    const walking = self.vx !== 0 || self.vy !== 0;
    this.doubtful &&= walking || !this.goal;
    const ownReach = this.aim.kind === "use" ? this.aim.use.reach : undefined;
    const reach = ownReach ?? (walking && !this.fighting ? CLOSE_METRES : SURE_REACH);
    const arrived = !this.doubtful && inReach(terrain, here, target, reach);
    if (walking || arrived) {
      this.progressAt = time;
    }
    if (arrived) {
      this.arrive();
    } else if (time - this.progressAt > STUCK_MS) {
      this.fail(new Error("You cannot get near enough."));
    } else if (time - this.movedAt > REPATH_MS) {
      if (!this.goal || distance(target, this.goal) > 0.7) {
        this.goal = target;
        this.movedAt = time;
        this.fighting = false;
        this.send(walkToAny(session, approaches(terrain, here, target), this.signal), () => false);
      }
    }
  }

  private target(): Place | undefined {
    const { aim } = this;
    if (aim.kind === "use" && aim.use.target === undefined) {
      return aim.use.place;
    }
    const entity = this.session.view.entities.get((aim.kind === "use" ? aim.use.target : aim.target) ?? -1);
    return entity && this.session.position(entity);
  }

  private arrive(): void {
    const { session, aim } = this;
    if (this.goal) {
      this.goal = undefined;
      // `stop` would also break off an ability that was begun, and paid for, on the way to a fight.
      const halt = aim.kind === "attack" ? session.request("steer", { dx: 0, dy: 0 }) : session.request("stop");
      halt.catch(this.complain);
    }
    if (aim.kind === "attack") {
      if (!this.fighting) {
        this.fighting = this.hasAttacked = true;
        this.send(session.request("attack", { target: aim.target }));
      }
      return;
    }
    if (aim.kind === "meet") {
      this.done = true;
      return;
    }
    const request = aim.kind === "use" ? aim.use.perform(session) : session.request("pickup", { target: aim.target });
    this.send(request.then(() => (this.done = true)));
  }

  private send(request: Promise<unknown>, retries = isMiss): void {
    this.waiting = true;
    request.then(
      () => {
        this.waiting = false;
        this.progressAt = performance.now();
      },
      (error: unknown) => {
        this.waiting = false;
        this.fighting = false;
        // The target stepped away, or a lagging server has us further back than we thought: walk on.
        if (error instanceof RequestError && retries(error) && ++this.misses < MOST_MISSES) {
          this.doubtful = true;
        } else {
          this.fail(error);
        }
      },
    );
  }

  private fail(error: unknown): void {
    this.done = true;
    if (!this.signal?.aborted) {
      this.complain(error);
    }
  }
}
