// The game screen on a desktop and on a phone, in Chromium against the real server. Each step starts where the last ended.

import assert from "node:assert/strict";
import { after, before, describe } from "node:test";

import { Session } from "@wildkeep/sdk";
import type { Browser, Locator } from "playwright-core";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { Proxy } from "./support/proxy.js";
import { steps } from "./support/steps.js";
import { launchBrowser, Tab } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const UPRIGHT = { width: 320, height: 568 };
const SCREENS = [{ width: 1280, height: 720 }, { width: 844, height: 390 }, UPRIGHT];
const PARTS =
  ".plaques, .adversary, .menu button, .notices p, .chat, .actions button, .minimap canvas, .dock-tabs, .panel";
const LOOT = ["ruby", "sapphire", "apple", "egg", "cheese", "fish"];

/** Runs in the page. Names the parts that overlap or leave the screen. */
function clashes(parts: Element[]): string[] {
  const shown = parts.map((part) => ({ name: part.className || part.textContent, box: part.getBoundingClientRect() }));
  return shown.flatMap(({ name, box }, index) => {
    const outside = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    const covered = shown.slice(0, index).filter(({ box: other }) => {
      const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      return across > 0 && Math.min(box.bottom, other.bottom) > Math.max(box.top, other.top);
    });
    return [
      ...(outside ? [`${name} is off the screen`] : []),
      ...covered.map((other) => `${name} is on ${other.name}`),
    ];
  });
}

/** Waits until a finger on its middle would hit it, with no scrolling. */
async function exposed(target: Locator): Promise<void> {
  await until("it can be pressed", () =>
    target.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }),
  );
}

describe("the game screen", () => {
  const faults: string[] = [];
  const daemon = new Daemon();
  let proxy: Proxy | undefined;
  let browser: Browser | undefined;
  let bob: Session;
  let tab: Tab;
  let name: string;

  const step = steps(faults, () => tab.page.innerText("main"));
  const player = () => [...bob.view.entities.values()].find(({ display_name }) => display_name === name);

  async function run(...commands: string[]): Promise<void> {
    for (const text of commands) {
      await bob.request("command", { text });
    }
  }

  async function onEachScreen(check: () => Promise<void>): Promise<void> {
    for (const screen of SCREENS) {
      await tab.page.setViewportSize(screen);
      // The dock counts its room in the frame after a resize.
      await tab.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      assert.deepEqual(await tab.page.locator(PARTS).evaluateAll(clashes), [], `at ${screen.width} pixels`);
      await check();
    }
  }

  before(async () => {
    daemon.writeContent("items/box.toml", 'name = "Box"\nmax_items = 9\n');
    daemon.writeContent("mobiles/dummy.toml", 'name = "a dummy"\nhits = 10000\ndamage = 0\n');
    daemon.addMap("field", 400, 40);
    daemon.addAdmin("bob", PASSWORD);
    daemon.skipClassQuestion();
    await daemon.start();
    bob = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
    await bob.enter("login", { name: "bob", password: PASSWORD });
    proxy = new Proxy(daemon.address);
    browser = await launchBrowser();
    const context = await browser.newContext({ viewport: UPRIGHT, hasTouch: true, isMobile: true });
    tab = await Tab.open(context, await proxy.start(), faults);
    await tab.button("Play as a guest").tap();
    name = await tab.name();
    await run(".tp 21.5 20.5 field", `.move ${name} 20.5 20.5 field`);
  });

  after(async () => {
    bob.close();
    await browser?.close();
    proxy?.close();
    await daemon.remove();
  });

  step("an invitation's advice works as it is shown", async () => {
    await run(`invite ${name}`);
    await onEachScreen(() => exposed(tab.button(/^Join$/)));
    await tab.logs('Type "/join bob" to accept.');
    await tab.button("/join bob").tap();
    await tab.page.getByLabel("bob's health").waitFor();
  });

  step("the map marks the party, and a key hides it", async () => {
    const map = tab.page.getByRole("img", { name: "Map of the surroundings" });
    await tab.button("Map").tap();
    await run(".tp 30.5 20.5 field");
    const colourAt = (canvas: HTMLCanvasElement, cell: number) =>
      canvas
        .getContext("2d")
        ?.getImageData((canvas.width * cell) / 49, canvas.height / 2, 1, 1)
        .data.join();
    await until("bob is marked ten cells east", async () => (await map.evaluate(colourAt, 34.5)) === "143,240,138,255");
    const { width = 0 } = (await map.boundingBox()) ?? {};
    await map.tap({ position: { x: (width * 33.5) / 49, y: width / 2 } });
    await until("the tap has walked there", () => (player()?.x ?? 0) > 28.9 && player()?.vx === 0);
    await tab.page.keyboard.press("m");
    await map.waitFor({ state: "detached" });
    await tab.page.keyboard.press("m");
    await run(".tp 21.5 20.5 field", `.move ${name} 20.5 20.5 field`);
  });

  step("Give can be reached in a fight", async () => {
    await run(".spawn dummy");
    await tab.button("Attack a dummy").tap();
    await tab.panel("Adversary").waitFor();
    await onEachScreen(() => exposed(tab.button("Give")));
    await tab.type("/stop");
    await tab.button("Stop fighting").waitFor({ state: "detached" });
  });

  step("a container shows three rows or more, among any number of panels", async () => {
    await run(".give box", "drop box", ...LOOT.flatMap((item) => [`.give ${item}`, `put ${item}`]));
    await tab.button("Sheet").tap();
    await tab.button("Help").tap();
    await tab.panel("How to play").waitFor();
    await tab.page.locator(".actions button", { hasText: "Open Box" }).waitFor({ state: "attached" });
    await tab.page.keyboard.press("e");
    await tab.panel("Box").waitFor();
    await onEachScreen(async () => {
      await exposed(tab.button("Take Apple"));
      await exposed(tab.button("Take all"));
    });
  });

  step("a tab brings a panel forward, and Escape closes the one in front", async () => {
    await tab.page.getByRole("tab", { name: "Pack" }).tap();
    await tab.button("Put Crusty Loaf").waitFor();
    for (const [closed, next] of [
      ["Pack", "How to play"],
      ["How to play", "Character"],
    ] as const) {
      await tab.page.keyboard.press("Escape");
      await tab.panel(closed).waitFor({ state: "detached" });
      await tab.panel(next).waitFor();
    }
    await tab.button("Close").tap();
  });

  step("Look has a close button", async () => {
    await tab.button("Look").tap();
    const close = tab.button("Close the text");
    await close.waitFor();
    await onEachScreen(() => exposed(close));
    await close.tap();
    await close.waitFor({ state: "detached" });
  });

  step("a line that is too long for the server stays in the box", async () => {
    const box = tab.page.getByLabel("Chat");
    await box.fill("é".repeat(251));
    await box.press("Enter");
    await tab.page.getByText("2 over").waitFor();
    assert.equal(await box.inputValue(), "é".repeat(251));
    await box.fill("");
    await box.blur();
  });

  step("a silent network is noticed, and no words are lost", async () => {
    assert.ok(proxy);
    const box = tab.page.getByLabel("Chat");
    const notice = tab.page.getByRole("status").locator(".reconnecting");
    proxy.silent = true;
    await box.fill("first");
    await box.press("Enter");
    await notice.getByText("The server is not answering").waitFor();
    proxy.reset();
    await until("the words are back", async () => (await box.inputValue()) === "first");
    await notice.waitFor({ state: "detached" });

    proxy.silent = true;
    await notice.getByText("The server is not answering").waitFor();
    await box.press("Enter");
    assert.equal(await box.inputValue(), "first");
    proxy.reset();
    await notice.waitFor({ state: "detached" });
    await tab.type("");
    await tab.logs(`${name} says: first`);
  });

  step("death has a notice, though the player wakes on another map", async () => {
    await run(`.kill ${player()?.id ?? 0}`);
    await tab.panel("You have fallen").waitFor();
    await onEachScreen(() => exposed(tab.button("Carry on")));
    await tab.button("Carry on").tap();
    await tab.panel("You have fallen").waitFor({ state: "detached" });
  });
});
