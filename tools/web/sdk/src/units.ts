// The whole numbers in which binary frames give lengths and angles.

export const UNITS_PER_METRE = 1500;
export const UNITS_PER_RADIAN = 10_000;

/** To the millimetre, as in JSON. No length in units falls on half of one. */
export function metres(units: number): number {
  return Math.round((units / UNITS_PER_METRE) * 1000) / 1000;
}
