// What an NPC or a script says, and the player's answers.

import type { Dialogue as OpenDialogue } from "@wildkeep/sdk";
import { useLayoutEffect, useRef } from "preact/hooks";

import { HOLD_MS } from "../../shared/press-guard.js";
import type { Game } from "../play/game.js";
import { QUEST_MARKS } from "../play/quest-marks.js";
import { Panel } from "./panel.js";
import { useSettled } from "./use-settled.js";

const KEYED_CHOICES = 9;

export function Dialogue({ game, dialogue }: { game: Game; dialogue: OpenDialogue }) {
  const { offer, speaker = "A question", text, choices } = dialogue;
  const answers = useRef<HTMLDivElement>(null);
  const settled = useSettled(offer, HOLD_MS);
  const leave = () => game.send("goodbye");
  const choose = (choice: number) => {
    game.services.expect();
    game.send("choose", { choice, offer });
  };

  // It comes before the game's keys. In a fight the digits stay with the abilities, since a question may come unasked.
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const button = answers.current?.children[Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1]) - 1];
      const isMeant = !(event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey);
      const isShown = button instanceof HTMLElement && button.offsetParent !== null;
      if (isShown && isMeant && game.foe === undefined && !/^[@./?]$|^Arrow/.test(event.key)) {
        event.preventDefault();
        if (!event.repeat) {
          button.click();
        }
      }
    };
    addEventListener("keydown", press, true);
    return () => removeEventListener("keydown", press, true);
  }, [game]);

  return (
    <Panel id="dialogue" title={speaker} onClose={leave}>
      <div class="dialogue" key={offer}>
        <p aria-live="polite">{text}</p>
        <div class="answers" ref={answers}>
          {choices.map(({ text, mark }, index) => (
            <button
              key={index}
              disabled={!settled}
              data-action={`choose ${index + 1} of ${offer}`}
              onClick={() => choose(index + 1)}
            >
              {index < KEYED_CHOICES && <kbd>{index + 1}</kbd>}
              {mark && <b style={{ color: QUEST_MARKS[mark].colour }}>{QUEST_MARKS[mark].glyph}</b>}
              <span>{text}</span>
            </button>
          ))}
          {choices.length === 0 && (
            <button disabled={!settled} data-action={`goodbye ${offer}`} onClick={leave}>
              <kbd>1</kbd>
              <span>Goodbye</span>
            </button>
          )}
        </div>
      </div>
    </Panel>
  );
}
