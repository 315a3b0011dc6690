// Runs tests/*.test.ts, or those whose names hold an argument: npm test -- sdk

import { readdirSync } from "node:fs";
import path from "node:path";
import process from "node:process";

import { root, run } from "./run.mjs";

const filters = process.argv.slice(2);
const names = readdirSync(path.join(root, "tests"))
  .filter((name) => name.endsWith(".test.ts"))
  .filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
if (names.length === 0) {
  process.stderr.write(`No test file matches: ${filters.join(" ")}\n`);
  process.exit(2);
}

await run("tests", names, (files) => ["--test", "--test-reporter=spec", ...files]);
