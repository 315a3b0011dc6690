// The player's own casts: asks again for one that was pressed a moment early, and knows when one is under way.

import { RequestError, type Fields, type Session } from "@wildkeep/sdk";

const EARLY_CAST_MS = 400;
const RECAST_MS = 100;

export class Casting {
  private retry: ReturnType<typeof setTimeout> | undefined;
  /** Counts casts and cancellations, so that a late refusal does not bring back an old cast. */
  private latest = 0;
  private unanswered = 0;
  private endsAt = 0;

  constructor(
    private readonly session: Session,
    private readonly complain: (error: unknown) => void,
  ) {
    session.on("status", () => (this.endsAt = 0));
    session.on("frame", ({ events = [] }) => {
      for (const event of events) {
        if ((event.kind === "cast" || event.kind === "interrupt") && event.source === session.welcome?.entity) {
          const isPaidFor = event.kind === "cast" && event.ability !== session.view.abilities[0]?.id;
          this.endsAt = isPaidFor ? event.ends_at : 0;
        }
      }
    });
  }

  /** Whether `stop` would break off an ability other than the plain attack. */
  get underWay(): boolean {
    return this.unanswered > 0 || this.session.tick < this.endsAt;
  }

  /** `fields` is called for each try, since the best target may change. */
  cast(fields: () => Fields<"cast">): void {
    this.cancelRetry();
    const { latest } = this;
    const lastTry = performance.now() + EARLY_CAST_MS;
    const refused = (error: unknown) => {
      // The bar already shows that it is not ready.
      if (!(error instanceof RequestError && error.code === "rate_limited")) {
        this.complain(error);
      } else if (latest === this.latest && performance.now() < lastTry) {
        this.retry = setTimeout(tryOnce, RECAST_MS);
      }
    };
    const tryOnce = () => {
      this.unanswered++;
      void this.session
        .request("cast", fields())
        .catch(refused)
        .finally(() => this.unanswered--);
    };
    tryOnce();
  }

  cancelRetry(): void {
    this.latest++;
    clearTimeout(this.retry);
  }
}
