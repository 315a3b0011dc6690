name: two rats make a newcomer level 2
steps:
  - join: wren
  - expect: { regions: { hay_yard_rats: 4 } }
    within: 15 s
  - walk: { x: 30.5, y: 19.5 }
  - fight: rat
  - expect: { props: { xp: 10 }, character_level: 1 }
  - fight: rat
  - expect: { heard: You are now level 2, character_level: 2 }
  - restart: crash
  - command: xp
    says: Level 2, with 20 experience
