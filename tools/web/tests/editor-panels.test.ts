// The editor's fields, the World tab and the Overseer's players, in a narrow Chromium against the real server.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe } from "node:test";

import { Session } from "@wildkeep/sdk";
import type { Browser } from "playwright-core";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { outwaitHold } from "./support/presses.js";
import { steps } from "./support/steps.js";
import { launchBrowser } from "./support/tab.js";

const PASSWORD = "a long password";
const LONG_SEED = "seed = 9007199254740993";
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==",
  "base64",
);
const SCRIPTED_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32" onload="localStorage.ran = 1">
<script>localStorage.ran = 1</script><circle cx="16" cy="16" r="14" fill="orange"/></svg>`;

describe("in a narrow window, the editor", () => {
  const faults: string[] = [];
  const daemon = new Daemon();
  const players: Session[] = [];
  let browser: Browser | undefined;
  let mara: Designer;

  const step = steps(faults);
  const onDisk = (name: string) => readFileSync(path.join(daemon.content, name), "utf8");
  const upload = (label: string, name: string, bytes: Buffer | string) =>
    mara.field(label).setInputFiles({ name, mimeType: "image/png", buffer: Buffer.from(bytes) });

  async function retype(label: string, text: string): Promise<void> {
    await mara.field(label).first().selectText();
    await mara.page.keyboard.type(text);
    await mara.page.keyboard.press("Tab");
  }

  async function open(template: string): Promise<void> {
    await mara.page.getByRole("searchbox").fill(template);
    await mara.page.getByRole("searchbox").press("Enter");
    await mara.reads("Id", template);
  }

  before(async () => {
    daemon.writeContent("world.toml", onDisk("world.toml").replace("seed = 1207", LONG_SEED));
    daemon.addAdmin("mara", PASSWORD);
    await daemon.start();
    browser = await launchBrowser();
    mara = await Designer.open(browser, daemon.address, faults);
    await mara.page.setViewportSize({ width: 800, height: 760 });
    await mara.signIn("mara", PASSWORD);
  });

  after(async () => {
    players.forEach((player) => player.close());
    await browser?.close();
    await daemon.remove();
  });

  step("keeps every panel on the screen", async () => {
    for (const tab of ["Map", "Overseer", "World", "Templates"]) {
      await mara.tab(tab);
      await mara.page.locator("aside").first().waitFor();
      const overflows = await mara.page.$$eval(".view, .top", (all) =>
        all.map((one) => one.scrollWidth - one.clientWidth),
      );
      assert.deepEqual(overflows, [0, 0], tab);
    }
  });

  step("keeps the old value when text is refused half-way, and remembers a filter", async () => {
    await mara.shelf("Mobiles");
    await open("rat");
    await retype("Speed", "0,5");
    await retype("Quantity", "2d6");
    await mara.sees("Give a quantity such as 2");
    assert.ok(await mara.button("Publish").isDisabled());
    assert.ok(await mara.button("Undo").isDisabled());

    await mara.page.reload();
    await mara.shelf("Mobiles");
    assert.equal(await mara.page.getByRole("searchbox").inputValue(), "rat");
  });

  step("forgets errors when the draft is discarded", async () => {
    await mara.shelf("Items");
    await open("bread");
    await mara.button("Delete").click();
    await mara.button("Publish").click();
    await mara.sees("The world would not load");
    await outwaitHold(mara.page);
    await mara.button("Discard all").click();
    await mara.button("Close").click();
    assert.equal(await mara.page.locator(".top .badge.bad").count(), 0);
  });

  step("shows a new step's fields, and its errors as they come and go", async () => {
    await mara.begin("Abilities", "ability", "quake");
    await mara.button("Add to Timeline").click();
    await mara.button("Check the draft").click();
    await mara.sees("a step needs exactly one of");
    await retype("Projectile", "nonesuch");
    await mara.sees(/unknown projectile/);
    await retype("Projectile", " ");
    await mara.button("Define it here").last().click();
    await mara.reads("Shape", "2");
    await mara.publish();
  });

  step("changes settings, completes a name at Tab, and leaves the rest of the file alone", async () => {
    const before = onDisk("world.toml");
    await mara.tab("World");
    await retype("Currency", "rub");
    await mara.reads("Currency", "ruby");
    await mara.button("Levels").click();
    await retype("Experience", "10, 30 90");
    await mara.publish();
    const changed = onDisk("world.toml")
      .split("\n")
      .filter((line) => !before.split("\n").includes(line));
    assert.deepEqual(changed, ['currency = "ruby"', "experience = [10, 30, 90]"]);
  });

  step("adds a terrain and sprites, refuses what is no sprite, and rolls them back together", async () => {
    await mara.button("Terrain").click();
    await mara.pick("New terrain", "ash");
    await retype("Color", "#555566");
    await upload("Upload sprite", "photo.png", "GIF89a");
    await mara.sees("photo.png is not a PNG or SVG image.");
    await upload("Upload sprite", "huge.png", Buffer.concat([PNG, Buffer.alloc(1 << 20)]));
    await mara.sees("the limit for a sprite is 1,024 KiB");
    await upload("Upload sprite", "ash.svg", SCRIPTED_SVG);
    await mara.sees("Added 1 sprite");
    await mara.button("Sprites").click();
    await upload("Upload sprites", "item.apple.png", PNG);
    await mara.sees("sprites/item.apple.png");

    await mara.button("Publish").click();
    await mara.dialog.getByRole("img", { name: "terrain.ash, after" }).waitFor();
    await mara.confirm();
    assert.match(onDisk("terrain.toml"), /id = "ash"\ncolor = "#555566"/);
    assert.deepEqual(readFileSync(path.join(daemon.content, "sprites/item.apple.png")), PNG);
    const sprite = await mara.page.context().newPage();
    await sprite.goto(`http://${daemon.address}/sprites/terrain.ash`);
    await sprite.close();
    assert.equal(await mara.page.evaluate(() => localStorage.getItem("ran")), null);

    await outwaitHold(mara.page);
    await mara.button("Roll back the last publish").click();
    await outwaitHold(mara.page);
    await mara.button("Roll back").click();
    await mara.sees("Rolled back.");
    const files = ["item.apple.svg", "item.apple.png", "terrain.ash.svg"];
    assert.deepEqual(
      files.filter((name) => existsSync(path.join(daemon.content, "sprites", name))),
      ["item.apple.svg"],
    );
  });

  step("makes a sheet a plain picture, and renames a stat with all that names it", async () => {
    await mara.field("Search sprites").fill("mobile.rat");
    await mara.page.getByRole("option", { name: "mobile.rat", exact: true }).click();
    await mara.button("Make it a plain picture").click();
    await mara.button("Settings").click();
    await mara.button("Stats").click();
    await mara.enter("Id", "lore");
    await mara.publish();
    assert.match(onDisk("world.toml"), /id = "lore"/);
    assert.equal(existsSync(path.join(daemon.content, "sprites/mobile.rat.toml")), false);
  });

  step("finds a player by name, and picks each of those on one spot", async () => {
    for (const name of ["Anna", "Annabel"]) {
      const player = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
      players.push(player);
      await player.enter("register", { name, password: PASSWORD });
    }
    await mara.tab("Overseer");
    await mara.tab("Players");
    const chosen = (name: string) => mara.page.getByLabel("Chosen").getByText(name, { exact: true }).waitFor();
    await mara.button("Annabel").click();
    await chosen("Annabel");
    await mara.pick("Find a player", "anna");
    await chosen("Anna");
    await mara.page.locator(".viewport > canvas").click();
    await chosen("Annabel");
  });
});
