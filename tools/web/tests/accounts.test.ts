// Coming from a studio's site, and keeping a guest's character, in the browser against the real server.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import type { Browser } from "playwright-core";

import { Daemon } from "./support/daemon.js";
import { launchBrowser, SCREEN, Tab } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";

describe("in the browser", () => {
  const faults: string[] = [];
  let daemon: Daemon;
  let browser: Browser;

  before(async () => {
    daemon = new Daemon();
    daemon.skipClassQuestion();
    await daemon.start();
    browser = await launchBrowser();
  });

  after(async () => {
    await browser.close();
    await daemon.remove();
    assert.deepEqual(faults, []);
  });

  it("a site's token enters the game and leaves the address, and a bad one signs nobody out", async () => {
    const key = daemon.run("key", "add", "site").trim();
    const tokenFor = async (name: string) => {
      const response = await fetch(`http://${daemon.address}/api/sessions`, {
        method: "POST",
        headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
        body: JSON.stringify({ external_id: name, name }),
      });
      return ((await response.json()) as { token: string }).token;
    };
    const context = await browser.newContext({ viewport: SCREEN });
    const tab = await Tab.open(context, daemon.address, faults);
    const page = tab.page.url();
    for (const name of ["wren", "odo"]) {
      await tab.page.evaluate((address) => location.assign(address), `${page}#token=${await tokenFor(name)}`);
      await tab.panel("Status").getByText(name).waitFor();
      assert.equal(tab.page.url(), page);
    }
    await tab.page.evaluate((address) => location.assign(address), `${page}#token=stale`);
    await tab.page.getByText("That token is unknown or has lapsed").waitFor();
    await tab.page.reload();
    assert.equal(await tab.name(), "odo");
    await context.close();
  });

  it("a guest keeps its character under a name, and logs in with that afterwards", async () => {
    const tab = await Tab.open(await browser.newContext({ viewport: SCREEN }), daemon.address, faults);
    await tab.button("Play as a guest").click();
    daemon.run("console", `.give ruby 3 ${await tab.name()}`);
    await tab.button("Help").click();
    await tab.button("Keep this character").click();
    const panel = tab.panel("Keep this character");
    await panel.getByLabel("New password").fill(PASSWORD);
    await panel.getByLabel("The new one again").fill(PASSWORD);
    await panel.getByLabel("Name").fill("ada the bold");
    await panel.getByLabel("Name").press("Enter");
    await panel.getByRole("alert").getByText("A name is").waitFor();
    await panel.getByLabel("Name").fill("ada");
    await panel.getByLabel("Name").press("Enter");
    await until("the plaque has the new name", async () => (await tab.name()) === "ada");

    await tab.button("Log out").click();
    await tab.button("Play as a guest").waitFor();
    await tab.signIn("Log in", "ada", PASSWORD);
    await tab.name();
    assert.ok((await tab.pack()).includes("Ruby ×3"));
  });
});
