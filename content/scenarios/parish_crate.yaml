name: the parish crate refills when it is opened, but not at once
steps:
  - join: wren
  - walk: parish_crate
  - open: parish_crate
  - take: gold
  - open: parish_crate
  - expect: { pack: { gold: { min: 5, max: 8 } }, holds: { gold: 0 } }

  - wait: 5 min
  - open: parish_crate
  - expect: { holds: { gold: { min: 5, max: 8 } } }
