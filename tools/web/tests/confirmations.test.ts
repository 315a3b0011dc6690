// The editor's presses that cannot be taken lightly, in Chromium against the real server. Each step builds on the last.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";

import { Session } from "@wildkeep/sdk";
import type { Browser } from "playwright-core";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { atOneMoment, centreOf } from "./support/presses.js";
import { steps } from "./support/steps.js";
import { launchBrowser } from "./support/tab.js";

const PASSWORD = "a long password";

describe("in the editor's dialogs", () => {
  const faults: string[] = [];
  /** The routes of the requests that had `force`. */
  const forced: string[] = [];
  const players: Session[] = [];
  let daemon: Daemon;
  let browser: Browser | undefined;
  let mara: Designer;

  const step = steps(faults);
  const exists = (file: string) => existsSync(path.join(daemon.content, file));

  async function give(item: string, name: string): Promise<void> {
    await players[0]?.request("command", { text: `.give ${item} 1 ${name}` });
  }

  async function deleteItem(name: string): Promise<void> {
    await mara.tab("Templates");
    await mara.page.getByRole("searchbox").fill(name);
    await mara.page.getByRole("option", { name }).click();
    await mara.button("Delete").click();
  }

  async function names(who: RegExp): Promise<void> {
    await mara.dialog.getByRole("alert").filter({ hasText: who }).waitFor();
  }

  before(async () => {
    daemon = new Daemon();
    // So long that the dialog fills the window, and a discarded file's place goes to the next.
    const comments = "# A line.\n".repeat(60);
    for (const name of ["Abacus", "Amulet", "Cameo"]) {
      daemon.writeContent(`items/${name.toLowerCase()}.toml`, `${comments}name = "${name}"\n`);
    }
    daemon.addAdmin("mara", PASSWORD);
    daemon.addAdmin("alice", PASSWORD);
    daemon.addAdmin("bob", PASSWORD, "player");
    await daemon.start();
    for (const name of ["alice", "bob"]) {
      const player = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
      players.push(player);
      await player.enter("login", { name, password: PASSWORD });
    }
    browser = await launchBrowser();
    mara = await Designer.open(browser, daemon.address, faults);
    mara.page.on("request", (request) => request.postData()?.includes('"force":true') && forced.push(request.url()));
    await mara.signIn("mara", PASSWORD);
  });

  after(async () => {
    players.forEach((player) => player.close());
    await browser?.close();
    await daemon.remove();
  });

  step("a double click on Discard discards one file", async () => {
    await deleteItem("Abacus");
    await deleteItem("Amulet");
    await mara.button("Publish").click();
    const { x, y } = await centreOf(mara.button("Discard").first());
    await atOneMoment(mara.page, async () => {
      await mara.page.mouse.click(x, y);
      await mara.sees("changes to 1 file");
      assert.ok(await mara.button("Discard").isDisabled());
      await mara.page.mouse.click(x, y);
    });
    await mara.dialog.getByRole("region", { name: "items/amulet.toml" }).waitFor();
  });

  step(
    "a double click on Publish now forces nothing, when a player has come by the item since the review",
    async () => {
      await give("amulet", "alice");
      const { x, y } = await centreOf(mara.button("Publish now"));
      await atOneMoment(mara.page, async () => {
        await mara.page.mouse.click(x, y);
        await names(/amulet.*alice/);
        await mara.page.mouse.click(x, y);
        await mara.page.keyboard.press("Enter");
      });
      assert.ok(await mara.button("Publish now").isDisabled());
      assert.deepEqual(forced, []);
      await mara.button("Close").click();
    },
  );

  step("the review names whose items would go before any click", async () => {
    await mara.button("Publish").dblclick({ delay: 100 });
    await names(/amulet.*alice/);
    assert.ok(await mara.button("Publish now").isDisabled());
    assert.deepEqual(forced, []);
  });

  step("Publish anyway takes only the items that were named", async () => {
    await give("amulet", "bob");
    await mara.button("Publish anyway").click();
    await names(/alice, bob/);
    assert.ok(exists("items/amulet.toml"));
    await mara.button("Publish anyway").click();
    await mara.sees("It is live");
    assert.ok(!exists("items/amulet.toml"));
  });

  step("a rollback also names whose items would go before any click", async () => {
    await mara.button("Roll back the last publish").click();
    await mara.button("Roll back").dblclick();
    await mara.sees("Rolled back");
    assert.ok(exists("items/amulet.toml"));

    await mara.button("Roll back the last publish").click();
    await names(/amulet.*alice, bob/);
    assert.ok(await mara.button("Roll back").isDisabled());
    await mara.button("Roll back anyway").click();
    await mara.dialog.waitFor({ state: "detached" });
    assert.ok(!exists("items/amulet.toml"));
  });

  step("a draft outlives a change of the world's name", async () => {
    await deleteItem("Cameo");
    await mara.sees("Draft saved");
    const world = readFileSync(path.join(daemon.content, "world.toml"), "utf8");
    daemon.writeContent("world.toml", world.replace(/^name = .*/m, 'name = "Elsewhere"'));
    await players[0]?.request("command", { text: ".reload" });
    await mara.page.reload();
    await mara.page.getByRole("button", { name: "Use the draft of" }).click();
    await mara.sees("Draft saved · 1 file");
    await mara.page.reload();
    await mara.publish();
    assert.ok(!exists("items/cameo.toml"));
    assert.equal(await mara.page.getByRole("button", { name: "Use the draft of" }).count(), 0);
  });
});
