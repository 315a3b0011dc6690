// `tools/dev bench`: measures Wildkeep and its peers in one run, and prints the table. See ../README.md.

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";

import { drawChart } from "./chart.mjs";
import { measure, PARTS, ROOT } from "./measure.mjs";
import { describe } from "./table.mjs";

const CHART = path.join(ROOT, "docs/performance.svg");
const USAGE = `Usage: tools/dev bench [PART...] [FLAG...]

Measures Wildkeep beside its peers on loopback, in about ten minutes, and prints Markdown.
The parts are ${Object.keys(PARTS).join(", ")}; by default, all.

  --quick      Small and short, to see that it all runs.
  --save FILE  Also keep every figure, as JSON.
  --from FILE  Start from figures that were kept, and measure only the parts that are named.
  --chart      Draw CPU against players in docs/performance.svg.

WILDKEEP_EXTERNAL_DIR names the folder that holds data/uox3 and data/movingai. Their rows are skipped without it.
Exits with 1 if a run fails or its bots see a wrong world.
`;

function stop(status, message) {
  process.stderr.write(`error: ${message}\n${status === 2 ? `\n${USAGE}` : ""}`);
  process.exit(status);
}

function readFlags() {
  const [flag, file] = [{ type: "boolean" }, { type: "string" }];
  const options = { quick: flag, chart: flag, save: file, from: file, help: { ...flag, short: "h" } };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((part) => !Object.hasOwn(PARTS, part));
    return unknown === undefined ? { ...values, parts: positionals } : stop(2, `there is no part "${unknown}"`);
  } catch (error) {
    return stop(2, error.message);
  }
}

function readResults(file) {
  try {
    const results = JSON.parse(readFileSync(file, "utf8"));
    return results.machine && results.runs ? results : stop(1, `${file} was not written by --save`);
  } catch (error) {
    return stop(1, `cannot read ${file}: ${error.message}`);
  }
}

const flags = readFlags();
if (flags.help) {
  process.stdout.write(USAGE);
  process.exit(0);
}

const results = flags.from ? readResults(flags.from) : { quick: flags.quick ?? false, runs: {} };
if (flags.quick && !results.quick) {
  stop(2, `${flags.from} holds full runs, which do not mix with --quick`);
}
const parts = flags.parts.length > 0 || flags.from ? flags.parts : Object.keys(PARTS);
const save = () => flags.save && writeFileSync(flags.save, `${JSON.stringify(results, null, 2)}\n`);
try {
  measure(results, parts, save);
  process.stdout.write(describe(results));
  if (flags.chart) {
    writeFileSync(CHART, drawChart(results));
    process.stderr.write(`Drew ${path.relative(".", CHART)}\n`);
  }
} catch (error) {
  stop(1, error.message);
}
const runs = Object.values(results.runs).flat();
process.exitCode = runs.some((run) => run.failed || run.violations > 0) ? 1 : 0;
