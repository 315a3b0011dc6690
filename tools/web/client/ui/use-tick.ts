// The server's tick, for what changes on the screen with no news.

import type { Session } from "@wildkeep/sdk";
import { useEffect, useState } from "preact/hooks";

/** Draws the component again every `everyMs`, for as long as it is `running`. */
export function useTick(session: Session, everyMs: number, running: boolean): number {
  const [, setBeats] = useState(0);
  useEffect(() => {
    const beating = running ? setInterval(() => setBeats((beats) => beats + 1), everyMs) : undefined;
    return () => clearInterval(beating);
  }, [everyMs, running]);
  return session.tick;
}
