// One press does the one thing that was shown, in Chromium against the real server.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";

import { Session, type Point, type Request } from "@wildkeep/sdk";
import type { Browser, Locator } from "playwright-core";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { atOneMoment, centreOf } from "./support/presses.js";
import { launchBrowser, SCREEN, Tab } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const ITEMS = `[[item]]
id = "box"
name = "Box"
max_items = 9

[[item]]
id = "biscuit"
name = "Biscuit"
stackable = true
script_id = "biscuit"
`;
const BISCUIT = `return { on_use = function(player, item) player:tell("Crunch.") end }`;

describe("in the game, a press", () => {
  const faults: string[] = [];
  let daemon: Daemon;
  let browser: Browser | undefined;
  /** Both are admins in Node, who move about and tell what the server really holds. */
  let bob: Session;
  let eve: Session;
  let tab: Tab;
  let name: string;
  /** Each test has a new player, on ground of its own. */
  let spot: Point;
  let round = 0;
  let ops: string[] = [];

  async function run(session: Session, ...commands: string[]): Promise<void> {
    for (const text of commands) {
      await session.request("command", { text });
    }
  }

  function stand(session: Session, east: number): Promise<void> {
    return run(session, `.tp ${spot.x + east} ${spot.y}`);
  }

  async function carry(...items: string[]): Promise<void> {
    await run(bob, ...items.map((item) => `.give ${item} ${name}`));
  }

  function carried(session: Session, template: string): number {
    return session.view.pack.find((stack) => stack.template_id === template)?.quantity ?? 0;
  }

  /** The ops that the page sends because of `act`. A command is sent after them, to mark their end. */
  async function sent(act: () => Promise<unknown>): Promise<string[]> {
    ops = [];
    await act();
    await tab.page.getByLabel("Chat").evaluate((line: HTMLInputElement) => {
      line.value = "/time";
      line.form?.requestSubmit();
    });
    await until("the command is sent", () => ops.includes("command"));
    return ops.filter((op) => op !== "ping" && op !== "command");
  }

  async function giveToBob(): Promise<void> {
    await stand(bob, 1.5);
    await tab.panel("Beside you").getByText("bob").waitFor();
    await tab.panel("Beside you").getByRole("button", { name: "Give" }).click();
    await tab.panel("Pack").getByText("to bob").waitFor();
  }

  /** Bob sets down a box that holds these, and the player opens it. */
  async function openBox(...items: string[]): Promise<Locator> {
    await stand(bob, 0);
    await run(bob, ".give box", "drop box", ...items.flatMap((item) => [`.give ${item}`, `put ${item}`]));
    await tab.button("Open Box").click();
    await tab.panel("Box").waitFor();
    return tab.panel("Box");
  }

  before(async () => {
    daemon = new Daemon();
    daemon.writeContent("items/test.toml", ITEMS);
    daemon.writeContent("scripts/biscuit.lua", BISCUIT);
    daemon.addMap("field", 800, 20);
    const admin = async (who: string) => {
      const session = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
      await session.enter("login", { name: who, password: PASSWORD });
      await run(session, ".tp 1.5 1.5 field");
      return session;
    };
    ["bob", "eve"].forEach((who) => daemon.addAdmin(who, PASSWORD));
    daemon.skipClassQuestion();
    await daemon.start();
    [bob, eve] = [await admin("bob"), await admin("eve")];
    browser = await launchBrowser();
  });

  beforeEach(async () => {
    assert.ok(browser);
    spot = { x: 40.5 * ++round, y: 10.5 };
    tab = await Tab.open(await browser.newContext({ viewport: SCREEN, hasTouch: true }), daemon.address, faults);
    tab.page.on("websocket", (socket) => {
      socket.on("framesent", ({ payload }) => ops.push((JSON.parse(String(payload)) as Request).op));
    });
    await tab.button("Play as a guest").click();
    name = await tab.name();
    await run(bob, `.move ${name} ${spot.x} ${spot.y} field`, `.take bread all ${name}`);
  });

  afterEach(async () => {
    await tab.page.context().close();
    assert.deepEqual(faults, []);
  });

  after(async () => {
    [bob, eve].forEach((session) => session.close());
    await browser?.close();
    await daemon.remove();
  });

  it("gives to the one who was chosen, though another has come nearer, and both are told", async (test) => {
    const heard: string[] = [];
    test.after(bob.on("message", ({ text }) => heard.push(text)));
    await carry("gold 50");
    await giveToBob();
    await stand(eve, -0.5);
    await tab.panel("Beside you").getByText("eve").waitFor();
    await tab.button("Give Gold").click();
    await tab.page.keyboard.type("20\n");
    await tab.logs("You give Gold ×20 to bob.");
    await until("bob is told", () => heard.some((text) => text.startsWith(`${name} gives you`)));
    await until("bob has it", () => carried(bob, "gold") === 20);
    assert.equal(carried(eve, "gold"), 0);
  });

  it("is refused, and drops nothing, when the recipient has stepped away", async () => {
    await carry("ruby 1");
    await giveToBob();
    await stand(bob, 9);
    await tab.panel("Beside you").waitFor({ state: "detached" });
    assert.deepEqual(await sent(() => tab.button("Give Ruby").click()), ["give"]);
    await tab.logs(/out of reach/);
    assert.equal(await tab.button("Drop Ruby").count(), 0);
  });

  it("counts once in a double click, a double tap or with a key held down", async () => {
    await carry("ruby 1", "sapphire 1", "apple 1", "egg 1", "cheese 1", "fish 1", "biscuit 5");
    await giveToBob();
    assert.deepEqual(await sent(() => tab.button("Give Ruby").dblclick({ delay: 60 })), ["give"]);
    await tab.button("Close").click();
    await tab.button("Pack").click();
    assert.deepEqual(await sent(() => tab.button("Drop Sapphire").dblclick({ delay: 60 })), ["drop"]);
    assert.deepEqual(await sent(() => tab.button("Use Biscuit").dblclick()), ["use"]);

    await tab.page.mouse.move(0, 0);
    const { x, y } = await centreOf(tab.button("Drop Apple"));
    const doubleTap = async () => {
      await tab.page.touchscreen.tap(x, y);
      await tab.button("Drop Apple").waitFor({ state: "detached" });
      await tab.page.touchscreen.tap(x, y);
    };
    assert.deepEqual(await atOneMoment(tab.page, () => sent(doubleTap)), ["drop"]);

    await centreOf(tab.button("Drop Biscuit"));
    await tab.button("Drop Biscuit").focus();
    const hold = async () => {
      for (let repeat = 0; repeat < 4; repeat++) {
        await tab.page.keyboard.down("Enter");
      }
      await tab.page.keyboard.up("Enter");
    };
    assert.deepEqual(await sent(hold), []);
    await tab.page.getByLabel("How many").waitFor();
  });

  it("only asks how many in a double click on a stack", async () => {
    await carry("gold 50");
    await tab.button("Pack").click();
    assert.deepEqual(await sent(() => tab.button("Drop Gold").dblclick({ delay: 60 })), []);
    assert.equal(await tab.page.getByLabel("How many").inputValue(), "50");
    assert.deepEqual(await sent(() => tab.button("Drop Gold").click()), ["drop"]);
  });

  it("finds its row in place under the mouse, though another player has taken the row above", async () => {
    const box = await openBox("ruby", "sapphire", "apple");
    const { x, y } = await centreOf(tab.button("Take Sapphire"));
    await tab.page.mouse.move(x, y);
    await run(bob, "loot ruby");
    await box.getByText("Ruby").waitFor({ state: "detached" });
    await tab.page.mouse.click(x, y);
    await tab.logs("You get Sapphire.");
    assert.deepEqual(await sent(() => tab.page.mouse.click(x, y)), []);
  });

  it("does nothing on a row that has just shifted under the finger", async () => {
    const box = await openBox("ruby", "sapphire");
    const { x, y } = await centreOf(tab.button("Take Ruby"));
    const tapLate = async () => {
      await run(bob, "loot ruby");
      await box.getByText("Ruby").waitFor({ state: "detached" });
      await tab.page.touchscreen.tap(x, y);
    };
    assert.deepEqual(await atOneMoment(tab.page, () => sent(tapLate)), []);
    assert.deepEqual(await sent(() => tab.button("Take Sapphire").tap()), ["take"]);
  });

  it("never finds Drop where Put was, when the container has gone", async () => {
    await carry("ruby 1");
    await tab.button("Pack").click();
    await openBox();
    await tab.button("Put Ruby").waitFor();
    await run(bob, "get box");
    await tab.panel("Pack").waitFor({ state: "detached" });
  });

  it("takes one pile in a double click on the hint, and does not walk", async () => {
    await stand(bob, 0);
    await run(bob, ".give ruby", "drop 1 ruby", ".give sapphire", "drop 1 sapphire");
    await tab.button("Pick up").waitFor();
    for (let pile = 0; pile < 2; pile++) {
      const { x, y } = await centreOf(tab.button("Pick up"));
      const twice = async () => {
        await tab.page.mouse.click(x, y);
        await until("it is taken", async () => (await tab.page.getByText(/You get (Ruby|Sapphire)/).count()) > pile);
        await tab.page.mouse.click(x, y);
      };
      assert.deepEqual(await atOneMoment(tab.page, () => sent(twice)), ["pickup"]);
    }
  });

  it("ignores the player who is beside you, or who invites you", async () => {
    await stand(bob, 1);
    await stand(eve, 5);
    await tab.panel("Beside you").getByRole("button", { name: "Ignore" }).click();
    await tab.logs("You ignore bob.");
    await run(eve, `invite ${name}`);
    await tab.panel("Party").getByRole("button", { name: "Ignore" }).click();
    await tab.logs("You ignore eve.");
    await assert.rejects(run(bob, `invite ${name}`), /wants nothing from you/);
  });
});
