name: a mage slows one rat, and earns experience when another dies of poison
steps:
  - join: wren
    role: gm
  - command: touch mage
  - command: .experience wren 20
  - command: .tp 19.5 14.5
  - command: .spawn rat
  - cast: { ability: blight, target: rat }
  - wait: 2 s
  - cast: { ability: blight, target: rat }
  - expect: { nearest: { rat: { effects: { poison: 2 } } } }
  - expect: { experience: 30 }
    within: 6 s

  - command: .spawn rat_king
  - command: .tp 19.5 17.5
  - cast: { ability: frost_bolt, target: rat_king }
  - expect: { nearest: { rat_king: { effects: { chill: true }, stats: { speed: 0.8 } } } }
    within: 1 s
