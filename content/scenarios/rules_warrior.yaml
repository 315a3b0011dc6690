name: a warrior grows into the greatsword, and shoves a rat away
steps:
  - join: bram
    role: gm
  - command: use warrior
    says: You are now a warrior
  - expect: { class: warrior, health: 40, abilities: { shove: true, brace: false } }
  - command: .give greatsword
  - equip: greatsword
    fails: forbidden
    says: Warrior, level 2
  - command: .experience bram 20
  - equip: greatsword
  - expect: { health: 46, stats: { speed: { max: 4.1 } }, abilities: { brace: true }, worn: { greatsword: true } }
  - cast: brace
  - expect: { stats: { armour: 90 } }

  - command: .tp 19.5 14.5
  - command: .spawn rat_king
  - cast: { ability: shove, target: rat_king }
  - expect: { nearest: { rat_king: { effects: { dazed: true } } } }
  - attack: rat_king
    fails: too_far
