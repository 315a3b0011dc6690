-- Touching a shrine gives the class that its props name.

local function become(player, class)
  if player.class == class then return false, "You are a " .. class .. " already." end
  if player.target then return false, "Not in the middle of a fight." end
  -- Only the first choice fills the new mana, or changing class would be a way to refill it.
  local is_first = not player.class
  player:set_class(class)
  if is_first then
    player:heal(player.max_health)
    player:add_resource("mana", player:stat("max_mana"))
  end
  return "You are now a " .. class .. "."
end

return {
  become = become,
  on_interact = function(player, shrine) return become(player, shrine.props.class) end,
}
