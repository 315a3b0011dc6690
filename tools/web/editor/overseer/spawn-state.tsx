// How an item spawn stands in the live world, and the command that resets it.

import { TICK_RATE } from "@wildkeep/sdk";

import { word } from "../shell/api.js";
import { count, ticksAsTime } from "../shell/words.js";
import type { LiveSpawn, SpawnState } from "./live.js";

export const NEEDS_GAME_MASTER = "This needs the role gm.";

const TONES = { spawned: "good", respawning: "warn", consumed: "" };

export function resetCommand(id: string): string {
  return `.reset ${word(id)}`;
}

function stateInWords({ state, respawns_at = 0 }: SpawnState, tick: number): string {
  const wait = Math.max(0, Math.ceil((respawns_at - tick) / TICK_RATE)) * TICK_RATE;
  return state === "respawning" ? `respawning at tick ${respawns_at}, in ${ticksAsTime(wait)}` : state;
}

function badgesOf(spawn: LiveSpawn, tick: number): [text: string, tone: string][] {
  const { instances } = spawn;
  if (!instances) {
    return [[stateInWords(spawn, tick), TONES[spawn.state]]];
  }
  const states = [...new Set(instances.map(({ state }) => state))];
  const tally = (state: string) => count(instances.filter((one) => one.state === state).length, "instance");
  return states.length > 0
    ? states.map((state) => [`${state} in ${tally(state)}`, TONES[state]])
    : [["in each new instance", ""]];
}

export function SpawnBadges({ spawn, tick }: { spawn: LiveSpawn; tick: number }) {
  return (
    <div class="badges">
      {badgesOf(spawn, tick).map(([text, tone]) => (
        <span key={tone} class={`badge ${tone}`}>
          {text}
        </span>
      ))}
      {spawn.once_per_character && <span class="badge">{count(spawn.collectors, "collector")}</span>}
    </div>
  );
}
