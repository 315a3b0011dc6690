// One visit to the sample world, in Chromium against the real server. Each step starts where the last one ended.

import assert from "node:assert/strict";
import { after, before, describe } from "node:test";

import { Session, type Entity, type Point } from "@wildkeep/sdk";
import type { Browser, BrowserContext } from "playwright-core";
import { WebSocket } from "ws";

import { distance } from "../client/play/reach.js";
import { Daemon } from "./support/daemon.js";
import { steps } from "./support/steps.js";
import { launchBrowser, SCREEN, Tab } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const NEW_PASSWORD = "another long password";
const VALE = { kind: "map", x: -1_200_000, y: -1_200_000, width: 2_400_000, height: 2_400_000 } as const;
const INN = { kind: "interior", x: 0, y: 0, width: 17, height: 11 } as const;
const INN_ENTRANCE = { x: 9.5, y: 9.5 };

// In place of the village's wanderers, who might step under a click: one that stays on its cell and is slow to come back.
function stillSpawn(mobile: string, x: number, y: number): string {
  return `[[spawn]]
id = "${mobile}"
mobile_ids = ["${mobile}"]
max_minutes = 6000
areas = [{ x1 = ${x}, y1 = ${y}, x2 = ${x}, y2 = ${y} }]
`;
}

// Keeps a player hurt, and is slow to kill one or to die.
const DUMMY = `name = "a dummy"
hits = 10000
damage = 1
`;

function flatSprite(colour: string, size: number): string {
  const square = `width="${size}" height="${size}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${square}><rect ${square} fill="${colour}"/></svg>`;
}

describe("in a browser", () => {
  const faults: string[] = [];
  let daemon: Daemon;
  let browser: Browser | undefined;
  let context: BrowserContext;
  /** An admin in Node, who tells what the server really holds. */
  let witness: Session | undefined;
  let alice: Tab;
  let guest: Tab;
  let guestName: string;

  const step = steps(
    faults,
    async () => `The log ends: ${(await alice.page.getByRole("log").allInnerTexts()).join().slice(-600)}`,
  );

  function seen(name: string, also: (entity: Entity) => boolean = () => true): Promise<Entity> {
    const wanted = (entity: Entity) => entity.display_name === name && also(entity);
    return until(`"${name}" is as expected`, () => [...(witness?.view.entities.values() ?? [])].find(wanted));
  }

  function aliceStands(near?: Point): Promise<Entity> {
    return seen("alice", (self) => self.vx === 0 && self.vy === 0 && distance(self, near ?? self) < 0.5);
  }

  /** Also brings what is to be clicked next onto the screen, and out from under the panels. */
  async function aliceWalks(to: Point): Promise<Entity> {
    await alice.click(VALE, await aliceStands(), to);
    return aliceStands(to);
  }

  before(async () => {
    daemon = new Daemon();
    daemon.writeContent("spawns/vale/village.toml", stillSpawn("rat", 28, 18) + stillSpawn("porter", 21, 27));
    daemon.writeContent("spawns/vale/scripted.toml", stillSpawn("dummy", 18, 27));
    daemon.writeContent("mobiles/dummy.toml", DUMMY);
    daemon.addAdmin("witness", PASSWORD);
    daemon.skipClassQuestion();
    await daemon.start();
    witness = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
    await witness.enter("login", { name: "witness", password: PASSWORD });
    // Haze or dusk would tint the colours that some steps count.
    for (const text of [".tp 19.5 28.5", ".time noon", ".weather clear"]) {
      await witness.request("command", { text });
    }
    browser = await launchBrowser();
    context = await browser.newContext({ viewport: SCREEN });
  });

  after(async () => {
    witness?.close();
    await browser?.close();
    await daemon.remove();
  });

  step("a wrong login is explained, and a new player registers", async () => {
    alice = await Tab.open(context, daemon.address, faults);
    await alice.signIn("Log in", "alice", PASSWORD);
    assert.match(await alice.page.getByRole("alert").innerText(), /name|password/i);
    await alice.signIn("Register", "alice", PASSWORD);
    await alice.isIn("Market Square");
    assert.equal(await alice.name(), "alice");
  });

  step("a second tab is a second player, and both are drawn", async () => {
    guest = await Tab.open(context, daemon.address, faults);
    await guest.button("Play as a guest").click();
    guestName = await guest.name();
    assert.notEqual(guestName, "alice");

    // The players' coats are the only thing of that blue.
    const coats = (tab: Tab) => tab.pixels(0x4f, 0x7f, 0xc0);
    const one = await until("a player is drawn", async () => (await coats(alice)) || undefined);
    await guest.click(VALE, await seen(guestName), { x: 17.5, y: 17.5 });
    for (const tab of [alice, guest]) {
      await until("two players are drawn", async () => (await coats(tab)) > 1.5 * one);
    }
  });

  step("players chat, and markup stays text", async () => {
    const markup = "<img src=x onerror=alert(1)><b>hi</b>";
    await guest.type(markup);
    await alice.logs(`${guestName} says: ${markup}`);
    assert.equal(await alice.page.getByRole("log").locator("img, b").count(), 0);
    await alice.type("well met");
    await guest.logs("alice says: well met");
  });

  step("a guest comes back after closing the tab", async () => {
    await guest.page.close();
    guest = await Tab.open(context, daemon.address, faults);
    await guest.button(`Continue as ${guestName}`).click();
    assert.equal(await guest.name(), guestName);
    await guest.page.close();
  });

  step("commands show their output in monospace, and refusals are shown", async () => {
    await alice.page.keyboard.type("/help\n");
    const output = alice.page.getByRole("log").locator("pre");
    assert.match(await output.evaluate((element) => getComputedStyle(element).fontFamily), /monospace/);
    await alice.type(".give gold 100");
    await alice.page.locator(".notices .error").waitFor();
  });

  step("a password that is typed in a command is neither shown nor recalled", async () => {
    await alice.type(".password alice open-sesame");
    await alice.logs(".password needs the role admin");
    await alice.page.keyboard.press("Enter");
    await alice.page.keyboard.press("ArrowUp");
    assert.equal(await alice.page.getByLabel("Chat").inputValue(), ".give gold 100");
    assert.doesNotMatch(await alice.page.content(), /open-sesame/);
    await alice.page.keyboard.press("ArrowDown");
    await alice.page.keyboard.press("Escape");
  });

  step("keys walk, and releasing them stops", async () => {
    const start = await aliceStands();
    await alice.page.keyboard.down("d");
    await seen("alice", (self) => self.vx > 0 && self.vy === 0);
    await alice.page.keyboard.up("d");
    const stopped = await aliceStands();
    assert.ok(stopped.x > start.x);
    await alice.page.keyboard.down("ArrowLeft");
    await seen("alice", (self) => self.vx < 0);
    await alice.page.keyboard.up("ArrowLeft");
    assert.ok((await aliceStands()).x < stopped.x);
  });

  step("a click walks, and f picks up what the hint names", async () => {
    await aliceWalks({ x: 21.5, y: 17.5 });
    await alice.follow("F Pick up Apple ×3");
    await alice.logs("You get Apple ×3.");
    assert.deepEqual(await alice.pack(), ["Crusty Loaf ×2", "Apple ×3"]);
  });

  step("part of a stack is dropped from the pack", async () => {
    await alice.button("Pack").click();
    await alice.button("Drop Apple").click();
    await alice.page.getByLabel("How many").waitFor();
    await alice.page.keyboard.type("2\n");
    await seen("Apple", (drop) => drop.quantity === 2);
    await alice.button("Pick up Apple ×2").waitFor();
    await alice.button("Close").click();
    assert.deepEqual(await alice.pack(), ["Crusty Loaf ×2", "Apple"]);
  });

  step("a click on a rat walks up and kills it, and a click on its loot takes that", async () => {
    const rat = await seen("a rat");
    await alice.click(VALE, await aliceStands(), rat);
    await seen("Rat Tail");
    assert.equal(witness?.view.entities.has(rat.id), false);
    await alice.click(VALE, await aliceStands(), await seen("Rat Tail"));
    await alice.logs("You get Rat Tail.");
  });

  step("a click opens a crate, and a second player watches things come and go", async () => {
    guest = await Tab.open(context, daemon.address, faults);
    await guest.button(`Continue as ${guestName}`).click();
    await guest.name();
    const crate = await seen("Parish Crate");
    await guest.click(VALE, await seen(guestName), crate);
    const watched = guest.panel("Parish Crate");
    await watched.getByText("Gold").waitFor();

    await alice.click(VALE, await aliceWalks({ x: 21.5, y: 19.5 }), crate);
    await alice.button("Put Crusty Loaf").click();
    await alice.page.getByLabel("How many").fill("1");
    await alice.page.keyboard.press("Enter");
    await watched.getByText("Crusty Loaf").waitFor();
    await alice.panel("Parish Crate").getByText("Crusty Loaf").waitFor();
    await alice.follow("F Take all");
    await watched.getByText("It is empty.").waitFor();
    await alice.logs("You get Crusty Loaf.");
    await guest.page.close();
  });

  step("walking away closes the crate, and a click harvests a bramble", async () => {
    const away = await aliceWalks({ x: 22.5, y: 25.5 });
    await alice.panel("Parish Crate").waitFor({ state: "detached" });
    await alice.click(VALE, away, await seen("Bramble"));
    await alice.logs("You get Blackberries.");
    await seen("Bramble", (node) => node.quantity === 0);
  });

  step("a click on the porter offers to hire him and does him no harm, and he is dismissed", async () => {
    await alice.click(VALE, await aliceStands(), await seen("Dob the porter"));
    await alice.follow("E Hire Dob the porter (costs 5)");
    const { id } = await seen("alice");
    const porter = await seen("Dob the porter", (npc) => npc.employer === id);
    assert.equal(porter.health, porter.max_health);
    await alice.panel("Workers").getByRole("button", { name: "Dismiss Dob the porter" }).click();
    await alice.panel("Workers").waitFor({ state: "detached" });
  });

  step("a potion is drunk from the pack in a fight", async () => {
    await witness?.request("command", { text: ".give healing_draught 1 alice" });
    await alice.button("Pack").click();
    const use = alice.button("Use Healing Draught");
    await use.waitFor();
    const dummy = await seen("a dummy");
    await alice.click(VALE, await aliceStands(), dummy);
    await seen("alice", ({ health, max_health }) => health !== max_health);
    await use.click();
    await alice.logs(/You drink it/);
    await witness?.request("command", { text: `.remove ${dummy.id}` });
    await use.waitFor({ state: "detached" });
    await alice.button("Close").click();
  });

  step("a reload of the content brings new sprites", async () => {
    await aliceWalks({ x: 19.5, y: 19.5 });
    daemon.writeContent("sprites/terrain.cobbles.svg", flatSprite("#ff00ff", 32));
    await witness?.request("command", { text: ".reload" });
    await until("the square is repainted", async () => (await alice.pixels(255, 0, 255)) > 10_000);
  });

  step("a reload brings a sheet, whose frame follows the way that the player walks", async () => {
    const frames = ["#00ffff", "#0000ff"].map((fill, row) => `<path d="M0 ${row * 32}h32v32H0z" fill="${fill}"/>`);
    const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="64">${frames.join("")}</svg>`;
    const description = "{frame_width: 32, frame_height: 32, directions: [north, south], walk: {frames: 0}}";
    daemon.writeContent("sprites/player.svg", picture);
    daemon.writeContent("sprites/player.yaml", description);
    await witness?.request("command", { text: ".reload" });
    await aliceWalks({ x: 19.5, y: 21.5 });
    await until("she faces south", async () => (await alice.pixels(0, 0, 255)) > 500);
    const cyan = await alice.pixels(0, 255, 255);
    await aliceWalks({ x: 19.5, y: 19.5 });
    await until("she faces north", async () => (await alice.pixels(0, 255, 255)) > cyan + 500);
  });

  step("the player enters the inn and goes upstairs", async () => {
    await aliceWalks({ x: 18.5, y: 12.5 });
    await alice.follow("E Enter The Dozing Heron");
    await alice.isIn("Taproom");
    await alice.click(INN, INN_ENTRANCE, { x: 14.5, y: 3.5 });
    await alice.follow("E Go upstairs");
    await alice.isIn("Landing");
    await alice.button("Go downstairs").waitFor();
  });

  step("a click walks up to a locked door, which refuses a player without its key", async () => {
    await alice.click(INN, { x: 15.5, y: 2.5 }, { x: 3.5, y: 4.5 });
    await alice.page
      .getByRole("log")
      .locator(".error", { hasText: /key|locked/ })
      .waitFor();
    await alice.button("Open brass-bound door (locked)").waitFor();
    assert.equal(await alice.button("Unlock").count(), 0);
  });

  step("after SIGKILL and a restart the page resumes by itself, with the pack as it was", async () => {
    const pack = await alice.pack();
    assert.ok(pack.includes("Rat Tail"));
    const banner = alice.page.getByText("Reconnecting");
    await daemon.kill();
    await banner.waitFor();
    await daemon.start();
    await banner.waitFor({ state: "detached" });
    assert.deepEqual(await alice.pack(), pack);
    await alice.page.locator(".where", { hasText: "The Dozing Heron" }).waitFor();
    await alice.type("still here");
    await alice.logs("alice says: still here");
  });

  step("a password is changed from the help, and the tab keeps its place", async () => {
    const change = async (old: string) => {
      await alice.page.getByLabel("Old password").fill(old);
      await alice.page.getByLabel("New password").fill(NEW_PASSWORD);
      await alice.page.getByLabel("The new one again").fill(NEW_PASSWORD);
      await alice.button("Change it").click();
    };
    await alice.button("Help").click();
    await alice.button("Change password").click();
    await change("not the password");
    await alice.panel("Change password").getByRole("alert").waitFor();
    await change(PASSWORD);
    await alice.page.getByText("Your password is changed.").waitFor();
  });

  step("a reloaded page is the same player, until the account enters elsewhere", async () => {
    await alice.page.reload();
    assert.equal(await alice.name(), "alice");
    const other = await Tab.open(context, daemon.address, faults);
    await other.signIn("Log in", "alice", NEW_PASSWORD);
    await alice.page.getByRole("alert").waitFor();
    await other.button("Log out").click();
    await other.button("Log in").waitFor();
  });

  step("a page that came over https plays in binary over wss, and resumes after a clean restart", async () => {
    const tls = daemon.tlsFlags();
    await daemon.kill("SIGTERM");
    await daemon.start(tls);
    assert.ok(browser);
    const trusting = await browser.newContext({ viewport: SCREEN, ignoreHTTPSErrors: true });
    const tab = await Tab.open(trusting, `https://${daemon.address}/`, faults);
    // Watched from inside the page, as Firefox tells its driver nothing of WebSockets.
    const binary = await tab.page.evaluateHandle(() => {
      const urls = new Set<string>();
      window.WebSocket.prototype.addEventListener = function (
        this: globalThis.WebSocket,
        ...added: Parameters<EventTarget["addEventListener"]>
      ) {
        this.onmessage = ({ data }) => typeof data !== "string" && urls.add(this.url);
        EventTarget.prototype.addEventListener.apply(this, added);
      };
      return urls;
    });
    await tab.button("Play as a guest").click();
    const name = await tab.name();

    const banner = tab.page.getByText("Reconnecting");
    await daemon.kill("SIGTERM");
    await banner.waitFor();
    await daemon.start(tls);
    await banner.waitFor({ state: "detached" });
    await tab.type("back again");
    await tab.logs(`${name} says: back again`);
    assert.deepEqual(await binary.evaluate((urls) => [...urls]), [`wss://${daemon.address}/ws`]);
  });
});
