// docs/tutorial.md, followed from an empty folder. Its scenario and its expected output are read from the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { it } from "node:test";

import { Session, type DialogueMessage } from "@wildkeep/sdk";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { launchBrowser } from "./support/tab.js";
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

async function makeHermit(mara: Designer): Promise<void> {
  await mara.tab("Templates");
  await mara.begin("Mobiles", "mobile", "hermit", "Ida the hermit");
  await mara.field("Friendly").check();
  await mara.tab("Map");
  await mara.page.keyboard.press("g");
  await mara.page.getByRole("option", { name: "Ida the hermit" }).click();
  await mara.drag(MEADOW, { x: 30.5, y: 31.5 }, { x: 31.5, y: 32.5 });
  await mara.enter("At most", "1");
}

async function makeQuestAndShop(mara: Designer): Promise<void> {
  await mara.tab("Templates");
  await mara.begin("Quests", "quest", "apples", "Windfalls");
  await mara.pick("Giver", "hermit");
  await mara.enter("Thanks", "Just what I needed.");
  await mara.button("Add a stage").click();
  await mara.field("Kind").selectOption({ label: "Collect" });
  await mara.pick("Target", "apple");
  await mara.enter("Count", "4");
  await mara.within("Reward").pick("Give", "gold");
  await mara.enter("Quantity", "10");

  await mara.begin("Shops", "shop", "stall", "Ida's Stall");
  await mara.pick("NPCs", "hermit");
  await mara.pick("Add to Sells", "sword");
  await mara.enter("Price", "8");
}

async function addChoice(node: Designer, number: number, text: string): Promise<Designer> {
  await node.button("Add a choice").click();
  const choice = node.within(`Choice ${number}`);
  await choice.enter("Player says", text);
  return choice;
}

async function makeDialogue(mara: Designer): Promise<void> {
  const [hello, ask] = [mara.within("Node hello"), mara.within("Node ask")];
  await mara.begin("Dialogues", "dialogue", "hermit");
  await mara.pick("NPCs", "hermit");
  await hello.enter("NPC says", "Good day, {player}.");
  const browse = await addChoice(hello, 1, "What do you sell?");
  await browse.button("Actions").click();
  await browse.field("Add a field").selectOption({ label: "Open" });
  await browse.field("Open").selectOption({ label: "shop" });
  const help = await addChoice(hello, 2, "Can I help?");
  await help.pick("Next", "ask");
  await help.button("Add the node ask").click();

  await ask.enter("NPC says", "Bring me four apples.");
  const agree = await addChoice(ask, 1, "I will.");
  await agree.button("Actions").click();
  await agree.field("Add a field").selectOption({ label: "Start quest" });
  await agree.pick("Start quest", "apples");
  await mara.button("Check the draft").click();
  await mara.sees('the node "ask" is a dead end');
  await addChoice(ask, 2, "Not now.");
  await mara.button("Check the draft").click();
  await mara.sees("The server found none.");
}

async function playQuestAndShop(guest: Session): Promise<void> {
  const said: DialogueMessage[] = [];
  let shopName: string | undefined;
  guest.on("dialogue", (message) => said.push(message));
  guest.on("shop", ({ name }) => (shopName = name));
  const find = (id: string) =>
    until(`${id} is in sight`, () => [...guest.view.entities.values()].find((entity) => entity.template_id === id));
  const has = (id: string) => guest.view.pack.find((stack) => stack.template_id === id)?.quantity ?? 0;
  const hear = (text: RegExp) =>
    until(`Ida says ${text}`, () => said.splice(0).find((one) => text.test(one.text ?? "")));
  const answer = async (heard: RegExp, text: string) => {
    const { choices, offer = 0 } = await hear(heard);
    await guest.request("choose", { choice: choices.findIndex((choice) => choice.text.includes(text)) + 1, offer });
  };
  const walkTo = async (id: string) => {
    const entity = await find(id);
    const goal = guest.position(entity);
    await guest.request("move", { x: goal.x, y: goal.y });
    await until(`the guest is by ${id}`, () => {
      const here = guest.self && guest.position(guest.self);
      return here !== undefined && Math.hypot(here.x - goal.x, here.y - goal.y) < 1;
    });
    return entity.id;
  };
  const talk = async () => guest.request("talk", { target: (await find("hermit")).id });

  await talk();
  await answer(/^Good day, \w/, "Can I help?");
  await answer(/four apples/, "I will.");
  await guest.request("pickup", { target: await walkTo("apple") });
  await until("the guest has four apples", () => has("apple") === 4);
  await talk();
  await answer(/^Good day/, "Windfalls");
  await hear(/^Just what I needed/);
  await until("the quest has paid", () => has("gold") === 10 && has("apple") === 0);
  await talk();
  await answer(/^Good day/, "What do you sell?");
  assert.equal(await until("the shop opens", () => shopName), "Ida's Stall");
  await guest.request("buy", { template_id: "sword" });
  await until("the sword is paid for", () => has("sword") === 1 && has("gold") === 2);
}

it("the tutorial leads from an empty folder to a world whose scenarios pass, and whose quest and shop work", async (test) => {
  const daemon = new Daemon();
  const browser = await launchBrowser();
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

    daemon.writeContent("scenarios/wolves.yaml", block("yaml"));
    const untimed = (text: string) => text.replace(/^\$.*\n| \(\d+ ticks\)/gm, "");
    assert.equal(untimed(wildkeep("test", daemon.content)), untimed(block("console")));

    await makeHermit(mara);
    await makeQuestAndShop(mara);
    await makeDialogue(mara);
    await mara.publish();
    await playQuestAndShop(guest);
  } finally {
    guest.close();
  }
  assert.deepEqual(faults, []);

  const files = PAGE.slice(PAGE.indexOf("| File in")).match(/(?<=`)\w+\/[\w/]+\.\w+(?=`)/g) ?? [];
  assert.equal(files.filter((file) => existsSync(path.join(daemon.content, file))).length, 9);
});
