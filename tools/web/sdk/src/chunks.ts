// What the cells and the art of a space have in common: they come in chunks, as runs.

import { CHUNK_SIZE } from "./protocol.js";

/** Expands (value, count) pairs over a chunk's cells. */
export function expand(runs: number[] | undefined, missing: number): number[] {
  const values = new Array<number>(CHUNK_SIZE * CHUNK_SIZE).fill(missing);
  let start = 0;
  for (let i = 0; runs && i + 1 < runs.length; i += 2) {
    const end = start + (runs[i + 1] ?? 0);
    values.fill(runs[i] ?? missing, start, end);
    start = end;
  }
  return values;
}

/** Of the chunk that holds a position. */
export function chunkKey(x: number, y: number): string {
  return `${Math.floor(x / CHUNK_SIZE)},${Math.floor(y / CHUNK_SIZE)}`;
}
