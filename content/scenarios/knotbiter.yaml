name: the hatchet in the fallen oak keeps its name wherever it goes
steps:
  - join: wren

  # The oak blocks its cell, and the hatchet on it is taken from beside it.
  - walk: { x: 41.5, y: 20.5 }
    fails: unreachable
  - walk: { x: 40.5, y: 20.5 }
  - pickup: hatchet
  - harvest: log
  - expect: { named: { Knotbiter: 1 }, pack: { log: { min: 2, max: 3 } }, nodes: { fallen-oak: spent } }
    within: 4 s

  - walk: { x: 20.5, y: 22.5 }
  - drop: hatchet
  - restart: crash
  - walk: hatchet
  - pickup: hatchet
  - open: parish_crate
  - put: hatchet
  - expect: { named: { Knotbiter: 0 }, holds: { hatchet: 1 } }
  - restart: clean
  - open: parish_crate
  - take: hatchet
  - expect: { named: { Knotbiter: 1 } }
