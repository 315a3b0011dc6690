---@meta
-- Wildkeep's scripting API, for editors that use the Lua language server. docs/scripting.md is the reference.

---@alias Prop boolean|number|string
---@alias Kind "player"|"npc"|"drop"|"node"
---@alias Direction "north"|"northeast"|"east"|"southeast"|"south"|"southwest"|"west"|"northwest"|"up"|"down"
---@alias Where Place|Entity
---@alias Text string|number|RichText A string is always one plain line.
---@alias Data boolean|number|string|table What JSON can hold.
---@alias Holder Entity|Storage A player, a container on the ground or a player's storage.
---@alias Style "plain"|"title"|"exit"|"item"|"npc"|"player"|"weather"|"detail"|"warning"|"dim"|"map"

---Text with lines, styles or links. Join it with `..`; `tostring` gives its words alone.
---@class RichText
---@operator concat(Text): RichText

---@class Place
---@field x number In metres; a cell's centre ends in .5.
---@field y number
---@field space? string A map's or a building's id.
---@field floor? integer

---Cells, with both corners included.
---@class Area
---@field x1 integer
---@field y1 integer
---@field x2 integer
---@field y2 integer

---@class Room: Area
---@field id string
---@field name string

---A copy of a stack. Changing it changes nothing in the world.
---@class Item
---@field id integer
---@field template string
---@field name string
---@field quantity integer
---@field props table<string, Prop> Its own, over its template's.
---@field worn boolean
---@field slot string? Where it can be worn.

---@class Trigger
---@field id string
---@field props table<string, Prop>

---A lever, a sign or the like.
---@class Object: Trigger
---@field name string
---@field place Place

---@class ActiveEffect
---@field id string
---@field stacks integer
---@field seconds number? Left; nil if it lasts until it is removed.
---@field shield integer How much more it will absorb.
---@field harmful boolean
---@field source Entity?

---@class Move
---@field from Holder
---@field to Holder
---@field item? integer|Item That very stack.
---@field template? string In place of `item`.
---@field quantity? integer By default all of an `item`, or 1 of a `template`.

---@class Schedule
---@field cron string As in "0 */2 * * *".
---@field run fun()

---@class Gift
---@field template string
---@field quantity? integer
---@field name? string
---@field props? table<string, Prop>

---@class Terms
---@field spend? table<integer, integer> Quantities by an Item's id.
---@field take? table<string, integer> Quantities by template.
---@field give? table<string, integer>|Gift[]

---@class Command
---@field help string
---@field usage? string As in "ITEM [COUNT]" or "TEXT...". Without it the command takes no arguments.
---@field run fun(player: Entity, text: string, item?: Item): Text|boolean|nil, string?

---What a script's file returns. Only an item's script gets the arguments marked `item?`.
---@class Script
---@field on_spawn? fun(self: Entity)
---@field on_think? fun(self: Entity)
---@field on_fight? fun(self: Entity, target: Entity)
---@field on_hit? fun(self: Entity, attacker: Entity, damage: integer)
---@field on_death? fun(self: Entity, killer: Entity?)
---@field on_speech? fun(self: Entity, player: Entity, text: string)
---@field on_timer? fun(actor: Entity, name: string)
---@field on_use? fun(player: Entity, item: Item): Text|boolean|nil, string?
---@field on_pickup? fun(player: Entity, item: Item)
---@field on_login? fun(player: Entity, first_time: boolean, item?: Item)
---@field on_kill? fun(player: Entity, victim: Entity, item?: Item)
---@field on_player_death? fun(player: Entity, killer: Entity?, item?: Item)
---@field on_enter_room? fun(player: Entity, room: Room, item?: Item)
---@field on_enter_dungeon? fun(player: Entity, dungeon: string, is_new: boolean, item?: Item)
---@field on_room_cleared? fun(player: Entity, room: Room, item?: Item)
---@field on_enemy_spawned? fun(npc: Entity, spawner: string)
---@field on_logout? fun(player: Entity, item?: Item)
---@field on_level_up? fun(player: Entity, level: integer, item?: Item)
---@field on_damage? fun(victim: Entity, source: Entity?, amount: integer, cause: string?): number?
---@field on_cast? fun(caster: Entity, ability: string, target: Entity?, aim: Place)
---@field on_interact? fun(player: Entity, object: Object): Text|boolean|nil, string?
---@field on_step? fun(player: Entity, trigger: Trigger)
---@field on_step_off? fun(player: Entity, trigger: Trigger)
---@field on_effect_start? fun(actor: Entity, effect: string, source: Entity?)
---@field on_effect_tick? fun(actor: Entity, effect: string, source: Entity?)
---@field on_effect_end? fun(actor: Entity, effect: string, source: Entity?)
---@field on_claim? fun(store: string, key: string, won: boolean, value: any)
---@field on_choice? fun(player: Entity, choice: string, npc: Entity?): Text|boolean|nil, string?
---@field on_buy? fun(player: Entity, item: string, quantity: integer, shop: string, npc: Entity): Text|boolean|nil, string?
---@field on_sell? fun(player: Entity, item: string, quantity: integer, shop: string, npc: Entity): Text|boolean|nil, string?
---@field on_buy_back? fun(player: Entity, item: string, quantity: integer, shop: string, npc: Entity): Text|boolean|nil, string?
---@field on_craft? fun(player: Entity, recipe: string, times: integer): Text|boolean|nil, string?
---@field on_quest_start? fun(player: Entity, quest: string)
---@field on_quest_stage? fun(player: Entity, quest: string, passed: string)
---@field on_quest_finish? fun(player: Entity, quest: string)
---@field on_quest_abandon? fun(player: Entity, quest: string)
---@field on_trade? fun(player: Entity, partner: Entity)
---@field on_rename? fun(old_name: string, new_name: string, id: integer)
---@field on_erase? fun(name: string, id: integer)
---@field commands? table<string, Command>
---@field calls? table<string, fun(player: Entity, data: any): Data?, string?>
---@field service_calls? table<string, fun(data: any): Data?, string?>
---@field schedules? table<string, Schedule>

---A player, an NPC, a drop or a resource node. Once it has gone, every field but `id` and `exists` is nil.
---@class Entity
---@field id integer
---@field exists boolean
---@field kind Kind
---@field name string
---@field template string? Nil for a player.
---@field x number
---@field y number
---@field floor integer
---@field space string
---@field room Room?
---@field level integer
---@field health integer
---@field max_health integer
---@field moving boolean Walking, or waiting for a path.
---@field target Entity? Whom it is fighting.
---@field home Area An NPC's.
---@field employer Entity? A worker's.
---@field item Item? A drop's.
---@field stunned boolean
---@field rooted boolean Also while stunned.
---@field silenced boolean Also while stunned.
---@field class string? A player's.
---@field experience integer A player's total, or what killing an NPC gives.
local Entity = {}

---The others in sight on its floor, nearest first.
---@param metres number At most 32.
---@param kind? Kind
---@return Entity[]
function Entity:look(metres, kind) end

---In metres; math.huge to another space or floor.
---@param to Where
---@return number
function Entity:distance(to) end

---Whether it can stand there, and that is no door or exit.
---@param at Where
---@return boolean
function Entity:can_rest(at) end

---Starts an NPC walking to the next cell.
---@param direction Direction
---@return boolean
function Entity:step(direction) end

---Has an NPC look for a way, and walk it if there is one.
---@param to Where
---@return boolean
function Entity:path_to(to) end

---Ends an NPC's walk and its fight.
---@return boolean
function Entity:stop() end

---An NPC speaks to the players near by.
---@param text string
---@return boolean ok, string? why, string? code
function Entity:say(text) end

---An NPC chases and hits the target.
---@param target Entity
---@return boolean
function Entity:attack(target) end

---An NPC uses any ability: on an entity, on a place, or with no target on its foe.
---@param ability string
---@param target? Entity|Place
---@return boolean ok
---@return string? reason
function Entity:cast(ability, target) end

---The seconds until an actor can use the ability again.
---@param ability string
---@return number
function Entity:cooldown(ability) end

---Words for this player alone.
---@param text Text
---@return boolean ok, string? why, string? code
function Entity:tell(text) end

---Sends data to this player's client.
---@param name string
---@param data? Data
---@return boolean ok, string? why, string? code
function Entity:send(name, data) end

---Goes through on_damage and shields, and through armour only if asked to.
---@param amount number
---@param options? { source: Entity?, armour: boolean? }
---@return integer|false taken, string? why, string? code
function Entity:damage(amount, options) end

---@param amount number
---@param options? { source: Entity? }
---@return integer restored
function Entity:heal(amount, options) end

---Pushes an actor straight away from a place, as far as walls allow.
---@param from Where
---@param metres number At most 32.
---@return boolean
function Entity:knock_back(from, metres) end

---@param effect string
---@param options? { source: Entity? }
---@return boolean ok, string? why, string? code
function Entity:add_effect(effect, options) end

---@param effect string
---@return boolean had_it
function Entity:remove_effect(effect) end

---Whether its attacks would land on the other, which `damage` does not ask.
---@param other Entity
---@return boolean
function Entity:can_hurt(other) end

---Ends every effect with that tag.
---@param tag string
---@return boolean had_any
function Entity:dispel(tag) end

---@param effect string
---@return boolean
function Entity:has_effect(effect) end

---@return ActiveEffect[]
function Entity:effects() end

---With class, level, gear and effects counted. Speed is in metres a second.
---@param name string
---@return number
function Entity:stat(name) end

---@param name string
---@return integer
function Entity:resource(name) end

---@param name string
---@param amount number May be negative.
---@return integer change As far as it fitted.
function Entity:add_resource(name, amount) end

---@param class string? Nil for none.
---@return boolean ok, string? why, string? code
function Entity:set_class(class) end

---@param amount number
---@return boolean ok, string? why, string? code
function Entity:add_experience(amount) end

---@param ability string
---@return boolean ok, string? why, string? code
function Entity:grant(ability) end

---Also takes away one that class or gear gives, until it is granted again.
---@param ability string
---@return boolean ok, string? why, string? code
function Entity:revoke(ability) end

---Shows a player choices. This script's on_choice gets the id of the one that is taken.
---@param text string
---@param choices? (string|{id: string, text: string})[] A string is its own id.
---@param npc? Entity Who seems to ask. The question then ends when the player walks away.
---@return boolean ok, string? why, string? code
function Entity:ask(text, choices, npc) end

---@param id string
---@return {status: "not_started"|"available"|"active"|"ready"|"done", stage: string?, times: integer}?
function Entity:quest(id) end

---@param id string
---@return boolean ok, string? why, string? code
function Entity:start_quest(id) end

---Hands in a quest that is ready, and gives its reward.
---@param id string
---@return boolean ok, string? why, string? code
function Entity:finish_quest(id) end

---@param id string
---@return boolean ok, string? why, string? code
function Entity:abandon_quest(id) end

---Counts towards each `custom` objective of that name that the player has now.
---@param objective string
---@param amount? integer
---@return boolean counted
function Entity:advance(objective, amount) end

---Those with the same name and group hear each other. It lasts until leave_channel.
---@param name string
---@param group? string
---@return boolean ok, string? why, string? code
function Entity:join_channel(name, group) end

---@param name string
---@return boolean was_in_it
function Entity:leave_channel(name) end

---@return table<string, string> groups By the name of each channel that a script has put the player in.
function Entity:channels() end

---@return string[]
function Entity:abilities() end

---@param to Where
---@return boolean ok, string? why, string? code
function Entity:teleport(to) end

---@return boolean ok, string? why, string? code
function Entity:kill() end

---Takes an NPC or a drop out of the world, with no death and no loot.
---@return boolean ok, string? why, string? code
function Entity:remove() end

---An actor's own prop, or else its template's.
---@param name string
---@param default? any
---@return any
function Entity:prop(name, default) end

---@return table<string, Prop>
function Entity:props() end

---@param name string
---@param value Prop? Nil removes it.
---@return boolean ok, string? why, string? code
function Entity:set_prop(name, value) end

---@param tag string
---@return boolean
function Entity:has_tag(tag) end

---@param tag string
---@param present? boolean False removes it.
---@return boolean ok, string? why, string? code
function Entity:set_tag(tag, present) end

---@param level integer
---@return boolean ok, string? why, string? code
function Entity:set_level(level) end

---Calls this script's on_timer once, later. Replaces the actor's timer of that name.
---@param name string
---@param seconds number
---@return boolean ok, string? why, string? code
function Entity:set_timer(name, seconds) end

---@param name string
---@return boolean ok, string? why, string? code
function Entity:cancel_timer(name) end

---How many an exchange could take from a player. Unique items and filled containers do not count.
---@param template string
---@return integer
function Entity:count(template) end

---What a player carries, or a container on the ground holds.
---@return Item[]
function Entity:pack() end

---@param item integer|Item
---@return boolean ok, string? why, string? code
function Entity:equip(item) end

---@param item integer|Item
---@return boolean ok, string? why, string? code
function Entity:unequip(item) end

---One of a player's private lists of stacks.
---@param name string
---@return Storage
function Entity:storage(name) end

---Changes a player's pack, all or nothing.
---@param terms Terms
---@return boolean ok, string? why, string? code
function Entity:exchange(terms) end

---@class Storage
local Storage = {}

---@return Item[]
function Storage:pack() end

---@param template string
---@return integer
function Storage:count(template) end

---@class Door
---@field state "open"|"closed"|"locked"
local Door = {}

---Also if it is locked.
---@return boolean ok, string? why, string? code
function Door:open() end

---@return boolean ok, string? why, string? code
function Door:close() end

---@return boolean ok, string? why, string? code
function Door:lock() end

---@return boolean ok, string? why, string? code
function Door:unlock() end

---Keys and values of the whole world. A whole number as a key stands for its digits.
---@class Store
local Store = {}

---@param key string|integer
---@param default? any
---@return any
function Store:get(key, default) end

---@param key string|integer
---@param value Data? Nil removes the key.
---@return boolean ok, string? why, string? code
function Store:set(key, value) end

---@param key string|integer
---@param amount number
---@return number|false total, string? why, string? code
function Store:add(key, amount) end

---@param key string|integer
---@return boolean ok, string? why, string? code
function Store:remove(key) end

---Sets the key unless it has a value. This script's on_claim is told later whether it did.
---@param key string|integer
---@param value Data
---@return boolean asked, string? why, string? code
function Store:claim(key, value) end

---@return integer
function Store:count() end

---In order.
---@param page? { prefix: string?, after: string?, limit: integer? }
---@return string[]
function Store:keys(page) end

---The highest numbers, and equals by key.
---@param count integer At most 1,000.
---@return { key: string, value: number }[]
function Store:top(count) end

---The lowest numbers.
---@param count integer At most 1,000.
---@return { key: string, value: number }[]
function Store:bottom(count) end

rich = {}

---@param lines Text[]
---@return RichText
function rich.lines(lines) end

---@param style Style
---@param text Text
---@return RichText
function rich.style(style, text) end

---@param color string As in "#d4a017".
---@param text Text
---@return RichText
function rich.color(color, text) end

---@param command string What a click on it types.
---@param text Text
---@return RichText
function rich.link(command, text) end

log = {}

---Writes a line to the server's log, with the script's file and line. `print` does the same.
---@param ... any
function log.info(...) end

---The same, as a warning.
---@param ... any
function log.warn(...) end

world = {}

---Seconds of game time since the world began.
---@return number
function world.time() end

---The real time, in Unix seconds.
---@return integer
function world.now() end

---@class RealDate
---@field year integer
---@field month integer
---@field day integer
---@field weekday integer 1 is Monday.
---@field hour integer
---@field minute integer
---@field second integer
---@field day_number integer Days since 1970, so the next day's is one more.
---@field text string As in "2027-05-01".

---In the world's time zone.
---@return RealDate
function world.real_date() end

---@class Date
---@field time "dawn"|"morning"|"noon"|"afternoon"|"dusk"|"evening"|"night"|"midnight"
---@field season "spring"|"summer"|"autumn"|"winter"
---@field year integer
---@field day integer Of the season, from 1.
---@field hour integer
---@field minute integer

---@class Sky: Date
---@field weather "clear"|"cloudy"|"rain"|"storm"|"snow"|"fog"|"wind"
---@field light integer Out of doors, from 0 to 100.
---@field roofed boolean

---@return Date
function world.date() end

---@param at Where? By default, the hook's subject.
---@return Sky?
function world.sky(at) end

---@param dice string As in "2d6+1".
---@return integer
function world.roll(dice) end

---@param id integer?
---@return Entity?
function world.find(id) end

---Those in the world, oldest account first.
---@return Entity[]
function world.players() end

---@param name string In any case.
---@return Entity?
function world.player(name) end

---To every player.
---@param text Text
---@return boolean ok, string? why, string? code
function world.announce(text) end

---A line with no speaker, on one of scripts' channels.
---@param channel string
---@param group string?
---@param text string
---@return boolean ok, string? why, string? code
function world.post(channel, group, text) end

--- An event for the webhooks. It is saved with all else that this call does, or not at all.
---@param name string
---@param data? Data
function world.emit(name, data) end

---@param name string
---@return Store
function world.store(name) end

---Moves items, all or nothing. They keep their ids.
---@param moves Move[]
---@return boolean ok, string? why, string? code
function world.transfer(moves) end

---Makes an item on the ground.
---@param item string|Gift
---@param at Where
---@param quantity? integer
---@return Entity|false drop, string? why, string? code
function world.drop(item, at, quantity) end

---Looks first in the space of `near`, which is the hook's first argument unless given.
---@param id string
---@param near? Entity
---@return Door
function world.door(id, near) end

---@param mobile string
---@param at Where
---@return Entity|false npc, string? why, string? code
function world.spawn(mobile, at) end

---@param template string
---@return string
function world.item_name(template) end

---@param entity Entity
---@return {id: string, name: string, sector_type: string, flags: table<string, boolean>, landmark: string?}?
function world.biome(entity) end

---Sets off a spawner in the space of `near`, which is the hook's first argument unless given.
---@param spawner string
---@param near? Entity
---@return boolean ok, string? why, string? code
function world.trigger(spawner, near) end

---@param near? Entity
---@return { level: integer?, dungeon: string?, encounter: string? }?
function world.area(near) end

---Nil for a room that has no spawners.
---@param room string
---@param near? Entity
---@return boolean?
function world.is_cleared(room, near) end

---The members who are in the world, leader first. Empty for a player with no party.
---@param player Entity
---@return Entity[]
function world.party(player) end

---@param player Entity
---@param dungeon string
---@param area? { level: integer?, encounter: string? } For an instance that is made for this.
---@return boolean ok, string? why, string? code
function world.enter_dungeon(player, dungeon, area) end
