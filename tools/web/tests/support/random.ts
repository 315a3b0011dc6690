// Random numbers that are the same on each run.

/** Each call of what it returns gives a number from 0 up to 1. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b9);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
