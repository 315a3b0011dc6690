name: the porter is paid, gathers a rat's loot, and is sent home
steps:
  - join: wren
  - expect: { regions: { porter: 1 } }
    within: 10 s
  - walk: porter
  - hire: porter
    fails: forbidden

  - console: .give gold 7 wren
  - walk: porter
  - hire: porter
  - expect: { workers: 1, pack: { gold: 2 } }

  - walk: { x: 30.5, y: 19.5 }
  - fight: rat
  - expect: { pack: { rat_tail: 1 } }
    within: 30 s

  - restart: crash
  - expect: { workers: 1 }
  - dismiss
  - expect: { workers: 0 }
