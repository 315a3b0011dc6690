import assert from "node:assert/strict";
import { it } from "node:test";

import { drawChart } from "./chart.mjs";
import { targetRows } from "./table.mjs";

function run(players, more = {}) {
  const floor = { players, server_cpu_ms_per_s: players / 5 };
  const figures = { tick_p99_ms: 9, peak_rss_mb: 100, dropped_clients: 0, bytes_per_client_s: 1400 };
  return { players, held: true, server_cpu_ms_per_s: players / 4, floor, ...figures, ...more };
}

function verdicts(name, runs, quick = false) {
  return targetRows({ runs, quick })
    .filter((row) => row.name.startsWith(name))
    .map((row) => row.met);
}

const overloaded = { held: false, not_held_because: "shed load" };
const colyseus = [run(300), run(750), run(1000, overloaded)];

it("judges each figure against its own target", () => {
  const field = [run(300), run(3000, { tick_p99_ms: 11, server_cpu_ms_per_s: 1201 })];
  assert.deepEqual(verdicts("field, 30", { field, colyseus }), ["yes", "yes", "no", "no", "yes"]);
  assert.deepEqual(verdicts("Growth", { field }), ["no"]);
  assert.deepEqual(verdicts("Bytes", { field, colyseus }), ["yes"]);
  assert.equal(verdicts("field, 30", { field, colyseus: [run(1000)] })[0], "no");
});

it("gives no target to a run that shed load, however good its figures", () => {
  const field = [run(300), run(3000, overloaded)];
  assert.deepEqual(new Set(verdicts("field, 30", { field, colyseus })), new Set(["no: shed load"]));
});

it("gives no target to a battle with too few projectiles", () => {
  const battle = (shots) => [run(500, { npcs_fighting: 2000, projectiles_in_flight: shots })];
  assert.deepEqual(verdicts("battle", { battle: battle(10_000) }), ["yes"]);
  assert.deepEqual(verdicts("battle", { battle: battle(9999) }), ["no"]);
});

it("says what was not run, skipped or failed, and judges nothing that it cannot", () => {
  assert.deepEqual(verdicts("crowd", {}), ["not run"]);
  assert.deepEqual(verdicts("Paths", { paths: [{ skipped: "no data" }] }), ["skipped: no data"]);
  assert.deepEqual(verdicts("loot", { loot: [{ failed: "status 1" }] }), ["failed: status 1"]);
  assert.equal(verdicts("field, 30", { field: [run(3000)] })[0], "");
  assert.deepEqual(verdicts("crowd", { crowd: [run(50)] }, true), [""]);
});

it("draws a line for each server, with a hollow dot where it did not hold", () => {
  const chart = drawChart({ runs: { field: [run(300), run(3000)], colyseus } });
  assert.equal(chart.match(/<polyline/g).length, 3);
  assert.equal(chart.match(/fill="#fff" stroke="#c2570c"/g).length, 1);
  assert.match(chart, /points="127,\d+ 690,\d+"/);
  assert.throws(() => drawChart({ runs: {} }), /needs the parts/);
});
