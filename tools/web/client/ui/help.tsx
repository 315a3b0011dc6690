// How to play, in one panel.

import { Panel } from "./panel.js";

const KEYS: [string[], string][] = [
  [["W", "A", "S", "D"], "Walk, as do the arrows"],
  [["F"], "Pick up, or empty an open chest"],
  [["E"], "Talk, open, use, harvest, hire, or take stairs or a way out"],
  [["L"], "Lock or unlock, with the key"],
  [["Space"], "Attack"],
  [["1", "2", "3"], "Use an ability, or answer in a dialogue"],
  [["T"], "Choose the next ally to help, or yourself"],
  [["X"], "Look around, in words"],
  [["M"], "Show or hide the map"],
  [["I"], "Open your pack"],
  [["J"], "Open your quests"],
  [["R"], "Open your recipes"],
  [["C"], "Open your character sheet"],
  [["Enter"], "Chat"],
  [["/"], "Type a command: try /help"],
  [["Esc"], "Close a panel, or stop"],
];

export function Help({ guest, onPassword }: { guest: boolean; onPassword: () => void }) {
  return (
    <Panel id="help" title="How to play">
      <div class="help">
        <p>
          Click or tap the ground to walk there, or hold to keep walking. Choose a creature to fight it, an item to take
          it, a chest to open it, a tree or a seam to harvest it, and a door, a lever or stairs to use them. Choose a
          villager to talk: a yellow ! means a quest. Choose a player to trade, or to aim your healing at them. Step out
          of anything red on the ground before it fills.
        </p>
        <dl>
          {KEYS.map(([keys, meaning]) => (
            <div key={meaning}>
              <dt>
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <button onClick={onPassword}>{guest ? "Keep this character" : "Change password"}</button>
      </div>
    </Panel>
  );
}
