// The little that the SDK needs from its host. Browsers and Node both have it.

declare const performance: { now(): number };
declare function setTimeout(callback: () => void, milliseconds: number): unknown;
declare function clearTimeout(timer: unknown): void;

/** Milliseconds on a clock that never jumps. */
export function now(): number {
  return performance.now();
}

/** Calls back later, unless the function that it returns is called first. */
export function after(milliseconds: number, callback: () => void): () => void {
  const timer = setTimeout(callback, milliseconds);
  return () => clearTimeout(timer);
}
