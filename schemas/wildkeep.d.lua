---@meta
-- Wildkeep's scripting API, for editors that use the Lua language server. docs/scripting.md is the reference.

---@alias Prop boolean|number|string
---@alias Kind "player"|"npc"|"drop"|"node"
---@alias Direction "north"|"northeast"|"east"|"southeast"|"south"|"southwest"|"west"|"northwest"|"up"|"down"
---@alias Where Place|Entity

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
---@field run fun(player: Entity, text: string, item?: Item): string|boolean|nil, string?

---What a script's file returns. Only an item's script gets the arguments marked `item?`.
---@class Script
---@field on_spawn? fun(self: Entity)
---@field on_think? fun(self: Entity)
---@field on_fight? fun(self: Entity, target: Entity)
---@field on_hit? fun(self: Entity, attacker: Entity, damage: integer)
---@field on_death? fun(self: Entity, killer: Entity?)
---@field on_speech? fun(self: Entity, player: Entity, text: string)
---@field on_timer? fun(actor: Entity, name: string)
---@field on_use? fun(player: Entity, item: Item): string|boolean|nil, string?
---@field on_pickup? fun(player: Entity, item: Item)
---@field on_login? fun(player: Entity, first_time: boolean, item?: Item)
---@field on_kill? fun(player: Entity, victim: Entity, item?: Item)
---@field on_player_death? fun(player: Entity, killer: Entity?, item?: Item)
---@field on_enter_room? fun(player: Entity, room: Room, item?: Item)
---@field on_enter_dungeon? fun(player: Entity, dungeon: string, is_new: boolean, item?: Item)
---@field on_room_cleared? fun(player: Entity, room: Room, item?: Item)
---@field on_enemy_spawned? fun(npc: Entity, spawner: string)
---@field commands? table<string, Command>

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

---A line for this player alone.
---@param text string
---@return boolean ok, string? why, string? code
function Entity:tell(text) end

---@param amount integer
---@return integer restored
function Entity:heal(amount) end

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

---@return Item[]
function Entity:pack() end

---Changes a player's pack, all or nothing.
---@param terms Terms
---@return boolean ok, string? why, string? code
function Entity:exchange(terms) end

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
