// Written by `tools/dev generate` from include/wildkeep/protocol/. Do not edit.

export const PROTOCOL_VERSION = 1;
export const TICK_RATE = 30;

export type EntityId = number;
export type Props = Record<string, number | boolean | string>;

/** Each op, with its request's fields and its reply's. */
export interface Ops {
  /** Makes an account and enters. A name is 1 to 32 ASCII letters, digits, `_` or `-`, and its case is ignored. It needs a letter, and cannot be `all`, `console`, `me`, `self`, `server`, `system` or `you`. A password is 8 to 1024 bytes. */
  register: { fields: { name: string; password: string }; reply: Welcome };
  /** Enters with an account's password. */
  login: { fields: { name: string; password: string }; reply: Welcome };
  /** Makes an account called `guest-N` and enters, if guests are on. Its token is the only way back to it. */
  guest: { fields: Record<string, never>; reply: Welcome };
  /** Enters with the token of an earlier reply, also after a restart. */
  resume: { fields: { token: string }; reply: Welcome };
  /** Ends all the account's tokens and gives a new one. The session goes on. A wrong old password is `unauthorized`, and counts as a failed login. */
  change_password: { fields: { old_password: string; new_password: string }; reply: { token: string } };
  /** Ends the token, leaves the world and closes the connection. */
  logout: { fields: Record<string, never>; reply: object };
  /** Asks for the current tick. It works before entering too. */
  ping: { fields: Record<string, never>; reply: { tick: number } };
  /** Lists the stacks in your pack. */
  inventory: { fields: Record<string, never>; reply: { items: Stack[]; capacity: number } };
  /** Runs a typed command of up to 1000 bytes. The reply has its output, for some commands also as styled text. */
  command: { fields: { text: string }; reply: { text: string; spans?: Span[] } };
  /** Walks there by the best path, taking stairs and opening unlocked doors, or fails with `unreachable`. A long search goes on after the reply; if it then fails, a `message` says so. */
  move: { fields: { x: number; y: number; level?: number }; reply: object };
  /** Walks that way until told otherwise, sliding along walls. Only the direction counts, and 0, 0 stops. */
  steer: { fields: { dx: number; dy: number }; reply: object };
  /** Stops walking and attacking. */
  stop: { fields: Record<string, never>; reply: object };
  /** Goes into the building whose doorway is within reach. */
  enter: { fields: Record<string, never>; reply: object };
  /** Leaves an interior whose entrance is within reach. */
  exit: { fields: Record<string, never>; reply: object };
  /** Takes the named exit within reach. */
  go: { fields: { name: string }; reply: object };
  /** Takes the stairs within reach. */
  climb: { fields: { direction?: "up" | "down" }; reply: object };
  /** Works the door with that id, or the nearest, within reach. Locking and unlocking need its key in the pack, and `open` uses the key if it must. */
  door: { fields: { action: "open" | "close" | "lock" | "unlock"; door?: string }; reply: object };
  /** Takes that drop, or the nearest, within reach. */
  pickup: { fields: { target?: EntityId }; reply: { template_id: string; display_name: string; quantity: number } };
  /** Puts a stack from the pack, or part of one, on the ground just in front of you. The reply has the new drop's id. */
  drop: { fields: { item: number; quantity?: number }; reply: { entity: EntityId } };
  /** Wears a stack of the pack, in place of whatever is in its slot. It stays in the pack. */
  equip: { fields: { item: number }; reply: object };
  /** Takes off a stack that is worn. */
  unequip: { fields: { item: number }; reply: object };
  /** Runs the item's script, or eats it for its effect. The reply's text may be empty. An item with no use is `forbidden`. */
  use: { fields: { item: number }; reply: { text: string; spans?: Span[] } };
  /** Hands a stack, or part of one, to a player within reach. Fails with `pack_full` if that would fill more than half the pack of someone outside your party, and with `forbidden` if they ignore you. */
  give: { fields: { target: EntityId; item: number; quantity?: number }; reply: object };
  /** Opens that container, or the nearest, within two cells, using its key if it is locked. */
  open: { fields: { target?: EntityId }; reply: { entity: EntityId; display_name: string; items: Stack[]; capacity: number } };
  /** Moves a stack, or part of one, from that container to the pack. */
  take: { fields: { target: EntityId; item: number; quantity?: number }; reply: { template_id: string; display_name: string; quantity: number } };
  /** Moves a stack, or part of one, from the pack into that container. Fails with `pack_full` if there is no room in it. */
  put: { fields: { target: EntityId; item: number; quantity?: number }; reply: object };
  /** Takes that stack from your lost and found, or every stack, as far as the pack has room. Fails with `pack_full` if nothing fits. */
  reclaim: { fields: { item?: number }; reply: object };
  /** Starts on that resource node, or the nearest, within reach. The reply says how long that will take, and a `message` tells the yield. Walking or `stop` ends it. */
  harvest: { fields: { target?: EntityId }; reply: { ticks: number } };
  /** Starts fighting someone within reach. You use the plain attack whenever it is ready and they are in reach, until they die or are 8 m away. */
  attack: { fields: { target: EntityId }; reply: object };
  /** Uses one of your `abilities` on a target, or at the point `x`, `y`. With neither, it goes at whoever you are fighting, or else straight ahead. While it cools down, or you are busy or staggered, it is `rate_limited`. It is `forbidden` if you cannot pay its `cost`, or are stunned or silenced. */
  cast: { fields: { ability: string; target?: EntityId; x?: number; y?: number }; reply: object };
  /** Hires an NPC within reach as a worker, for its `hire_cost`. */
  hire: { fields: { target: EntityId }; reply: object };
  /** Sends that worker away, or all of yours. */
  dismiss: { fields: { target?: EntityId }; reply: object };
  /** Changes your party. `target` or `name` says whom to invite or kick, or whose invitation to answer. With neither, `join` and `decline` answer the newest. */
  party: { fields: { action: "invite" | "join" | "decline" | "leave" | "kick"; target?: EntityId; name?: string }; reply: object };
  /** Says up to 500 bytes to everyone within 32 m. */
  say: { fields: { text: string }; reply: object };
  /** Uses that object, or the nearest, within reach. The reply's text may be empty. */
  interact: { fields: { object?: string }; reply: { text: string; spans?: Span[] } };
  /** Runs one of the `calls` of the world's scripts, with any JSON as `data`. The reply has what that returns. */
  call: { fields: { name: string; data?: unknown }; reply: { data?: unknown } };
}

export type FrameEvent = HitEvent | DeathEvent | ShotEvent | ShotEndEvent | CastEvent | AreaEvent | InterruptEvent | StaggerEvent | HealEvent | AbsorbEvent | EffectEvent;

/** What the server sends unasked. */
export type News = Exclude<Frame | Space | TerrainMessage | DoorMessage | ContainerMessage | StorageMessage | CustomMessage | TextMessage | ReplyHeader, ReplyHeader>;

export interface Ability {
  id: string;
  name: string;
  description: string;
  /** In ticks. */
  cooldown: number;
  range: number;
  needs_target: boolean;
  ready_at: number;
  /** Left out for one that is used on enemies. With no target, `ally` means you. */
  target?: "enemy" | "ally" | "self";
  cost?: { resource: string; amount: number }[];
}

/** Shields have taken this much of a blow. Its `hit` has the rest. */
export interface AbsorbEvent {
  kind: "absorb";
  target: EntityId;
  amount: number;
}

/** A warning until `lands_at`, and the effect from then to `ends_at`. `range` is its outer radius, and `angle` the whole opening of a cone or an arc. `thickness` widens a cone on each side, or is an arc's depth. */
export interface AreaEvent {
  kind: "area";
  source?: EntityId;
  ability: string;
  shape: "cone" | "arc" | "sphere" | "cylinder";
  x: number;
  y: number;
  z: number;
  level: number;
  yaw: number;
  angle: number;
  range: number;
  thickness: number;
  height: number;
  lands_at: number;
  ends_at: number;
  by_player: boolean;
}

export interface Building {
  id: string;
  name: string;
  x: number;
  y: number;
  level: number;
}

/** An ability winds up until the tick `lands_at`. The caster is free at `ends_at`, and can use it again at `ready_at`. A plain attack that lands at once has no such event. */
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

/** Your class, experience and stats. */
export interface CharacterSheet {
  class?: { id: string; name: string };
  level: number;
  experience: number;
  /** The experience at which this level began, in a world with levels. */
  level_from?: number;
  /** That at which the next begins, if there is one. */
  next_level_at?: number;
  /** With gear and effects counted. `speed` is in metres a second. */
  stats: { id: string; name: string; value: number }[];
}

/** 16 x 16 cells of a space, on all its levels. */
export interface Chunk {
  /** The chunk's north-west cell. */
  x: number;
  y: number;
  /** One entry for each level that has a cell here. */
  levels: ChunkLevel[];
  /** Cells that a resource node keeps walkers out of. */
  blocked?: { x: number; y: number; level: number }[];
  /** Cells that join their `level` to the one above. */
  stairs?: { x: number; y: number; level: number }[];
  /** `state` is `open`, `closed` or `locked`. `has_key` says whether an item can lock it. */
  doors?: Door[];
  /** Those with a `name` are taken with `go`, and the others by stepping on the cell. */
  exits?: Exit[];
  /** Doorways, for `enter`. */
  buildings?: Building[];
  /** Named areas that touch the chunk. Both corners are inside. */
  rooms?: Room[];
  /** Levers, signs and the like, for `interact`. */
  objects?: WorldObject[];
}

export interface ChunkLevel {
  /** Which floor it is. */
  level: number;
  /** An index into the space's `terrains`, or -1 where there is no cell. */
  terrain: number[];
  /** The surface's height in metres. */
  heights: number[];
  /** 1 under a roof or a higher floor, and else 0. */
  roofed: number[];
}

/** All that a container near by holds now. */
export interface ContainerMessage {
  type: "container";
  id: EntityId;
  items: Stack[];
}

/** What a world's script has sent with `player:send`. */
export interface CustomMessage {
  type: "custom";
  name: string;
  data: unknown;
}

/** A player or an NPC has died. */
export interface DeathEvent {
  kind: "death";
  target: EntityId;
}

export interface Door {
  id: string;
  name: string;
  state: "open" | "closed" | "locked";
  x: number;
  y: number;
  level: number;
  has_key: boolean;
}

/** A door in view has changed. */
export interface DoorMessage {
  type: "door";
  id: string;
  state: "open" | "closed" | "locked";
}

/** An effect on a player or an NPC. */
export interface Effect {
  id: string;
  name: string;
  stacks: number;
  /** Left out if it lasts until it is removed. */
  ends_at?: number;
  harmful?: boolean;
  /** Only in a frame's own `effects`, as is `shield`. */
  description?: string;
  /** How much more damage it will absorb. */
  shield?: number;
}

/** The effect `id` on `target` has begun or changed, or with 0 `stacks` has ended. */
export interface EffectEvent {
  kind: "effect";
  target: EntityId;
  id: string;
  name: string;
  stacks: number;
  /** Left out if it lasts until it is removed. */
  ends_at?: number;
  harmful?: boolean;
  /** Only in a frame's own `effects`, as is `shield`. */
  description?: string;
  /** How much more damage it will absorb. */
  shield?: number;
}

/** An entity that has come into view. */
export interface EntityState {
  /** Which entity it is. */
  id: EntityId;
  /** Where it is at the frame's tick. */
  x: number;
  y: number;
  z: number;
  level: number;
  /** How it moves, and which way it faces. */
  vx: number;
  vy: number;
  yaw: number;
  /** Of a player or an NPC. An update has these only if one has changed. */
  health?: number;
  max_health?: number;
  character_level?: number;
  /** Of a drop, in an update only if it has changed. A resource node has 1 if it can be harvested, and 0 if it is spent. */
  quantity?: number;
  /** A `node` is a resource node. */
  kind: "player" | "npc" | "drop" | "node";
  /** What to call it. Players and NPCs have the same text as `name` too. */
  display_name: string;
  name?: string;
  /** Of all but players. A resource node's is that of an item. */
  template_id?: string;
  /** Of reserved loot. Until the tick `free_at`, only that player and those in `shared_with` may take it. */
  owner?: EntityId;
  free_at?: number;
  shared_with?: EntityId[];
  /** Of a unique drop in your line of sight. A drop that comes into sight leaves and enters again with them. */
  props?: Props;
  /** Of a drop that is a container. Use `open` on it, not `pickup`. */
  container?: boolean;
  locked?: boolean;
  /** What an NPC wears, each with a `template_id` and a `display_name`. */
  equipment?: { template_id: string; display_name: string }[];
  /** An NPC is hostile if it starts fights, and friendly if no player can hurt it. Most are neither. */
  stance?: "hostile" | "friendly";
  /** The id of an NPC's threat tier. */
  tier?: string;
  /** Of an NPC that can be hired, in the world's currency. */
  hire_cost?: number;
  /** The player that a hired NPC works for. */
  employer?: EntityId;
  /** Those on a player or an NPC. `effect` events then keep the list current. */
  effects?: Effect[];
}

/** What may change about an entity in view. */
export interface EntityUpdate {
  /** Which entity it is. */
  id: EntityId;
  /** Where it is at the frame's tick. */
  x: number;
  y: number;
  z: number;
  level: number;
  /** How it moves, and which way it faces. */
  vx: number;
  vy: number;
  yaw: number;
  /** Of a player or an NPC. An update has these only if one has changed. */
  health?: number;
  max_health?: number;
  character_level?: number;
  /** Of a drop, in an update only if it has changed. A resource node has 1 if it can be harvested, and 0 if it is spent. */
  quantity?: number;
}

export interface Exit {
  name?: string;
  x: number;
  y: number;
  level: number;
}

/** What changed in one tick. Apply leave, then enter, then update. */
export interface Frame {
  type: "frame";
  /** The tick that the positions are for. */
  tick: number;
  /** The `id` of your last request that the simulation applied, once there is one. */
  ack?: number;
  /** The ids of entities that you no longer see. */
  leave?: EntityId[];
  /** Entities that you now see, whole. */
  enter?: EntityState[];
  /** Changes to entities that you see. */
  update?: EntityUpdate[];
  /** What happened in a fight, for visual effects. */
  events?: FrameEvent[];
  /** All the stacks in your pack: in the first frame, and whenever they change. */
  pack?: Stack[];
  /** Your abilities, likewise, with the plain attack first. Each has `id`, `name`, `description`, `range`, `needs_target`, a `cooldown` in ticks and the tick `ready_at`, which your own `cast` events then update. One may have a `target` of `ally` or `self`, and a `cost` as a list of `{"resource", "amount"}`. */
  abilities?: Ability[];
  /** When it changes: its `members`, each `{"id", "name", "online"}` with the leader first, and your `invitations`, each `{"id", "name"}`. */
  party?: Party;
  /** In the first frame, and within 2 s of a change: the `time` of day, `season` and `weather` where you are, and the `light` out of doors from 0 to 100. */
  sky?: Sky;
  /** In the first frame, and when it changes: your `class` as `{"id", "name"}`, `level`, `experience`, the totals `level_from` and `next_level_at`, and `stats`, each `{"id", "name", "value"}`. */
  sheet?: CharacterSheet;
  /** Your resources, if you have any, each with `id`, `name`, `color`, `max` and its `value` at this tick. That then changes by `per_second` until you are told again. */
  resources?: Resource[];
  /** All the effects on you, when they change. Each has `id`, `name` and `stacks`, and may have `ends_at`, `harmful`, `description` and the `shield` that is left. */
  effects?: Effect[];
}

/** An ability, an effect or a script has restored health. */
export interface HealEvent {
  kind: "heal";
  source?: EntityId;
  target: EntityId;
  amount: number;
}

/** A blow has landed. `source` is 0 if nobody dealt it, as with a trap. */
export interface HitEvent {
  kind: "hit";
  source: EntityId;
  target: EntityId;
  damage: number;
}

/** The cast of `source` is over, and its areas that have not landed never will. */
export interface InterruptEvent {
  kind: "interrupt";
  source: EntityId;
}

export interface Party {
  /** The first leads. Empty without a party. */
  members: { id: EntityId; name: string; online: boolean }[];
  invitations: { id: EntityId; name: string }[];
}

/** The answer to one request. */
export interface ReplyHeader {
  type: "reply";
  id?: number;
  ok: boolean;
  error?: { code: "bad_request" | "unauthorized" | "forbidden" | "not_found" | "too_far" | "pack_full" | "unreachable" | "rate_limited" | "unavailable" | "name_taken" | "locked"; message: string };
}

/** Mana, or another of a world's resources. */
export interface Resource {
  id: string;
  name: string;
  /** At the frame's tick. Only whole units can be spent. */
  value: number;
  max: number;
  /** It goes on changing by this, between 0 and `max`, with no more news. */
  per_second: number;
  color: string;
}

export interface Room {
  id: string;
  name: string;
  level: number;
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

/** A projectile has hit something there. */
export interface ShotEndEvent {
  kind: "shot_end";
  id: number;
  x: number;
  y: number;
  z: number;
}

/** A projectile's course from `tick` on, in place of any earlier one with its `id`. `gravity` pulls down, in metres a second squared. It is gone at `ends_at`, if no `shot_end` comes first. */
export interface ShotEvent {
  kind: "shot";
  id: number;
  look: string;
  tick: number;
  ends_at: number;
  x: number;
  y: number;
  z: number;
  vx: number;
  vy: number;
  vz: number;
  gravity: number;
  radius: number;
  level: number;
  by_player: boolean;
}

export interface Sky {
  time: "dawn" | "morning" | "noon" | "afternoon" | "dusk" | "evening" | "night" | "midnight";
  season: "spring" | "summer" | "autumn" | "winter";
  weather: "clear" | "cloudy" | "rain" | "storm" | "snow" | "fog" | "wind";
  /** Out of doors. */
  light: number;
}

/** The space that the player is in. Forget all terrain when this comes. */
export interface Space {
  type: "space";
  /** Which space it is. */
  id: string;
  name: string;
  kind: "map" | "interior";
  /** Its size in cells. A wilderness may be 2,400,000 wide. */
  width: number;
  height: number;
  /** Its north-west cell. A wilderness may begin below 0. */
  x: number;
  y: number;
  /** Whether players can hurt each other here. */
  pvp: boolean;
  /** The rules for players. */
  speed: number;
  pack_size: number;
  swimming: boolean;
  /** The kinds of ground. Several may share an id. `movement` is `land`, `water`, `both` or `none`, and speed on it is divided by its `cost`. One that `blocks_sight` also blocks reach. */
  terrains: TerrainKind[];
  /** Where `exit` works. */
  entrance?: { x: number; y: number; level: number };
}

/** Part of a text. */
export interface Span {
  text: string;
  style?: "plain" | "title" | "exit" | "item" | "npc" | "player" | "weather" | "detail" | "warning" | "dim" | "map";
  /** What a click on it types. */
  command?: string;
  color?: string;
}

/** A stack of items in a pack, a container or a storage. */
export interface Stack {
  /** What an op's `item` names. */
  id: number;
  /** What it is, and how many. */
  template_id: string;
  display_name: string;
  quantity: number;
  /** Only a unique item has any. */
  props?: Props;
  /** For what can be worn: where, and whether it is. */
  slot?: string;
  worn?: boolean;
  /** What wearing it gives, in words. */
  bonuses?: string;
  /** What its wearer must be, in words. */
  requires?: string;
  /** True if it has an effect or a script for `use`. */
  usable?: boolean;
}

/** `target` cannot act until `ends_at`. */
export interface StaggerEvent {
  kind: "stagger";
  target: EntityId;
  ends_at: number;
}

/** All that one of your private storages holds now, such as `lost_and_found`. */
export interface StorageMessage {
  type: "storage";
  name: string;
  items: Stack[];
}

export interface TerrainKind {
  id: string;
  name: string;
  movement: "none" | "land" | "water" | "both";
  /** Speed on it is divided by this. */
  cost: number;
  color: string;
  /** One that does also blocks reach. */
  blocks_sight: boolean;
}

/** Chunks that have come into view. */
export interface TerrainMessage {
  type: "terrain";
  chunks: Chunk[];
}

/** Text for the player, to be shown as plain text. */
export interface TextMessage {
  type: "message";
  channel: "say" | "game" | "announcement" | "staff" | "system";
  text: string;
  spans?: Span[];
  speaker?: EntityId;
  said?: string;
  closing?: "shutdown" | "replaced" | "kicked" | "banned" | "logout" | "timeout" | "maintenance" | "revoked";
}

/** The reply to an op that enters the world. */
export interface Welcome {
  /** Your character's id. */
  entity: EntityId;
  /** For `resume`. Keep it secret. */
  token: string;
  /** The account's name and role. */
  name: string;
  role: "player" | "builder" | "gm" | "admin";
  /** The protocol's version, which is 1. */
  protocol: number;
  /** The current tick. */
  tick: number;
  /** Ticks a second, which is 30. */
  tick_rate: number;
  /** Your speed over plain ground. */
  speed: number;
  /** The id of the space that you are in. */
  space: string;
  /** The world's name. */
  world: string;
}

export interface WorldObject {
  id: string;
  name: string;
  /** Its picture is `object.` and this. */
  sprite: string;
  x: number;
  y: number;
  level: number;
  /** Of a lever: the door whose state it shows. */
  door?: string;
}
