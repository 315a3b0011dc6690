name: two rats make a newcomer level 2
steps:
  - join: wren
  - expect: { regions: { hay_yard_rats: 4 } }
    within: 15 s
  - walk: { x: 30.5, y: 19.5 }
  - fight: rat
  - expect: { experience: 10, character_level: 1 }
  - fight: rat
  - expect: { heard: You are now level 2, character_level: 2, health: 30 }
  - restart: crash
  - command: score
    says: "Experience: 20. The next level is at 60."
