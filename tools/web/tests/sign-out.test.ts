// Signing out of the game and the editor while the server cannot hear of it, in Chromium against the real server.

import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";

import { Session } from "@wildkeep/sdk";
import type { Browser, BrowserContext, Page } from "playwright-core";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { launchBrowser, SCREEN, Tab } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const UNFINISHED = "The server has not yet ended your session";

describe("signing out", () => {
  const faults: string[] = [];
  let daemon: Daemon;
  let browser: Browser;

  async function isGood(token: string): Promise<boolean> {
    const headers = { Authorization: `Bearer ${token}` };
    return (await fetch(`http://${daemon.address}/api/overseer/status`, { headers })).status !== 401;
  }

  async function logIn(context: BrowserContext, name: string): Promise<{ tab: Tab; token: string }> {
    const tab = await Tab.open(context, daemon.address, faults);
    await tab.signIn("Log in", name, PASSWORD);
    await tab.name();
    const token = JSON.parse((await tab.page.evaluate(() => sessionStorage.getItem("wildkeep.token"))) ?? "") as string;
    assert.ok(await isGood(token));
    return { tab, token };
  }

  async function finishes(page: Page, token: string): Promise<void> {
    await until("the token has ended", async () => !(await isGood(token)));
    await page.getByText(UNFINISHED).waitFor({ state: "detached" });
    assert.ok(!(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).includes(token));
  }

  before(async () => {
    daemon = new Daemon();
    daemon.addAdmin("ada", PASSWORD);
    daemon.addAdmin("pat", PASSWORD, "player");
    daemon.skipClassQuestion();
    await daemon.start();
    browser = await launchBrowser();
  });

  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults, []);
  });

  after(async () => {
    await browser.close();
    await daemon.remove();
  });

  it("of the game ends the token at once", async () => {
    const { tab, token } = await logIn(await browser.newContext({ viewport: SCREEN }), "pat");
    await tab.button("Log out").click();
    await finishes(tab.page, token);
  });

  it("of the game with the server down says so, and a page that is opened later ends the token", async () => {
    const context = await browser.newContext({ viewport: SCREEN });
    const { tab, token } = await logIn(context, "ada");
    await daemon.kill();
    await tab.button("Log out").click();
    await tab.page.getByText(UNFINISHED).waitFor();
    await tab.page.close();
    await daemon.start();
    assert.ok(await isGood(token));
    await finishes((await Tab.open(context, daemon.address, faults)).page, token);
  });

  it("of the editor with no connection says so, and ends the token when it is back", async () => {
    const ada = await Designer.open(browser, daemon.address, faults);
    const login = ada.page.waitForResponse(/api\/login/);
    await ada.signIn("ada", PASSWORD);
    const { token } = (await (await login).json()) as { token: string };
    await ada.sees("No changes");
    await ada.page.context().setOffline(true);
    await ada.button("Sign out").click();
    await ada.sees(UNFINISHED);
    assert.ok(await isGood(token));
    await ada.page.context().setOffline(false);
    await finishes(ada.page, token);
  });

  for (const reloaded of [false, true]) {
    it(`of the game during maintenance ends a player's token${reloaded ? ", after a reload too" : ""}`, async (test) => {
      const { tab, token } = await logIn(await browser.newContext({ viewport: SCREEN }), "pat");
      const admin = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
      await admin.enter("login", { name: "ada", password: PASSWORD });
      test.after(async () => {
        await admin.request("command", { text: ".maintenance off" });
        admin.close();
      });
      await admin.request("command", { text: ".maintenance on" });
      await tab.page.getByText("Reconnecting").waitFor();
      if (reloaded) {
        await tab.page.reload();
      }
      const asked = tab.page.waitForRequest(/api\/logout/);
      await tab.button("Log out").click();
      assert.equal((await asked).headers().authorization, `Bearer ${token}`);
      await finishes(tab.page, token);
    });
  }

  it("is not forced on a guest whom a server on other data does not know", async (test) => {
    const tab = await Tab.open(await browser.newContext({ viewport: SCREEN }), daemon.address, faults);
    await tab.button("Play as a guest").click();
    const name = await tab.name();
    await tab.button("Leave").click();

    const other = new Daemon();
    test.after(() => other.remove());
    other.address = daemon.address;
    await daemon.kill("SIGTERM");
    await other.start();
    await tab.button(`Continue as ${name}`).click();
    await tab.button(`Forget ${name}`).waitFor();
    await other.kill();
    await daemon.start();
    await tab.page.reload();
    await tab.button(`Continue as ${name}`).click();
    assert.equal(await tab.name(), name);
  });
});
