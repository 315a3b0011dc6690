// Notices that the player has died, and at whose hand. The server revives them in the same tick.

import type { EntityId, Frame, Session } from "@wildkeep/sdk";

export interface Death {
  tick: number;
  killer: string | undefined;
}

export function onDeath(session: Session, listener: (death: Death) => void): void {
  /** By the frame of the last blow the attacker is usually out of view, so the name is kept from an earlier one. */
  let attacker: { id: EntityId; name: string } | undefined;
  session.on("frame", ({ tick, events = [] }: Frame) => {
    let killer: string | undefined;
    for (const event of events.filter((one) => "target" in one && one.target === session.welcome?.entity)) {
      if (event.kind === "hit") {
        const name = session.view.entities.get(event.source)?.display_name;
        attacker = name === undefined ? attacker : { id: event.source, name };
        killer = attacker?.id === event.source ? attacker.name : undefined;
      } else if (event.kind === "death") {
        listener({ tick, killer });
      }
    }
  });
}
