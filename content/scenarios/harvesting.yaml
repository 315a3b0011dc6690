name: nodes are harvested outdoors and in, stay spent through a crash, and grow back
steps:
  - join: wren
  - walk: { x: 24.5, y: 25.5 }

  # Walking away gives nothing.
  - harvest: blackberries
  - walk: { x: 24.5, y: 26.5 }
  - wait: 3 s
  - expect: { pack: { blackberries: 0 }, nodes: { bramble: ready } }

  - harvest: blackberries
  - expect: { pack: { blackberries: 1 }, nodes: { bramble: spent } }
    within: 2 s
  - wait: 1 s
  - restart: crash
  - expect: { pack: { blackberries: 1 }, nodes: { bramble: spent } }
  - expect: { nodes: { bramble: ready } }
    within: 31 s

  - walk: { x: 16.5, y: 16.5 }
  - go: well rope
  - walk: { x: 8.5, y: 4.5 }
  - harvest
  - expect: { pack: { copper_ore: { min: 1, max: 4 } }, nodes: { "burrow::seam": spent } }
    within: 3 s
