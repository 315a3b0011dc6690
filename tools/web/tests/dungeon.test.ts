// Two players clear the sample world's dungeon in Chromium, by keys and buttons alone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { it } from "node:test";

import { FOE } from "../client/draw/battle.js";
import { Daemon } from "./support/daemon.js";
import { launchBrowser, SCREEN, Tab } from "./support/tab.js";
import { PATIENCE_MS, until } from "./support/until.js";

const ROUNDS_AT_A_SPOT = 6;

interface Drawn {
  drawn: Set<string>;
}

/** Runs in the page. What a fight draws is gone too soon for a test to look at, so it is noted as it is drawn. */
function noteWhatIsDrawn(): void {
  const drawn = new Set<string>();
  (window as unknown as Drawn).drawn = drawn;
  const pens = CanvasRenderingContext2D.prototype as unknown as Record<string, (...given: unknown[]) => void>;
  for (const name of ["fillText", "stroke"]) {
    const draw = pens[name];
    pens[name] = function (this: CanvasRenderingContext2D, ...given: unknown[]) {
      const { strokeStyle } = this;
      drawn.add(name === "fillText" ? `text ${String(given[0])}` : `${name} ${strokeStyle as string}`);
      drawn.add(`at ${this.globalAlpha.toFixed(2)} ${name}`);
      draw?.apply(this, given);
    };
  }
}

/** Both press the attack and each ability until the log has `text`. One goes round `spots`, to find whoever hides. */
async function fightUntil([stayer, seeker]: [Tab, Tab], text: string, spots: string[]): Promise<void> {
  const news = stayer.page.getByRole("log").getByText(text);
  const deadline = performance.now() + 3 * PATIENCE_MS;
  for (let round = 1; (await news.count()) === 0; round++) {
    assert.ok(performance.now() < deadline, `The log never said "${text}".`);
    if (round % ROUNDS_AT_A_SPOT === 0) {
      await seeker.type(`/walk ${spots[(round / ROUNDS_AT_A_SPOT) % spots.length]}`);
    }
    for (const key of ["Space", "1", "2", "3", "4"]) {
      await Promise.all([stayer, seeker].map(({ page }) => page.keyboard.press(key, { delay: 80 })));
    }
  }
}

async function walk(tabs: Tab[], place: string, room: string): Promise<void> {
  for (const tab of tabs) {
    await tab.type(`/walk ${place}`);
  }
  for (const tab of tabs) {
    await tab.isIn(room);
  }
}

it("two players form a party and clear the Hollow Barrow", async (test) => {
  const faults: string[] = [];
  const daemon = new Daemon();
  test.after(() => daemon.remove());
  // Strong enough to be quick and never to fall. The barrow's scenario has the fair fight.
  const world = readFileSync(path.join(daemon.content, "world.toml"), "utf8")
    .replace(/^start = .*/m, 'start = { map = "vale", x = 46.5, y = 17.5 }')
    .replace(/^health = .*/m, "health = 5000")
    .replace(/^damage = .*/m, "damage = 70")
    .replace(/^speed = .*/m, "speed = 9");
  daemon.writeContent("world.toml", world);
  daemon.skipClassQuestion();
  await daemon.start();
  const browser = await launchBrowser();
  test.after(() => browser.close());
  const context = await browser.newContext({ viewport: SCREEN });
  await context.addInitScript(noteWhatIsDrawn);

  const [wren, moss] = [
    await Tab.open(context, daemon.address, faults),
    await Tab.open(context, daemon.address, faults),
  ];
  const both: [Tab, Tab] = [wren, moss];
  await wren.signIn("Register", "wren", "a long password");
  await moss.signIn("Register", "moss", "a long password");
  await wren.button("Invite").click();
  await moss.button(/^Join$/).click();
  await wren.page.getByLabel("moss's health").waitFor();
  const bar = wren.page.getByRole("group", { name: "Abilities" }).locator("span");
  assert.deepEqual(await bar.allInnerTexts(), ["Sweep", "Sling", "Fireflies", "Fire Pot"]);

  await walk(both, "barrow", "The Threshold");
  await walk(both, "Hall of Urns", "Hall of Urns");
  await fightUntil(both, "an iron grate grinds open", ["7 15", "14 15", "14 20", "7 19"]);
  await walk(both, "25 17", "Dripping Gallery");
  await fightUntil(both, "the king's door swings wide", ["28 15", "28 20", "22 20", "22 15"]);
  await walk(both, "16 5", "The King's Tomb");

  const has = (wanted: RegExp) =>
    wren.page.evaluate((pattern) => [...(window as unknown as Drawn).drawn].some((one) => pattern.test(one)), wanted);
  await until("an enemy's area has had a warning", () => has(new RegExp(`^stroke ${FOE}$`)));
  await wren.page.keyboard.press("2");
  await wren.panel("Adversary").getByText("the Barrow King").waitFor();
  await fightUntil(both, "a chest rises from the dais", ["16 5", "13 3", "20 6", "16 9"]);
  assert.ok(await has(/^text -?\d+$/), "damage is shown as a number");
  assert.ok(await has(/^at 0.45 stroke$/), "a projectile is drawn with its tail");

  await walk([moss], "16 5", "The King's Tomb");
  await moss.type("/open chest");
  await moss.logs("King's Chest holds");
  await moss.type("/get gold from chest");
  await moss.logs(/You get .*gold/i);
  assert.deepEqual(faults, []);
});
