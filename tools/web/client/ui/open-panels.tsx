// Every panel that can be in the dock, and when it is. Of those that come together, the first is in front.

import { useLayoutEffect } from "preact/hooks";

import { destinationOf } from "../play/destination.js";
import type { Game } from "../play/game.js";
import type { Panels } from "../play/panels.js";
import { Container } from "./container.js";
import { Crafting } from "./crafting.js";
import { DeathNotice } from "./death.js";
import { Dialogue } from "./dialogue.js";
import { Help } from "./help.js";
import { Journal } from "./journal.js";
import { LostAndFound } from "./lost-and-found.js";
import { Pack } from "./pack.js";
import { Password } from "./password.js";
import { Sheet } from "./sheet.js";
import { Shop } from "./shop.js";
import { Storage } from "./storage.js";
import { Trade } from "./trade.js";

export function OpenPanels({ game, panels, guest }: { game: Game; panels: Panels; guest: boolean }) {
  const { session, death, services } = game;
  const { dialogue, trade } = session.dealings;
  const { container } = game.interactions;
  const service = services.open;
  const destination = destinationOf(game);
  const showsPack = panels.isOpen("pack") || destination.verb !== "Drop";

  // The pack then goes with what brought it, so that Put never turns into Drop or Give when that closes.
  useLayoutEffect(() => {
    if (destination.bringsPack) {
      panels.close("pack");
      game.chooseRecipient();
    }
  }, [destination.id]);

  const closePack = () => {
    panels.close("pack");
    game.chooseRecipient();
    game.closeContainer();
    if (service?.type === "bank" || service?.type === "bag") {
      services.close();
    }
    if (trade) {
      game.send("cancel");
    }
  };
  const changePassword = () => {
    panels.close("help");
    panels.open("password");
  };

  return (
    <>
      {death && <DeathNotice key={`death ${death.tick}`} game={game} death={death} />}
      {dialogue && <Dialogue key="dialogue" game={game} dialogue={dialogue} />}
      {trade && <Trade key={`trade ${trade.theirs.id}`} game={game} trade={trade} />}
      {service?.type === "shop" && <Shop key={`shop ${service.npc}`} game={game} shop={service} />}
      {service?.type === "recipes" && <Crafting key="crafting" game={game} recipes={service.recipes} />}
      {service?.type === "bank" && <Storage key="bank" game={game} storage={service} />}
      {service?.type === "bag" && <Storage key={`bag ${service.id}`} game={game} storage={service} />}
      {container && (
        <Container key={`container ${container.id}`} game={game} container={container} onClose={closePack} />
      )}
      {showsPack && <Pack key={`pack ${destination.id}`} game={game} destination={destination} onClose={closePack} />}
      {showsPack && <LostAndFound game={game} onClose={closePack} />}
      {panels.isOpen("journal") && <Journal game={game} />}
      {panels.isOpen("sheet") && <Sheet session={session} />}
      {panels.isOpen("help") && <Help guest={guest} onPassword={changePassword} />}
      {panels.isOpen("password") && <Password session={session} guest={guest} />}
    </>
  );
}
