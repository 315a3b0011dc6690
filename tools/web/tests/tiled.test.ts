// The sample world's Tiled map, in Chromium against the real server: played, saved again and built on.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";

import type { Browser, Page } from "playwright-core";

import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { steps } from "./support/steps.js";
import { launchBrowser, SCREEN, Tab } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const ORCHARD = { width: 26, height: 18 };
const PEAR = [232, 192, 70] as const;
/** Three trees of seven pears, each of eight pixels that the screen shows twice as wide and high. */
const PEAR_PIXELS = 3 * 7 * 8 * 4;

function pixelsOf(page: Page, selector: string, matches: readonly number[]): Promise<number> {
  return page.locator(selector).evaluate((canvas: HTMLCanvasElement, colour) => {
    const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      count += Number(colour.every((value, channel) => Math.abs((data[i + channel] ?? 0) - value) < 5));
    }
    return count;
  }, matches);
}

describe("a Tiled map", () => {
  const faults: string[] = [];
  const step = steps(faults);
  const daemon = new Daemon();
  const read = (name: string) => readFileSync(path.join(daemon.content, name), "utf8");
  const editMap = (from: string, to: string) => {
    assert.ok(read("maps/orchard.tmx").includes(from));
    daemon.writeContent("maps/orchard.tmx", read("maps/orchard.tmx").replace(from, to));
  };
  const images: string[] = [];
  let browser: Browser;
  let tab: Tab;
  const showsPears = (count: number) =>
    until(`${count} pixels of pears`, async () => (await tab.pixels(...PEAR)) === count);

  before(async () => {
    editMap('name="sky" type="bool" value="true"', 'name="sky" type="bool" value="false"');
    editMap(" </objectgroup>", '<object id="9" name="Ruby" type="item" x="200" y="232"/></objectgroup>');
    daemon.addAdmin("ada", PASSWORD);
    daemon.skipClassQuestion();
    await daemon.start();
    browser = await launchBrowser();
    tab = await Tab.open(await browser.newContext({ viewport: SCREEN }), daemon.address, faults);
    tab.page.on("request", (request) => request.url().includes("/art/") && images.push(request.url()));
    await tab.signIn("Log in", "ada", PASSWORD);
    await tab.name();
  });
  after(async () => {
    await browser.close();
    await daemon.remove();
  });

  step("is drawn pixel for pixel, and a player who stands beside a tree is in front of it", async () => {
    await tab.type(".tp 8.5 4.6 orchard");
    await tab.isIn("Among the Trees");
    await showsPears(PEAR_PIXELS);
    await tab.type(".tp 7.5 5.1");
    await until("the player covers a pear", async () => (await tab.pixels(...PEAR)) < PEAR_PIXELS);
  });

  step("has images that any page may keep for ever", async () => {
    const { headers } = await fetch(images[0] ?? "");
    assert.equal(headers.get("content-type"), "image/png");
    assert.match(headers.get("cache-control") ?? "", /immutable/);
    assert.equal((await fetch(`http://${daemon.address}/art/../maps/garden.png`)).status, 404);
  });

  step("shows what was saved at the next reload, and a moved and renamed object keeps its state", async () => {
    await tab.type(".tp 12.5 14.5");
    await tab.type("/get ruby");
    await tab.logs(/Ruby/);
    editMap(
      'name="Ruby" type="item" x="200" y="232"/>',
      'name="Prize" type="item" x="216" y="232"><properties><property name="item" value="ruby"/></properties></object>',
    );
    editMap("0,12,0,0,15,0,0,0,16,", "0,12,0,0,16,0,0,0,16,");
    await tab.type(".reload");
    await showsPears((PEAR_PIXELS * 4) / 3);
    await tab.type(".itemspawns orchard");
    await tab.logs(/orchard\.9.*consumed/);
  });

  step("is drawn in the editor and the Overseer, and what is placed on it goes in a file of ours", async () => {
    const saved = read("maps/orchard.tmx");
    const designer = await Designer.open(browser, daemon.address, faults);
    await designer.signIn("ada", PASSWORD);
    await designer.field("Map or interior").selectOption({ label: "The Old Orchard" });
    await until("pears are shown", async () => (await pixelsOf(designer.page, ".viewport > canvas", PEAR)) > 100);
    const outlined = () => pixelsOf(designer.page, ".viewport > canvas", [127, 227, 255]);
    await until("Tiled's objects are outlined", async () => (await outlined()) > 100);
    await designer.take("Item spawn", "apple");
    await designer.drag(ORCHARD, { x: 6.5, y: 7.5 });
    await designer.publish();
    assert.equal(read("maps/orchard.tmx"), saved);
    const added = readdirSync(path.join(daemon.content, "segments")).find((name) => name.startsWith("orchard"));
    assert.doesNotMatch(read(`segments/${added ?? ""}`), /fill/);
    await tab.type(".tp 8.5 5.5");
    await tab.logs(/cannot stand at 8.5, 5.5/);

    await designer.tab("Overseer");
    await designer.field("Space").selectOption("orchard");
    // The Overseer dims the ground.
    const dimmed = [165, 138, 56];
    await until("pears are shown", async () => (await pixelsOf(designer.page, ".viewport > canvas", dimmed)) > 100);
  });
});
