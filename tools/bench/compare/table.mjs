// The measured figures beside their peers, as Markdown.

import { sizesOf } from "./measure.mjs";

const HEADINGS = ["Work", "Figure", "Wildkeep", "Peer", "Ratio"];

function number(value) {
  const decimals = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : 2;
  return value.toLocaleString("en-US", { maximumFractionDigits: decimals });
}

/** Empty for a figure that was not measured. */
function shown(value, unit = "", prefix = "") {
  return Number.isFinite(value) ? `${prefix}${number(value)}${unit && ` ${unit}`}` : "";
}

function markdown(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => String(cell ?? "").replaceAll("|", "\\|")).join(" | ")} |\n`;
  return line(headings) + `|${"---|".repeat(headings.length)}\n` + rows.map(line).join("");
}

/** The most players that were held, or undefined if none were. */
function mostHeld(runs = []) {
  return runs.findLast((run) => run.held)?.players;
}

/** The rows of one work. `rowsOf` is called only if every run has figures. Those of an overloaded run say so. */
function work(name, runs, rowsOf) {
  const broken = runs.find((run) => run?.skipped ?? run?.failed);
  if (broken || runs.includes(undefined)) {
    const figure = broken?.skipped ? `skipped: ${broken.skipped}` : broken ? `failed: ${broken.failed}` : "not run";
    return [{ name, figure }];
  }
  const unheld = runs.find((run) => run.held === false);
  const note = unheld ? ` (not held: ${unheld.not_held_because})` : "";
  return rowsOf(...runs).map((row) => ({ ...row, name: name + note }));
}

function plain(figure, value, unit, note = "") {
  return { figure, ours: shown(value, unit) + note };
}

function tickRate(run) {
  const ours = `${shown(run.tick_hz, "Hz")}, ${shown(run.server_cpu_ms_per_s, "ms")} of CPU a second`;
  return { figure: `Tick rate with ${number(run.players)} players`, ours };
}

function tickTime(run) {
  return plain("p99 tick", run.tick_p99_ms, "ms", ` (${shown(run.tick_wall_p99_ms, "ms")} wall)`);
}

function capacity(field, colyseus) {
  const [ours, theirs] = [mostHeld(field), mostHeld(colyseus)];
  const limit = colyseus?.at(-1).held === false ? `, not ${number(colyseus.at(-1).players)}` : " or more";
  return {
    figure: "Most players held at 30 Hz, of those tried",
    ours: shown(ours ?? 0),
    peer: theirs && `Colyseus: ${number(theirs)}${limit}`,
    ratio: ours / theirs,
  };
}

function overFloor({ server_cpu_ms_per_s: ours, floor }) {
  const ratio = ours / floor.server_cpu_ms_per_s;
  const peer = shown(floor.server_cpu_ms_per_s, "ms", "Bare `send()`: ");
  return { figure: "Server CPU a second", ours: shown(ours, "ms"), peer, ratio };
}

function fieldRows({ field, field10, colyseus }, sizes) {
  const at = (runs, players) => runs?.find((run) => run.players === players);
  const [small, large] = [at(field, sizes.field[0]), at(field, sizes.headline)];
  const shared = sizes.field.findLast((players) => at(field, players) && at(colyseus, players)?.held) ?? sizes.field[0];
  const each = (run) => (run.server_cpu_ms_per_s * 1000) / run.players;
  return [
    ...work("field, 30 frames a second", [large], () => [
      capacity(field, colyseus),
      { figure: "Clients dropped", ours: large.dropped_clients },
      tickTime(large),
      overFloor(large),
      plain("Peak memory", large.peak_rss_mb, "MB"),
    ]),
    ...work("field, 10 frames a second", [field10?.[0]], (run) => [tickRate(run), overFloor(run)]),
    ...work("Bytes a client", [at(field, shared), at(colyseus, shared)], (ours, theirs) => [
      {
        figure: `A second, with ${number(shared)} players`,
        ours: shown(ours.bytes_per_client_s, "B"),
        peer: shown(theirs.bytes_per_client_s, "B", "Colyseus: "),
        ratio: ours.bytes_per_client_s / theirs.bytes_per_client_s,
      },
    ]),
    ...work("Growth", [small, large], () => [
      {
        figure: `CPU a second for each of ${number(large.players)} players`,
        ours: shown(each(large), "µs"),
        peer: shown(each(small), "µs", `With ${number(small.players)}: `),
        ratio: each(large) / each(small),
      },
    ]),
  ];
}

function pathRow({ map, costs, wildkeep_us, boost_us, ratio }) {
  return {
    figure: `A query on ${map}${costs === "mixed" ? ", mixed costs" : ""}`,
    ours: shown(wildkeep_us, "µs"),
    peer: shown(boost_us, "µs", "Boost.Graph: "),
    ratio,
  };
}

function otherRows({ crowd, loot, sim, shard, paths }) {
  return [
    ...work("crowd", [crowd?.[0]], (run) => [tickRate(run)]),
    ...work("loot", [loot?.[0]], ({ actions_per_s: actions, reply_p99_ms }) => [
      { figure: "Durable actions a second", ours: shown(actions) },
      plain("p99 reply", reply_p99_ms, "ms"),
    ]),
    ...work("sim", [sim?.[0]], (run) => [
      { ...tickTime(run), figure: `p99 tick with ${number(run.npcs)} NPCs and ${number(run.players)} players` },
      plain("A sleeping NPC", run.bytes_per_sleeping_npc, "B"),
      plain("Longest hold by saving", run.saving_max_ms, "ms"),
    ]),
    ...work("The UOX3 world", [shard?.[0]], (run) => [
      plain(`Ready, with ${number(run.npcs)} saved NPCs`, run.ready_seconds, "s"),
      plain("Longest tick of a reload", run.reload_tick_ms, "ms", ` (${shown(run.reload_tick_wall_ms, "ms")} wall)`),
      plain(`${number(run.day_minutes)} game minutes with no players`, run.day_seconds, "s"),
    ]),
    ...work("Paths", [paths?.[0]], ({ maps }) => maps.map(pathRow)),
  ];
}

function battleRow(run) {
  const { players, npcs_fighting: npcs, projectiles_in_flight: shots } = run;
  const figure = `p99 tick with ${number(players)} players, ${number(npcs)} fighting NPCs and ${number(shots)} projectiles`;
  return { ...tickTime(run), figure };
}

function storeRow(run, operation, figure) {
  const [ours, peer] = [run[`${operation}_us`], run[`sqlite_${operation}_us`]];
  return { figure, ours: shown(ours, "µs"), peer: shown(peer, "µs", "SQLite: "), ratio: peer / ours };
}

function featureRows({ battle, store, instances, wilds, describe }) {
  return [
    ...work("battle", [battle?.[0]], (run) => [battleRow(run)]),
    ...work("battle", [battle?.[1]], (run) => [{ ...tickTime(run), figure: "The same with three effects on each" }]),
    ...work("store", [store?.[0]], (run) => [
      storeRow(run, "get", `\`get\` from Lua, among ${number(run.keys)} keys`),
      storeRow(run, "add", "`add`"),
      storeRow(run, "top", "`top(10)`"),
    ]),
    ...work("instances", [instances?.[0]], (run) => [
      plain(`Memory of ${number(run.instances)} idle ones, with ${number(run.their_npcs)} NPCs`, run.their_mb, "MB"),
      {
        figure: "Mean step",
        ours: shown(run.tick_ms * 1000, "µs"),
        peer: shown(run.tick_ms_with_none * 1000, "µs", "With none: "),
      },
    ]),
    ...work("wilds", [wilds?.[0]], (run) => [
      { ...tickTime(run), figure: `p99 tick with ${number(run.players)} players in new land` },
      plain("Making a cell", run.microseconds_per_cell, "µs"),
      plain("Keeping a cell", run.bytes_per_cell, "B"),
    ]),
    ...work("describe", [describe?.[0]], (run) => [
      plain("A description", run.render_us, "µs"),
      plain("From the cache", run.cached_us, "µs"),
    ]),
  ];
}

export function figureRows(results) {
  return [...fieldRows(results.runs, sizesOf(results)), ...otherRows(results.runs), ...featureRows(results.runs)];
}

function pointRows({ field = [], field10 = [], colyseus = [] }) {
  const row = (server) => (run) => [
    server,
    number(run.players),
    ...[run.tick_hz, run.tick_p99_ms, run.tick_wall_p99_ms, run.server_cpu_ms_per_s].map((value) => shown(value)),
    ...[run.floor?.server_cpu_ms_per_s, run.bots_cpu_ms_per_s, run.bytes_per_client_s].map((value) => shown(value)),
    shown(run.peak_rss_mb),
    run.held ? "yes" : `no: ${run.not_held_because ?? run.failed}`,
  ];
  return [...field.map(row("Wildkeep")), ...field10.map(row("Wildkeep, 10 frames")), ...colyseus.map(row("Colyseus"))];
}

export function describe(results) {
  const { cpu, cores, gigabytes, system, node, colyseus } = results.machine;
  const figures = figureRows(results).map(({ name, figure, ours, peer, ratio }, at, all) => {
    return [all[at - 1]?.name === name ? "" : name, figure, ours, peer, shown(ratio)];
  });
  const points = pointRows(results.runs);
  const pointHeadings = ["field", "Players", "Hz", "p99 tick, ms", "p99 wall, ms", "CPU, ms/s", "Bare `send()`, ms/s"];
  pointHeadings.push("Bots, ms/s", "B/s a client", "Peak MB", "Held");
  const inMemory = Object.values(results.runs).some((runs) => runs.some((run) => run.saved_to_disk === false));
  return [
    markdown(HEADINGS, figures),
    points.length > 0 && markdown(pointHeadings, points),
    `${cores} cores of ${cpu}, ${gigabytes} GB, ${system}${colyseus ? `; Colyseus ${colyseus} on Node ${node}` : ""}.\n`,
    results.quick && "This was a quick run, with small sizes.\n",
    inMemory && "The database was in memory, so commits cost too little. Set TMPDIR to a folder on a disk.\n",
  ]
    .filter(Boolean)
    .join("\n");
}
