-- A reward for each day of the real calendar.

return {
  commands = {
    daily = { help = "Takes today's stew, antidote and gold.", run = function(player)
      local today = world.real_date().day_number
      if today <= player:prop("daily", 0) then return false, "You have had today's. Come back tomorrow." end
      local ok, why = player:exchange { give = { stew = 1, antidote = 1, gold = 5 } }
      if not ok then return false, why end
      player:set_prop("daily", today)
      return "The parish gives you a stew, an antidote and 5 gold."
    end },
  },
}
