// A newcomer's first day with no typed command, in Chromium against the real server. Each step starts where the last ended.
// Set WILDKEEP_SCREENSHOTS to a folder to get a picture of each panel at each size of screen.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";

import { Session, type Entity, type Point } from "@wildkeep/sdk";
import type { Browser, Locator } from "playwright-core";
import { WebSocket } from "ws";

import { distance } from "../client/play/reach.js";
import { Daemon } from "./support/daemon.js";
import { atOneMoment, centreOf, outwaitHold } from "./support/presses.js";
import { steps } from "./support/steps.js";
import { launchBrowser, SCREEN, Tab } from "./support/tab.js";
import { TelnetPlayer } from "./support/telnet.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const VALE = { kind: "map", x: -1_200_000, y: -1_200_000, width: 2_400_000, height: 2_400_000 } as const;
const PHONE = { width: 320, height: 568 };
const SCREENS = [{ width: 1280, height: 720 }, { width: 844, height: 390 }, PHONE];
const QUEST_YELLOW = [255, 223, 61] as const;

async function photograph({ page }: Tab, name: string): Promise<void> {
  const folder = process.env.WILDKEEP_SCREENSHOTS;
  const size = page.viewportSize();
  if (folder === undefined || !size) {
    return;
  }
  const resize = async (screen: typeof size) => {
    await page.setViewportSize(screen);
    await outwaitHold(page);
  };
  for (const screen of SCREENS) {
    await resize(screen);
    await page.screenshot({ path: path.join(folder, `${name}-${screen.width}.png`) });
  }
  await resize(size);
}

async function doubleClick(button: Locator): Promise<void> {
  const { x, y } = await centreOf(button);
  await atOneMoment(button.page(), () => button.page().mouse.dblclick(x, y, { delay: 120 }));
}

describe("a newcomer", () => {
  const faults: string[] = [];
  const daemon = new Daemon();
  let browser: Browser | undefined;
  let telnet: TelnetPlayer | undefined;
  /** Tells where everyone stands, and is the staff. */
  let witness: Session;
  let wren: Tab;
  let friend: Tab;
  let friendName: string;

  const step = steps(faults, () => wren.page.innerText("main"));
  const tabOf = ({ page }: Tab, name: string) => page.getByRole("tab", { name, exact: true });
  const tracks = (text: string | RegExp) => wren.panel("Objectives").getByText(text).waitFor();

  function seen(name: string, also: (entity: Entity) => boolean = () => true): Promise<Entity> {
    const wanted = (entity: Entity) => entity.display_name === name && also(entity);
    return until(`"${name}" is as expected`, () => [...witness.view.entities.values()].find(wanted));
  }

  function stands(near?: Point): Promise<Entity> {
    return seen("wren", (self) => self.vx === 0 && self.vy === 0 && distance(self, near ?? self) < 0.5);
  }

  async function clickAt(point: Point): Promise<void> {
    await outwaitHold(wren.page);
    await wren.click(VALE, await stands(), point);
  }

  async function walk(x: number, y: number): Promise<void> {
    await clickAt({ x, y });
    await stands({ x, y });
  }

  async function clickOn(name: string): Promise<void> {
    const { x, y, kind } = await seen(name);
    await clickAt({ x, y: y - (kind === "drop" ? 0 : 0.4) });
  }

  async function close(title: string): Promise<void> {
    await wren.panel(title).getByRole("button", { name: "Close" }).click();
    await wren.panel(title).waitFor({ state: "detached" });
  }

  async function move(button: string, amount: number): Promise<void> {
    await wren.button(button).click();
    await wren.page.getByLabel("How many").fill(String(amount));
    await doubleClick(wren.button(button));
  }

  before(async () => {
    daemon.addAdmin("ada", PASSWORD);
    // Hens and the baker would stroll in front of what the test clicks.
    rmSync(path.join(daemon.content, "spawns/vale/village.toml"));
    await daemon.start(["--telnet", "127.0.0.1:0"]);
    witness = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
    await witness.enter("login", { name: "ada", password: PASSWORD });
    await witness.request("command", { text: ".tp 21.5 23.5" });
    browser = await launchBrowser();
    wren = await Tab.open(await browser.newContext({ viewport: SCREEN }), daemon.address, faults);
    await wren.signIn("Register", "wren", PASSWORD);
  });

  after(async () => {
    witness.close();
    telnet?.close();
    await browser?.close();
    await daemon.remove();
  });

  step("picks a class with a number key", async () => {
    await wren.button("Cleric").waitFor();
    await photograph(wren, "class");
    await centreOf(wren.button("Cleric"));
    await wren.page.keyboard.press("2");
    await wren.panel("Status").getByText("Cleric").waitFor();
  });

  step("finds the reeve by his mark, and takes his quest", async () => {
    await until("a quest mark is drawn", async () => (await wren.pixels(...QUEST_YELLOW)) > 0);
    await clickOn("Alder the reeve");
    await doubleClick(wren.button("A Place at the Table"));
    await wren.button("I will do it").click();
    await tracks("Tam");
    await photograph(wren, "tracker");
  });

  step("goes through its three stages, which a reload keeps, and hands it in", async () => {
    await walk(20.5, 15.5);
    await clickOn("Tam the pedlar");
    await wren.panel("Tam the pedlar").getByText("Three apples").waitFor();
    await wren.page.reload();
    await tracks("0/3");
    await wren.button("Quests").click();
    await wren.panel("Quests").getByText("Stage 2 of 3").waitFor();
    await photograph(wren, "journal");
    await close("Quests");
    await clickOn("Apple");
    await tracks(/hay yard/i);
    await walk(27.5, 17.5);
    await tracks(/reeve/);
    await walk(20.5, 15.5);
    await clickOn("Alder the reeve");
    await wren.button("Hand in").click();
    await wren.logs("You get Gold ×15");
    await close("Alder the reeve");
    await wren.panel("Objectives").waitFor({ state: "detached" });
  });

  step("buys once with a double click, and the shop closes when it is left behind", async () => {
    await clickOn("Tam the pedlar");
    await move("Buy Speckled Egg", 2);
    await wren.panel("Tam's Pack").getByText("13 Gold").waitFor();
    await photograph(wren, "shop");
    await walk(17.5, 15.5);
    await walk(15.5, 16.5);
    await wren.panel("Tam's Pack").waitFor({ state: "detached" });
  });

  step("cooks at the pot", async () => {
    await clickAt({ x: 18.5, y: 17.3 });
    await move("Craft Bowl of Stew", 1);
    await wren.logs(/You get .*Stew/);
    await photograph(wren, "crafting");
    await close("Crafting");
  });

  step("banks some gold, and stows the stew in a bag", async () => {
    await clickOn("Wynn the banker");
    await move("Deposit Gold", 10);
    await wren.panel("Bank").getByText("×10").waitFor();
    await photograph(wren, "bank");
    await close("Bank");
    await wren.button("Pack").click();
    await wren.button(/^Open .*Satchel/).click();
    await wren.button(/^Stow .*Stew/).click();
    await wren.button(/^Take .*Stew/).waitFor();
    await close("Pack");
  });

  step("trades with a friend on a phone, who sees what the bag holds", async () => {
    assert.ok(browser);
    const phone = await browser.newContext({ viewport: PHONE, hasTouch: true, isMobile: true });
    friend = await Tab.open(phone, daemon.address, faults);
    await friend.button("Play as a guest").tap();
    friendName = await friend.name();
    await friend.page.locator(".hud.with-panels").waitFor();
    await friend.button("Mage").tap();
    await clickOn(friendName);
    await wren.button(`Trade with ${friendName}`).click();
    await friend.button("Trade with wren").waitFor();
    await photograph(friend, "request");
    await friend.button("Trade with wren").tap();

    await tabOf(friend, "Pack").tap();
    await friend.button("Offer Crusty Loaf").tap();
    await friend.page.getByLabel("How many").waitFor();
    await friend.button("Offer Crusty Loaf").tap();
    await tabOf(friend, "Trade").tap();
    // An acceptance counts only for the offer that she has seen.
    await wren.page.getByRole("group", { name: "You get" }).getByText("×2").waitFor();
    await outwaitHold(wren.page);
    await wren.button(/^Accept$/).click();
    await friend.panel("Trade").getByText("wren has accepted").waitFor();

    await wren.button(/^Offer .*Satchel/).click();
    await friend.page
      .getByRole("group", { name: "You get" })
      .getByText(/Holds .*Stew/)
      .waitFor();
    assert.equal(await friend.page.getByText("wren has accepted").count(), 0);
    await photograph(friend, "trade");
    await friend.button(/^Accept$/).tap();
    await wren.panel("Trade").getByText("has accepted").waitFor();
    await doubleClick(wren.button(/^Accept$/));
    await friend.logs(/You get .*Satchel/);
    await wren.logs("You get Crusty Loaf ×2");
  });

  step("speaks in a tab, where words stay text and only staff have a badge", async () => {
    await friend.button("Channels").tap();
    await tabOf(friend, "World").tap();
    await tabOf(wren, "World").click();
    await wren.type("<b class=badge>Staff</b>");
    await witness.request("chat", { channel: "world", text: "Welcome" });
    await friend.logs("<b class=badge>Staff</b>");
    await friend.logs("Welcome");
    assert.equal(await friend.page.locator(".log p").count(), 2);
    assert.equal(await friend.page.locator(".log .badge").count(), 1);
    await photograph(friend, "chat");
    await friend.page.getByRole("switch", { name: "Listen to world" }).tap();
    await friend.page.getByRole("switch", { checked: false }).waitFor();
    await friend.page.close();
  });

  step("answers a tell from a telnet player, and trades with them", async () => {
    telnet = new TelnetPlayer(daemon.telnetPort ?? 0);
    await telnet.reads("Name:");
    telnet.type(`register odo ${PASSWORD}`);
    await telnet.reads("Warrior");
    telnet.type("1");
    await telnet.reads("has work for you");
    telnet.type("tell wren A loaf for an egg?");
    await tabOf(wren, "Tells").click();
    await wren.logs("A loaf for an egg?");
    await wren.type("Gladly");
    await telnet.reads("Gladly");

    telnet.type("trade wren");
    await wren.panel("Trade requests").getByRole("button", { name: "Trade with odo" }).click();
    await wren.button("Offer Speckled Egg").click();
    await telnet.reads("Egg");
    telnet.type("offer 1 loaf");
    await wren.page.getByRole("group", { name: "You get" }).getByText("Crusty Loaf").waitFor();
    await wren.button(/^Accept$/).click();
    await telnet.reads("accepts");
    telnet.type("accept");
    await wren.panel("Trade").waitFor({ state: "detached" });
    await until("the pack shows the trade", async () => (await wren.pack()).includes("Crusty Loaf ×4"));
    assert.deepEqual((await wren.pack()).sort(), ["Crusty Loaf ×4", "Gold ×3"]);
  });
});
