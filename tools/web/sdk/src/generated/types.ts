// Written by `tools/dev generate` from include/wildkeep/protocol/. Do not edit.

export const PROTOCOL_VERSION = 1;
export const TICK_RATE = 30;

export type EntityId = number;
export type Props = Record<string, number | boolean | string>;

/** Each op, with its request's fields and its reply's. */
export interface Ops {
  /** Makes an account and enters. A name is 1 to 32 ASCII letters, digits, `_` or `-`, and its case is ignored. It needs a letter, and cannot be `all`, `console`, `me`, `self`, `server`, `system` or `you`. A password is 8 to 1024 bytes. */
  register: { fields: { name: string; password: string; motion?: boolean; parts?: boolean }; reply: Welcome };
  /** Enters with an account's password. */
  login: { fields: { name: string; password: string; motion?: boolean; parts?: boolean }; reply: Welcome };
  /** Makes an account called `guest-N` and enters, if guests are on. Its token is the only way back to it. */
  guest: { fields: { motion?: boolean; parts?: boolean }; reply: Welcome };
  /** Enters with the token of an earlier reply, also after a restart. */
  resume: { fields: { token: string; motion?: boolean; parts?: boolean }; reply: Welcome };
  /** Ends all the account's tokens and gives a new one. The session goes on. A wrong old password is `unauthorized`, and counts as a failed login. */
  change_password: { fields: { old_password: string; new_password: string }; reply: { token: string } };
  /** Makes a guest a full account, with a name and a password as for `register`. The character and the session go on, with a new token. */
  upgrade: { fields: { name: string; password: string }; reply: { token: string } };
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
  /** Walks that way until told otherwise, sliding along walls. Only the direction counts, and 0, 0 stops. With a `tick`, it waits for that tick, for at most half a second. */
  steer: { fields: { dx: number; dy: number; tick?: number }; reply: object };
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
  /** Talks to that NPC, or the nearest that `talks`, within 8 m and in sight. A `dialogue`, `shop` or `bank` message shows what it offers. */
  talk: { fields: { target?: EntityId }; reply: object };
  /** Takes a choice of the last `dialogue` message, counting from 1. Each `offer` is answered once; after that it is `not_found`. */
  choose: { fields: { choice: number; offer: number }; reply: object };
  /** Ends the dialogue. */
  goodbye: { fields: Record<string, never>; reply: object };
  /** Gives up a quest, and forgets its progress. */
  abandon: { fields: { quest: string }; reply: object };
  /** Asks that shopkeeper, or the nearest, for a `shop` message. */
  wares: { fields: { target?: EntityId }; reply: object };
  /** Buys from that shopkeeper, or the nearest. With the `price` for one that you were shown, it is `forbidden` if that has risen. */
  buy: { fields: { template_id: string; quantity?: number; target?: EntityId; price?: number }; reply: object };
  /** Sells a stack, or part of one, to that shopkeeper or the nearest. */
  sell: { fields: { item: number; quantity?: number; target?: EntityId }; reply: object };
  /** Undoes one of your last sales at that shop, for what you were paid. */
  buy_back: { fields: { item: number; target?: EntityId }; reply: object };
  /** Asks for a `recipes` message. */
  recipes: { fields: Record<string, never>; reply: object };
  /** Follows a recipe once, or that many times. It is `too_far` unless its station, if it has one, is within 4 m. */
  craft: { fields: { recipe: string; quantity?: number }; reply: object };
  /** Asks a banker within 8 m for a `bank` message. */
  bank: { fields: Record<string, never>; reply: object };
  /** Moves a stack, or part of one, from the pack to your bank. */
  deposit: { fields: { item: number; quantity?: number }; reply: object };
  /** Moves a stack, or part of one, from your bank to the pack. */
  withdraw: { fields: { item: number; quantity?: number }; reply: object };
  /** Opens a container in your pack, using its key if it is locked. A `bag` message lists what it holds. */
  open_bag: { fields: { bag: number }; reply: object };
  /** Moves a stack, or part of one, from the pack into a bag in it. */
  stow: { fields: { item: number; bag: number; quantity?: number }; reply: object };
  /** Moves a stack, or part of one, from one of your bags to the pack. */
  unstow: { fields: { item: number; quantity?: number }; reply: object };
  /** Asks a player within 8 m to trade. The trade begins once each has asked the other. */
  trade: { fields: { target: EntityId }; reply: object };
  /** Sets how many of a stack you offer: all of it by default, and with 0 none. That withdraws both acceptances. */
  offer: { fields: { item: number; quantity?: number }; reply: object };
  /** Accepts the trade as the `trade` message with that `offer` showed it, or is `forbidden` if it has changed. Once both have, the items move. */
  accept: { fields: { offer: number }; reply: object };
  /** Ends your trade, or else declines those who have asked for one. */
  cancel: { fields: Record<string, never>; reply: object };
  /** Shows those within 32 m what you do, as in `waves`. */
  emote: { fields: { text: string }; reply: object };
  /** Speaks to one player anywhere in the world. It is `not_found` if they are away, and `forbidden` if they ignore you. */
  tell: { fields: { name: string; text: string }; reply: object };
  /** Tells whoever last told you something. */
  reply: { fields: { text: string }; reply: object };
  /** Speaks on `world`, `party` or another of your `channels`. A channel that is too busy is `rate_limited`. */
  chat: { fields: { channel: string; text: string }; reply: object };
  /** Turns one of your channels on or off. */
  listen: { fields: { channel: string; on: boolean }; reply: object };
  /** Keeps near a player or an NPC that you see, also through doors and exits, until you do something else that moves you. */
  follow: { fields: { target: EntityId }; reply: object };
  /** Stops fighting, and runs away from the enemy. */
  flee: { fields: Record<string, never>; reply: object };
  /** Takes you to the world's start. It is `forbidden` in a fight. */
  recall: { fields: Record<string, never>; reply: object };
}

export type FrameEvent = HitEvent | DeathEvent | ShotEvent | ShotEndEvent | CastEvent | AreaEvent | InterruptEvent | StaggerEvent | HealEvent | AbsorbEvent | EffectEvent;

/** What the server sends unasked. */
export type News = Exclude<Frame | Space | TerrainMessage | DoorMessage | ContainerMessage | StorageMessage | DialogueMessage | JournalMessage | ShopMessage | RecipesMessage | BankMessage | BagMessage | TradeMessage | ChannelsMessage | CustomMessage | TextMessage | PartMessage | ReplyHeader, ReplyHeader>;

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

export interface Amount {
  template_id: string;
  display_name: string;
  quantity: number;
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

export interface ArtLayer {
  /** Its name in Tiled. */
  name: string;
  /** Whether it is drawn under the actors, among them from north to south, or above. */
  depth: "under" | "sorted" | "above";
  /** From 0 to 1. */
  opacity: number;
  /** How far its tiles are moved, in pixels. */
  offset_x: number;
  offset_y: number;
  /** A colour that its own are multiplied by. */
  tint?: string;
}

/** A tile that is placed freely. */
export interface ArtPicture {
  /** The same in each chunk that it reaches into. A lower one is drawn first. */
  id: number;
  /** An index into the art's `layers`. */
  layer: number;
  /** A flipped tile. */
  tile: number;
  /** Its top left corner and its size, in pixels from cell 0, 0. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** Radians clockwise, about that corner. */
  rotation: number;
  /** From 0 to 1, besides its layer's. */
  opacity: number;
}

/** All that a bag in your pack holds, when you open it or move something in or out. */
export interface BagMessage {
  type: "bag";
  id: number;
  display_name: string;
  items: Stack[];
  capacity: number;
}

/** All that your bank holds. It comes again after each deposit and withdrawal. */
export interface BankMessage {
  type: "bank";
  npc: EntityId;
  items: Stack[];
  capacity: number;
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

/** Your chat channels, when they change, and on entering unless they are just `world` and `party`, both on. */
export interface ChannelsMessage {
  type: "channels";
  channels: ChatChannel[];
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

export interface ChatChannel {
  name: string;
  on: boolean;
}

export interface Choice {
  text: string;
  /** Of a choice that takes or hands in a quest. */
  mark?: "waiting" | "offer" | "ready";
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
  /** The art of each layer that has tiles here. */
  tiles?: LayerTiles[];
  /** The art that is placed freely and reaches into the chunk. */
  pictures?: ArtPicture[];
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

/** What an NPC or a script says to you, with the `choices` that `choose` takes. With no `offer`, the dialogue is over. */
export interface DialogueMessage {
  type: "dialogue";
  offer?: number;
  npc?: EntityId;
  speaker?: string;
  text?: string;
  choices: Choice[];
}

export interface Door {
  id: string;
  name: string;
  state: "open" | "closed" | "locked";
  x: number;
  y: number;
  level: number;
  has_key: boolean;
  /** The template of the item that locks and unlocks it. */
  key?: string;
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
  /** True for an NPC with a dialogue, a quest, a shop or a bank. Use `talk`. */
  talks?: boolean;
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
  /** All the quest marks over NPCs in view, within 2 s of a change. Each has the NPC's `id` and a `mark` of `offer`, `waiting` or `ready`. Ignore one whose NPC has left. */
  marks?: QuestMark[];
  /** If you entered with `motion`: your own movement, in the first frame and whenever it changes. */
  motion?: OwnMotion;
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

/** The `quests` that have changed. With `whole`, as on entering, they are all that you are on, and `finished` names the rest. */
export interface JournalMessage {
  type: "journal";
  quests: Quest[];
  whole?: boolean;
  finished?: string[];
}

export interface LayerTiles {
  /** An index into the art's `layers`. */
  layer: number;
  /** Row by row, pairs of a flipped tile and how often it repeats. 0 is no tile. */
  runs: number[];
}

export interface Objective {
  kind: "kill" | "collect" | "reach" | "talk" | "craft" | "custom";
  /** The id of a mobile, an item, a place or a recipe. */
  target: string;
  text: string;
  have: number;
  need: number;
}

export interface OfferedStack {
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
  /** Of a bag, in stacks. `open_bag` shows what it holds. */
  capacity?: number;
  /** Of a bag. */
  contents?: Stack[];
}

/** How your character moves, exactly, in units of 1/1500 m. */
export interface OwnMotion {
  /** Where you are after the frame's tick, in units of 1/1500 m. */
  x: number;
  y: number;
  level: number;
  /** The step that you took in that tick, in units. */
  vx: number;
  vy: number;
  /** The direction in which you are steering, 1500 long, or else 0, 0. */
  dx: number;
  dy: number;
  /** Units a tick over plain ground, with gear and effects counted. It is 0 if you cannot move. */
  speed: number;
  /** True while the server walks you along a path, as after `move`. */
  on_route?: boolean;
}

/** A piece of a long message, for a client that entered with `parts`. */
export interface PartMessage {
  type: "part";
  /** The next piece of the message's JSON. */
  text: string;
  /** True for the piece that completes it. */
  last?: boolean;
}

export interface Party {
  /** The first leads. Empty without a party. */
  members: { id: EntityId; name: string; online: boolean }[];
  invitations: { id: EntityId; name: string }[];
}

export interface PricedStack {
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
  /** Of a bag, in stacks. `open_bag` shows what it holds. */
  capacity?: number;
  /** For one. */
  price: number;
}

export interface Quest {
  id: string;
  name: string;
  status: "active" | "ready" | "done" | "abandoned";
  description: string;
  /** What to do now. */
  text: string;
  /** Counting from 1. */
  stage: number;
  stages: number;
  objectives: Objective[];
  /** In words. */
  reward: string;
}

/** What to show over an NPC. */
export interface QuestMark {
  id: EntityId;
  mark: "waiting" | "offer" | "ready";
}

export interface Recipe {
  id: string;
  name: string;
  ingredients: Amount[];
  makes: Amount[];
  /** The name of the object that it needs. */
  station?: string;
  /** How often you can follow it here and now. */
  possible: number;
}

/** The recipes that you know. It also comes when you use a station, and after each craft. */
export interface RecipesMessage {
  type: "recipes";
  recipes: Recipe[];
}

/** The answer to one request. */
export interface ReplyHeader {
  type: "reply";
  id?: number;
  ok: boolean;
  error?: { code: "bad_request" | "unauthorized" | "forbidden" | "not_found" | "too_far" | "pack_full" | "unreachable" | "rate_limited" | "unavailable" | "name_taken" | "locked" | "conflict"; message: string };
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

/** What a shop `sells`, which of your stacks it `buys`, and what you can `buy_back`. It comes again after each of your deals. */
export interface ShopMessage {
  type: "shop";
  npc: EntityId;
  name: string;
  currency: string;
  currency_name: string;
  sells: Ware[];
  buys: PricedStack[];
  buy_back: PricedStack[];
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
  /** For a Tiled map: its layers and tilesets. */
  art?: SpaceArt;
}

/** What a Tiled map's tiles look like. */
export interface SpaceArt {
  /** A cell's size in pixels. */
  tile_width: number;
  tile_height: number;
  /** The order in which a layer's tiles are drawn. */
  right_to_left?: boolean;
  bottom_to_top?: boolean;
  /** Whether night and weather are drawn over it. */
  shows_sky?: boolean;
  /** The colour behind all layers. */
  background?: string;
  /** Bottom first. */
  layers: ArtLayer[];
  /** In order of `first`. */
  tilesets: Tileset[];
  /** Each replaces a `tile` by its `frames`, in a loop. */
  animations: TileAnimation[];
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
  /** Of a bag, in stacks. `open_bag` shows what it holds. */
  capacity?: number;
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
  channel: "say" | "game" | "announcement" | "staff" | "system" | "tell" | "emote" | "party" | "world" | "group";
  text: string;
  spans?: Span[];
  speaker?: EntityId;
  said?: string;
  closing?: "shutdown" | "replaced" | "kicked" | "banned" | "logout" | "timeout" | "maintenance" | "revoked";
  /** The player who wrote a tell, an emote or a line on a channel. */
  from?: string;
  /** Whom a tell is for. */
  to?: string;
  /** The name of a channel that a script has made. */
  group?: string;
  /** True if `from` is a game master or an admin. */
  by_staff?: boolean;
}

export interface TileAnimation {
  tile: number;
  frames: TileFrame[];
}

export interface TileFrame {
  tile: number;
  milliseconds: number;
}

/** Tiles of one size in one image. */
export interface Tileset {
  /** The number of its first tile, and how many follow row by row. */
  first: number;
  count: number;
  /** A path below the server's address. What it gives never changes. Absent if the image is missing. */
  image?: string;
  /** A colour of the image that is not drawn. */
  transparent?: string;
  /** Where the first tile is in the image, and each tile's size there. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** The tiles in a row of the image, and the pixels between two. */
  columns: number;
  spacing: number;
  /** A tile's size on the map. It stands on its cell's bottom left corner. */
  drawn_width: number;
  drawn_height: number;
  /** How far it is moved from there. */
  offset_x: number;
  offset_y: number;
}

export interface TradeInvitation {
  id: EntityId;
  name: string;
}

/** Your trade whenever it changes: `mine`, `theirs` and the `offer` that `accept` names. With no `offer` you are in none. `requests` lists who has asked for one. */
export interface TradeMessage {
  type: "trade";
  offer?: number;
  mine?: TradeSide;
  theirs?: TradeSide;
  requests: TradeInvitation[];
}

export interface TradeSide {
  id: EntityId;
  name: string;
  items: OfferedStack[];
  accepted: boolean;
}

export interface Ware {
  template_id: string;
  display_name: string;
  /** For one. */
  price: number;
  stock?: number;
  bonuses?: string;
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
