// A studio's site in small: it signs players in, sells an item, and hears of a boss's death. docs/backend.md runs it.
//
// It believes whatever name a visitor types, and takes no money, so it listens only on this machine. Your own login and
// your payment provider go in those two places, and your database in place of `news`.

import { Buffer } from "node:buffer";
import { createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import process from "node:process";
import { buffer } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { URLSearchParams } from "node:url";

const { WILDKEEP_URL = "http://127.0.0.1:7777", WILDKEEP_KEY, WEBHOOK_SECRET_FILE, PORT = "8080" } = process.env;
if (!WILDKEEP_KEY || !WEBHOOK_SECRET_FILE) {
  throw new Error("Set WILDKEEP_KEY and WEBHOOK_SECRET_FILE.");
}
const secret = readFileSync(WEBHOOK_SECRET_FILE, "utf8").trim();
const news = [];
let lastEvent = 0;

/** Sends the same request until the game has said yes or no. A grant's key makes that safe. */
async function ask(route, body) {
  for (let wait = 50; ; wait = Math.min(2 * wait, 1000)) {
    try {
      const response = await globalThis.fetch(`${WILDKEEP_URL}/api/${route}`, {
        method: "POST",
        headers: { Authorization: `Bearer ${WILDKEEP_KEY}`, "Content-Type": "application/json" },
        body: JSON.stringify(body),
        signal: globalThis.AbortSignal.timeout(10_000),
      });
      if (response.status < 500 && response.status !== 429) {
        return { status: response.status, answer: await response.json() };
      }
    } catch {
      // The game is down, or went down before it answered.
    }
    await pause(wait);
  }
}

const routes = {
  "GET /": () => ({
    type: "text/html",
    text: `<!doctype html><title>Example site</title>
      <form method="post">
        <label>Your name <input name="user" required></label>
        <input type="hidden" name="order" value="${randomUUID()}">
        <button formaction="/play">Play</button>
        <button formaction="/buy">Buy a spear</button>
      </form>
      <a href="/news">News</a>`,
  }),

  "POST /play": async (body) => {
    const user = new URLSearchParams(body.toString()).get("user");
    const { status, answer } = await ask("sessions", { external_id: `site:${user}`, name: user });
    return answer.error
      ? { status, text: answer.error.message }
      : { status: 303, headers: { Location: `${WILDKEEP_URL}/#token=${answer.token}` } };
  },

  "POST /buy": async (body) => {
    const form = new URLSearchParams(body.toString());
    const { status, answer } = await ask("grants", {
      key: `order:${form.get("order")}`,
      external_id: `site:${form.get("user")}`,
      items: [{ template_id: "spear", quantity: 1 }],
    });
    return { status, text: answer.error?.message ?? "The spear is yours." };
  },

  "POST /events": (body, headers) => {
    const expected = Buffer.from(`sha256=${createHmac("sha256", secret).update(body).digest("hex")}`);
    const given = Buffer.from(headers["x-wildkeep-signature"] ?? "");
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      return { status: 401 };
    }
    // An event may come twice, but ids only rise.
    const event = JSON.parse(body.toString());
    if (event.id > lastEvent) {
      lastEvent = event.id;
      news.push(event);
    }
    return { status: 204 };
  },

  "GET /news": () => ({ type: "application/json", text: JSON.stringify(news) }),
};

const server = createServer(async (request, response) => {
  try {
    const route = routes[`${request.method} ${request.url}`] ?? (() => ({ status: 404 }));
    const { status = 200, type = "text/plain", headers, text } = await route(await buffer(request), request.headers);
    response.writeHead(status, { "Content-Type": `${type}; charset=utf-8`, ...headers }).end(text);
  } catch {
    response.destroy(); // Its sender has gone.
  }
});
server.listen(Number(PORT), "127.0.0.1", () => {
  process.stdout.write(`listening on http://127.0.0.1:${server.address().port}\n`);
});
