// Every panel that can be in the dock, and when it is. Of those that come together, the first is in front.

import { useLayoutEffect } from "preact/hooks";

import type { Game } from "../play/game.js";
import type { Panels } from "../play/panels.js";
import { Container } from "./container.js";
import { DeathNotice } from "./death.js";
import { Help } from "./help.js";
import { LostAndFound } from "./lost-and-found.js";
import { Pack } from "./pack.js";
import { Password } from "./password.js";
import { Sheet } from "./sheet.js";

export function OpenPanels({ game, panels, guest }: { game: Game; panels: Panels; guest: boolean }) {
  const { session, death, recipient } = game;
  const { container } = game.interactions;
  const showsPack = panels.isOpen("pack") || recipient !== undefined || container !== undefined;

  // The pack then goes with the container, so that Put never turns into Drop or Give when that closes.
  useLayoutEffect(() => {
    if (container) {
      panels.close("pack");
      game.chooseRecipient();
    }
  }, [container]);

  const closePack = () => {
    panels.close("pack");
    game.chooseRecipient();
    game.closeContainer();
  };
  const changePassword = () => {
    panels.close("help");
    panels.open("password");
  };

  return (
    <>
      {death && <DeathNotice key={`death ${death.tick}`} game={game} death={death} />}
      {container && (
        <Container key={`container ${container.id}`} game={game} container={container} onClose={closePack} />
      )}
      {showsPack && (
        <Pack
          key={`pack ${container?.id ?? recipient?.id ?? ""}`}
          game={game}
          recipient={container ? undefined : recipient}
          onClose={closePack}
        />
      )}
      {showsPack && <LostAndFound game={game} onClose={closePack} />}
      {panels.isOpen("sheet") && <Sheet session={session} />}
      {panels.isOpen("help") && <Help onPassword={guest ? undefined : changePassword} />}
      {panels.isOpen("password") && <Password session={session} />}
    </>
  );
}
