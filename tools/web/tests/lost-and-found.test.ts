// The lost and found, in Chromium against the real server.

import assert from "node:assert/strict";
import { it } from "node:test";

import { Daemon } from "./support/daemon.js";
import { launchBrowser, SCREEN, Tab } from "./support/tab.js";

const PASSWORD = "a long password";
const BOX = 'name = "Box"\nmax_items = 9\ndecay_minutes = 0.1\n';

it("what was in a chest that decayed is under the pack, also after a reload, until it has all been taken", async (test) => {
  const faults: string[] = [];
  const daemon = new Daemon();
  test.after(() => daemon.remove());
  daemon.writeContent("items/box.toml", BOX);
  daemon.addAdmin("ada", PASSWORD);
  daemon.skipClassQuestion();
  await daemon.start();
  const browser = await launchBrowser();
  test.after(() => browser.close());
  const tab = await Tab.open(await browser.newContext({ viewport: SCREEN }), daemon.address, faults);
  await tab.signIn("Log in", "ada", PASSWORD);
  await tab.name();

  const run = async (command: string, reply: RegExp) => {
    await tab.type(command);
    await tab.logs(reply);
  };
  await run(".give gold 500", /You get Gold/);
  await run(".give ruby", /You get Ruby/);
  await run(".give box", /You get Box/);
  await tab.button("Pack").click();
  const [pack, panel] = [tab.panel("Pack"), tab.panel("Lost and found")];
  await pack.waitFor();
  assert.equal(await panel.count(), 0);
  // All in one moment, so that the box cannot decay half filled.
  await tab.page.getByLabel("Chat").evaluate((line: HTMLInputElement) => {
    for (line.value of ["/drop box", "/put gold in box", "/put ruby in box", "/put loaf in box"]) {
      line.form?.requestSubmit();
    }
  });
  await panel.getByText("×500").waitFor();

  await tab.page.reload();
  await tab.button("Pack").click();
  await tab.button("Take Gold").dblclick();
  await pack.getByText("×500").waitFor();
  await panel.getByText("Gold").waitFor({ state: "detached" });
  assert.equal(await panel.getByRole("listitem").count(), 2);
  await tab.button("Take all").click();
  await panel.waitFor({ state: "detached" });
  await tab.button("Close").click();
  assert.deepEqual((await tab.pack()).sort(), ["Crusty Loaf ×2", "Gold ×500", "Ruby"]);
  assert.deepEqual(faults, []);
});
