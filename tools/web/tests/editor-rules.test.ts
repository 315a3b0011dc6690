// A designer adds rules to the sample world, in Chromium against the real server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";

import type { Browser } from "playwright-core";

import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { steps } from "./support/steps.js";
import { launchBrowser } from "./support/tab.js";

const PASSWORD = "a long password";
const INN_FILE = "interiors/inn.yaml";
const INN = { width: 17, height: 11 };

describe("with a world's rules, the editor", () => {
  const faults: string[] = [];
  const daemon = new Daemon();
  let browser: Browser | undefined;
  let mara: Designer;

  const step = steps(faults);
  const onDisk = (name: string) => readFileSync(path.join(daemon.content, name), "utf8");

  async function addTo(table: string, key: string, value: string): Promise<void> {
    await mara.field(`Add to ${table}`).selectOption({ label: key });
    await mara.page.getByRole("group", { name: table }).getByLabel(key, { exact: true }).fill(value);
  }

  before(async () => {
    daemon.addAdmin("mara", PASSWORD);
    await daemon.start();
    browser = await launchBrowser();
    mara = await Designer.open(browser, daemon.address, faults);
    await mara.signIn("mara", PASSWORD);
  });

  after(async () => {
    await browser?.close();
    await daemon.remove();
  });

  step("makes an effect, an ability, a class and gear, from the world's stats and resources", async () => {
    await mara.tab("Templates");
    await mara.begin("Effects", "effect", "tipsy");
    await addTo("Multiply", "Speed", "0.5");
    await mara.begin("Abilities", "ability", "toast");
    await addTo("Cost", "Mana", "5");
    await mara.field("Add a field").selectOption("effect");
    await mara.pick("Effect", "tipsy");
    await mara.begin("Classes", "class", "brewer");
    await addTo("Per level", "Max Mana", "1.5");
    await mara.pick("Abilities", "toast");
    await mara.enter("Level for toast", "2");
    await mara.begin("Items", "item", "tankard");
    await mara.field("Slot").selectOption({ label: "offhand" });
    await mara.field("Add a field").selectOption("requires");
    await addTo("Requires", "Level", "2");
    await mara.field("Add to Requires").selectOption("class");
    await mara.pick("Class", "brewer");
    await mara.publish();
    assert.match(onDisk("effects/custom.toml"), /speed = 0.5/);
    assert.match(onDisk("abilities/custom.toml"), /mana = 5/);
    assert.match(onDisk("classes/custom.toml"), /ability = "toast",?\s+level = 2/);
    assert.match(onDisk("items/custom.toml"), /class = \["brewer"\]/);
  });

  step("places an object and a trigger, and moves and stretches them", async () => {
    await mara.tab("Map");
    await mara.field("Map or interior").selectOption(INN_FILE);
    await mara.take("Object");
    await mara.drag(INN, { x: 8.5, y: 10.5 });
    await mara.enter("Sprite", "sign");
    await mara.enter("Text", "Ale\nand beds");
    await mara.page.keyboard.press("ArrowLeft");
    await mara.reads("X", "7.5");
    await mara.take("Trigger");
    await mara.drag(INN, { x: 8.5, y: 7.5 });
    await mara.pick("Effect", "tipsy");
    await mara.reads("X", "8");
    await mara.take("Select");
    await mara.drag(INN, { x: 9, y: 7.5 }, { x: 11, y: 7.5 });
    await mara.reads("X2", "10");
    assert.equal(await mara.field("X").count(), 0);
    await mara.publish();
    assert.match(onDisk(INN_FILE), /effect: tipsy/);
  });

  step("renames an effect wherever it is used", async () => {
    await mara.tab("Templates");
    await mara.shelf("Effects");
    await mara.page.getByRole("option", { name: "tipsy" }).click();
    const uses = mara.page.getByRole("region", { name: "Used by" }).getByRole("button");
    await mara.reads("Id", "tipsy");
    await uses.first().waitFor();
    assert.equal(await uses.count(), 2);
    await mara.enter("Id", "merry");
    await mara.publish();
    assert.match(onDisk("effects/custom.toml"), /renamed_from = "tipsy"/);
    assert.match(onDisk("abilities/custom.toml"), /effect = "merry"/);
    assert.match(onDisk(INN_FILE), /effect: merry/);
  });
});
