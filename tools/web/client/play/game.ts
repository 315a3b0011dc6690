// Play as the panels and the controls see it: what is on offer, what has been said, and the player's actions.

import { Emitter, RequestError } from "@wildkeep/sdk";
import type {
  Ability,
  Entity,
  EntityId,
  PartyAction,
  Place,
  Point,
  Session,
  Span,
  Stack,
  TextMessage,
} from "@wildkeep/sdk";

import { HIDDEN_REPLY, maskedCommand, SECRET_SHOWN_MS } from "../../shared/passwords.js";
import { HOLD_MS } from "../../shared/press-guard.js";
import { Sprites } from "../draw/sprites.js";
import { canAfford } from "./costs.js";
import { Interactions, isFairGame } from "./interactions.js";
import { PendingAction, type Aim } from "./pending-action.js";
import { hintsFor, nextAlly, victimFor, type Hints } from "./hints.js";
import { approaches, distance, nameOfUse, walkToAny, type Answer, type Use } from "./reach.js";
import { describe } from "./words.js";

export interface Line {
  id: number;
  kind: TextMessage["channel"] | "error" | "typed" | "output" | "gain";
  text: string;
  spans?: Span[] | undefined;
}

/** The player who was chosen to be given things. */
export type Recipient = Pick<Entity, "id" | "display_name">;

const LOG_LINES = 200;
const THINK_MS = 80;
const NOTICE_MS = 3500;
const NEAR_FIGHT = 14;
const EARLY_CAST_MS = 400;
const RECAST_MS = 100;

/** The text to send as a command, or undefined if it is speech. */
export function commandIn(typed: string): string | undefined {
  if (typed.startsWith("/")) {
    return typed.slice(1);
  }
  // "..." and a lone "@" are speech.
  return /^[.@](?![.\s]|$)/.test(typed) ? typed : undefined;
}

/** What a pack has gained, by template and name. */
export function gains(before: readonly Stack[], after: readonly Stack[]): Stack[] {
  const kindOf = (stack: Stack) => `${stack.template_id}\n${stack.display_name}`;
  const count = (pack: readonly Stack[], like: Stack) =>
    pack.reduce((sum, stack) => sum + (kindOf(stack) === kindOf(like) ? stack.quantity : 0), 0);
  return [...new Map(after.map((stack) => [kindOf(stack), stack])).values()]
    .map((stack) => ({ ...stack, quantity: count(after, stack) - count(before, stack) }))
    .filter((stack) => stack.quantity > 0);
}

export class Game extends Emitter<{ change: undefined }> {
  readonly sprites = new Sprites();
  readonly interactions: Interactions;
  log: readonly Line[] = [];
  /** The latest error or announcement, for a few seconds. */
  notice: Line | undefined;
  /** Whether the log is enlarged for a command's output. It is until the player acts again. */
  reading = false;
  hints: Hints = {};
  place: Place | undefined;
  /** The NPC that was last chosen, until the player does something else. */
  selected: EntityId | undefined;
  /** The player whom abilities for allies go to, until they are out of view. Without one they go to oneself. */
  ally: EntityId | undefined;

  private pending: PendingAction | undefined;
  private recast: ReturnType<typeof setTimeout> | undefined;
  private summary = "";
  private lines = 0;
  private noticeUntil = 0;
  /** When the use key last changed its meaning while the player stood still. */
  private useChangedAt = -Infinity;
  /** The lines that may hold a password. */
  private secrets: number[] = [];
  private pack: readonly Stack[] = [];
  private readonly thinking = setInterval(() => this.think(), THINK_MS);

  constructor(readonly session: Session) {
    super();
    this.interactions = new Interactions(session);
    let spaceId: string | undefined;
    session.on("space", ({ id, terrains }) => {
      if (id !== spaceId) {
        this.pending = undefined;
      }
      spaceId = id;
      // Terrain is fetched ahead, since a sprite that arrived during a walk would have all the ground painted again.
      void this.sprites.refresh(terrains.map((kind) => `terrain.${kind.id}`));
    });
    session.on("message", ({ channel, text, spans }) => this.write(channel, text, spans));
    session.on("container", ({ id }) => id === this.interactions.container?.id && this.emit("change", undefined));
    session.on("storage", () => this.emit("change", undefined));
    session.on("frame", ({ pack, events, abilities, party, sky, sheet, resources, effects }) => {
      if (abilities ?? party ?? sky ?? sheet ?? resources ?? effects) {
        this.emit("change", undefined);
      }
      // Someone who has just fallen should not walk straight back to the fight.
      if (events?.some((event) => event.kind === "death" && event.target === session.welcome?.entity)) {
        this.pending = undefined;
      }
      if (pack) {
        const gained = session.status === "online" ? gains(this.pack, pack) : [];
        this.pack = pack;
        gained.forEach((stack) => this.write("gain", `You get ${describe(stack)}.`));
        this.emit("change", undefined);
      }
    });
    session.on("status", () => {
      this.pending = undefined;
      this.think();
    });
  }

  /** Leaves the world, keeping the token good. */
  close(): void {
    clearInterval(this.thinking);
    clearTimeout(this.recast);
    this.session.close();
  }

  /** Whom the player is fighting, or walking up to fight. */
  get foe(): EntityId | undefined {
    return this.pending?.aim.kind === "attack" ? this.pending.aim.target : undefined;
  }

  /** Whether a click means to fight it. */
  isFairGame(entity: Entity): boolean {
    const { welcome, view } = this.session;
    const stranger = entity.id !== welcome?.entity && !view.party.members.some(({ id }) => id === entity.id);
    return isFairGame(entity) || (entity.kind === "player" && stranger && view.terrain?.space.pvp === true);
  }

  /** The one whose health is shown large: the foe, or else the toughest enemy near that has been hurt. */
  get adversary(): Entity | undefined {
    const { place, session } = this;
    const hurt = [...session.view.entities.values()].filter(
      (one) => one.stance === "hostile" && one.health !== one.max_health && place && distance(one, place) < NEAR_FIGHT,
    );
    return (
      session.view.entities.get(this.foe ?? -1) ?? hurt.sort((a, b) => (b.max_health ?? 0) - (a.max_health ?? 0))[0]
    );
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
    this.begin(new PendingAction(this.session, aim, this.complain));
    this.think();
  }

  /** Walks up to something, and uses it. */
  approach(use: Use): void {
    this.pursue({ kind: "use", use: { ...use, perform: () => this.perform(use) } });
  }

  /** With nobody, it is oneself. */
  chooseAlly(id?: EntityId): void {
    this.ally = id === this.session.welcome?.entity ? undefined : id;
    this.think();
  }

  chooseNextAlly(): void {
    this.chooseAlly(nextAlly(this));
  }

  /** Does what a click on an entity means. One that can be hired is only walked up to, since hiring costs. */
  choose(entity: Entity): void {
    const { id: target } = entity;
    if (this.isFairGame(entity)) {
      this.pursue({ kind: "attack", target });
    } else if (entity.kind === "player") {
      this.chooseAlly(target);
    } else if (entity.kind === "npc") {
      this.begin(new PendingAction(this.session, { kind: "meet", target }, this.complain));
      this.selected = target;
      this.think();
    } else if (entity.kind === "drop" && !entity.container) {
      this.pursue({ kind: "pickup", target });
    } else if (target !== this.interactions.harvest?.node) {
      const use = this.interactions.useOf(entity);
      this.pursue(use ? { kind: "use", use } : { kind: "meet", target });
    }
  }

  stop(): void {
    this.begin();
    this.interactions.harvest = undefined;
    this.attempt(this.session.request("stop"));
  }

  pickUp(): void {
    if (this.interactions.contents.length > 0) {
      this.takeAll();
      return;
    }
    const { drop } = this.shown();
    this.attempt(this.session.request("pickup", drop && { target: drop.id }));
  }

  use(): void {
    const { use } = this.shown();
    // The press was meant for what the key did a moment ago.
    if (use?.costly && performance.now() - this.useChangedAt < HOLD_MS) {
      return;
    }
    if (use?.target !== undefined) {
      this.begin();
    }
    this.attempt(use ? this.perform(use) : Promise.reject(new Error("There is nothing to use here.")));
  }

  turnKey(): void {
    const { door } = this.shown();
    const action = door?.state === "locked" ? "unlock" : "lock";
    this.attempt(this.session.request("door", door ? { action, door: door.id } : { action }));
  }

  attack(): void {
    const { npc } = this.shown();
    if (!npc) {
      this.write("error", "There is nothing to attack here.");
    } else if (npc.id !== this.foe) {
      this.pursue({ kind: "attack", target: npc.id });
    }
  }

  /** One for enemies, with nobody to cast it at, goes towards `aim`, or else straight ahead. */
  cast(ability: Ability, aim?: Point): void {
    clearTimeout(this.recast);
    this.reading = false;
    const lastTry = performance.now() + EARLY_CAST_MS;
    const tryOnce = () => {
      this.session.request("cast", { ability: ability.id, ...this.targetFor(ability, aim) }).catch((error: unknown) => {
        // The bar already shows that it is not ready. A key that was pressed a moment early still counts.
        if (!(error instanceof RequestError && error.code === "rate_limited")) {
          this.complain(error);
        } else if (performance.now() < lastTry) {
          clearTimeout(this.recast);
          this.recast = setTimeout(tryOnce, RECAST_MS);
        }
      });
    };
    tryOnce();
  }

  wear(stack: Stack): void {
    this.attempt(this.session.request(stack.worn ? "unequip" : "equip", { item: stack.id }));
  }

  give(to: Recipient, stack: Stack, quantity: number): void {
    // The server tells the recipient, and gives the giver a bare reply.
    const tell = () => this.write("game", `You give ${describe({ ...stack, quantity })} to ${to.display_name}.`);
    this.session.request("give", { target: to.id, item: stack.id, quantity }).then(tell, this.complain);
  }

  ignore(name: string): void {
    this.run(`ignore ${name}`);
  }

  /** Takes a stack from the lost and found, or else all that fits. */
  reclaim(stack?: Stack): void {
    this.attempt(this.session.request("reclaim", stack && { item: stack.id }));
  }

  party(action: PartyAction, target?: EntityId): void {
    this.attempt(this.session.request("party", { action, target }));
  }

  drop(stack: Stack, quantity: number): void {
    this.attempt(this.session.request("drop", { item: stack.id, quantity }));
  }

  useItem(stack: Stack): void {
    this.session.request("use", { item: stack.id }).then(this.writeProse, this.complain);
  }

  move(op: "take" | "put", container: EntityId, stack: Stack, quantity: number): void {
    this.attempt(this.session.request(op, { target: container, item: stack.id, quantity }));
  }

  takeAll(): void {
    this.attempt(this.interactions.takeAll());
  }

  /** Says whether one was open. */
  closeContainer(): boolean {
    const wasOpen = this.interactions.container !== undefined;
    this.interactions.container = undefined;
    this.think();
    return wasOpen;
  }

  dismiss(worker: Entity): void {
    this.attempt(this.session.request("dismiss", { target: worker.id }));
  }

  /** Says what was typed, or runs it if it is a command. */
  submit(typed: string): void {
    const command = commandIn(typed);
    if (command === undefined) {
      this.attempt(this.session.request("say", { text: typed }));
      return;
    }
    this.run(command, typed);
  }

  run(command: string, typed = `/${command}`): void {
    const masked = maskedCommand(typed);
    this.hide(this.secrets);
    this.write("typed", masked ?? typed);
    if (masked) {
      const reply = this.session.request("command", { text: command });
      reply.then(
        ({ text }) => this.writeSecret("game", text),
        (error: unknown) => this.writeSecret("error", error instanceof Error ? error.message : String(error)),
      );
      return;
    }
    this.session.request("command", { text: command }).then(this.writeAnswer, this.complain);
  }

  private targetFor({ target = "enemy", range }: Ability, aim?: Point): { target?: EntityId } | Point | undefined {
    if (target !== "enemy") {
      return { target: target === "ally" ? this.ally : undefined };
    }
    const victim = victimFor(this, range);
    return victim ? { target: victim.id } : aim;
  }

  private async perform(use: Use): Promise<void> {
    const reply = await use.perform(this.session);
    if (use.object) {
      this.writeProse(reply as Answer);
    }
  }

  /** Gives up whatever the player was doing. */
  private begin(pending?: PendingAction): void {
    this.pending = pending;
    this.reading = false;
    this.selected = undefined;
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

  private write(kind: Line["kind"], text: string, spans?: Span[]): void {
    const line = { id: ++this.lines, kind, text, spans };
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

  private readonly writeAnswer = ({ text, spans }: Answer): void => {
    if (text.trim() !== "") {
      this.write(text.trimEnd().includes("\n") ? "output" : "game", text.trimEnd(), spans);
    }
  };

  /** Its lines wrap, unlike those of a command's table. */
  private readonly writeProse = ({ text, spans = [{ text }] }: Answer): void => this.writeAnswer({ text, spans });

  private writeSecret(kind: Line["kind"], text: string): void {
    this.write(kind, text);
    const { lines: id } = this;
    this.secrets.push(id);
    setTimeout(() => this.hide([id]), SECRET_SHOWN_MS);
  }

  private hide(ids: readonly number[]): void {
    this.log = this.log.map((line) => (ids.includes(line.id) ? { ...line, text: HIDDEN_REPLY } : line));
    this.secrets = this.secrets.filter((id) => !ids.includes(id));
    this.emit("change", undefined);
  }

  /** What the hints on the screen name. Where they name nothing, what has come within reach since they were drawn. */
  private shown(): Hints {
    const { hints } = this;
    const fresh = hintsFor(this);
    return {
      drop: hints.drop ?? fresh.drop,
      use: hints.use ?? fresh.use,
      door: hints.door ?? fresh.door,
      npc: hints.npc ?? fresh.npc,
    };
  }

  private think(): void {
    const { session } = this;
    const { self } = session;
    this.pending?.advance();
    if (this.pending?.done) {
      this.pending = undefined;
    }
    this.interactions.advance();
    this.ally = session.view.entities.get(this.ally ?? -1)?.id;
    if (performance.now() > this.noticeUntil) {
      this.notice = undefined;
    }
    const before = { place: this.place, use: this.hints.use };
    this.place = self && session.position(self);
    this.hints = hintsFor(this);
    const stands = before.place && this.place && distance(before.place, this.place) === 0;
    if (stands && before.use && nameOfUse(before.use) !== nameOfUse(this.hints.use)) {
      this.useChangedAt = performance.now();
    }

    // The panels are drawn again only when something that they show has changed.
    const { drop, npc, use, door, regarded, neighbour } = this.hints;
    const { abilities, party, entities } = session.view;
    const { container, harvest, workers } = this.interactions;
    const { place, adversary } = this;
    const watched = [adversary?.id, this.ally, regarded?.id, ...party.members.map(({ id }) => id)]
      .map((id) => entities.get(id ?? -1))
      .map((one) => one && [one.id, one.health, one.max_health, one.effects]);
    const summary = JSON.stringify([
      [session.status, session.view.terrain?.space.name, self?.health, self?.max_health, self?.character_level],
      [place && [Math.floor(place.x), Math.floor(place.y), place.level], this.notice?.id, this.foe, this.reading],
      [drop?.id, drop?.quantity, drop && this.isReserved(drop), npc?.id, nameOfUse(use), door?.id, door?.state],
      [regarded?.id, regarded?.employer, container?.id, harvest?.node, workers.map(({ id }) => id)],
      [neighbour?.id, watched, abilities.map((ability) => canAfford(session, ability))],
      abilities.slice(1).map(({ ready_at }) => Math.max(0, Math.ceil(ready_at - session.tick))),
    ]);
    if (summary !== this.summary) {
      this.summary = summary;
      this.emit("change", undefined);
    }
  }
}
