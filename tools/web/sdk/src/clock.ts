// An estimate of the server's tick between its messages.

import { TICK_RATE } from "./protocol.js";

const TICKS_PER_MS = TICK_RATE / 1000;
/** How long a sample counts. Short, so that the estimate follows a server that has fallen behind. */
const WINDOW_MS = 1500;
/** The estimate runs at most this much fast or slow while it catches up. */
const SLEW = 0.1;
/** An error of more ticks than this is mended at once. */
const JUMP_TICKS = 10;

export class TickClock {
  /** An offset is a tick less the local time at which it was heard, in ticks. */
  private samples: { time: number; offset: number }[] = [];
  private offset = 0;
  private target = 0;
  private adjustedAt = 0;

  /**
   * A sample counts for `windowMs`. The highest is followed, but to at most `spread` ticks above the lowest. With
   * `skipsOutlier` it is the second highest, once there are three.
   */
  constructor(
    private readonly windowMs = WINDOW_MS,
    private readonly spread = Infinity,
    private readonly skipsOutlier = false,
  ) {}

  /** Whether it has had a sample since it was last reset. */
  get isSet(): boolean {
    return this.samples.length > 0;
  }

  /** Forgets the past, since a restarted server may be at an earlier tick. */
  reset(): void {
    this.samples = [];
  }

  /** Notes that a message for `tick` arrived at `time`, in milliseconds. The tick is taken to be that of `sampledAt`. */
  observe(tick: number, time: number, sampledAt = time): void {
    const first = !this.isSet;
    this.offset = this.offsetAt(time);
    this.adjustedAt = time;
    this.samples = this.samples.filter((sample) => time - sample.time < this.windowMs);
    this.samples.push({ time, offset: tick - sampledAt * TICKS_PER_MS });
    // A message can be late but never early, so the least delayed is the best guide.
    const offsets = this.samples.map((sample) => sample.offset);
    if (this.skipsOutlier && offsets.length >= 3) {
      offsets.splice(offsets.indexOf(Math.max(...offsets)), 1);
    }
    this.target = Math.min(Math.max(...offsets), Math.min(...offsets) + this.spread);
    if (first || Math.abs(this.target - this.offset) > JUMP_TICKS) {
      this.offset = this.target;
    }
  }

  /** The tick, with its fraction, at `time`. */
  tickAt(time: number): number {
    return time * TICKS_PER_MS + this.offsetAt(time);
  }

  private offsetAt(time: number): number {
    const most = Math.max(0, time - this.adjustedAt) * TICKS_PER_MS * SLEW;
    return this.offset + Math.min(most, Math.max(-most, this.target - this.offset));
  }
}
