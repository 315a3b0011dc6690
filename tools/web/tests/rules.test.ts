// Two players use the sample world's own rules, in Chromium. Each step starts where the last one ended.

import assert from "node:assert/strict";
import { after, before, describe } from "node:test";

import type { Point } from "@wildkeep/sdk";
import type { Browser, Locator } from "playwright-core";

import { Camera } from "../client/draw/camera.js";
import { Daemon } from "./support/daemon.js";
import { steps } from "./support/steps.js";
import { launchBrowser, SCREEN, Tab } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const VALE = { kind: "map", x: -1_200_000, y: -1_200_000, width: 2_400_000, height: 2_400_000 } as const;

function effect(card: Locator, text: RegExp): Locator {
  return card.getByRole("listitem").filter({ hasText: text });
}

/** Both are staff, only to save the walks. */
async function teleport(tab: Tab, { x, y }: Point): Promise<void> {
  await tab.type(`.tp ${x} ${y}`);
  await tab
    .panel("Status")
    .getByText(`${Math.floor(x)}, ${Math.floor(y)}`)
    .waitFor();
}

/** Clicks something as soon as the pointer shows that it is there. `Tab.click` would wait for the villagers to rest. */
async function choose({ page }: Tab, standing: Point, point: Point): Promise<void> {
  const { x, y } = new Camera({ ...SCREEN, density: 1 }, VALE, standing).toScreen(point);
  await page.mouse.move(x, y);
  await page.locator("canvas.pointing").waitFor();
  await page.mouse.click(x, y);
}

describe("with the sample world's rules", () => {
  const faults: string[] = [];
  const daemon = new Daemon();
  let browser: Browser | undefined;
  let wren: Tab;
  let moss: Tab;

  const step = steps(
    faults,
    async () => `${await wren.page.innerText("main")}\n\n${await moss.page.innerText("main")}`,
  );

  before(async () => {
    daemon.addAdmin("wren", PASSWORD);
    daemon.addAdmin("moss", PASSWORD);
    daemon.skipClassQuestion();
    await daemon.start();
    browser = await launchBrowser();
    const context = await browser.newContext({ viewport: SCREEN });
    wren = await Tab.open(context, daemon.address, faults);
    moss = await Tab.open(context, daemon.address, faults);
    await wren.signIn("Log in", "wren", PASSWORD);
    await moss.signIn("Log in", "moss", PASSWORD);
    await Promise.all([wren.isIn("Market Square"), moss.isIn("Market Square")]);
  });

  after(async () => {
    await browser?.close();
    await daemon.remove();
  });

  step("a shrine gives a class, by a click or by its hint", async () => {
    const path = { x: 20.5, y: 19.5 };
    await teleport(wren, path);
    await choose(wren, path, { x: 24.5, y: 20.2 });
    await wren.logs("You are now a cleric.");
    await wren.panel("Status").getByText("Mana 40 / 40").waitFor();
    await wren.button(/Mend 10 Mana/).waitFor();
    await teleport(moss, { x: 26.5, y: 19.5 });
    await moss.follow("Use mage's shrine");
    await moss.panel("Status").getByText("Level 1 Mage").waitFor();
  });

  step("the lever opens the garden, whose trap poisons", async () => {
    await teleport(moss, { x: 12.5, y: 16.5 });
    await moss.follow("Use lever");
    await moss.logs(/garden gate is open/i);
    await teleport(moss, { x: 6.5, y: 21.5 });
    await moss.type("/walk 6 22");
    await moss.logs("A dart springs");
    await effect(moss.panel("Status"), /Poison \d s/)
      .and(moss.page.locator(".harmful"))
      .waitFor();
  });

  step("the daily reward has an antidote, and comes once", async () => {
    await moss.type("/daily");
    await moss.logs("The parish gives you");
    await moss.page.keyboard.press("i");
    await moss.button("Use Antidote").click();
    await effect(moss.panel("Status"), /Poison/).waitFor({ state: "detached" });
    await moss.type("/daily");
    await moss.logs("Come back tomorrow");
  });

  step("the cleric chooses the other, and heals and shields them", async () => {
    const lane = { x: 19.5, y: 24.5 };
    await teleport(moss, { x: 16.5, y: 22.5 });
    await teleport(wren, lane);
    await choose(wren, lane, { x: 16.5, y: 22.1 });
    const ally = wren.panel("Ally");
    await ally.getByText(/^2[0-5] \/ 26$/).waitFor();
    await wren.button("Mend").click();
    await ally.getByText("26 / 26").waitFor();
    await wren.button("Ward").click();
    await effect(ally, /Ward/).waitFor();
    await effect(moss.panel("Status"), /Ward \(12\)/).waitFor();
    assert.equal(await effect(wren.panel("Status"), /Ward/).count(), 0);
    await wren
      .panel("Status")
      .getByText(/Mana [1-3]\d \/ 40/)
      .waitFor();
  });

  step("the sheet has the class, the stats and the effects", async () => {
    await moss.page.keyboard.press("c");
    const sheet = await moss.panel("Character").innerText();
    assert.match(sheet, /Level 1 Mage\s+0 \/ 20 experience[^]*Wisdom\s+12[^]*Takes blows in your place/);
    await moss.page.keyboard.press("Escape");
  });

  step("a party's card chooses the ally too, and what costs too much is dimmed", async () => {
    await wren.button(/Let go of/).click();
    await wren.type("/party invite moss");
    await moss.button(/^Join$/).click();
    await wren.panel("Party").getByText("moss").click();
    await wren.panel("Party").locator(".chosen").waitFor();

    const dimmed = wren.button("Mend").and(wren.page.locator(".unaffordable"));
    await until("the mana runs short", async () => {
      await wren.button("Mend").dispatchEvent("click");
      return dimmed.isVisible();
    });
    assert.equal(await wren.button("Sweep").getAttribute("class"), "");
  });

  step("the boss is announced, and the mage slows him", async () => {
    await wren.type(".schedule old_gnarl");
    await moss.page.getByRole("status").getByText("Old Gnarl has come down").waitFor();
    await teleport(moss, { x: 37.5, y: 11.5 });
    await moss.follow("Attack Old Gnarl");
    await moss.button("Frost Bolt").click();
    await effect(moss.panel("Adversary"), /Chill/).waitFor();
  });

  step("the notice board has lines and styles", async () => {
    await teleport(wren, { x: 14.5, y: 13.5 });
    await wren.follow("Use notice board");
    const title = wren.page.locator(".log .span-title", { hasText: "Slayers of Old Gnarl" });
    assert.match(await title.locator("..").innerText(), /Gnarl\nNobody has felled him yet/);
  });
});
