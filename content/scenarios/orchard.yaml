name: the orchard is a Tiled map, whose trees block and whose warp leads back
steps:
  - join: wren
  - walk: { x: 54.5, y: 14.5 }
  - go: orchard
  - expect: { at: { space: orchard, x: 12.5, y: 14.5 } }

  - walk: { x: 8.5, y: 9.5 }
    fails: unreachable
  - walk: { x: 11.5, y: 14.5 }
  - interact: orchard.3
    says: drawn in Tiled

  - restart: crash
  - walk: { x: 12.5, y: 16.5 }
  - expect: { at: { space: vale, x: 54.5, y: 14.5 } }
    within: 1 s
