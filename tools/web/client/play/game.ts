// Play as the panels and the controls see it: what is on offer, what has been said, and the player's actions.

import { Emitter, RequestError } from "@wildkeep/sdk";
import type { Door, Entity, EntityId, Place, Point, Session, Stack, TextMessage } from "@wildkeep/sdk";

import { Sprites } from "../draw/sprites.js";
import { Errand, type Aim } from "./errand.js";
import { approaches, distance, inReach, nearest, usesOnLevel, walkToAny, type Use } from "./reach.js";

export interface Line {
  id: number;
  kind: TextMessage["channel"] | "error" | "typed" | "output" | "gain";
  text: string;
}

/** What each action key would act on. */
export interface Hints {
  drop?: Entity | undefined;
  use?: Use | undefined;
  door?: Door | undefined;
  npc?: Entity | undefined;
}

const LOG_LINES = 200;
const THINK_MS = 80;
const NOTICE_MS = 3500;
/** The attack key walks up to an NPC this many metres away. */
const ATTACK_RANGE = 4;

export function describe({ display_name, quantity = 1 }: { display_name: string; quantity?: number }): string {
  return quantity > 1 ? `${display_name} ×${quantity}` : display_name;
}

/** The text to send as a command, or undefined if it is speech. */
export function commandIn(typed: string): string | undefined {
  if (typed.startsWith("/")) {
    return typed.slice(1);
  }
  // "..." and a lone "@" are speech.
  return /^[.@](?![.\s]|$)/.test(typed) ? typed : undefined;
}

/** What a pack has gained, by template. */
export function gains(before: readonly Stack[], after: readonly Stack[]): Stack[] {
  const count = (pack: readonly Stack[], template: string) =>
    pack.reduce((sum, stack) => sum + (stack.template_id === template ? stack.quantity : 0), 0);
  return [...new Map(after.map((stack) => [stack.template_id, stack])).values()]
    .map((stack) => ({ ...stack, quantity: count(after, stack.template_id) - count(before, stack.template_id) }))
    .filter((stack) => stack.quantity > 0);
}

export class Game extends Emitter<{ change: undefined }> {
  readonly sprites = new Sprites();
  log: readonly Line[] = [];
  /** The latest error or announcement, for a few seconds. */
  notice: Line | undefined;
  /** Whether the log is enlarged for a command's output. It is until the player acts again. */
  reading = false;
  hints: Hints = {};
  place: Place | undefined;

  private errand: Errand | undefined;
  private summary = "";
  private lines = 0;
  private noticeUntil = 0;
  private pack: readonly Stack[] = [];
  private readonly thinking = setInterval(() => this.think(), THINK_MS);

  constructor(readonly session: Session) {
    super();
    let spaceId: string | undefined;
    session.on("space", ({ id, terrains }) => {
      if (id !== spaceId) {
        this.errand = undefined;
      }
      spaceId = id;
      // Terrain is fetched ahead, since a sprite that arrived during a walk would have all the ground painted again.
      void this.sprites.refresh(terrains.map((kind) => `terrain.${kind.id}`));
    });
    session.on("message", ({ channel, text }) => this.write(channel, text));
    session.on("frame", ({ pack, events }) => {
      // Someone who has just fallen should not walk straight back to the fight.
      if (events?.some(({ kind, target }) => kind === "death" && target === session.welcome?.entity)) {
        this.errand = undefined;
      }
      if (pack) {
        const gained = session.status === "online" ? gains(this.pack, pack) : [];
        this.pack = pack;
        gained.forEach((stack) => this.write("gain", `You get ${describe(stack)}.`));
        this.emit("change", undefined);
      }
    });
    session.on("status", () => {
      this.errand = undefined;
      this.think();
    });
  }

  /** Leaves the world, keeping the token good. */
  close(): void {
    clearInterval(this.thinking);
    this.session.close();
  }

  /** Whom the player is fighting, or walking up to fight. */
  get foe(): EntityId | undefined {
    return this.errand?.aim.kind === "attack" ? this.errand.aim.target : undefined;
  }

  /** Whether a drop is someone else's loot for now. */
  isReserved({ owner, free_at = 0 }: Entity): boolean {
    return owner !== undefined && owner !== this.session.welcome?.entity && this.session.tick < free_at;
  }

  steer({ x, y }: Point): void {
    if (x !== 0 || y !== 0) {
      this.begin();
    }
    this.attempt(this.session.request("steer", { dx: x, dy: y }));
  }

  async walkTo(place: Place): Promise<void> {
    const { terrain } = this.session.view;
    this.begin();
    if (terrain && this.place) {
      await walkToAny(this.session, approaches(terrain, this.place, place));
    }
  }

  pursue(aim: Aim): void {
    this.begin(new Errand(this.session, aim, this.complain));
    this.think();
  }

  stop(): void {
    this.begin();
    this.attempt(this.session.request("stop"));
  }

  pickUp(): void {
    const { drop } = this.look();
    this.attempt(this.session.request("pickup", drop && { target: drop.id }));
  }

  use(): void {
    const { use } = this.look();
    this.attempt(use?.perform(this.session) ?? Promise.reject(new Error("There is nothing to use here.")));
  }

  turnKey(): void {
    const { door } = this.look();
    const action = door?.state === "locked" ? "unlock" : "lock";
    this.attempt(this.session.request("door", door ? { action, door: door.id } : { action }));
  }

  attack(): void {
    const { npc } = this.look();
    if (!npc) {
      this.write("error", "There is nothing to attack here.");
    } else if (npc.id !== this.foe) {
      this.pursue({ kind: "attack", target: npc.id });
    }
  }

  drop(stack: Stack, quantity: number): void {
    this.attempt(this.session.request("drop", { item: stack.id, quantity }));
  }

  /** Says what was typed, or runs it if it is a command. */
  submit(typed: string): void {
    const command = commandIn(typed);
    if (command === undefined) {
      this.attempt(this.session.request("say", { text: typed }));
      return;
    }
    this.write("typed", typed);
    this.session.request("command", { text: command }).then(({ text }) => {
      if (text.trim() !== "") {
        this.write(text.trimEnd().includes("\n") ? "output" : "game", text.trimEnd());
      }
    }, this.complain);
  }

  /** Gives up whatever the player was doing. */
  private begin(errand?: Errand): void {
    this.errand = errand;
    this.reading = false;
  }

  private attempt(request: Promise<unknown>): void {
    request.catch(this.complain);
  }

  /** Shows the player why something failed. */
  readonly complain = (error: unknown): void => {
    // A banner already says that the connection is down.
    if (!(error instanceof RequestError && error.code === "disconnected")) {
      this.write("error", error instanceof Error ? error.message : String(error));
    }
  };

  private write(kind: Line["kind"], text: string): void {
    const line = { id: ++this.lines, kind, text };
    const last = this.log.at(-1);
    this.reading ||= kind === "output";
    if (kind !== "error" || last?.text !== text) {
      this.log = [...this.log.slice(1 - LOG_LINES), line];
    }
    if ((kind === "error" || kind === "announcement") && !text.includes("\n")) {
      this.notice = line;
      this.noticeUntil = performance.now() + NOTICE_MS * (kind === "error" ? 1 : 2);
    }
    this.emit("change", undefined);
  }

  private look(): Hints {
    const { session } = this;
    const { self } = session;
    const { terrain, entities } = session.view;
    if (!self || !terrain) {
      return {};
    }
    const here = session.position(self);
    const placeOf = (entity: Entity) => session.position(entity);
    const near = [...entities.values()].filter((entity) => distance(placeOf(entity), here) <= ATTACK_RANGE);
    const drops = near.filter((entity) => entity.kind === "drop" && inReach(terrain, here, entity));
    const mine = drops.filter((drop) => !this.isReserved(drop));
    const npcs = near.filter(
      (entity) => entity.kind === "npc" && inReach(terrain, here, placeOf(entity), ATTACK_RANGE),
    );
    const uses = usesOnLevel(terrain, here.level).filter((use) => inReach(terrain, here, use.place));
    const doors = uses.filter((use) => use.door);
    return {
      drop: nearest(mine.length > 0 ? mine : drops, here, placeOf),
      npc: npcs.find((npc) => npc.id === this.foe) ?? nearest(npcs, here, placeOf),
      use: nearest(uses, here, (use) => use.place),
      door: nearest(doors, here, (use) => use.place)?.door,
    };
  }

  private think(): void {
    const { session } = this;
    const { self } = session;
    this.errand?.advance();
    if (this.errand?.done) {
      this.errand = undefined;
    }
    if (performance.now() > this.noticeUntil) {
      this.notice = undefined;
    }
    this.place = self && session.position(self);
    this.hints = this.look();

    // The panels are drawn again only when something that they show has changed.
    const { drop, npc, use, door } = this.hints;
    const { place } = this;
    const summary = JSON.stringify([
      [session.status, session.view.terrain?.space.name, self?.health, self?.max_health, self?.character_level],
      [place && [Math.floor(place.x), Math.floor(place.y), place.level], this.notice?.id, this.foe, this.reading],
      [drop?.id, drop?.quantity, drop && this.isReserved(drop), npc?.id, use?.label, door?.state],
    ]);
    if (summary !== this.summary) {
      this.summary = summary;
      this.emit("change", undefined);
    }
  }
}
