-- A boss who comes each evening, with a record of who first felled him and of who has done so most.

local record = world.store("old_gnarl")
local kills = world.store("old_gnarl_kills")

local function summon()
  if not world.find(record:get("id")) then
    record:set("id", assert(world.spawn("old_gnarl", { x = 37.5, y = 9.5 })).id)
    world.announce("Old Gnarl has come down to the north-east meadow!")
  end
  return { id = record:get("id") }
end

return {
  schedules = {
    old_gnarl = { cron = "0 19 * * *", run = summon },
  },

  -- The studio's site can call him down early.
  service_calls = {
    summon_old_gnarl = summon,
  },

  on_death = function(self, killer)
    local by_player = killer and killer.kind == "player"
    world.emit("boss_died", { boss = self.name, killer = by_player and killer.name or nil })
    if not by_player then return end
    kills:add(killer.name, 1)
    record:claim("first_kill", { name = killer.name, date = world.real_date().text })
  end,

  on_claim = function(store, key, won, first)
    if won then
      world.announce(rich.style("player", first.name) .. " is the first to fell Old Gnarl!")
    end
  end,

  on_erase = function(name)
    kills:remove(name)
    local first = record:get("first_kill")
    if first and first.name == name then record:set("first_kill", { name = "a stranger", date = first.date }) end
  end,

  -- The notice board in the square.
  on_interact = function(player)
    local lines = { rich.style("title", "Slayers of Old Gnarl") }
    for place, row in ipairs(kills:top(10)) do
      lines[#lines + 1] = place .. ". " .. rich.style("player", row.key) .. ": " .. row.value
    end
    local first = record:get("first_kill")
    lines[#lines + 1] = first and ("First felled by %s on %s."):format(first.name, first.date) or "Nobody has felled him yet."
    return rich.lines(lines)
  end,

  calls = {
    leaderboard = function() return kills:top(10) end,
  },
}
