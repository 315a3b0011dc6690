// node server.mjs SIDE NPCS DROPS: serves one field room on a free loopback port, for `bench-peers colyseus`.
// Each SIGUSR2 prints the figures of the ticks since the one before.

import { performance } from "node:perf_hooks";
import process from "node:process";

import { matchMaker, Server } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { FieldRoom } from "./field.mjs";

const [side, npcs, drops] = process.argv.slice(2).map(Number);

let times = [];
let since = performance.now();
let reports = 0;

function timed(step) {
  const began = performance.now();
  step();
  times.push(performance.now() - began);
}

process.on("SIGUSR2", () => {
  times.sort((one, other) => one - other);
  const figures = {
    tick_hz: (times.length * 1000) / (performance.now() - since),
    tick_wall_p99_ms: times[Math.floor(times.length * 0.99)] ?? null,
  };
  process.stdout.write(`figures ${++reports} ${JSON.stringify(figures)}\n`);
  [times, since] = [[], performance.now()];
});

// Every view's patch of a tick goes in one buffer, and Colyseus asks for this to be raised when that overflows.
Encoder.BUFFER_SIZE = 4 * 1024 * 1024;

const transport = new WebSocketTransport();
// Its graceful shutdown would take SIGUSR2 too.
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("field", FieldRoom, { side, npcs, drops, timed });
await server.listen(0, "127.0.0.1");
await matchMaker.createRoom("field", {});
process.stdout.write(`listening on http://127.0.0.1:${transport.server.address().port}\n`);
