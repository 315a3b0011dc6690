// The notice of the player's own death. It stays until it is closed, since they may have been looking away.

import type { Death } from "../play/death.js";
import type { Game } from "../play/game.js";
import { Panel } from "./panel.js";

export function DeathNotice({ game, death }: { game: Game; death: Death }) {
  const close = () => game.dismissDeath();
  const carryOn = (
    <button class="primary" data-action="carry on" onClick={close}>
      Carry on
    </button>
  );
  return (
    <Panel id="death" title="You have fallen" footer={carryOn} onClose={close}>
      <p class="death" role="alert">
        {death.killer === undefined ? "You were struck down." : `You were struck down by ${death.killer}.`} You wake
        somewhere safer, with your health restored.
      </p>
    </Panel>
  );
}
