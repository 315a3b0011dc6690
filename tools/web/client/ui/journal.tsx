// The player's quests: all about them in a panel, and their objectives on a card.

import type { Quest } from "@wildkeep/sdk";
import { useState } from "preact/hooks";

import type { Game } from "../play/game.js";
import { Panel } from "./panel.js";

const TRACKED_QUESTS = 3;

function Objectives({ quest }: { quest: Quest }) {
  if (quest.status === "ready") {
    return <p class="objective ready">{quest.text}</p>;
  }
  return (
    <>
      {quest.objectives.map(({ text, have, need }, index) => (
        <p key={index} class={`objective ${have >= need ? "met" : ""}`}>
          {text}
          {need > 1 && ` ${have}/${need}`}
        </p>
      ))}
    </>
  );
}

function Entry({ game, quest }: { game: Game; quest: Quest }) {
  const { id, name, description, text, status, stage, stages, reward } = quest;
  const [asking, setAsking] = useState(false);
  return (
    <article class="quest">
      <p class="who">
        <strong>{name}</strong>
        {stages > 1 && status === "active" && (
          <small>
            Stage {stage} of {stages}
          </small>
        )}
      </p>
      <p class="where">{description}</p>
      {status === "active" && <p>{text}</p>}
      <Objectives quest={quest} />
      {reward !== "" && <p class="where">Reward: {reward}</p>}
      {asking ? (
        <p class="choices">
          <button key="keep" data-action={`keep ${id}`} onClick={() => setAsking(false)}>
            Keep it
          </button>
          <button key="abandon" data-action={`abandon ${id}`} onClick={() => game.send("abandon", { quest: id })}>
            Abandon, and lose its progress
          </button>
        </p>
      ) : (
        <p class="choices">
          <button key="ask" data-action={`ask ${id}`} aria-label={`Abandon ${name}`} onClick={() => setAsking(true)}>
            Abandon
          </button>
        </p>
      )}
    </article>
  );
}

export function Journal({ game }: { game: Game }) {
  const { quests, finished } = game.session.dealings;
  return (
    <Panel id="journal" title="Quests">
      {[...quests.values()].map((quest) => (
        <Entry key={quest.id} game={game} quest={quest} />
      ))}
      {quests.size === 0 && <p class="quest where">You are on no quest. Talk to someone who has a yellow !.</p>}
      {finished.size > 0 && <p class="quest where">Finished: {[...finished].join(" · ")}</p>}
    </Panel>
  );
}

/** The newest quests come first. */
export function Tracker({ game, onOpen }: { game: Game; onOpen: () => void }) {
  const quests = [...game.session.dealings.quests.values()].reverse().slice(0, TRACKED_QUESTS);
  if (quests.length === 0) {
    return null;
  }
  return (
    <section class="plaque tracker list glass" aria-label="Objectives" onClick={onOpen}>
      {quests.map((quest) => (
        <div key={quest.id}>
          <strong>{quest.name}</strong>
          <Objectives quest={quest} />
        </div>
      ))}
    </section>
  );
}
