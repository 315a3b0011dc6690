-- Guilds, with ranks and a channel. Players manage them with the `guild` command, or by talking to the reeve.

local guilds = world.store("guilds")       -- { name, members = { [player's name] = rank } }, by a plain form of its name
local guild_of = world.store("guild_of")   -- a guild's key, by player's name

local MEMBER, OFFICER, LEADER = 1, 2, 3
local titles = { "member", "officer", "leader" }
local most_members = 200

-- Returns the guild's key, the guild and the player's rank, or nothing.
local function membership(player)
  local key = guild_of:get(player.name)
  local guild = key and guilds:get(key)
  if guild and guild.members[player.name] then return key, guild, guild.members[player.name] end
end

-- A rank of nil takes the member out. One who is away loses the channel at their next login.
local function set_rank(key, guild, name, rank)
  guild.members[name] = rank
  guilds:set(key, next(guild.members) and guild or nil)
  guild_of:set(name, rank and key or nil)
  local player = world.player(name)
  if player and rank then player:join_channel("guild", key) elseif player then player:leave_channel("guild") end
end

local function member_called(guild, typed)
  for name in pairs(guild.members) do
    if name:lower() == typed:lower() then return name end
  end
end

local function size_of(guild)
  local size = 0
  for _ in pairs(guild.members) do size = size + 1 end
  return size
end

local function found(player, name)
  if membership(player) then return false, "Leave your guild first." end
  if not name:match("^%w[%w '_-]*$") or #name < 3 or #name > 48 then
    return false, "A guild's name is 3 to 48 letters, digits and spaces."
  end
  local key = name:lower():gsub("[_-]", " ") -- So "Red-Hand" is "Red Hand", and no key looks like a guest's name.
  guilds:claim(key, { name = name, members = { [player.name] = LEADER } })
end

local function join(player, key)
  local guild = guilds:get(key)
  if membership(player) then return false, "Leave your guild first." end
  if not guild or size_of(guild) >= most_members then return false, "That guild has gone, or is full." end
  set_rank(key, guild, player.name, MEMBER)
  world.post("guild", key, player.name .. " joins " .. guild.name .. ".")
end

-- Each gets the player, the name that they gave, and their membership.
local verbs = {}

function verbs.members(_, _, _, guild)
  local lines = { rich.style("title", guild.name) }
  for name, rank in pairs(guild.members) do
    lines[#lines + 1] = ("  %s, %s"):format(name, titles[rank])
  end
  return rich.lines(lines)
end

function verbs.invite(player, name, key, guild, rank)
  local guest = world.player(name)
  if rank < OFFICER then return false, "Only an officer or the leader can invite." end
  if not guest or membership(guest) then return false, "Name someone who is in the world, and in no guild." end
  if world.time() < guest:prop("guild.asked_at", -60) + 60 then return false, "They have just been asked." end
  local asked, why = guest:ask(("%s invites you to the guild %s."):format(player.name, guild.name),
    { { id = "join " .. key, text = "Join it." }, { id = "decline", text = "No, thank you." } })
  if not asked then return false, why end
  guest:set_prop("guild.asked_at", world.time())
  return "You invite " .. guest.name .. "."
end

function verbs.leave(player, _, key, guild, rank)
  if rank == LEADER and size_of(guild) > 1 then return false, "Promote an officer to leader first." end
  set_rank(key, guild, player.name, nil)
  world.post("guild", key, player.name .. " leaves the guild.")
  return "You leave " .. guild.name .. "."
end

-- One can change only those of lower rank. Whoever makes a new leader becomes an officer.
local function change_rank(next_rank)
  return function(player, typed, key, guild, rank)
    local name = member_called(guild, typed)
    if not name or guild.members[name] >= rank then return false, "Name a member of lower rank than yours." end
    local new = next_rank(guild.members[name])
    if new and new > MEMBER and rank < LEADER then return false, "Only the leader can promote." end
    if new == LEADER then set_rank(key, guild, player.name, OFFICER) end
    world.post("guild", key, new and ("%s is now %s."):format(name, titles[new]) or name .. " is put out of the guild.")
    set_rank(key, guild, name, new)
  end
end

verbs.promote = change_rank(function(rank) return rank + 1 end)
verbs.demote = change_rank(function(rank) return math.max(rank - 1, MEMBER) end)
verbs.kick = change_rank(function() return nil end)

local function run(player, text)
  local verb, name = text:match("^(%S*)%s*(.-)%s*$")
  verb = verb == "" and "members" or verb:lower()
  if verb == "found" then return found(player, name) end
  if not verbs[verb] then return false, "VERB is found, members, invite, promote, demote, kick or leave." end
  local key, guild, rank = membership(player)
  if not key then return false, "You are in no guild. The reeve can found one for you." end
  return verbs[verb](player, name, key, guild, rank)
end

-- The same by mouse. A choice's id is the command that it stands for.
local function show_menu(player, reeve)
  local _, guild, rank = membership(player)
  local choices = {}
  local function add(id, text)
    if #choices < 30 then choices[#choices + 1] = { id = id, text = text } end
  end
  if not guild then
    add("found Company of " .. player.name, "Found the Company of " .. player.name .. ".")
  else
    add("members", "Who is in it?")
    add("leave", "I am leaving it.")
    for _, other in ipairs(player:look(16, "player")) do
      local theirs = guild.members[other.name]
      if rank >= OFFICER and not membership(other) then add("invite " .. other.name, "Invite " .. other.name .. ".") end
      if theirs and rank == LEADER then add("promote " .. other.name, "Promote " .. other.name .. ".") end
      if theirs and theirs < rank then add("kick " .. other.name, "Put " .. other.name .. " out.") end
    end
  end
  choices[#choices + 1] = { id = "decline", text = "Never mind." }
  player:ask(guild and ("You are %s of %s."):format(titles[rank], guild.name) or "You are in no guild.", choices, reeve)
end

return {
  commands = {
    guild = { usage = "[VERB] [NAME...]", run = run,
      help = "Shows your guild. VERB is found, invite, promote, demote, kick or leave. To speak: chat guild TEXT." },
  },

  on_choice = function(player, choice, reeve)
    if choice == "menu" then return show_menu(player, reeve) end
    if choice == "decline" then return end
    if choice:match("^join ") then return join(player, choice:sub(6)) end
    local said, why = run(player, choice)
    if said then player:tell(said) else return said, why end
  end,

  -- Two may ask for one name at once, and only one gets it.
  on_claim = function(_, key, won, guild)
    local name = next(guild.members)
    local founder = world.player(name)
    if won and guild_of:get(name) then
      guilds:remove(key)
    elseif won then
      set_rank(key, guild, name, LEADER)
    end
    if founder then founder:tell(won and "You found " .. guild.name .. "." or "That name is taken.") end
  end,

  on_login = function(player)
    local key = membership(player)
    if key then player:join_channel("guild", key) else player:leave_channel("guild") end
  end,

  -- An erased account leaves its guild. A leader's rank passes to the next highest.
  on_erase = function(name)
    local key, guild, rank = membership({ name = name })
    if not key then return end
    set_rank(key, guild, name, nil)
    local heir
    for other, theirs in pairs(guild.members) do
      if not heir or theirs > guild.members[heir] then heir = other end
    end
    if heir and rank == LEADER then set_rank(key, guild, heir, LEADER) end
  end,
}
