name: a draught heals the hurt, and is not wasted on the well
steps:
  - join: wren
    role: gm
  - command: .give healing_draught 2
  - use: healing_draught
    fails: forbidden
    says: You are not hurt
  - expect: { pack: { healing_draught: 2 } }

  - command: .spawn rat_king
  - attack: rat_king
  - expect: { health: { max: 28 } }
    within: 10 s
  - command: .tp 19.5 28.5
  - use: healing_draught
    says: regain
  - expect: { pack: { healing_draught: 1 }, health: 30 }
