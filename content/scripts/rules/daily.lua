-- A reward for each day of the real calendar. A schedule counts the days, so a clock that jumps doubles none.

local calendar = world.store("daily")

return {
  schedules = {
    new_day = { cron = "@daily", run = function() calendar:add("day", 1) end },
  },

  commands = {
    daily = { help = "Takes today's stew, antidote and gold.", run = function(player)
      local today = calendar:get("day") or 0
      if player:prop("daily") == today then return false, "You have had today's. Come back tomorrow." end
      local ok, why = player:exchange { give = { stew = 1, antidote = 1, gold = 5 } }
      if not ok then return false, why end
      player:set_prop("daily", today)
      return "The parish gives you a stew, an antidote and 5 gold."
    end },
  },
}
