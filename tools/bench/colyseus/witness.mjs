// node witness.mjs HOST:PORT: plays for a second with Colyseus's own SDK, and prints what it saw. That shows that the
// bots, which only count bytes, are being sent a real world.

import process from "node:process";
import { setTimeout as pause } from "node:timers/promises";

import { Client } from "@colyseus/sdk";

import { TICK_RATE } from "./field.mjs";

const room = await new Client(`http://${process.argv[2]}`).join("field");
const welcome = await new Promise((resolve) => room.onMessage("welcome", resolve));
room.send("steer", [1, 0]);
const self = () => room.state?.entities?.get(welcome.id);
while (!self()?.tick) {
  await pause(50);
}
await pause(1000);

const entities = [...room.state.entities.values()];
const now = Math.max(...entities.map(({ tick }) => tick));
const place = ({ x, y, vx, vy, tick }) => {
  const scale = (now - tick) / TICK_RATE / 100;
  return [x + vx * scale, y + vy * scale];
};
const [x, y] = place(self());
const distances = entities.map(place).map((other) => Math.hypot(other[0] - x, other[1] - y));
const seen = {
  within_32_m: distances.filter((distance) => distance <= 32).length,
  beyond_64_m: distances.filter((distance) => distance > 64).length,
};
process.stdout.write(`${JSON.stringify(seen)}\n`);
await room.leave();
process.exit(0);
