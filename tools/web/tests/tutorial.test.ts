// docs/tutorial.md, followed from an empty folder. Its scenario and its expected output are read from the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { it } from "node:test";

import { Session } from "@wildkeep/sdk";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { launchChromium } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const MEADOW = { width: 64, height: 64 };
const PAGE = readFileSync(path.join(process.env.WILDKEEP_SOURCE_DIR ?? "", "docs/tutorial.md"), "utf8");

function wildkeep(...words: string[]): string {
  return execFileSync(process.env.WILDKEEP_BINARY ?? "", words, { encoding: "utf8", stdio: "pipe" });
}

function block(language: string): string {
  const text = PAGE.split(`\`\`\`${language}\n`)[1]?.split("```")[0];
  assert.ok(text);
  return text;
}

async function makeTemplates(mara: Designer): Promise<void> {
  const { page } = mara;
  await mara.tab("Templates");
  await mara.button("New item").click();
  await mara.create("ruby", "Ruby");

  await page.getByRole("button", { name: "Drop tables" }).click();
  await mara.button("New drop table").click();
  await mara.create("wolf_loot");
  await mara.pick("Add a drop", "gold");
  await page.getByRole("group", { name: "gold" }).getByLabel("Quantity").fill("5-10");
  await mara.pick("Add a drop", "ruby");
  await page.getByRole("group", { name: "ruby" }).getByLabel("Chance").fill("25");
  await page.getByRole("row", { name: "Gold 100% 7.5" }).waitFor();
  await page.getByRole("row", { name: "Ruby 25%" }).waitFor();

  await page.getByRole("button", { name: "Mobiles" }).click();
  await mara.button("New mobile").click();
  await mara.create("wolf", "a wolf");
  await mara.enter("Hits", "12");
  await mara.enter("Damage", "1d3");
  await mara.pick("Loot", "wolf_loot");
  await page.getByRole("row", { name: "Ruby 25%" }).waitFor();
}

async function placeThem(mara: Designer): Promise<void> {
  await mara.tab("Map");
  await mara.page.keyboard.press("i");
  await mara.page.getByRole("option", { name: "Ruby" }).click();
  await mara.drag(MEADOW, { x: 29.5, y: 27.5 });
  await mara.field("Once per character").check();
  await mara.page.keyboard.press("g");
  await mara.page.getByRole("option", { name: "a wolf" }).click();
  await mara.drag(MEADOW, { x: 14.5, y: 26.5 }, { x: 21.5, y: 33.5 });
  await mara.reads("At most", "3");
  await mara.enter("Id", "wolf_den");
}

it("the tutorial leads from an empty folder to a published world whose scenarios pass", async (test) => {
  const daemon = new Daemon();
  const browser = await launchChromium();
  test.after(async () => {
    await browser.close();
    await daemon.remove();
  });
  rmSync(daemon.content, { recursive: true });
  assert.match(wildkeep("init", daemon.content), /account add NAME.*\/editor/s);
  assert.match(readFileSync(path.join(daemon.content, "items/things.toml"), "utf8"), /^#:schema \.\.\/\.schemas\/item/);
  daemon.addAdmin("mara", PASSWORD);
  await daemon.start();

  const guest = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
  const faults: string[] = [];
  try {
    await guest.enter("guest");
    const mara = await Designer.open(browser, daemon.address, faults);
    await mara.signIn("mara", PASSWORD);
    await makeTemplates(mara);
    await placeThem(mara);
    await mara.publish();
    const inSight = () => [...guest.view.entities.values()].map((entity) => entity.template_id);
    await until("the guest sees both", () => inSight().includes("ruby") && inSight().includes("wolf"));
  } finally {
    guest.close();
  }
  assert.deepEqual(faults, []);

  daemon.writeContent("scenarios/wolves.yaml", block("yaml"));
  const untimed = (text: string) => text.replace(/^\$.*\n| \(\d+ ticks\)/gm, "");
  assert.equal(untimed(wildkeep("test", daemon.content)), untimed(block("console")));
  const files = PAGE.slice(PAGE.indexOf("| File in")).match(/(?<=`)\w+\/[\w/]+\.\w+(?=`)/g) ?? [];
  assert.equal(files.filter((file) => existsSync(path.join(daemon.content, file))).length, 6);
});
