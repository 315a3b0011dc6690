-- The Barrow King fights as any monster does. This adds his words, and his call for help at half health.
return {
  on_hit = function(self)
    if not self:prop("woken") then
      self:set_prop("woken", true)
      self:say("Who tracks mud into my hall?")
    end
    if self.health * 2 <= self.max_health and not self:prop("called") then
      self:set_prop("called", true)
      self:say("To me, my court!")
      world.trigger("court")
    end
  end,
}
