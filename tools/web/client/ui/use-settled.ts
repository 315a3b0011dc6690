// Holds a button until the player has had time to see what it now stands for.

import { useLayoutEffect, useState } from "preact/hooks";

/** False at first, and for `ms` after each change of `shown`. */
export function useSettled(shown: string | number, ms: number): boolean {
  const [settled, setSettled] = useState<string | number>();
  useLayoutEffect(() => {
    setSettled(undefined);
    const timer = setTimeout(() => setSettled(shown), ms);
    return () => clearTimeout(timer);
  }, [shown, ms]);
  return settled === shown;
}
