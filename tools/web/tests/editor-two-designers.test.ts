// Two designers in their browsers on one sample world: one renames what the other is editing.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";

import type { Browser } from "playwright-core";

import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { steps } from "./support/steps.js";
import { launchBrowser } from "./support/tab.js";

const PASSWORD = "long enough";

describe("two designers", () => {
  const faults: string[] = [];
  const daemon = new Daemon();
  const step = steps(faults);
  let browser: Browser | undefined;
  let ann: Designer;
  let bob: Designer;

  const onDisk = (name: string) => readFileSync(path.join(daemon.content, name), "utf8");

  async function atGold(name: string): Promise<Designer> {
    const designer = await Designer.open(browser ?? assert.fail(), daemon.address, faults);
    await designer.signIn(name, PASSWORD);
    await designer.tab("Templates");
    await designer.page.getByRole("searchbox").fill("gold");
    await designer.page.getByRole("option").first().click();
    await designer.reads("Id", "gold");
    return designer;
  }

  before(async () => {
    daemon.writeContent("world.toml", onDisk("world.toml").replace(/^currency = .*\n/m, ""));
    ["ann", "bob"].forEach((name) => daemon.addAdmin(name, PASSWORD));
    await daemon.start();
    browser = await launchBrowser();
    [ann, bob] = await Promise.all([atGold("ann"), atGold("bob")]);
  });

  after(async () => {
    await browser?.close();
    await daemon.remove();
  });

  step("one renames the currency, with its default and its sprite", async () => {
    await bob.enter("Name", "old coin");
    await ann.sees("world.toml, as its default currency");
    await ann.enter("Id", "crown");
    await ann.sees(/The old id is left in: Perhaps/);
    await ann.publish();
    assert.match(onDisk("world.toml"), /^currency = "crown"/m);
    assert.ok(existsSync(path.join(daemon.content, "sprites/item.crown.svg")));
  });

  step("the other's edit of it outlasts a reload of the page, and both are kept", async () => {
    await bob.sees("Draft saved");
    await bob.page.reload();
    await bob.publish();
    assert.match(onDisk("items/treasure.toml"), /id = "crown"\nname = "old coin"/);
  });

  step("what is cut and pasted keeps its id", async () => {
    await ann.jumpTo("stall-apples");
    await ann.page.keyboard.press("Control+x");
    await ann.page.keyboard.press("Control+v");
    await ann.reads("Id", "stall-apples");
  });
});
