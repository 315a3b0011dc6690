import assert from "node:assert/strict";
import { it } from "node:test";

import { drawChart } from "./chart.mjs";
import { figureRows } from "./table.mjs";

function run(players, more = {}) {
  const floor = { players, server_cpu_ms_per_s: players / 5 };
  const figures = { tick_p99_ms: 9, peak_rss_mb: 100, dropped_clients: 0, bytes_per_client_s: 1400 };
  return { players, held: true, server_cpu_ms_per_s: players / 4, floor, ...figures, ...more };
}

function rows(name, runs) {
  return figureRows({ runs, quick: false }).filter((row) => row.name.startsWith(name));
}

const overloaded = { held: false, not_held_because: "shed load" };
const colyseus = [run(300), run(750), run(1000, overloaded)];

it("compares with the most that the peer held", () => {
  const [capacity] = rows("field, 30", { field: [run(300), run(3000)], colyseus });
  assert.deepEqual([capacity.ours, capacity.peer, capacity.ratio], ["3,000", "Colyseus: 750, not 1,000", 4]);
});

it("marks every figure of a run that shed load", () => {
  const names = rows("field, 30", { field: [run(300), run(3000, overloaded)], colyseus }).map((row) => row.name);
  assert.deepEqual(new Set(names), new Set(["field, 30 frames a second (not held: shed load)"]));
});

it("says what was not run, skipped or failed", () => {
  assert.equal(rows("crowd", {})[0].figure, "not run");
  assert.equal(rows("Paths", { paths: [{ skipped: "no data" }] })[0].figure, "skipped: no data");
  assert.equal(rows("loot", { loot: [{ failed: "status 1" }] })[0].figure, "failed: status 1");
});

it("draws a line for each server, with a hollow dot where it did not hold", () => {
  const chart = drawChart({ runs: { field: [run(300), run(3000)], colyseus } });
  assert.equal(chart.match(/<polyline/g).length, 3);
  assert.equal(chart.match(/fill="#fff" stroke="#c2570c"/g).length, 1);
  assert.match(chart, /points="127,\d+ 690,\d+"/);
  assert.throws(() => drawChart({ runs: {} }), /needs the parts/);
});
