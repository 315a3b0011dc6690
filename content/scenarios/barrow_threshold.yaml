name: the barrow's guards do not follow to the threshold, where the fallen wake
steps:
  - { join: wren, role: gm }
  - command: .dungeon barrow
  - walk: { x: 10.5, y: 20.5 }
  - { expect: { health: { max: 29 } }, within: 10 s }
  - { expect: { at: { x: 12.5, y: 26.5 }, health: 30 }, within: 1 min }
  - wait: 12 s
  - expect: { health: 30 }
  - wait: 12 s
  - expect: { health: 30 }
