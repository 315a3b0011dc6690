-- Kills earn experience, and experience raises the level.

local function needed_for(level)
  return 10 * level * (level - 1) -- 20 for level 2, 60 for level 3, 120 for level 4
end

return {
  on_kill = function(player, victim)
    local earned = victim:prop("xp", 10 * victim.level)
    local xp = player:prop("xp", 0) + earned
    player:set_prop("xp", xp)
    player:tell(("You gain %s experience."):format(earned))

    local level = player.level
    while xp >= needed_for(level + 1) do
      level = level + 1
    end
    if level > player.level then
      player:set_level(level)
      player:heal(player.max_health)
      player:tell(("You are now level %d!"):format(level))
    end
  end,

  commands = {
    xp = {
      help = "Shows your level and experience.",
      run = function(player)
        return ("Level %d, with %s experience. The next is at %d."):format(
          player.level, player:prop("xp", 0), needed_for(player.level + 1))
      end,
    },
  },
}
