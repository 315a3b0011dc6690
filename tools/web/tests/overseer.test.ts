// Who may use the staff's API, and the Overseer on top of it.

import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import { Session } from "@wildkeep/sdk";
import type { Browser } from "playwright-core";
import { WebSocket } from "ws";

import type { Crowds, LiveRegion } from "../editor/overseer/live.js";
import { Daemon } from "./support/daemon.js";
import { Designer } from "./support/designer.js";
import { launchBrowser } from "./support/tab.js";
import { until } from "./support/until.js";

const PASSWORD = "a long password";
const MARKUP = "<img src=x onerror=alert(1)>";
const ROUTES = ["status", "entities?space=vale", "regions", "item-spawns"].map((name) => `overseer/${name}`);

const REGIONS = `[[spawn]]
id = "swarm"
name = "${MARKUP}"
mobile_ids = ["rat"]
max = 1600
areas = [{ x1 = 0, y1 = 0, x2 = 60, y2 = 40 }]

[[spawn]]
id = "drowned"
mobile_ids = ["rat"]
areas = [{ x1 = 19, y1 = 9, x2 = 19, y2 = 9 }]
`;

const VAULT = { width: 5, height: 4 };
const DUNGEON = {
  "interiors/vault.json": {
    ...{ id: "vault", instanced: true, ...VAULT, fill: "floor", entrance: { x: 1.5, y: 1.5 } },
    world_item_spawns: [{ id: "prize", label: "Prize", item_template: "ruby", x: 2.5, y: 1.5 }],
  },
  "segments/vault.json": {
    ...{ id: "vault_door", map: "vale", origin: { x: 200, y: 0 }, width: 3, height: 3, fill: "grass" },
    buildings: [{ id: "vault", blueprint: "vault", x: 1.5, y: 1.5 }],
  },
};

describe("the staff's API", () => {
  let daemon: Daemon;
  let browser: Browser | undefined;
  let admin: string;

  async function ask(route: string, token?: string, body?: unknown) {
    const response = await fetch(`http://${daemon.address}/api/${route}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
    });
    return { status: response.status, body: (await response.json()) as Record<string, unknown> };
  }

  async function signIn(name: string): Promise<string> {
    return String((await ask("login", undefined, { name, password: PASSWORD })).body.token);
  }

  /** Runs `body` in the Overseer, in a browser profile of its own. */
  async function oversee(name: string, body: (staff: Designer) => Promise<void>): Promise<void> {
    const faults: string[] = [];
    browser ??= await launchBrowser();
    const staff = await Designer.open(browser, daemon.address, faults);
    try {
      await staff.signIn(name, PASSWORD);
      await staff.tab("Overseer");
      await body(staff);
      assert.deepEqual(faults, []);
    } finally {
      await staff.page.close();
    }
  }

  before(async () => {
    daemon = new Daemon();
    daemon.writeContent("spawns/vale/swarm.toml", REGIONS);
    Object.entries(DUNGEON).forEach(([name, tree]) => daemon.writeContent(name, JSON.stringify(tree)));
    for (const [name, role] of [
      ["ada", "admin"],
      ["bo", "builder"],
      ["cy", "builder"],
      ["pat", "player"],
    ] as const) {
      daemon.addAdmin(name, PASSWORD, role);
    }
    await daemon.start();
    admin = await signIn("ada");
  });

  after(async () => {
    await browser?.close();
    await daemon.remove();
  });

  it("shows nothing and does nothing without a token, with a made-up one or with a player's", async () => {
    const player = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
    const { token } = await player.enter("login", { name: "pat", password: PASSWORD });
    player.close();
    for (const [bearer, status] of [
      [undefined, 401],
      ["made-up", 401],
      [token, 403],
    ] as const) {
      for (const route of [...ROUTES, "content"]) {
        assert.equal((await ask(route, bearer)).status, status, route);
      }
      assert.equal((await ask("command", bearer, { text: ".who" })).status, status);
    }
    assert.equal((await ask("login", undefined, { name: "pat", password: PASSWORD })).status, 403);
    for (const route of ROUTES) {
      assert.equal((await ask(route, admin)).status, 200, route);
    }
  });

  it("holds a command to its role", async () => {
    const builder = await signIn("bo");
    assert.equal((await ask("command", builder, { text: ".itemspawns" })).status, 200);
    assert.equal((await ask("command", builder, { text: ".role bo admin" })).status, 403);
  });

  it("ends a token at a logout, a change of role and a ban", async () => {
    const endings = [
      { end: (token: string) => ask("logout", token, {}), status: 401 },
      { end: () => ask("command", admin, { text: ".role cy gm" }), status: 401 },
      { end: () => ask("command", admin, { text: ".ban cy" }), status: 403 },
    ];
    for (const { end, status } of endings) {
      const token = await signIn("cy");
      assert.equal((await ask("overseer/status", token)).status, 200);
      assert.equal((await end(token)).status, 200);
      assert.equal((await ask("overseer/status", token)).status, status);
    }
  });

  it("limits guesses at a password", async () => {
    const statuses: number[] = [];
    // The count starts again each minute, so one run of guesses may get more than five.
    while (statuses.length <= 10 && statuses.at(-1) !== 429) {
      statuses.push((await ask("login", undefined, { name: "nobody", password: "a wrong guess" })).status);
    }
    assert.match(statuses.join(), /^(401,){5,}429$/);
  });

  it("says what is wrong with a request", async () => {
    assert.match(JSON.stringify(await ask("command", admin, { text: 7 })), /400.*text.*must be a string/);
    assert.match(JSON.stringify(await ask("command", admin, [])), /400.*JSON object/);
    assert.match(JSON.stringify(await ask("overseer/entities?space=no+where", admin)), /404.*no where/);
    assert.match(JSON.stringify(await ask("overseer/entities?space=vale&x1=1e9", admin)), /400.*x1/);
  });

  it("counts a crowd by squares when it is too large to list, and loses none", async () => {
    const { npcs } = await until("the swarm has come", async () => {
      const crowds = (await ask("overseer/entities?space=vale", admin)).body as Crowds;
      return crowds.npcs.count > 1600 && crowds;
    });
    assert.equal(npcs.listed, undefined);
    assert.equal(
      npcs.squares?.reduce((sum, value, i) => sum + (i % 3 === 2 ? value : 0), 0),
      npcs.count,
    );
    const few = (await ask("overseer/entities?space=vale&x1=10&y1=10&x2=29&y2=29", admin)).body as Crowds;
    assert.equal(
      few.npcs.listed?.filter(({ x, y }) => x >= 10 && x <= 30 && y >= 10 && y <= 30).length,
      few.npcs.count,
    );
  });

  it("drives an Overseer that says why a region is off, runs commands and keeps names as text", async () => {
    await until("the region is off", async () => {
      const { regions } = (await ask("overseer/regions", admin)).body as { regions: LiveRegion[] };
      return regions.find(({ id }) => id === "drowned")?.off;
    });
    await oversee("ada", async (ada) => {
      const { page } = ada;
      await ada.tab("Regions");
      await page.getByRole("row", { name: /drowned.*off: .*rat needs land/ }).waitFor();
      await ada.button(MARKUP).click();
      await ada.pick("Command", ".spawns swarm");
      const output = page.getByRole("log").getByText(`${MARKUP} (swarm): 1600/1600`);
      await output.waitFor();
      await ada.tab("Tick time");
      await page.getByRole("row", { name: /^movement/ }).waitFor();
      assert.equal(await page.locator(".overseer img").count(), 0);

      await ada.tab("Table");
      await ada.tab("Overseer");
      await output.waitFor();
    });
  });

  it("follows a player into a dungeon's instance, shows what it takes there, and traces it", async (test) => {
    const player = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
    test.after(() => player.close());
    await player.enter("login", { name: "ada", password: PASSWORD });
    await oversee("ada", async (ada) => {
      const { page } = ada;
      const refused: string[] = [];
      page.on("response", (response) => response.status() >= 400 && refused.push(response.url()));
      const row = page.getByRole("row").filter({ hasText: "vault::prize" });
      await row.getByText("in each new instance").waitFor();
      await player.request("command", { text: ".dungeon vault" });
      await row.getByText("spawned in 1 instance").waitFor();
      await player.request("pickup");
      await row.getByText("consumed in 1 instance").waitFor();

      await ada.field("Space").getByText("vault#").waitFor({ state: "attached" });
      const ground = page.waitForResponse(/content\/cells\?map=vault/);
      await ada.button("Prize").click();
      await ground;
      assert.match(await ada.field("Space").inputValue(), /^vault#\d+$/);
      await page.getByRole("group", { name: "Layers" }).getByText("Players 1").waitFor();
      await ada.drag(VAULT, { x: 1.5, y: 1.5 });
      const chosen = page.getByRole("region", { name: "Chosen" });
      await chosen.getByRole("button", { name: "Inspect" }).click();
      // A bare number would reach a player who has it for a name.
      await page
        .getByRole("log")
        .getByText(`.inspect #${player.self?.id ?? ""}`)
        .waitFor();
      await chosen.getByRole("button", { name: "Trace" }).click();
      await ada.tab("Traces");
      const story = page.getByRole("list", { name: "Trace" });
      await story.getByRole("listitem").filter({ hasText: "ruby" }).getByRole("button").first().click();
      await story.getByText("vault::prize").first().waitFor();
      await page
        .getByRole("log")
        .getByText(/^\.trace #\d+$/)
        .waitFor();

      await ada.tab("Item spawns");
      await row.getByRole("button", { name: "Reset" }).click();
      await row.getByText("spawned in 1 instance").waitFor();
      assert.deepEqual(refused, []);
    });
  });

  it("keeps no password in the console, and shows one that was made up only until the next command", () =>
    oversee("ada", async (ada) => {
      const log = ada.page.getByRole("log", { name: "Command output" });
      await ada.pick("Command", ".spawns drowned");
      await log.getByText(".spawns drowned").waitFor();
      await ada.pick("Command", "password cy open-sesame");
      await log.getByText("cy has a new password").waitFor();
      await ada.pick("Command", ".password cy");
      const madeUp = /It is (\S+)/.exec(await log.getByText("It is").innerText())?.[1] ?? "";
      await ada.field("Command").press("ArrowUp");
      await ada.reads("Command", ".spawns drowned");
      await ada.pick("Command", ".dormant");
      await log.getByText("Nothing is dormant").waitFor();
      assert.doesNotMatch(await ada.page.content(), new RegExp(`open-sesame|${madeUp}`));
    }));

  it("tells a builder who is in the world, and offers no reset", () =>
    oversee("bo", async (bo) => {
      const answered = bo.page.waitForResponse(/api\/command/);
      await bo.pick("Command", "who");
      assert.equal((await answered).status(), 200);
      assert.ok(await bo.button("Reset").first().isDisabled());
      await bo.jumpTo("prize");
      await bo.sees("This needs the role gm.");
      assert.ok(await bo.button("Reset now").isDisabled());
    }));
});
