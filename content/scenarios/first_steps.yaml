name: a newcomer kills a rat, and a crash takes nothing from them
steps:
  - join: wren
  - expect: { pack: { bread: 2 }, at: { space: vale, x: 19.5, y: 14.5 } }
  - expect: { regions: { hay_yard_rats: 4 } }
    within: 10 s

  - walk: { x: 30.5, y: 19.5 }
  - fight: rat
  - expect: { regions: { hay_yard_rats: { max: 4 } }, heard: You kill, sees: { rat_tail: { min: 1 } } }
  - walk: rat_tail
  - pickup: rat_tail

  - restart: crash
  - expect: { pack: { rat_tail: 1, bread: 2 } }
  - expect: { regions: { hay_yard_rats: 4 } }
    within: 20 s
