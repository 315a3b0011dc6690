// Runs tests/*.test.ts, or those whose names hold an argument: npm test -- sdk
// Node 18 cannot run TypeScript, so each file is bundled first.

import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const outdir = path.join(root, "node_modules/.cache/wildkeep-tests");
const filters = process.argv.slice(2);
const names = readdirSync(path.join(root, "tests"))
  .filter((name) => name.endsWith(".test.ts"))
  .filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
if (names.length === 0) {
  process.stderr.write(`No test file matches: ${filters.join(" ")}\n`);
  process.exit(2);
}

rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: names.map((name) => `tests/${name}`),
  outdir,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  external: ["playwright-core", "ws"],
  platform: "node",
  format: "esm",
  sourcemap: "inline",
});

const source = path.resolve(process.env.WILDKEEP_SOURCE_DIR ?? path.join(root, "../.."));
const binary = path.resolve(process.env.WILDKEEP_BINARY ?? path.join(source, "build/bin/wildkeep"));
const files = names.map((name) => path.join(outdir, name.replace(/\.ts$/, ".mjs")));
const { status } = spawnSync(process.execPath, ["--enable-source-maps", "--test", "--test-reporter=spec", ...files], {
  stdio: "inherit",
  env: { ...process.env, WILDKEEP_SOURCE_DIR: source, WILDKEEP_BINARY: binary },
});
process.exitCode = status ?? 1;
