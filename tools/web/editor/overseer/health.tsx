// The server's figures, and where its ticks' time goes.

import { TICK_RATE } from "@wildkeep/sdk";

import type { Status } from "./live.js";

const TICK_MS = 1000 / TICK_RATE;

export function Figures({ status }: { status: Status }) {
  const { players, npcs, drops, timing, saving, overloaded } = status;
  const figures = [
    ["Players", players.toLocaleString("en")],
    ["NPCs", npcs.toLocaleString("en")],
    ["Drops", drops.toLocaleString("en")],
    ["Tick, p99", timing ? `${timing.tick.p99.toFixed(1)} ms` : "–"],
  ];
  return (
    <section aria-label="Figures">
      <dl class="figures">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {!saving && <p class="notice bad">Saving is paused: no item can be made or moved until the disk answers.</p>}
      {overloaded && <p class="notice warn">The server is overloaded, and is sending less detail.</p>}
    </section>
  );
}

export function Timing({ status: { tick, timing } }: { status: Status }) {
  if (!timing) {
    return <p class="empty">Ticks are not being timed.</p>;
  }
  return (
    <div class="live-list">
      <p class="faint">
        Tick {tick}, at {timing.tick_hz.toFixed(1)} Hz. Milliseconds of CPU over the last two minutes, of the{" "}
        {TICK_MS.toFixed(1)} that a tick may take.
      </p>
      <div>
        <table aria-label="Tick time">
          <thead>
            <tr>
              <th>Phase</th>
              <th class="number">Mean</th>
              <th class="number">p99</th>
              <th class="number">Most</th>
            </tr>
          </thead>
          <tbody>
            {[{ ...timing.tick, name: "whole tick" }, ...timing.phases].map(({ name, mean, p99, max }) => (
              <tr key={name}>
                <td>{name}</td>
                {[mean, p99, max].map((value, column) => (
                  <td key={column} class="number">
                    {value.toFixed(2)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
