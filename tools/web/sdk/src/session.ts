// One character's stay in the world, across as many connections as it takes.

import { TickClock } from "./clock.js";
import { binaryCodec, type Codec } from "./codec.js";
import { Connection, RequestError, type SocketClass } from "./connection.js";
import { Dealings } from "./dealings.js";
import { Emitter } from "./emitter.js";
import { TRAIL_TICKS, type Drawn } from "./interpolation.js";
import { endToken, type LogoutOptions } from "./logout.js";
import { Pending } from "./pending.js";
import { Picture, type Moment } from "./picture.js";
import { after, now } from "./platform.js";
import { arrivalClock } from "./prediction.js";
import { PROTOCOL_VERSION } from "./protocol.js";
import type { Closing, EnterOp, EntityId, Fields, FieldsArgument, News, Op, Place } from "./protocol.js";
import type { Reply, TextMessage, Welcome } from "./protocol.js";
import { retryDelay } from "./retry.js";
import { canAfford, positionAt, View, type Entity } from "./view.js";

export interface SessionOptions {
  /** Such as `ws://127.0.0.1:8080/ws`. */
  url: string;
  /** The browser's WebSocket, or the `ws` package's. */
  WebSocket: SocketClass;
  /** `binaryCodec` by default, or `jsonCodec`. A function is called for each connection. */
  codec?: Codec | (() => Codec);
  /** The wait before the first attempt to reconnect. It doubles each time, up to 16 times this. */
  retryMs?: number;
  /** The time between pings, which keep the clock right and find a dead connection. */
  pingMs?: number;
  /** Whether your own steering, casts and pickups show before the server has answered. They do by default. */
  predict?: boolean;
  /** Has the server send long messages in parts of at most 60 kB, for a WebSocket with a small buffer. */
  parts?: boolean;
}

export type Status = "offline" | "entering" | "online" | "reconnecting";

/** The reasons for closing after which a session resumes. */
const PASSING = ["shutdown", "timeout", "maintenance"] as const satisfies Closing[];
type Passing = (typeof PASSING)[number];

function isPassing(closing: Closing): closing is Passing {
  return PASSING.some((passing) => passing === closing);
}

/** Why a session ended for good. `refused` means that the server would not resume it. */
export interface Ending {
  reason: Exclude<Closing, Passing> | "refused";
  text: string;
}

/** Each message from the server is an event, sent once the view has taken it in. */
export type SessionEvents = { [Message in News as Message["type"]]: Message } & {
  status: Status;
  stalled: boolean;
  ended: Ending;
  token: string;
  /** `Session.pending` has changed. */
  pending: undefined;
  /** The server has reported your own movement, and the picture of it was wrong by this many metres. */
  reconciled: number;
};

/** A connection that stays silent for this many pings is given up. */
const SILENT_PINGS = 20;
/** Less than this is rounding, not a correction. */
const NEGLIGIBLE_METRES = 1e-6;
/** A connection may be dead without knowing it, so a logout does not wait long for its reply. */
const LOGOUT_PATIENCE_MS = 2000;

/** Closes the connection, and says whether its token was ended first. */
async function logOutOver(connection: Connection): Promise<boolean> {
  const cancel = after(LOGOUT_PATIENCE_MS, () => connection.close());
  try {
    await connection.request("logout");
    return true;
  } catch {
    return false;
  } finally {
    cancel();
    connection.close();
  }
}

export class Session extends Emitter<SessionEvents> {
  readonly view = new View();
  /** Replaced on each connection. */
  dealings = new Dealings();
  status: Status = "offline";
  welcome: Welcome | undefined;
  /** Whether the server has left a ping unanswered and sent nothing else. The session is still `online`. */
  stalled = false;
  /** The casts and pickups to show while they await their answers. */
  readonly pending = new Pending(() => this.emit("pending", undefined));

  private readonly clock = new TickClock();
  private readonly arrivals = arrivalClock();
  private picture = new Picture(this.view, () => this.self);
  private connection: Connection | undefined;
  private cancelRetry: (() => void) | undefined;
  private lostAt: Moment = { tick: 0, ahead: undefined };

  constructor(private readonly options: SessionOptions) {
    super();
  }

  /** Your own character. */
  get self(): Entity | undefined {
    return this.welcome && this.view.entities.get(this.welcome.entity);
  }

  /** The server's present tick, with its fraction. It stands still while the connection is down or stalled. */
  get tick(): number {
    return this.moment().tick;
  }

  /** The tick at which `drawn` shows others. Draw projectiles and areas at it too. */
  get drawnTick(): number {
    return this.tick - TRAIL_TICKS;
  }

  /** Where an entity is now, for judging reach. Your own character is where it is predicted to be. */
  position(entity: Entity): Place {
    const moment = this.moment();
    const predicted = entity.id === this.welcome?.entity ? this.picture.predicted(moment) : undefined;
    const { x, y, level } = predicted ?? positionAt(entity, Math.max(moment.tick, entity.tick));
    return { x, y, level };
  }

  /** Where to draw an entity now. Unlike `position`, it jumps only at a teleport. */
  drawn(entity: Entity): Drawn {
    return this.picture.drawn(entity, this.moment());
  }

  /** Connects and enters the world. From then on the session resumes by itself, until `ended` or `close`. */
  async enter<O extends EnterOp>(op: O, ...fields: FieldsArgument<O>): Promise<Welcome> {
    this.close();
    this.setStatus("entering");
    const connection = this.connect();
    try {
      return this.admit(connection, await this.askToEnter(connection, op, fields[0]));
    } catch (error) {
      if (this.connection === connection) {
        this.close();
      }
      throw error;
    }
  }

  /** Rejects with a RequestError. Nothing is queued or sent twice across a reconnection. */
  request<O extends Exclude<Op, EnterOp>>(op: O, ...fields: FieldsArgument<O>): Promise<Reply<O>> {
    if (this.status !== "online" || !this.connection) {
      return Promise.reject(new RequestError("disconnected", "You are not connected."));
    }
    const { connection } = this;
    const id = connection.nextRequest;
    const timed = op === "steer" ? [this.timeSteer(id, { ...(fields[0] as Fields<"steer">) })] : fields;
    const reply = connection.request(op, ...(timed as FieldsArgument<O>));
    if (this.options.predict !== false && (op === "steer" || op === "cast" || op === "pickup")) {
      this.showAtOnce(id, op, fields[0] as Partial<Fields<"cast">> | undefined);
      reply.catch(() => this.connection === connection && this.takeBack(id));
    }
    if (op === "change_password" || op === "upgrade") {
      (reply as Promise<Reply<"upgrade">>).then(
        ({ token }) => this.keepToken(token, op === "upgrade" ? (fields[0] as Fields<"upgrade">).name : undefined),
        () => undefined,
      );
    }
    return reply;
  }

  /** Opens a container, and puts what it holds into `view.contents`, where later changes follow. */
  async open(target: EntityId): Promise<Reply<"open">> {
    const { contents, entities } = this.view;
    const known = contents.get(target);
    const reply = await this.request("open", { target });
    // A reply may wait for the disk while news does not, so news that came meanwhile is the fresher.
    if (entities.has(target) && (contents.get(target) ?? known) === known) {
      contents.set(target, reply.items);
    }
    return reply;
  }

  /** Leaves the world. The token stays good, unlike after `logout`. */
  close(): void {
    const { connection } = this;
    this.connection = undefined;
    this.cancelRetry?.();
    connection?.close();
    this.setStatus("offline");
  }

  /** Leaves the world at once, and resolves when the token has ended, however long the server is out of reach. */
  async logout({ signal }: Pick<LogoutOptions, "signal"> = {}): Promise<void> {
    const { url, retryMs } = this.options;
    const token = this.welcome?.token;
    const connection = this.status === "online" ? this.connection : undefined;
    if (connection) {
      this.connection = undefined; // It outlasts the session, for one more request.
    }
    this.close();
    const ended = connection !== undefined && (await logOutOver(connection));
    if (!ended && token !== undefined) {
      await endToken(url, token, { retryMs, signal });
    }
  }

  private moment(): Moment {
    if (this.status !== "online" || this.stalled) {
      return this.lostAt;
    }
    const time = now();
    return { tick: this.clock.tickAt(time), ahead: this.arrivals.isSet ? this.arrivals.tickAt(time) : undefined };
  }

  private askToEnter(connection: Connection, op: EnterOp, fields: object | undefined): Promise<Welcome> {
    const { predict = true, parts = false } = this.options;
    return connection.request(op, { ...(predict && { motion: true }), ...(parts && { parts }), ...fields });
  }

  /** One that names its own tick, or that the server will refuse, is sent as it is and is not predicted. */
  private timeSteer(id: number, fields: Fields<"steer">): Fields<"steer"> {
    const { dx, dy, tick } = fields;
    const isPredictable = tick === undefined && Number.isFinite(dx) && Number.isFinite(dy);
    return isPredictable ? { ...fields, tick: this.picture.steer(id, dx, dy, this.moment()) } : fields;
  }

  private showAtOnce(id: number, op: Op, fields: Partial<Fields<"cast">> = {}): void {
    const ability = this.view.abilities.find((known) => known.id === fields.ability);
    const { tick, ahead = tick } = this.moment();
    if (op === "cast" && ability && canAfford(this.view.resources, ability, ahead)) {
      this.pending.addCast(id, ability, Math.floor(ahead));
    } else if (op === "pickup" && fields.target !== undefined) {
      this.pending.addPickup(id, fields.target);
    }
  }

  private takeBack(id: number): void {
    this.pending.settle((request) => request === id);
    this.report(this.picture.cancel(id, this.moment()));
  }

  private report(correction: number, isNews = false): void {
    if (isNews || correction > NEGLIGIBLE_METRES) {
      this.emit("reconciled", correction);
    }
  }

  private keepToken(token: string, newName: string | undefined): void {
    this.welcome &&= { ...this.welcome, token, name: newName ?? this.welcome.name };
    this.emit("token", token);
  }

  private connect(): Connection {
    const { url, WebSocket, codec = binaryCodec } = this.options;
    const connection = new Connection(url, WebSocket, typeof codec === "function" ? codec() : codec);
    this.connection = connection;
    let farewell: TextMessage | undefined;
    let fresh = true;
    const dealings = new Dealings();
    connection.on("news", (news) => {
      if (this.connection !== connection) {
        return;
      }
      this.dealings = dealings;
      // The old view is kept until now, so that there is something to draw while reconnecting.
      if (fresh && news.type === "space") {
        fresh = false;
        this.view.clear();
        this.clock.reset();
        this.arrivals.reset();
        this.lostAt = { ...this.lostAt, ahead: undefined };
        this.picture = new Picture(this.view, () => this.self);
      }
      if (news.type === "message" && news.closing) {
        farewell = news;
      }
      this.receive(news);
    });
    connection.on("close", () => {
      if (this.connection === connection) {
        this.lose(farewell);
      }
    });
    this.watch(connection);
    return connection;
  }

  private receive(news: News): void {
    const { self } = this;
    if (news.type === "frame") {
      this.clock.observe(news.tick, now());
    }
    this.view.apply(news);
    this.dealings.apply(news);
    // Not when chunks arrive: after a teleport they may come ahead of the frame that moves us.
    if (news.type === "frame" && this.self && this.self !== self) {
      this.view.terrain?.forgetFarFrom(this.self);
    }
    for (const event of news.type === "frame" ? (news.events ?? []) : []) {
      if (event.kind === "cast" && event.source === this.welcome?.entity) {
        const { ability, ready_at } = event;
        this.view.abilities = this.view.abilities.map((known) =>
          known.id === ability ? { ...known, ready_at } : known,
        );
      }
    }
    const isAboutSelf = news.type === "frame" && (news.motion !== undefined || this.self !== self);
    const correction = this.picture.follow(news, this.moment());
    if (news.type === "frame") {
      this.pending.settle((request) => request <= (news.ack ?? 0));
    }
    this.report(correction, isAboutSelf);
    this.emit(news.type, news);
  }

  private admit(connection: Connection, welcome: Welcome): Welcome {
    if (welcome.protocol !== PROTOCOL_VERSION) {
      const versions = `The server speaks protocol ${welcome.protocol}, and this client speaks ${PROTOCOL_VERSION}.`;
      throw new RequestError("forbidden", versions);
    }
    if (this.connection !== connection || connection.closed) {
      throw new RequestError("disconnected", "The connection to the server was lost.");
    }
    this.welcome = welcome;
    this.clock.observe(welcome.tick, now());
    if (this.picture.predicts) {
      this.ping(connection).catch(() => undefined); // Prediction starts with its answer.
    }
    this.setStatus("online");
    return welcome;
  }

  private async ping(connection: Connection): Promise<void> {
    const sentAt = now();
    const { tick } = await connection.request("ping");
    if (this.connection === connection) {
      const before = this.moment();
      this.clock.observe(tick, now());
      this.arrivals.observe(tick, now(), sentAt);
      this.report(this.picture.confirm(tick, before, this.moment()));
    }
  }

  /** Pings while the connection lasts, and closes it if it falls silent, as when a phone changes network. */
  private watch(connection: Connection): void {
    const { pingMs = 1000 } = this.options;
    let silence = 0;
    let asked = false;
    const hear = () => {
      silence = 0;
      asked = false;
      if (this.connection === connection) {
        this.setStalled(false);
      }
    };
    const beat = () => {
      cancel = after(pingMs, beat);
      if (++silence > SILENT_PINGS) {
        connection.close();
      } else if (this.status === "online" && this.connection === connection) {
        this.setStalled(asked);
        asked = true;
        this.ping(connection).then(hear, () => undefined);
      }
    };
    let cancel = after(pingMs, beat);
    connection.on("news", hear);
    connection.on("close", () => cancel());
  }

  private lose(farewell: TextMessage | undefined): void {
    if (this.status === "entering") {
      return; // `enter` rejects.
    }
    if (farewell?.closing && !isPassing(farewell.closing)) {
      this.end({ reason: farewell.closing, text: farewell.text });
    } else if (this.status === "online") {
      this.lostAt = this.moment();
      this.retry(0);
      this.setStatus("reconnecting");
    }
  }

  private retry(attempt: number): void {
    this.cancelRetry = after(retryDelay(attempt, this.options.retryMs), () => void this.resume(attempt));
  }

  private async resume(attempt: number): Promise<void> {
    const connection = this.connect();
    try {
      this.admit(connection, await this.askToEnter(connection, "resume", { token: this.welcome?.token ?? "" }));
    } catch (error) {
      if (this.connection !== connection) {
        return;
      }
      if (error instanceof RequestError && (error.code === "unauthorized" || error.code === "forbidden")) {
        this.end({ reason: "refused", text: error.message });
      } else {
        connection.close();
        this.retry(attempt + 1);
      }
    }
  }

  private end(ending: Ending): void {
    this.close();
    this.emit("ended", ending);
  }

  private setStalled(stalled: boolean): void {
    if (stalled !== this.stalled) {
      this.lostAt = this.moment();
      this.stalled = stalled;
      this.emit("stalled", stalled);
    }
  }

  private setStatus(status: Status): void {
    if (status !== this.status) {
      this.status = status;
      this.setStalled(false);
      this.pending.settle(() => true);
      this.emit("status", status);
    }
  }
}
