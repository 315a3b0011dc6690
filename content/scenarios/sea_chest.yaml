name: the sea chest opens only to the rusty key
steps:
  - join: wren
  - walk: { x: 5.5, y: 38.5 }
  - open: sea_chest
    fails: locked

  - walk: rusty_key
  - pickup: rusty_key
  - walk: sea_chest
  - open: sea_chest
  - take: ruby
  - expect: { pack: { ruby: 1 }, holds: { ruby: 0, gold: { min: 33 } } }
