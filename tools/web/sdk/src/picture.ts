// Where to draw everything in view: your own character as predicted, and the rest as interpolated.

import { Blend, Track, TRAIL_TICKS, type Drawn } from "./interpolation.js";
import { Predictor, type Prediction } from "./prediction.js";
import type { EntityId, Frame, News } from "./protocol.js";
import type { Entity, View } from "./view.js";

/** One instant on both clocks. */
export interface Moment {
  /** The tick of the frames that are arriving. */
  tick: number;
  /** The tick at which a request that is sent now arrives. Nothing is predicted until that is known. */
  ahead: number | undefined;
}

export class Picture {
  private readonly predictor: Predictor;
  /** Only of those that have been drawn, so that a bot pays nothing. */
  private readonly tracks = new Map<EntityId, Track>();
  private ownBlend = new Blend();
  private isInNewSpace = false;
  private spaceId: string | undefined;

  constructor(
    private readonly view: View,
    private readonly self: () => Entity | undefined,
  ) {
    this.predictor = new Predictor(view);
  }

  /** Whether the server sends what prediction needs. */
  get predicts(): boolean {
    return this.predictor.ready;
  }

  drawn(entity: Entity, now: Moment): Drawn {
    return entity.id === this.self()?.id
      ? this.ownBlend.apply(this.own(entity, now), now.tick)
      : this.other(entity, now);
  }

  /** Your own character with no correction blended in, if it is being predicted. */
  predicted({ ahead }: Moment): Prediction | undefined {
    return ahead === undefined ? undefined : this.predictor.at(ahead);
  }

  /** Returns the `tick` for a `steer` that is about to be sent, if it can be predicted. */
  steer(request: number, dx: number, dy: number, now: Moment): number | undefined {
    const { ahead } = now;
    let tick: number | undefined;
    if (ahead !== undefined && this.predicts) {
      this.revise(now, now, () => (tick = this.predictor.steer(request, dx, dy, ahead)));
    }
    return tick;
  }

  // Each of the rest returns the metres by which it has corrected your own position.

  cancel(request: number, now: Moment): number {
    return this.revise(now, now, () => this.predictor.cancel(request));
  }

  /** For a pong, which may have set the clocks from `before` to `now`. */
  confirm(tick: number, before: Moment, now: Moment): number {
    this.revise(before, now, () => undefined);
    return this.revise(now, now, () => this.predictor.reconcile({ tick }));
  }

  /** Call it once the view has taken the news in. */
  follow(news: News, now: Moment): number {
    if (news.type === "space") {
      this.isInNewSpace ||= news.id !== this.spaceId;
      this.spaceId = news.id;
    } else if (news.type === "terrain" || news.type === "door") {
      return this.isInNewSpace ? 0 : this.revise(now, now, () => this.predictor.replay());
    } else if (news.type === "frame") {
      return this.followFrame(news, now);
    }
    return 0;
  }

  private followFrame(frame: Frame, now: Moment): number {
    if (this.isInNewSpace) {
      this.isInNewSpace = false;
      this.tracks.clear();
      this.ownBlend = new Blend();
      this.predictor.reconcile(frame);
      return 0;
    }
    for (const id of frame.leave ?? []) {
      if (!this.view.entities.has(id)) {
        this.tracks.delete(id);
      }
    }
    let overshoot = 0;
    const correction = this.revise(now, now, () => {
      for (const { id } of [...(frame.enter ?? []), ...(frame.update ?? [])]) {
        const entity = this.view.entities.get(id);
        const jump = (entity && this.tracks.get(id)?.follow(entity, now.tick - TRAIL_TICKS)) ?? 0;
        overshoot = id === this.self()?.id ? jump : overshoot;
      }
      this.predictor.reconcile(frame);
    });
    return this.predicted(now) ? correction : overshoot;
  }

  /** Makes a change that may move your own character, and blends that in. Returns by how many metres it did. */
  private revise(before: Moment, after: Moment, change: () => void): number {
    const self = this.self();
    const from = self && this.own(self, before);
    change();
    return self && from ? this.ownBlend.absorb(from, this.own(self, after), after.tick) : 0;
  }

  private own(self: Entity, now: Moment): Drawn {
    const tracked = this.other(self, now);
    const predicted = this.predicted(now);
    return predicted ? { ...predicted, yaw: predicted.yaw ?? self.yaw } : tracked;
  }

  private other(entity: Entity, now: Moment): Drawn {
    let track = this.tracks.get(entity.id);
    if (!track) {
      track = new Track(entity);
      // One that has left is drawn from its last state, and is not kept.
      if (this.view.entities.has(entity.id)) {
        this.tracks.set(entity.id, track);
      }
    }
    return track.at(now.tick - TRAIL_TICKS);
  }
}
