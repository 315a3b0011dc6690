name: mushrooms for the herbalist earn a lantern with a name, once
steps:
  - join: wren
    role: gm
  - expect: { regions: { herbalist: 1 } }
    within: 15 s
  - walk: { x: 7.5, y: 15.5 }
  - talk: herbalist
  - choose: What are you cooking
  - choose: I will fetch them

  - command: .give mushroom 3
  - talk: herbalist
  - expect: { choices: [I am on my way], heard: Collect Penny Bun 3/4 }
  - command: .give mushroom 5
  - restart: crash
  - walk: { x: 7.5, y: 15.5 }
  - talk: herbalist
  - choose: Here they are
  - expect: { pack: { mushroom: 4 }, named: { Glowcap: 1 }, quests: { mushrooms: done } }

  - talk: herbalist
  - expect: { dialogue: The stew was a triumph, choices: [I am glad], pack: { mushroom: 4, pedlars_lantern: 1 } }
  - use: pedlars_lantern
    says: "Scratched on its base: wren"
