// A designer's day in the sample world, in Chromium against the real server. Each step starts where the last one ended.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";

import { Session, type Entity } from "@wildkeep/sdk";
import type { Browser } from "playwright-core";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { steps } from "./support/steps.js";
import { launchBrowser } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const INN_FILE = "interiors/inn.yaml";
const INN = { width: 17, height: 11 };
const BESIDE_ENTRANCE = { x: 10.5, y: 9.5 };
const MEADOW = { width: 30, height: 20 };
const MARKUP = '<img src=x onerror="alert(1)">';

describe("in the editor", () => {
  const faults: string[] = [];
  const players: Session[] = [];
  let daemon: Daemon;
  let browser: Browser | undefined;
  let mara: Designer;

  const step = steps(faults);

  function onDisk(name: string): string {
    return readFileSync(path.join(daemon.content, name), "utf8");
  }

  /** As someone with a text editor would. */
  function rewrite(name: string, from: string, to: string): void {
    assert.ok(onDisk(name).includes(from));
    daemon.writeContent(name, onDisk(name).replace(from, to));
  }

  /** Of the selected thing, once that is a new one. */
  function newId(stem: string): Promise<string> {
    const pattern = new RegExp(`^${stem}-\\w{5}$`);
    return until(`the id is a new ${stem}`, async () => pattern.exec(await mara.field("Id").inputValue())?.[0]);
  }

  function sapphireFor(player: Session): Entity | undefined {
    return [...player.view.entities.values()].find((entity) => entity.template_id === "sapphire");
  }

  async function takesTheSapphire(player: Session): Promise<void> {
    const { id } = await until("the sapphire is in sight", () => sapphireFor(player));
    assert.equal((await player.request("pickup", { target: id })).quantity, 1);
    await until("the sapphire is out of sight", () => sapphireFor(player) === undefined);
    await assert.rejects(player.request("pickup", { target: id }));
  }

  before(async () => {
    daemon = new Daemon();
    // Players start in the inn, and there is an empty map to build on.
    const world = onDisk("world.toml").replace(/^start = .*$/m, 'start = { building = "inn" }');
    daemon.writeContent("world.toml", world);
    daemon.addMap("meadow", MEADOW.width, MEADOW.height);
    mkdirSync(path.join(daemon.content, "encounters"), { recursive: true });
    daemon.writeContent("encounters/test.toml", '[[encounter]]\nid = "pests"\nenemies = [{ mobile = "rat" }]\n');
    daemon.addAdmin("mara", PASSWORD);
    await daemon.start();
    for (const name of ["alice", "bob"]) {
      const player = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
      players.push(player);
      await player.enter("register", { name, password: PASSWORD });
    }
    browser = await launchBrowser();
    mara = await Designer.open(browser, daemon.address, faults);
  });

  after(async () => {
    players.forEach((player) => player.close());
    await browser?.close();
    await daemon.remove();
  });

  step("a player is refused, and staff are let in", async () => {
    await mara.signIn("alice", PASSWORD);
    assert.match(await mara.page.getByRole("alert").innerText(), /staff|builder|role/i);
    assert.equal(await mara.page.getByRole("tab").count(), 0);
    assert.equal((await fetch(`http://${daemon.address}/api/content`)).status, 401);
    await mara.signIn("mara", PASSWORD);
    await mara.sees("No changes");
  });

  step("an item is placed only in a room, with the usual defaults, and can be undone", async () => {
    await mara.field("Map or interior").selectOption(INN_FILE);
    await mara.take("Item spawn", "sapphire");
    await mara.drag(INN, { x: 5.5, y: 2.5 });
    await mara.sees("must be in a room");
    await mara.drag(INN, BESIDE_ENTRANCE);
    const defaults = { Quantity: "1", "Respawn ticks": "0", "Scatter (m)": "0.25", Room: "taproom" };
    for (const [label, value] of Object.entries(defaults)) {
      await mara.reads(label, value);
    }
    const id = await newId("sapphire");
    await mara.page.keyboard.press("Control+z");
    await mara.sees("No changes");
    await mara.page.keyboard.press("Control+y");
    await mara.reads("Id", id);
    await mara.enter("Id", "sapphire-1");
    await mara.page.getByRole("heading", { name: "sapphire-1" }).waitFor();
  });

  step("the draft survives a reload, and names stay text", async () => {
    await mara.enter("Respawn ticks", "2700");
    await mara.sees("1 min 30 s");
    await mara.field("Once per character").check();
    await until("the ticks are disabled", () => mara.field("Respawn ticks").isDisabled());
    await mara.enter("Label", MARKUP);
    await mara.page.getByRole("heading", { name: MARKUP }).waitFor();
    await mara.sees("Draft saved");
    await mara.page.reload();
    await mara.jumpTo("sapphire-1");
    await mara.reads("Label", MARKUP);
    assert.ok(await mara.field("Once per character").isChecked());
  });

  step("publishing adds one line, and two players each take the item once", async () => {
    const before = onDisk(INN_FILE).split("\n");
    await mara.button("Publish").click();
    assert.match(await mara.dialog.locator(".added").innerText(), /sapphire-1.*once_per_character: true/);
    await mara.confirm();
    const lines = onDisk(INN_FILE).split("\n");
    assert.deepEqual(
      lines.filter((line) => !line.includes("sapphire-1")),
      before,
    );
    for (const player of players) {
      await takesTheSapphire(player);
    }
  });

  step("the Overseer resets it, and so does Reset now", async () => {
    await mara.tab("Overseer");
    await mara.field("Filter item spawns").fill("sapphire-1");
    const row = mara.page.getByRole("row").filter({ hasText: "inn::sapphire-1" });
    await row.getByText("2 collectors").waitFor();
    await row.getByRole("button", { name: "Reset", exact: true }).click();
    for (const player of players) {
      await takesTheSapphire(player);
    }
    await mara.tab("Map");
    await mara.button("Reset now").click();
    await until("both see it again", () => players.every(sapphireFor));
  });

  step("a publish with a mistake is rejected, and the error is on its object", async () => {
    const before = onDisk(INN_FILE);
    await mara.enter("Item template", "no_such_gem");
    await mara.jumpTo("lost-socks");
    await mara.button("Publish").click();
    await mara.sees("The world would not load");
    assert.ok(await mara.button("Publish now").isDisabled());
    await mara.dialog
      .getByRole("listitem")
      .filter({ hasText: "no_such_gem" })
      .getByRole("button", { name: "Show" })
      .click();
    await mara.reads("Id", "sapphire-1");
    const pinned = mara.page.getByRole("complementary", { name: "Panel" }).getByRole("alert");
    assert.match(await pinned.innerText(), /no_such_gem/);
    assert.equal(onDisk(INN_FILE), before);
    await mara.button("Undo").click();
    await pinned.waitFor({ state: "detached" });
    await mara.sees("No changes");
  });

  step("a conflict shows both edits, and loses nothing else", async () => {
    await mara.enter("Quantity", "2");
    await mara.enter("Label", "Prize");
    await mara.button("Publish").click();
    await mara.sees("The world loads");
    rewrite(INN_FILE, "item_template: sapphire, quantity: 1", "item_template: sapphire, quantity: 7");
    rewrite(INN_FILE, "name: The Dozing Heron", "name: The Waking Heron # for now");
    await mara.button("Publish now").click();
    await mara.sees("Someone else changed the same things");
    assert.deepEqual(await mara.dialog.locator(".version pre").allInnerTexts(), ["2", "7"]);
    await mara.page.getByRole("radio", { name: "Take theirs" }).check();
    await mara.button("Merge").click();
    await mara.confirm();
    assert.match(onDisk(INN_FILE), /The Waking Heron # for now/);
    assert.match(/.*sapphire-1.*/.exec(onDisk(INN_FILE))?.[0] ?? "", /quantity: 7.*label: "?Prize/);
  });

  step("the last publish is rolled back", async () => {
    await mara.button("Roll back the last publish").click();
    await mara.button("Roll back").click();
    await mara.reads("Label", MARKUP);
    assert.doesNotMatch(onDisk(INN_FILE), /Prize/);
  });

  step("a one-time item stays gone through a publish, unless it is restored", async () => {
    const [alice] = players;
    assert.ok(alice);
    await mara.field("Once per character").uncheck();
    await mara.enter("Respawn ticks", "0");
    await mara.publish();
    await alice.request("pickup", { target: (await until("it is in sight", () => sapphireFor(alice))).id });
    await mara.enter("Label", "Gone");
    await mara.publish();
    await until("it is gone", () => !players.some(sapphireFor));
    await mara.enter("Label", "Back");
    await mara.button("Publish").click();
    await mara.field("Restore one-time items").check();
    await mara.confirm();
    await until("it is back", () => players.every(sapphireFor));
  });

  step("odds follow a drop table as it is typed", async () => {
    await mara.tab("Templates");
    await mara.page.getByRole("button", { name: "Drop tables" }).click();
    await mara.button("New drop table").click();
    await mara.create("trinkets");
    const odds = mara.page.getByRole("region", { name: "Odds" });
    for (const target of ["ruby", "gems"]) {
      await mara.pick("Add a drop", target);
    }
    // The gems give a ruby one time in ten as well: 1 - 0.5 × 0.9.
    await mara.page.getByRole("group", { name: "ruby" }).getByLabel("Chance").fill("50");
    await odds.getByRole("row", { name: "Ruby 55% 0.6" }).waitFor();
  });

  step("every tool makes something that the server loads", async () => {
    await mara.tab("Map");
    await mara.button("New interior").click();
    await mara.create("vault");
    const vault = { width: 12, height: 9 };
    await mara.take("Enemy spawner", "pests");
    await mara.drag(vault, { x: 3.5, y: 3.5 });
    await mara.page.keyboard.down("Shift");
    await mara.drag(vault, { x: 5.5, y: 2.5 });
    await mara.page.keyboard.up("Shift");
    await mara.take("Stairs");
    await mara.drag(vault, { x: 1.5, y: 1.5 });
    await mara.button("Level above").click();
    await mara.take("Paint terrain", "floor");
    await mara.drag(vault, { x: 1.5, y: 1.5 }, { x: 4.5, y: 1.5 });

    await mara.field("Map or interior").selectOption("map:meadow");
    await mara.take("New segment");
    await mara.drag(MEADOW, { x: 2.5, y: 2.5 }, { x: 21.5, y: 15.5 });
    await mara.create("camp");
    await mara.reads("Id", "camp");
    const singles = [["Building", "vault"], ["Resource node", "log"], ["Door"], ["Waypoint"], ["Exit"]];
    for (const [index, [tool = "", choice]] of singles.entries()) {
      await mara.take(tool, choice);
      await mara.drag(MEADOW, { x: 4.5 + 2 * index, y: 6.5 });
    }
    for (const [tool = "", choice] of [["Room"], ["Roof"], ["Raised ground"], ["Spawn region", "hen"]]) {
      await mara.take(tool, choice);
      await mara.drag(MEADOW, { x: 14.5, y: 8.5 }, { x: 19.5, y: 13.5 });
    }
    for (const tool of ["Exclude", "Blocked area"]) {
      await mara.take(tool);
      await mara.drag(MEADOW, { x: 15.5, y: 9.5 }, { x: 16.5, y: 10.5 });
    }
    await mara.take("Item spawn", "apple");
    await mara.drag(MEADOW, { x: 4.5, y: 10.5 }, { x: 6.5, y: 10.5 });
    await mara.sees("3 things selected");
    await mara.publish();
    assert.match(onDisk("spawns/meadow/regions.toml"), /exclude = .*x1 = 15, y1 = 9, x2 = 16, y2 = 10/);
    assert.match(onDisk("interiors/vault.yaml"), /spawn_points/);
    assert.equal(onDisk("segments/camp.yaml").match(/item_template: apple/g)?.length, 3);
    assert.ok(existsSync(path.join(daemon.content, "drops/trinkets.toml")));
  });

  step("things are moved, locked, duplicated and deleted", async () => {
    await mara.take("Select");
    await mara.drag(MEADOW, { x: 0.5, y: 18.5 });
    await mara.drag(MEADOW, { x: 4.5, y: 10.5 }, { x: 4.5, y: 12.5 });
    await mara.reads("Y", "10.5"); // The segment starts at 2, 2.
    await mara.page.keyboard.press("l");
    await mara.page.keyboard.press("Delete");
    await mara.sees("is locked");
    const locked = await newId("apple");
    await mara.page.keyboard.press("Control+d");
    await until("the copy is selected", async () => (await newId("apple")) !== locked);
    const copy = await newId("apple");
    await mara.drag(MEADOW, { x: 3.2, y: 9.2 }, { x: 7.8, y: 11.8 });
    await mara.sees("2 things selected");
    await mara.page.keyboard.press("Delete");
    await mara.publish();
    assert.deepEqual(onDisk("segments/camp.yaml").match(/apple-\w+/g), [locked, copy]);
  });

  step(
    "a spawner that has only points moves with them, and landmarks, abilities and modifiers are edited",
    async () => {
      await mara.jumpTo("hall_slingers");
      await mara.page.keyboard.press("ArrowDown");
      await mara.jumpTo("moot_oak");
      await mara.page.keyboard.press("Control+d");
      const landmark = await newId("moot_oak");
      await mara.tab("Templates");
      await mara.page.getByRole("button", { name: /^Abilities/ }).click();
      await mara.button("New ability").click();
      await mara.create("jab", "Jab");
      await mara.enter("Damage", "1d2");
      await mara.page.getByRole("button", { name: /^Mobiles/ }).click();
      await mara.button("New mobile").click();
      await mara.create("heir");
      await mara.pick("Based on", "barrow_king");
      await mara.pick("Abilities", "jab");
      await mara.page.getByRole("button", { name: /^Modifiers/ }).click();
      await mara.button("New modifier").click();
      await mara.create("lucky");
      await mara.enter("Prefix", "Lucky");
      await mara.publish();
      assert.match(onDisk("interiors/barrow.yaml"), /\{ x: 6.5, y: 15.5 \}, \{ x: 15.5, y: 15.5 \}/);
      assert.ok(onDisk("landmarks/vale.toml").includes(`id = "${landmark}"`));
      assert.match(onDisk("abilities/custom.toml"), /damage = "1d2"/);
      assert.match(onDisk("mobiles/custom.toml"), /"bone_volley"[^\]]*"jab"/); // It keeps those that it inherited.
      assert.match(onDisk("modifiers/custom.toml"), /prefix = "Lucky"/);
    },
  );
});
