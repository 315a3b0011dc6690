// The chat's tabs, and the switch that turns the chosen channel on or off.

import { channelOf, labelOf, tabsFor } from "../play/chat-tabs.js";
import type { Game } from "../play/game.js";

export function ChatTabs({ game, onChoose }: { game: Game; onChoose: () => void }) {
  const { log } = game;
  const { channels } = game.session.dealings;
  const chosen = channels.find(({ name }) => name === channelOf(log.tab));
  return (
    <div class="chat-tabs">
      <div class="tabs" role="tablist" aria-label="Channels">
        {tabsFor(channels).map((tab) => {
          const off = channels.some(({ name, on }) => name === channelOf(tab) && !on);
          const choose = () => {
            onChoose();
            log.chooseTab(tab);
          };
          return (
            <button
              key={tab}
              role="tab"
              class={`${off ? "off" : ""} ${log.unread.has(tab) ? "unread" : ""}`}
              aria-selected={tab === log.tab}
              onClick={choose}
            >
              {labelOf(tab)}
            </button>
          );
        })}
      </div>
      {chosen && (
        <button
          role="switch"
          aria-checked={chosen.on}
          aria-label={`Listen to ${chosen.name}`}
          data-action={`listen ${chosen.name} ${String(!chosen.on)}`}
          onClick={() => game.send("listen", { channel: chosen.name, on: !chosen.on })}
        >
          {chosen.on ? "On" : "Off"}
        </button>
      )}
    </div>
  );
}
