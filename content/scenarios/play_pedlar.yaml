name: the pedlar buys, sells and sells back, all or nothing
steps:
  - join: wren
    role: gm
  - expect: { regions: { pedlar: 1 } }
    within: 15 s
  - command: wares
    says: Healing Draught 10
  - command: buy draught
    fails: forbidden
    says: That costs 10 Gold

  - command: .give rat_tail 8
  - command: sell rat tail 6
  - sell: rat_tail
  - command: buy 2 candles
  - restart: crash
  - expect: { pack: { rat_tail: 0, gold: 12, candle: 2 } }
  - command: buyback
  - expect: { pack: { rat_tail: 2, gold: 8 } }

  - command: .tp 38.5 15.5
  - buy: candle
    fails: not_found
    says: no shop near you
