// The runs of `tools/dev bench`, one at a time. Each part gives a list of reports.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const SAMPLE = path.join(ROOT, "content");
const COLYSEUS = path.join(ROOT, "tools/bench/colyseus");

/** `field` lists the points of the chart, and `headline` is the one that the first table is about. */
export function sizesOf({ quick }) {
  return quick
    ? {
        field: [30, 100],
        headline: 100,
        colyseus: [30, 100],
        slow: 200,
        crowd: 50,
        loot: 50,
        rate: 550,
        sim: 50,
        npcs: 5000,
        battle: 20,
        wilds: 20,
        instances: 20,
      }
    : {
        field: [300, 750, 1500, 3000, 4000, 5000, 6000, 7000],
        headline: 3000,
        colyseus: [300, 500, 750, 1000, 1250, 1500, 2000, 3000],
        slow: 6000,
        crowd: 500,
        loot: 1000,
        rate: 5500,
        sim: 2000,
        npcs: 100_000,
        battle: 500,
        wilds: 500,
        instances: 1000,
      };
}

function say(text) {
  process.stderr.write(`==> ${text}\n`);
}

/** Its output goes to standard error, as the table alone is on standard output. */
function prepare(program, words, cwd = ROOT) {
  const { status, error } = spawnSync(program, words.map(String), { cwd, stdio: ["ignore", 2, 2] });
  if (status !== 0) {
    throw new Error(`${program} ${words.join(" ")} failed${error ? `: ${error.message}` : ""}`);
  }
}

function build(target) {
  prepare("cmake", ["--build", "build", "--target", target]);
}

function installColyseus() {
  const stamp = path.join(COLYSEUS, "node_modules/.installed-from");
  const wanted = readFileSync(path.join(COLYSEUS, "package-lock.json"), "utf8");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== wanted) {
    say("Installing Colyseus");
    prepare("npm", ["ci", "--prefer-offline", "--loglevel=error"], COLYSEUS);
    writeFileSync(stamp, wanted);
  }
  return JSON.parse(wanted).packages["node_modules/@colyseus/core"].version;
}

/** A run that fails is a report too, so that the others still count. */
function report(program, words) {
  say(`${program} ${words.join(" ")}`);
  const { stdout, status, signal } = spawnSync(
    path.join(ROOT, "build/bin", program),
    [...words.map(String), "--json"],
    {
      stdio: ["ignore", "pipe", 2],
      encoding: "utf8",
    },
  );
  const figures = stdout?.startsWith("{") ? JSON.parse(stdout) : {};
  return status === 0 ? figures : { ...figures, failed: `${program} ended with ${signal ?? `status ${status}`}` };
}

function external(name) {
  const folder = process.env.WILDKEEP_EXTERNAL_DIR && path.resolve(process.env.WILDKEEP_EXTERNAL_DIR, "data", name);
  return folder && existsSync(folder) ? folder : undefined;
}

function skipped(name) {
  return [{ skipped: `no data/${name} in WILDKEEP_EXTERNAL_DIR` }];
}

class Runner {
  constructor(results) {
    this.results = results;
    this.sizes = sizesOf(results);
  }

  /** `seconds` is for a full run. */
  play(program, workload, players, seconds, ...more) {
    const warmUp = workload === "send" ? 1 : 6;
    const time = this.results.quick ? ["--seconds", 1, "--warm-up", 0.5] : ["--seconds", seconds, "--warm-up", warmUp];
    return { players, ...report(program, [workload, "--players", players, ...time, ...more]) };
  }

  wildkeep(...words) {
    return this.play("wildkeep-bench", ...words);
  }

  /** With the bare send() of the same frames straight after it, while the machine is in the same mood. */
  field(players, seconds, ...more) {
    const run = this.wildkeep("field", players, seconds, ...more);
    if (run.frames_per_s > 0) {
      const bytes = Math.round((run.bytes_per_client_s * players) / run.frames_per_s);
      run.floor = this.play("bench-peers", "send", players, 5, "--frames", run.frames_per_s, "--bytes", bytes);
      run.failed ??= run.floor.failed;
    }
    return run;
  }

  /** Goes up until it no longer holds 30 Hz. */
  colyseus() {
    this.results.machine.colyseus = installColyseus();
    const runs = [];
    for (const players of this.sizes.colyseus) {
      const run = this.play("bench-peers", "colyseus", players, 10, "--folder", COLYSEUS);
      // Past its limit it may hang up on those who join. With the fewest players, that would be a fault of the set-up.
      const gaveWay = run.failed && runs.length > 0 && !(run.violations > 0);
      runs.push(gaveWay ? { players, held: false, not_held_because: "the run did not finish" } : run);
      if (!runs.at(-1).held) {
        break;
      }
    }
    return runs;
  }

  shard(source) {
    const folder = mkdtempSync(path.join(os.tmpdir(), "wildkeep-uox3-"));
    const world = path.join(folder, "world");
    try {
      prepare("build/bin/wildkeep", ["import", "uox3", source, "--out", world]);
      const minutes = this.results.quick ? 10 : 1440;
      return this.wildkeep("shard", this.sizes.loot, 10, "--content", world, "--day-minutes", minutes);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}

export const PARTS = {
  field: {
    needs: "bench-peers",
    run: (runner) =>
      runner.sizes.field.map((players) => runner.field(players, players === runner.sizes.headline ? 30 : 10)),
  },
  field10: { needs: "bench-peers", run: (runner) => [runner.field(runner.sizes.slow, 20, "--frame-rate", 10)] },
  colyseus: { needs: "bench-peers", run: (runner) => runner.colyseus() },
  crowd: { run: (runner) => [runner.wildkeep("crowd", runner.sizes.crowd, 10)] },
  loot: { run: (runner) => [runner.wildkeep("loot", runner.sizes.loot, 20, "--rate", runner.sizes.rate)] },
  sim: { run: (runner) => [runner.wildkeep("sim", runner.sizes.sim, 20, "--npcs", runner.sizes.npcs)] },
  battle: {
    run: (runner) => [[], ["--effects"]].map((flags) => runner.wildkeep("battle", runner.sizes.battle, 20, ...flags)),
  },
  store: {
    run: ({ results }) => [
      report("wildkeep-bench", ["store", ...(results.quick ? ["--keys", 1000, "--seconds", 0.1] : [])]),
    ],
  },
  instances: {
    run: ({ sizes }) => [report("wildkeep-bench", ["instances", "--instances", sizes.instances, "--content", SAMPLE])],
  },
  wilds: { run: (runner) => [runner.wildkeep("wilds", runner.sizes.wilds, 20, "--content", SAMPLE)] },
  describe: { run: ({ results }) => [report("wildkeep-bench", ["describe", "--seconds", results.quick ? 0.1 : 3])] },
  shard: { run: (runner) => (external("uox3") ? [runner.shard(external("uox3"))] : skipped("uox3")) },
  paths: {
    needs: "bench-paths",
    run: ({ results }) =>
      external("movingai")
        ? [report("bench-paths", [external("movingai"), ...(results.quick ? ["--problems", 3] : [])])]
        : skipped("movingai"),
  },
};

/** Fills `results.runs`, and calls `save` as it goes. */
export function measure(results, parts, save) {
  const cpus = os.cpus();
  results.machine ??= {
    cpu: cpus[0]?.model.trim(),
    cores: os.availableParallelism(),
    gigabytes: Math.round(os.totalmem() / 2 ** 30),
    system: `${os.type()} ${os.release()}`,
    node: process.versions.node,
  };
  save();
  new Set(parts.flatMap((part) => PARTS[part].needs ?? [])).forEach(build);
  const runner = new Runner(results);
  for (const part of new Set(parts)) {
    results.runs[part] = PARTS[part].run(runner);
    save();
  }
}
