// Runs TypeScript files against the built server. Node 18 cannot run TypeScript, so each file is bundled first.

import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

import { build } from "esbuild";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Bundles the files `names` of `folder`, and runs node with what `wordsFor` makes of the bundles' paths. */
export async function run(folder, names, wordsFor) {
  const outdir = path.join(root, `node_modules/.cache/wildkeep-${folder}`);
  rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: names.map((name) => `${folder}/${name}`),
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
  const { status } = spawnSync(process.execPath, ["--enable-source-maps", ...wordsFor(files)], {
    stdio: "inherit",
    env: { ...process.env, WILDKEEP_SOURCE_DIR: source, WILDKEEP_BINARY: binary },
  });
  process.exitCode = status ?? 1;
}
