// Tests that build on one another, so that after one fails the rest are skipped.

import assert from "node:assert/strict";
import { it } from "node:test";

/** Gives a stand-in for `it`. A step also fails if it leaves `faults`; if it throws, `explain` adds to the report. */
export function steps(
  faults: readonly string[],
  explain?: () => Promise<string>,
): (name: string, body: () => Promise<void>) => void {
  let failed = false;
  return (name, body) => {
    it(name, async (test) => {
      if (failed) {
        test.skip("an earlier step failed");
        return;
      }
      failed = true;
      await body().catch(async (error: unknown) => {
        if (explain) {
          test.diagnostic(await explain());
        }
        throw error;
      });
      assert.deepEqual(faults, []);
      failed = false;
    });
  };
}
