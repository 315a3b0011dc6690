name: mushrooms for the herbalist earn a lantern with a name, once
steps:
  - join: wren
    role: gm
  - expect: { regions: { herbalist: 1 } }
    within: 15 s
  - walk: { x: 7.5, y: 15.5 }
  - say: Hello!
  - expect: { heard: Bring me 4 Penny Buns, props: { quest.mushrooms: asked } }

  - command: .give mushroom 3
  - say: hello
  - expect: { heard: I need 1 more, pack: { mushroom: 3 } }
  - command: .give mushroom 5
  - restart: crash
  - walk: { x: 7.5, y: 15.5 }
  - say: I have your mushrooms
  - expect: { pack: { mushroom: 4 }, named: { Glowcap: 1 }, props: { quest.mushrooms: done } }

  - say: hello
  - expect: { heard: The stew was a triumph, pack: { mushroom: 4, pedlars_lantern: 1 } }
  - use: pedlars_lantern
    says: "Scratched on its base: wren"
