// The SDK as its users get it: packed, installed, and running the manual's bot.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, it } from "node:test";
import { promisify } from "node:util";

import { Daemon } from "./support/daemon.js";

const run = promisify(execFile);
const source = process.env.WILDKEEP_SOURCE_DIR ?? "";
const web = path.join(source, "tools/web");
const folder = mkdtempSync(path.join(tmpdir(), "wildkeep-sdk-"));
const daemon = new Daemon();

after(async () => {
  await daemon.remove();
  rmSync(folder, { recursive: true, force: true });
});

it("the manual's bot runs from the packed SDK", async () => {
  // A copy, so that the checkout gets no dist/.
  const [copy, bot] = [path.join(folder, "web"), path.join(folder, "bot")];
  cpSync(path.join(web, "sdk"), path.join(copy, "sdk"), { recursive: true });
  cpSync(path.join(web, "tsconfig.json"), path.join(copy, "tsconfig.json"));
  symlinkSync(path.join(web, "node_modules"), path.join(copy, "node_modules"));
  mkdirSync(bot);
  await run("npm", ["pack", "--pack-destination", folder], { cwd: path.join(copy, "sdk") });

  const manual = readFileSync(path.join(source, "docs/sdk.md"), "utf8");
  const archive = /wildkeep-sdk-\S+\.tgz/.exec(manual)?.[0] ?? "";
  await run("npm", ["install", "--offline", "--no-audit", "--prefix", bot, path.join(folder, archive)], { cwd: bot });
  symlinkSync(path.join(web, "node_modules/ws"), path.join(bot, "node_modules/ws"));
  writeFileSync(path.join(bot, "bot.mjs"), /```js\n(.*?)```/s.exec(manual)?.[1] ?? "");
  assert.match(readFileSync(path.join(bot, "node_modules/@wildkeep/sdk/dist/session.d.ts"), "utf8"), /class Session/);

  await daemon.start();
  const { stdout } = await run(process.execPath, ["bot.mjs", `ws://${daemon.address}/ws`], { cwd: bot });
  assert.equal(stdout.match(/^Took \d+ /gm)?.length, 3, stdout);
});
