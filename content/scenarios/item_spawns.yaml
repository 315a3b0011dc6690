name: each kind of item spawn keeps its promise
steps:
  - join: wren
  - join: moss

  # Everyone may take one charm.
  - as: wren
    walk: clover_charm
  - pickup: clover_charm
  - expect: { pack: { clover_charm: 1 }, sees: { clover_charm: 0 } }
  - as: moss
    expect: { sees: { clover_charm: 1 } }

  # The apples are back after 30 seconds, restart or not.
  - walk: apple
  - pickup: apple
  - expect: { pack: { apple: 3 }, item_spawns: { stall-apples: respawning } }
  - restart: clean
  - expect: { item_spawns: { stall-apples: spawned } }
    within: 30 s

  # The socks are gone for good, until staff put them back.
  - walk: wool_socks
  - pickup: wool_socks
  - wait: 20 min
  - expect: { item_spawns: { lost-socks: consumed } }
  - console: .reset lost-socks
  - expect: { sees: { wool_socks: 1 } }
