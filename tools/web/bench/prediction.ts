// What a player feels through a slow network, with prediction on and off: the real server, the SDK, and a proxy on
// loopback. Each player is "drawn" 60 times a second. docs/prediction.md says what the figures mean.

import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";

import { Session, type Drawn } from "@wildkeep/sdk";
import { WebSocket } from "ws";

import { Daemon } from "../tests/support/daemon.js";
import { seededRandom } from "../tests/support/random.js";

const PICTURE_MS = 1000 / 60;
const PLAYERS = 8;
const STARTS = 10;
const PASSWORD = "a long password";

/** Small rooms, so that random steering is always at a wall, a door or the mud. Below them is open ground. */
const COURSE = [
  "#############",
  "#...#,,,#...#",
  "#...+,,.+.,.#",
  "#.,.#...#...#",
  "##+###+###+##",
  "#...#..,#,,.#",
  "#,,.+..,+...#",
  "#,,.#...#...#",
  "#############",
];
const DOORS = COURSE.flatMap((row, y) => Array.from(row).flatMap((glyph, x) => (glyph === "+" ? [{ x, y }] : [])));

class Figures {
  readonly startMs: number[] = [];
  readonly startPictures: number[] = [];
  readonly slides: number[] = [];
  readonly corrections: number[] = [];
  readonly pictures = { all: 0, "at a wall": 0, "in a doorway": 0, "on mud": 0 };
}

function wholeNumber(flag: string, text: string): number {
  if (!/^\d+$/.test(text)) {
    throw new Error(`--${flag} must be a whole number, not "${text}".`);
  }
  return Number(text);
}

function writeCourse(daemon: Daemon): void {
  daemon.skipClassQuestion();
  daemon.addMap("course", 40, 40);
  const segment = {
    id: "course",
    map: "course",
    legend: { ".": "grass", "+": "grass", "#": "wall", ",": "mud" },
    tiles: COURSE,
    doors: DOORS.map((cell, index) => ({ id: `course_${index}`, ...cell })),
  };
  daemon.writeContent("segments/course.yaml", JSON.stringify(segment));
}

class Player {
  constructor(
    private readonly session: Session,
    private readonly figures: Figures,
    private readonly random: () => number,
  ) {}

  /** From rest on open ground: how soon a key shows, and how far the character goes on once it is let go. */
  async startAndStop(): Promise<void> {
    await this.goTo(20.5, 20.5);
    for (let start = 0; start < STARTS; start++) {
      await pause(this.random() * PICTURE_MS);
      const [rest, pressedAt] = [this.drawn(), performance.now()];
      this.steer(start % 2 === 0 ? 1 : -1, 0);
      let pictures = 1;
      while ((await this.nextPicture()).x === rest.x) {
        pictures++;
      }
      this.figures.startMs.push(performance.now() - pressedAt);
      this.figures.startPictures.push(pictures);
      await pause(500);
      const released = this.drawn();
      this.steer(0, 0);
      await pause(900);
      this.figures.slides.push(Math.abs(this.drawn().x - released.x));
    }
  }

  /** Changes keys every 0.1 to 0.7 s, and now and then shuts a door so that it has to be pushed again. */
  async roam(seconds: number): Promise<void> {
    await this.goTo(6.5, 6.5);
    const stopListening = this.session.on("reconciled", (metres) => this.figures.corrections.push(metres));
    const key = () => Math.floor(this.random() * 3) - 1;
    for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
      const [dx, dy] = [key(), key()];
      this.steer(dx, dy);
      if (this.random() < 0.2) {
        this.session.request("door", { action: "close" }).catch(() => undefined); // None may be near, or open.
      }
      for (let pictures = 6 + this.random() * 36; pictures > 0; pictures--) {
        this.tally(await this.nextPicture(), dx, dy);
      }
    }
    stopListening();
  }

  private tally({ x, y }: Drawn, dx: number, dy: number): void {
    const glyphAt = (across: number, down: number) => COURSE[Math.floor(down)]?.[Math.floor(across)];
    const { pictures } = this.figures;
    pictures.all++;
    pictures["at a wall"] += Number(glyphAt(x + dx * 0.4, y) === "#" || glyphAt(x, y + dy * 0.4) === "#");
    pictures["in a doorway"] += Number(glyphAt(x, y) === "+");
    pictures["on mud"] += Number(glyphAt(x, y) === ",");
  }

  private async goTo(x: number, y: number): Promise<void> {
    await this.session.request("command", { text: `.tp ${x} ${y} course` });
    await pause(1000);
  }

  private steer(dx: number, dy: number): void {
    void this.session.request("steer", { dx, dy });
  }

  private drawn(): Drawn {
    if (!this.session.self) {
      throw new Error("A player has left the world.");
    }
    return this.session.drawn(this.session.self);
  }

  private async nextPicture(): Promise<Drawn> {
    const due = (Math.floor(performance.now() / PICTURE_MS) + 1) * PICTURE_MS;
    // A timer may fire a little early.
    while (performance.now() < due) {
      await pause(due - performance.now());
    }
    return this.drawn();
  }
}

function percentile(values: number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

function describe({ startMs, startPictures, slides, corrections, pictures }: Figures): Record<string, string> {
  const centimetres = (metres: number) => `${(metres * 100).toFixed(1)} cm`;
  const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(2)}%`;
  const count = (test: (metres: number) => boolean) => corrections.filter(test).length;
  const { all, ...places } = pictures;
  return {
    Starts: `${startMs.length}`,
    "Key to movement, median": `${percentile(startMs, 0.5).toFixed(0)} ms`,
    "Key to movement, most pictures": `${percentile(startPictures, 1)}`,
    "Slide after the key is let go, median": centimetres(percentile(slides, 0.5)),
    Reconciliations: `${corrections.length}`,
    "Those that corrected 2 mm or more": `${count((metres) => metres >= 0.002)}`,
    "Those under 10 cm": percent(
      count((metres) => metres < 0.1),
      corrections.length,
    ),
    "Correction, p99": centimetres(percentile(corrections, 0.99)),
    "Correction, largest": centimetres(percentile(corrections, 1)),
    ...Object.fromEntries(Object.entries(places).map(([place, part]) => [`Time ${place}`, percent(part, all)])),
  };
}

const { values } = parseArgs({
  options: { seconds: { type: "string" }, "round-trip": { type: "string" }, jitter: { type: "string" } },
});
const seconds = wholeNumber("seconds", values.seconds ?? "60");
const roundTripMs = wholeNumber("round-trip", values["round-trip"] ?? "150");
const jitterMs = wholeNumber("jitter", values.jitter ?? "30");

const daemon = new Daemon({ roundTripMs, jitterMs });
const sessions: Session[] = [];
try {
  writeCourse(daemon);
  const nameOf = (index: number) => `player${index}`;
  for (let index = 0; index < 2 * PLAYERS; index++) {
    daemon.addAdmin(nameOf(index), PASSWORD);
  }
  await daemon.start();
  const [on, off] = [new Figures(), new Figures()];
  const players: Player[] = [];
  for (let index = 0; index < 2 * PLAYERS; index++) {
    const predict = index < PLAYERS;
    const session = new Session({ url: `ws://${daemon.address}/ws`, WebSocket, predict });
    sessions.push(session);
    await session.enter("login", { name: nameOf(index), password: PASSWORD });
    players.push(new Player(session, predict ? on : off, seededRandom(1 + (index % PLAYERS))));
  }
  await Promise.all(players.map((player) => player.startAndStop()));
  await Promise.all(players.map((player) => player.roam(seconds)));

  const without = describe(off);
  console.log(`${roundTripMs} ms round trip, ${jitterMs} ms of jitter, ${PLAYERS} players each way for ${seconds} s\n`);
  console.log("| | Prediction on | Prediction off |\n|---|---|---|");
  for (const [name, figure] of Object.entries(describe(on))) {
    console.log(`| ${name} | ${figure} | ${without[name] ?? ""} |`);
  }
} finally {
  sessions.forEach((session) => session.close());
  await daemon.remove();
}
