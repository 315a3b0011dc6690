// How long to wait before trying the server again.

/** Doubles with each attempt, up to 16 times `retryMs`. */
export function retryDelay(attempt: number, retryMs = 250): number {
  // Jitter keeps a restarted server from meeting all its players at once.
  return retryMs * 2 ** Math.min(attempt, 4) * (0.5 + Math.random() / 2);
}
