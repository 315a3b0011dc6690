// Measures prediction through a slow proxy: node scripts/bench.mjs [--seconds 60] [--round-trip 150] [--jitter 30]

import process from "node:process";

import { run } from "./run.mjs";

await run("bench", ["prediction.ts"], (files) => [...files, ...process.argv.slice(2)]);
