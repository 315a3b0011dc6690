// Waiting for a condition rather than for a time.

import { setTimeout as pause } from "node:timers/promises";

/** Generous, for a busy machine. A passing test never waits this long. */
export const PATIENCE_MS = 60_000;

/** Resolves with the first value that is neither undefined nor false. */
export async function until<Value>(
  what: string,
  check: () => Value | undefined | false | Promise<Value | undefined | false>,
): Promise<Value> {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const value = await check();
    if (value !== undefined && value !== false) {
      return value;
    }
    await pause(20);
  }
  throw new Error(`Gave up waiting until ${what}.`);
}
