-- Strolls about its home area, stays put if that is one cell, and walks back when it is outside.
-- An NPC with no script does much the same in native code; this is one to build on, with require("wander").

local headings = {
  { "north", 0, -1 }, { "northeast", 1, -1 }, { "east", 1, 0 }, { "southeast", 1, 1 },
  { "south", 0, 1 }, { "southwest", -1, 1 }, { "west", -1, 0 }, { "northwest", -1, -1 },
}

local function holds(area, x, y)
  return x >= area.x1 and x <= area.x2 and y >= area.y1 and y <= area.y2
end

local function centre(x, y)
  return { x = x + 0.5, y = y + 0.5 }
end

-- A cell from `low` to `high` that is near `from`. By chance, so that if one has no way to it the next try is another.
local function near(from, low, high)
  local nearest = math.max(low, math.min(high, from))
  return math.random(math.max(low, nearest - 4), math.min(high, nearest + 4))
end

local function on_think(self)
  if self.moving then
    return
  end
  local home = self.home
  local x, y = math.floor(self.x), math.floor(self.y)
  if not holds(home, x, y) then
    self:path_to(centre(near(x, home.x1, home.x2), near(y, home.y1, home.y2)))
  elseif math.random(4) == 1 then
    local direction, dx, dy = table.unpack(headings[math.random(#headings)])
    if holds(home, x + dx, y + dy) and self:can_rest(centre(x + dx, y + dy)) then
      self:step(direction)
    end
  end
end

return { on_think = on_think }
