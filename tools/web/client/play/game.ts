// Play as the panels and the controls see it: what is on offer, what has been said, and the player's actions.

import { canAfford, DEALING_REACH, Emitter } from "@wildkeep/sdk";
import type { EnterOp, FieldsArgument, Op } from "@wildkeep/sdk";
import type { Ability, Entity, EntityId, PartyAction, Place, Point, Session, Stack } from "@wildkeep/sdk";

import { HOLD_MS } from "../../shared/press-guard.js";
import { Sprites } from "../draw/sprites.js";
import { Casting } from "./casting.js";
import { onDeath, type Death } from "./death.js";
import { Interactions, isFairGame } from "./interactions.js";
import { Log } from "./log.js";
import { PendingAction, type Aim } from "./pending-action.js";
import { hintsFor, nextAlly, victimFor, type Hints } from "./hints.js";
import { approaches, distance, nameOfUse, walkToAny, type Answer, type Use } from "./reach.js";
import { Services } from "./services.js";
import { Talk } from "./talk.js";
import { describe } from "./words.js";

/** The player who was chosen to be given things. */
export type Recipient = Pick<Entity, "id" | "display_name">;

const THINK_MS = 80;
const NEAR_FIGHT = 14;

/** What a pack has gained, by template and name. */
export function gains(before: readonly Stack[], after: readonly Stack[]): Stack[] {
  const kindOf = (stack: Stack) => `${stack.template_id}\n${stack.display_name}`;
  // A stack that is still there is no gain, even if its item has been renamed.
  const now = new Map(after.map((stack) => [stack.id, stack]));
  const had = before.map((stack) => ({ ...(now.get(stack.id) ?? stack), quantity: stack.quantity }));
  const count = (pack: readonly Stack[], like: Stack) =>
    pack.reduce((sum, stack) => sum + (kindOf(stack) === kindOf(like) ? stack.quantity : 0), 0);
  return [...new Map(after.map((stack) => [kindOf(stack), stack])).values()]
    .map((stack) => ({ ...stack, quantity: count(after, stack) - count(had, stack) }))
    .filter((stack) => stack.quantity > 0);
}

export class Game extends Emitter<{ change: undefined }> {
  readonly sprites = new Sprites();
  readonly interactions: Interactions;
  readonly services: Services;
  readonly log = new Log();
  readonly talk: Talk;
  /** Whom the pack is open for giving to. */
  recipient: Recipient | undefined;
  /** The player's latest death, until they have closed its notice. */
  death: Death | undefined;
  hints: Hints = {};
  place: Place | undefined;
  /** The NPC that was last chosen, until the player does something else. */
  selected: EntityId | undefined;
  /** The player whom abilities for allies go to, until they are out of view. Without one they go to oneself. */
  ally: EntityId | undefined;

  private pending: PendingAction | undefined;
  /** Aborted by the next order, so that an earlier one sends nothing more. */
  private order = new AbortController();
  private readonly casting: Casting;
  private summary = "";
  /** When the use key last changed its meaning while the player stood still. */
  private useChangedAt = -Infinity;
  private pack: readonly Stack[] = [];
  private readonly thinking = setInterval(() => this.think(), THINK_MS);

  constructor(readonly session: Session) {
    super();
    this.interactions = new Interactions(session);
    this.services = new Services(session);
    this.casting = new Casting(session, this.log.complain);
    this.talk = new Talk(session, this.log, () => {
      this.casting.cancelRetry();
      this.begin();
    });
    this.log.on("change", () => this.emit("change", undefined));
    this.services.on("change", () => this.emit("change", undefined));
    for (const type of ["dialogue", "journal", "trade", "channels"] as const) {
      session.on(type, () => this.emit("change", undefined));
    }
    onDeath(session, (death) => {
      // Someone who has just fallen should not walk straight back to the fight.
      this.forgetOrder();
      this.death = death;
      this.emit("change", undefined);
    });
    let spaceId: string | undefined;
    session.on("space", ({ id, terrains }) => {
      if (id !== spaceId) {
        this.forgetOrder();
      }
      spaceId = id;
      // Terrain is fetched ahead, since a sprite that arrived during a walk would have all the ground painted again.
      // The player's own goes first, or on a slow network it would wait for all of those.
      void this.sprites.refresh(["player", ...terrains.map((kind) => `terrain.${kind.id}`)]);
    });
    session.on("message", (message) => this.log.hear(message));
    session.on("container", ({ id }) => id === this.interactions.container?.id && this.emit("change", undefined));
    session.on("storage", () => this.emit("change", undefined));
    session.on("frame", ({ pack, abilities, party, sky, sheet, resources, effects, marks }) => {
      if (abilities ?? party ?? sky ?? sheet ?? resources ?? effects ?? marks) {
        this.emit("change", undefined);
      }
      if (pack) {
        const gained = session.status === "online" ? gains(this.pack, pack) : [];
        this.pack = pack;
        gained.forEach((stack) => this.log.writeGain(`You get ${describe(stack)}.`));
        this.emit("change", undefined);
      }
    });
    session.on("status", () => {
      this.forgetOrder();
      this.think();
    });
    session.on("pending", () => {
      this.hints = hintsFor(this);
      this.emit("change", undefined);
    });
    session.on("stalled", () => this.emit("change", undefined));
  }

  /** Leaves the world, keeping the token good. */
  close(): void {
    clearInterval(this.thinking);
    this.casting.cancelRetry();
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
      await walkToAny(this.session, approaches(terrain, this.place, place), this.order.signal);
    }
  }

  pursue(aim: Aim): void {
    this.begin(aim);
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
      this.begin(entity.talks ? { kind: "use", use: this.interactions.talkTo(entity) } : { kind: "meet", target });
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
    this.casting.cancelRetry();
    this.forgetOrder();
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
    if (drop) {
      this.begin();
    }
    this.attempt(this.session.request("pickup", drop && { target: drop.id }));
  }

  use(): void {
    const { use } = this.shown();
    // The press was meant for what the key did a moment ago.
    if (use?.costly && performance.now() - this.useChangedAt < HOLD_MS) {
      return;
    }
    if (use) {
      this.begin();
    }
    this.attempt(use ? this.perform(use) : Promise.reject(new Error("There is nothing to use here.")));
  }

  turnKey(): void {
    const { door } = this.shown();
    const action = door?.state === "locked" ? "unlock" : "lock";
    this.attempt(this.session.request("door", { action, door: door?.id }));
  }

  attack(): void {
    const { npc } = this.shown();
    if (!npc) {
      this.log.write("error", "There is nothing to attack here.");
    } else if (npc.id !== this.foe) {
      this.pursue({ kind: "attack", target: npc.id });
    }
  }

  /** One for enemies, with nobody to cast it at, goes towards `aim`, or else straight ahead. */
  cast(ability: Ability, aim?: Point): void {
    this.log.stopReading();
    this.casting.cast(() => ({ ability: ability.id, ...this.targetFor(ability, aim) }));
  }

  /** For a request whose result comes as news. A refusal is shown. */
  send<O extends Exclude<Op, EnterOp>>(op: O, ...fields: FieldsArgument<O>): void {
    this.attempt(this.session.request(op, ...fields));
  }

  /** Asks a player to trade, or agrees to, after walking nearer if need be. */
  trade(target: EntityId): void {
    const other = this.session.view.entities.get(target);
    if (!other) {
      this.send("trade", { target });
      return;
    }
    const perform = async (session: Session) => {
      const answers = session.dealings.tradeRequests.some(({ id }) => id === target);
      await session.request("trade", { target });
      if (!answers) {
        this.log.write("game", `You ask ${other.display_name} to trade.`);
      }
    };
    this.approach({ label: "Trade", place: other, target, reach: DEALING_REACH - 1, perform });
  }

  toggleRecipes(): void {
    if (this.services.open?.type === "recipes") {
      this.services.close();
    } else {
      this.services.expect();
      this.send("recipes");
    }
  }

  openBag(bag: Stack): void {
    this.services.expect();
    this.send("open_bag", { bag: bag.id });
  }

  wear(stack: Stack): void {
    this.attempt(this.session.request(stack.worn ? "unequip" : "equip", { item: stack.id }));
  }

  /** With nobody, it ends the giving. */
  chooseRecipient(to?: Recipient): void {
    if (to) {
      this.closeContainer();
      this.services.close();
    }
    this.recipient = to;
    this.emit("change", undefined);
  }

  give(to: Recipient, stack: Stack, quantity: number): void {
    // The server tells the recipient, and gives the giver a bare reply.
    const tell = () => this.log.write("game", `You give ${describe({ ...stack, quantity })} to ${to.display_name}.`);
    this.session.request("give", { target: to.id, item: stack.id, quantity }).then(tell, this.log.complain);
  }

  ignore(name: string): void {
    this.talk.run(`ignore ${name}`);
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
    this.session.request("use", { item: stack.id }).then(this.log.writeProse, this.log.complain);
  }

  move(op: "take" | "put", container: EntityId, stack: Stack, quantity: number): void {
    this.attempt(this.session.request(op, { target: container, item: stack.id, quantity }));
  }

  takeAll(): void {
    this.attempt(this.interactions.takeAll());
  }

  closeContainer(): void {
    this.interactions.container = undefined;
    this.think();
  }

  dismiss(worker: Entity): void {
    this.attempt(this.session.request("dismiss", { target: worker.id }));
  }

  dismissDeath(): void {
    this.death = undefined;
    this.emit("change", undefined);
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
      this.log.writeProse(reply as Answer);
    }
    if (this.services.open) {
      this.log.stopReading(); // The panel says it all.
    }
  }

  /** Gives up whatever the player was doing, since the latest order wins. */
  private begin(aim?: Aim): void {
    // On the server a fight goes on while one walks. Only `stop` ends it, and that would waste a cast.
    if (this.pending?.hasAttacked && !this.casting.underWay) {
      this.attempt(this.session.request("stop"));
    } else if (this.pending?.isWalking) {
      this.attempt(this.session.request("steer", { dx: 0, dy: 0 }));
    }
    this.forgetOrder();
    this.pending = aim && new PendingAction(this.session, aim, this.log.complain, this.order.signal);
    this.log.stopReading();
    this.services.expect();
    this.selected = undefined;
  }

  /** For when the server has ended it already. */
  private forgetOrder(): void {
    this.order.abort();
    this.order = new AbortController();
    this.pending = undefined;
  }

  private attempt(request: Promise<unknown>): void {
    request.catch(this.log.complain);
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
    if (!session.stalled) {
      this.pending?.advance();
    }
    if (this.pending?.done) {
      this.pending = undefined;
    }
    this.interactions.advance();
    this.services.advance();
    this.ally = session.view.entities.get(this.ally ?? -1)?.id;
    this.log.advance();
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
      [place && [Math.floor(place.x), Math.floor(place.y), place.level], this.foe],
      [drop?.id, drop?.quantity, drop && this.isReserved(drop), npc?.id, nameOfUse(use), door?.id, door?.state],
      [regarded?.id, regarded?.employer, container?.id, harvest?.node, workers.map(({ id }) => id)],
      [neighbour?.id, watched, abilities.map((ability) => canAfford(session.view.resources, ability, session.tick))],
      abilities.slice(1).map((ability) => Math.max(0, Math.ceil(session.pending.readyAt(ability) - session.tick))),
    ]);
    if (summary !== this.summary) {
      this.summary = summary;
      this.emit("change", undefined);
    }
  }
}
