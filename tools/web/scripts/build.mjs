// Bundles the client and the editor into one flat folder: npm run build -- --outdir DIR

import path from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";
import { parseArgs } from "node:util";

import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const { values } = parseArgs({ options: { outdir: { type: "string" } } });
const outdir = path.resolve(values.outdir ?? path.join(root, "../../build/share/wildkeep/web"));

try {
  await build({
    absWorkingDir: root,
    entryPoints: [
      { in: "client/index.html", out: "index" },
      { in: "client/icon.svg", out: "icon" },
      { in: "client/main.tsx", out: "client" },
      { in: "client/style.css", out: "client" },
      { in: "editor/editor.html", out: "editor" },
      { in: "editor/main.tsx", out: "editor" },
      { in: "editor/style.css", out: "editor" },
    ],
    loader: { ".html": "copy", ".svg": "copy" },
    outdir,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
  });
} catch {
  process.exitCode = 1; // esbuild has already said why.
}
