// The client through a slow network. What is checked "at once" is checked within one task or picture of the key.

import assert from "node:assert/strict";
import { after, before, describe } from "node:test";

import { Session } from "@wildkeep/sdk";
import type { Browser } from "playwright-core";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { Proxy } from "./support/proxy.js";
import { steps } from "./support/steps.js";
import { launchBrowser, SCREEN, Tab } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";

describe("at a round trip of 400 ms", () => {
  const faults: string[] = [];
  const daemon = new Daemon();
  let proxy: Proxy | undefined;
  let browser: Browser | undefined;
  let staff: Session;
  let tab: Tab;
  let name: string;

  const step = steps(faults, () => tab.page.innerText("main"));
  const player = () => [...staff.view.entities.values()].find(({ display_name }) => display_name === name);

  async function run(...commands: string[]): Promise<void> {
    for (const text of commands) {
      await staff.request("command", { text });
    }
  }

  /** Presses a key, and counts what matches a selector in the next picture. */
  function countAtOnce(key: string, code: string, selector: string): Promise<number> {
    return tab.page.evaluate(
      async (press) => {
        dispatchEvent(new KeyboardEvent("keydown", press));
        await new Promise(requestAnimationFrame);
        return document.querySelectorAll(press.selector).length;
      },
      { key, code, selector },
    );
  }

  before(async () => {
    daemon.addMap("field", 100, 100);
    daemon.addAdmin("staff", PASSWORD);
    daemon.skipClassQuestion();
    await daemon.start();
    staff = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
    await staff.enter("login", { name: "staff", password: PASSWORD });
    proxy = new Proxy(daemon.address, { roundTripMs: 400, jitterMs: 30 });
    browser = await launchBrowser();
    tab = await Tab.open(await browser.newContext({ viewport: SCREEN }), await proxy.start(), faults);
    await tab.button("Play as a guest").click();
    name = await tab.name();
    await run(".tp 50.5 50.5 field", ".give apple", "drop apple", `.move ${name} 50.5 50.5 field`);
    await tab.button("Pick up Apple").waitFor();
  });

  after(async () => {
    staff.close();
    await browser?.close();
    proxy?.close();
    await daemon.remove();
  });

  step("a pickup and a cast show at once, and are taken back when they are refused", async () => {
    const [pickup, cooling] = ['[data-action^="pick up"]', '.abilities [aria-disabled="true"]'];
    await run(`.freeze ${name}`);
    assert.equal(await countAtOnce("f", "KeyF", pickup), 0);
    await tab.page.locator(pickup).waitFor();
    assert.equal(await tab.page.locator(cooling).count(), 0);
    assert.equal(await countAtOnce("1", "Digit1", cooling), 1);
    await tab.page.locator(cooling).waitFor({ state: "detached" });
    await run(`.unfreeze ${name}`);
    await tab.page.keyboard.press("f");
    await tab.logs("You get Apple");
  });

  step("the ground slides in the picture after a key, and the server follows", async () => {
    const slid = await tab.page.locator(".play > canvas").evaluate(async (canvas: HTMLCanvasElement) => {
      const strip = () =>
        canvas.getContext("2d")?.getImageData(0, 100, canvas.width, 40).data ?? new Uint8ClampedArray();
      let still = strip();
      // Until the map has faded in, and its grass has the texture that shows a slide.
      for (let alike = 0; alike < 10; still = strip()) {
        await new Promise(requestAnimationFrame);
        alike = new Set(still).size > 20 && strip().every((value, i) => value === still[i]) ? alike + 1 : 0;
      }
      dispatchEvent(new KeyboardEvent("keydown", { key: "d", code: "KeyD" }));
      // The camera moves by whole pixels, so a picture that came sooner than this might not differ.
      for (const pressedAt = performance.now(); performance.now() < pressedAt + 16;);
      await new Promise(requestAnimationFrame);
      const next = strip();
      const misfits = Array.from({ length: 30 }, (_, pixels) =>
        Array.from(next).reduce((sum, value, i) => sum + Math.abs(value - (still[i + 4 * pixels] ?? value)), 0),
      );
      return misfits.indexOf(Math.min(...misfits));
    });
    assert.ok(slid > 0, `It slid by ${slid} pixels.`);
    await until("the server has it walking", () => (player()?.vx ?? 0) > 0);
    await tab.page.keyboard.up("d");
    await until("the server has it standing", () => player()?.vx === 0);
  });

  step("a key that is held down carries on after a teleport", async () => {
    const isAt = (cell: RegExp) => tab.page.locator(".cell", { hasText: cell }).count();
    await tab.page.keyboard.down("d");
    await until("the server has her walking", () => [...staff.view.entities.values()].some(({ vx }) => vx > 0));
    await run(`.move ${name} 10.5 20.5 field`);
    await until("she is there", async () => (await isAt(/^10, 20$/)) > 0);
    await until("she walks on", async () => {
      await tab.page.keyboard.down("d"); // As the keyboard repeats it.
      return (await isAt(/^(1[2-9]|[2-9]\d), 20$/)) > 0;
    });
    await tab.page.keyboard.up("d");
  });
});
