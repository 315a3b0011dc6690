// The lost and found's panel, in Chromium. The test adds the storage's messages to those of the real server.

import assert from "node:assert/strict";
import { it } from "node:test";

import type { Request, Stack } from "@wildkeep/sdk";

import { Daemon } from "./support/daemon.js";
import { stack } from "./support/samples.js";
import { launchChromium, SCREEN, Tab } from "./support/tab.js";

it("the lost and found is under the pack while it holds anything, to take a stack or all", async (test) => {
  const faults: string[] = [];
  const daemon = new Daemon();
  test.after(() => daemon.remove());
  await daemon.start();
  const browser = await launchChromium();
  test.after(() => browser.close());
  const context = await browser.newContext({ viewport: SCREEN });

  const reclaimed: unknown[] = [];
  let held: Stack[] = [stack(901, "Gold", 500), stack(902, "Ruby", 1), stack(903, "Apple", 3)];
  let tell = () => undefined as unknown;
  await context.routeWebSocket(/\/ws$/, (page) => {
    const server = page.connectToServer();
    tell = () => page.send(JSON.stringify({ type: "storage", name: "lost_and_found", items: held }));
    page.onMessage((message) => {
      const { id, op, item } = JSON.parse(String(message)) as Request;
      if (op !== "reclaim") {
        server.send(message);
        return;
      }
      reclaimed.push(item);
      held = held.filter((one) => item !== undefined && one.id !== item);
      tell();
      page.send(JSON.stringify({ type: "reply", id, ok: true }));
    });
  });

  const tab = await Tab.open(context, daemon.address, faults);
  await tab.button("Play as a guest").click();
  await tab.button("Pack").click();
  await tab.panel("Pack").waitFor();
  const panel = tab.panel("Lost and found");
  assert.equal(await panel.count(), 0);
  tell();
  await tab.button("Take Gold").dblclick();
  await panel.getByText("Gold").waitFor({ state: "detached" });
  await tab.button("Take all").click();
  await panel.waitFor({ state: "detached" });
  assert.deepEqual(reclaimed, [901, undefined]);
  assert.deepEqual(faults, []);
});
