// The messages of docs/protocol.md, as types.

export const PROTOCOL_VERSION = 1;
export const TICK_RATE = 30;
/** Cells along a chunk's side. */
export const CHUNK_SIZE = 16;
/** Metres within which a character can act on something. */
export const REACH = 2;
/** Cells, on each axis, within which a container can be opened. */
export const CONTAINER_REACH = 2;
/** The storage that `reclaim` takes from. */
export const LOST_AND_FOUND = "lost_and_found";

export type EntityId = number;
export type Role = "player" | "builder" | "gm" | "admin";
export type DoorState = "open" | "closed" | "locked";
export type DoorAction = "open" | "close" | "lock" | "unlock";
export type PartyAction = "invite" | "join" | "decline" | "leave" | "kick";
export type Closing = "shutdown" | "replaced" | "kicked" | "banned" | "logout" | "timeout" | "maintenance" | "revoked";

export type ErrorCode =
  | "bad_request"
  | "unauthorized"
  | "forbidden"
  | "name_taken"
  | "not_found"
  | "too_far"
  | "locked"
  | "pack_full"
  | "unreachable"
  | "rate_limited"
  | "unavailable";

export interface Point {
  x: number;
  y: number;
}

export interface Place extends Point {
  level: number;
}

export type Props = Record<string, number | boolean | string>;

export interface Stack {
  id: number;
  template_id: string;
  display_name: string;
  quantity: number;
  /** Only a unique item has any. */
  props?: Props;
  /** Whether it has a script for `use`. */
  usable?: boolean;
  /** Where it is worn, if it can be. */
  slot?: string;
  worn?: boolean;
  /** What wearing it gives, in words. */
  bonuses?: string;
}

/** Which stack to move between the pack and a container, and by default all of it. */
export interface Transfer {
  target: EntityId;
  item: number;
  quantity?: number;
}

/** The reply to an op that enters the world. */
export interface Welcome {
  entity: EntityId;
  token: string;
  name: string;
  role: Role;
  protocol: number;
  tick: number;
  tick_rate: number;
  speed: number;
  space: string;
  world: string;
}

export interface Credentials {
  name: string;
  password: string;
}

type Nothing = Record<string, never>;

/** Each op, with its request's fields and its reply's. */
export interface Ops {
  register: { fields: Credentials; reply: Welcome };
  login: { fields: Credentials; reply: Welcome };
  guest: { fields: Nothing; reply: Welcome };
  resume: { fields: { token: string }; reply: Welcome };
  logout: { fields: Nothing; reply: object };
  change_password: { fields: { old_password: string; new_password: string }; reply: { token: string } };
  ping: { fields: Nothing; reply: { tick: number } };
  move: { fields: Point & { level?: number }; reply: object };
  steer: { fields: { dx: number; dy: number }; reply: object };
  stop: { fields: Nothing; reply: object };
  pickup: { fields: { target?: EntityId }; reply: Omit<Stack, "id"> };
  drop: { fields: { item: number; quantity?: number }; reply: { entity: EntityId } };
  inventory: { fields: Nothing; reply: { items: Stack[]; capacity: number } };
  enter: { fields: Nothing; reply: object };
  exit: { fields: Nothing; reply: object };
  go: { fields: { name: string }; reply: object };
  climb: { fields: { direction?: "up" | "down" }; reply: object };
  door: { fields: { action: DoorAction; door?: string }; reply: object };
  attack: { fields: { target: EntityId }; reply: object };
  cast: { fields: { ability: string; target?: EntityId } & Partial<Point>; reply: object };
  equip: { fields: { item: number }; reply: object };
  unequip: { fields: { item: number }; reply: object };
  give: { fields: Transfer; reply: object };
  party: { fields: { action: PartyAction; target?: EntityId; name?: string }; reply: object };
  open: {
    fields: { target?: EntityId };
    reply: { entity: EntityId; display_name: string; items: Stack[]; capacity: number };
  };
  take: { fields: Transfer; reply: Omit<Stack, "id"> };
  put: { fields: Transfer; reply: object };
  reclaim: { fields: { item?: number }; reply: object };
  use: { fields: { item: number }; reply: { text: string } };
  harvest: { fields: { target?: EntityId }; reply: { ticks: number } };
  hire: { fields: { target: EntityId }; reply: object };
  dismiss: { fields: { target?: EntityId }; reply: object };
  say: { fields: { text: string }; reply: object };
  command: { fields: { text: string }; reply: { text: string; spans?: Span[] } };
}

export type Op = keyof Ops;
export type EnterOp = "register" | "login" | "guest" | "resume";
export type Fields<O extends Op> = Ops[O]["fields"];
export type Reply<O extends Op> = Ops[O]["reply"];

/** An op's fields as an argument, which may be left out when none is required. */
export type FieldsArgument<O extends Op> = Nothing extends Fields<O> ? [fields?: Fields<O>] : [fields: Fields<O>];

export interface Request {
  id: number;
  op: Op;
  [field: string]: unknown;
}

export interface EntityState extends Place {
  id: EntityId;
  kind: "player" | "npc" | "drop" | "node";
  display_name: string;
  z: number;
  vx: number;
  vy: number;
  yaw: number;
  template_id?: string;
  health?: number;
  max_health?: number;
  character_level?: number;
  /** For a node, 1 when it can be harvested and 0 when it is spent. */
  quantity?: number;
  owner?: EntityId;
  free_at?: number;
  props?: Props;
  container?: boolean;
  locked?: boolean;
  equipment?: Pick<Stack, "template_id" | "display_name">[];
  hire_cost?: number;
  employer?: EntityId;
  /** Whether an NPC starts fights, or cannot be hurt. Most are neither. */
  stance?: "hostile" | "friendly";
  tier?: string;
}

/** The wind-up of an ability, until `lands_at`. */
export interface CastEvent {
  kind: "cast";
  source: EntityId;
  target?: EntityId;
  ability: string;
  name: string;
  yaw: number;
  lands_at: number;
  ends_at: number;
  ready_at: number;
}

/** A warning until `lands_at`, and then the effect. */
export interface AreaEvent extends Place {
  kind: "area";
  source?: EntityId;
  ability: string;
  shape: "cone" | "arc" | "sphere" | "cylinder";
  z: number;
  yaw: number;
  range: number;
  angle: number;
  thickness: number;
  height: number;
  lands_at: number;
  ends_at: number;
  by_player: boolean;
}

/** A projectile's course from `tick` on. A later one with the same id replaces it. */
export interface ShotEvent extends Place {
  kind: "shot";
  id: number;
  look: string;
  tick: number;
  ends_at: number;
  z: number;
  vx: number;
  vy: number;
  vz: number;
  gravity: number;
  radius: number;
  by_player: boolean;
}

export type FrameEvent =
  | { kind: "hit"; source?: EntityId; target: EntityId; damage: number }
  | { kind: "death"; target: EntityId }
  | CastEvent
  | { kind: "interrupt"; source: EntityId }
  | { kind: "stagger"; target: EntityId; ends_at: number }
  | AreaEvent
  | ShotEvent
  | ({ kind: "shot_end"; id: number; z: number } & Point);

export interface Ability {
  id: string;
  name: string;
  description: string;
  /** In ticks. */
  cooldown: number;
  range: number;
  needs_target: boolean;
  ready_at: number;
}

export interface Party {
  /** The first leads. Empty without a party. */
  members: { id: EntityId; name: string; online: boolean }[];
  invitations: { id: EntityId; name: string }[];
}

export interface Sky {
  time: "dawn" | "morning" | "noon" | "afternoon" | "dusk" | "evening" | "night" | "midnight";
  season: "spring" | "summer" | "autumn" | "winter";
  weather: "clear" | "cloudy" | "rain" | "storm" | "snow" | "fog" | "wind";
  /** Out of doors, from 0 to 100. */
  light: number;
}

/** Part of a text. `command` is what a click on it types. */
export interface Span {
  text: string;
  style?: string;
  command?: string;
  color?: string;
}

export interface Frame {
  type: "frame";
  tick: number;
  ack?: number;
  leave?: EntityId[];
  enter?: EntityState[];
  update?: (Partial<EntityState> & { id: EntityId })[];
  events?: FrameEvent[];
  pack?: Stack[];
  abilities?: Ability[];
  party?: Party;
  sky?: Sky;
}

export interface TerrainKind {
  id: string;
  name: string;
  movement: "land" | "water" | "both" | "none";
  cost: number;
  blocks_sight: boolean;
  color: string;
}

export interface Space {
  type: "space";
  id: string;
  name: string;
  kind: "map" | "interior";
  /** Its north-west cell. Only a wilderness has another than 0, 0. */
  x?: number;
  y?: number;
  pvp?: boolean;
  width: number;
  height: number;
  speed: number;
  swimming: boolean;
  pack_size: number;
  terrains: TerrainKind[];
  entrance?: Place;
}

export interface Door extends Place {
  id: string;
  name: string;
  state: DoorState;
  /** Whether any key locks and unlocks it. */
  has_key: boolean;
}

export interface Exit extends Place {
  name?: string;
}

export interface Building extends Place {
  id: string;
  name: string;
}

export interface Room {
  id: string;
  name: string;
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  level: number;
}

/** What a chunk holds besides its cells. */
export interface Features {
  /** Cells where a resource node stops feet. */
  blocked: Place;
  stairs: Place;
  doors: Door;
  exits: Exit;
  buildings: Building;
  rooms: Room;
}

export type FeatureLists = { [Kind in keyof Features]?: Features[Kind][] };

/** The three arrays are run-length pairs. */
export interface ChunkLevel {
  level: number;
  terrain: number[];
  heights?: number[];
  roofed?: number[];
}

export interface Chunk extends Point, FeatureLists {
  levels?: ChunkLevel[];
}

export interface TerrainMessage {
  type: "terrain";
  chunks: Chunk[];
}

export interface DoorMessage {
  type: "door";
  id: string;
  state: DoorState;
}

export interface ContainerMessage {
  type: "container";
  id: EntityId;
  items: Stack[];
}

/** All that one of your private storages holds, such as `lost_and_found`. */
export interface StorageMessage {
  type: "storage";
  name: string;
  items: Stack[];
}

export interface TextMessage {
  type: "message";
  channel: "say" | "game" | "announcement" | "staff" | "system";
  text: string;
  spans?: Span[];
  speaker?: EntityId;
  said?: string;
  closing?: Closing;
}

export type ReplyMessage = { type: "reply"; id?: number } & (
  { ok: true } | { ok: false; error: { code: ErrorCode; message: string } }
);

/** What the server sends unasked. */
export type News = Frame | Space | TerrainMessage | DoorMessage | ContainerMessage | StorageMessage | TextMessage;
export type ServerMessage = News | ReplyMessage;
