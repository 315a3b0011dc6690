name: the pedlar trades by speech and by command, all or nothing
steps:
  - join: wren
    role: gm
  - expect: { regions: { pedlar: 1 } }
    within: 15 s
  - say: Wares, please
  - expect: { heard: Healing Draught 10 }

  - command: buy draught
    fails: forbidden
    says: That would be 10 gold
  - command: .give rat_tail 6
  - say: sell rat tail 6
  - expect: { pack: { rat_tail: 0, gold: 12 } }
  - command: buy healing draught
  - command: buy candle 2
    fails: forbidden
  - restart: crash
  - expect: { pack: { gold: 2, healing_draught: 1, candle: 0 } }

  - command: .tp 38.5 15.5
  - command: buy candle
    fails: forbidden
    says: no pedlar near you
