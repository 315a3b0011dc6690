// A designer changes the sample world's dialogues, quests, shops and recipes, in Chromium against the real server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";

import type { Browser } from "playwright-core";

import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { outwaitHold } from "./support/presses.js";
import { steps } from "./support/steps.js";
import { launchBrowser } from "./support/tab.js";

const PASSWORD = "a long password";
const HERBALIST = "dialogues/herbalist.yaml";
const QUESTS = "quests/village.toml";

describe("with dialogues, quests, shops and recipes, the editor", () => {
  const faults: string[] = [];
  const daemon = new Daemon();
  let browser: Browser | undefined;
  let mara: Designer;

  const step = steps(faults);
  const onDisk = (name: string) => readFileSync(path.join(daemon.content, name), "utf8");
  const usedBy = async () => {
    const uses = mara.page.getByRole("region", { name: "Used by" }).getByRole("button");
    await uses.first().waitFor();
    return uses.allInnerTexts();
  };

  async function open(plural: string, id: string): Promise<void> {
    await mara.shelf(plural);
    await mara.page.getByRole("searchbox").fill(id);
    await mara.page.getByRole("searchbox").press("ArrowUp");
    await mara.reads("Id", id);
    await outwaitHold(mara.page);
  }

  async function offered(where: Designer, label: string): Promise<string> {
    await where.field(label).click();
    const options = await mara.page.getByRole("listbox", { name: "Choices" }).innerText();
    await where.field(label).press("Escape");
    return options.replace(/\s+/g, " ");
  }

  before(async () => {
    daemon.addAdmin("mara", PASSWORD);
    await daemon.start();
    browser = await launchBrowser();
    mara = await Designer.open(browser, daemon.address, faults);
    await mara.signIn("mara", PASSWORD);
    await mara.tab("Templates");
  });

  after(async () => {
    await browser?.close();
    await daemon.remove();
  });

  step("offers a dialogue's own nodes, and renames one in that dialogue alone", async () => {
    await open("Dialogues", "reeve");
    assert.equal(await offered(mara.within("Node directions"), "Next"), "directions hello");
    await mara.button("Check the draft").click();
    await mara.sees("The server found none.");
    await open("Dialogues", "herbalist");
    await mara.within("Node hello").enter("Node id", "greeting");
    await mara.within("Node stew").button("Move choice 2 up").click();
    await mara.within("Node stew").within("Choice 1").reads("Next", "greeting");
    await mara.within("Node greeting").button("dusk").click();
    await mara.publish();
    assert.doesNotMatch(onDisk(HERBALIST), /hello/);
    assert.match(onDisk(HERBALIST), /midnight, dusk/);
    assert.match(onDisk("dialogues/reeve.yaml"), /next: hello/);
  });

  step("asks for a quest's stage, and follows the stage and the quest when they are renamed", async () => {
    const test = mara.within("Node waiting").within("mushrooms");
    assert.equal(await offered(test, "Stage"), "gather");
    await test.pick("Stage", "gather");
    await open("Quests", "mushrooms");
    assert.deepEqual(await usedBy(), [
      "Dialogue herbalist, node stew",
      "Dialogue herbalist, node waiting",
      "scenarios/play_herbalist.yaml",
    ]);
    await mara.enter("Stage id", "pick");
    await mara.enter("Id", "buns");
    await mara.publish();
    assert.match(onDisk(HERBALIST), /quest: buns, stage: pick/);
    assert.match(onDisk(HERBALIST), /finish_quest: buns/);
    assert.match(onDisk(QUESTS), /renamed_from = "mushrooms"/);
  });

  step("makes a recipe at a station, and a quest to follow it", async () => {
    await mara.begin("Recipes", "recipe", "omelette");
    await mara.pick("Station", "cooking p");
    await mara.pick("Add to Ingredients", "egg");
    await mara.within("egg").enter("Quantity", "2");
    await mara.pick("Add to Makes", "cheese");
    await open("Quests", "rats");
    assert.match(await offered(mara, "Reveal"), /reeves-purse/);
    await mara.button("Add an objective").click();
    await mara.within("Objective 2").field("Kind").selectOption({ label: "Craft" });
    await mara.within("Objective 2").pick("Target", "omel");
    await open("Recipes", "omelette");
    await mara.enter("Id", "curds");
    await mara.publish();
    assert.match(onDisk("recipes/custom.toml"), /station = "cooking_pot"/);
    assert.match(onDisk(QUESTS), /craft = "curds"/);
  });

  step("follows an item, a mobile and things on the map when they are renamed", async () => {
    await open("Items", "egg");
    await mara.enter("Id", "hens_egg");
    await open("Mobiles", "pedlar");
    await mara.enter("Id", "tam");
    for (const id of ["hay-yard", "reeves-purse", "cooking_pot"]) {
      await mara.jumpTo(id);
      await mara.enter("Id", `old-${id}`);
    }
    await mara.publish();
    assert.match(onDisk("shops/pedlar.toml"), /id = "pedlar".*npcs = \["tam"\].*item = "hens_egg"/s);
    assert.match(onDisk("recipes/village.toml"), /"bread", "hens_egg".*station = "old-cooking_pot"/s);
    assert.match(onDisk(QUESTS), /talk = "tam".*reach = "old-hay-yard".*"old-reeves-purse"/s);
  });

  step("warns of a money loop that a recipe causes in a shop's file", async () => {
    await mara.tab("Templates");
    await open("Recipes", "stew");
    await mara.within("Makes").enter("Quantity", "5");
    await mara.button("Publish").click();
    await mara.dialog.getByText('players can make "gold" from nothing').waitFor();
    await mara.button("Discard all").click();
    await mara.page.keyboard.press("Escape");
  });

  step("says what still uses a node or a quest that is deleted", async () => {
    await open("Dialogues", "herbalist");
    await mara.button("Remove node lantern").click();
    await mara.sees("lantern is deleted, but still used by: Dialogue herbalist, node waiting.");
    await open("Quests", "errands");
    await mara.button("Delete").click();
    await mara.sees("errands is deleted, but still used by: Quest rats; scenarios/play_first_day.yaml; Perhaps");
    await mara.button("Publish").click();
    await mara.sees("The world would not load: 2 errors.");
  });
});
