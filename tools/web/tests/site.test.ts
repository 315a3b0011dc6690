// The example site against the real server, which is killed while the site sells.

import assert from "node:assert/strict";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { Session } from "@wildkeep/sdk";
import { WebSocket } from "ws";

import { Daemon } from "./support/daemon.js";
import { until } from "./support/until.js";

const TALLY = `local sales = world.store("sales")
return { service_calls = { tally = function(order)
  sales:add("count", 1)
  world.emit("tallied", { order = order, count = sales:get("count") })
end } }`;

interface Event {
  name: string;
  data: Record<string, unknown>;
}

interface Stack {
  template_id: string;
  quantity: number;
}

describe("the example site", () => {
  let daemon: Daemon;
  let site: ChildProcess;
  let [siteUrl, key] = ["", ""];
  let flags: string[] = [];
  const sessions: Session[] = [];

  const submit = (route: string, form: Record<string, string>) =>
    fetch(`${siteUrl}/${route}`, { method: "POST", body: new URLSearchParams(form), redirect: "manual" });

  const news = async (name: string) =>
    ((await (await fetch(`${siteUrl}/news`)).json()) as Event[]).filter((event) => event.name === name);

  const api = (route: string, body?: object) =>
    fetch(`http://${daemon.address}/api/${route}`, {
      headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });

  async function play(user: string): Promise<Session> {
    const token = (await submit("play", { user })).headers.get("Location")?.split("#token=")[1] ?? "";
    const session = new Session({ url: `ws://${daemon.address}/ws`, WebSocket });
    sessions.push(session);
    await session.enter("resume", { token });
    return session;
  }

  async function spearsOf(user: string): Promise<number> {
    const { character } = (await (await api(`character?player=${user}`)).json()) as {
      character: { pack: Stack[]; storages: Record<string, Stack[]> };
    };
    return [character.pack, ...Object.values(character.storages)]
      .flat()
      .reduce((sum, stack) => sum + (stack.template_id === "spear" ? stack.quantity : 0), 0);
  }

  before(async () => {
    daemon = new Daemon();
    daemon.writeContent("scripts/rules/tally.lua", TALLY);
    key = daemon.run("key", "add", "site").trim();
    // Each needs the other's port, so the game starts once to get its own.
    await daemon.start();
    await daemon.kill("SIGTERM");

    const [secret, config] = [path.join(daemon.folder, "secret"), path.join(daemon.folder, "wildkeep.toml")];
    writeFileSync(secret, "a secret that both have\n");
    const script = path.join(process.env.WILDKEEP_SOURCE_DIR ?? "", "tools/web/examples/site.mjs");
    const env = { WILDKEEP_URL: `http://${daemon.address}`, WILDKEEP_KEY: key, WEBHOOK_SECRET_FILE: secret, PORT: "0" };
    const child = spawn(process.execPath, [script], { env, stdio: ["ignore", "pipe", "inherit"] });
    site = child;
    siteUrl = /http:\S+/.exec(String(await once(child.stdout, "data")))?.[0] ?? "";

    writeFileSync(config, `passwords = false\n[[webhook]]\nurl = "${siteUrl}/events"\nsecret_file = "secret"\n`);
    flags = ["--config", config];
    await daemon.start(flags);
  });

  after(async () => {
    sessions.forEach((session) => session.close());
    site.kill();
    await daemon.remove();
  });

  it("signs a player in, sells a spear once for a double click, and hears of Old Gnarl's death", async () => {
    const wren = await play("wren");
    assert.equal(wren.welcome?.name, "wren");
    await Promise.all([1, 2].map(() => submit("buy", { user: "wren", order: "first" })));
    await until("the spear is in the pack", () => wren.view.pack.some((stack) => stack.template_id === "spear"));
    assert.equal(await spearsOf("wren"), 1);

    const { data } = (await (await api("calls", { name: "summon_old_gnarl" })).json()) as { data: { id: number } };
    for (const command of [".class wren warrior", ".level wren 30", ".effect wren braced", ".move wren 36.5 9.5"]) {
      daemon.run("console", command);
    }
    await until("she sees him", () => wren.view.entities.has(data.id));
    await wren.request("attack", { target: data.id });
    const death = await until("the site hears of it", async () => (await news("boss_died"))[0]);
    assert.deepEqual(death.data, { boss: "Old Gnarl", killer: "wren" });

    const forged = JSON.stringify({ id: 2 ** 50, name: "boss_died", data: {} });
    assert.equal((await fetch(`${siteUrl}/events`, { method: "POST", body: forged })).status, 401);
  });

  it("sells exactly 1,000 spears for 1,000 orders and hears every event, through SIGKILL at random moments", async () => {
    const ORDERS = 1000;
    // One plays and reconnects throughout, one is away, and one has never entered.
    const users = ["online", "away", "new"];
    await play("online");
    (await play("away")).close();
    await submit("play", { user: "new" });

    let [next, done, kills] = [0, 0, 0];
    const customer = async () => {
      for (let order = next++; order < ORDERS; order = next++) {
        const form = { user: users[order % users.length] ?? "", order: String(order) };
        for (const response of await Promise.all([submit("buy", form), submit("buy", form)])) {
          assert.equal(await response.text(), "The spear is yours.");
        }
        const tally = () => api("calls", { name: "tally", key: `tally:${order}`, data: order });
        await until("it is tallied", () =>
          tally().then(
            async (response) => (await response.text()) === '{"data":null}',
            () => false,
          ),
        );
        ++done;
      }
    };
    const killer = async () => {
      for (let at = 20; at < ORDERS - 100; at += 30 + Math.random() * 40) {
        await until("more is sold", () => done >= at);
        await pause(Math.random() * 40);
        await daemon.kill();
        ++kills;
        await daemon.start(flags);
      }
    };
    await Promise.all([killer(), ...Array.from({ length: 32 }, customer)]);

    assert.ok(kills > 10);
    assert.deepEqual(await Promise.all(users.map(spearsOf)), [334, 333, 333]);
    await until("every event has come", async () => (await news("tallied")).length >= ORDERS);
    const tallies = (await news("tallied")).map((event) => event.data);
    assert.deepEqual(
      tallies.map((tally) => tally.count),
      Array.from({ length: ORDERS }, (_, index) => index + 1),
    );
    assert.equal(new Set(tallies.map((tally) => tally.order)).size, ORDERS);
    assert.match(daemon.run("audit"), /Passed/);
  });
});
