name: a cleric shields and heals a friend whom the garden's trap has poisoned
steps:
  - join: wren
  - command: touch cleric
  - expect: { class: cleric, resources: { mana: 40 } }
  - walk: { x: 9.5, y: 16.5 }

  - join: bram
  - command: pull lever
    says: The garden gate is open
  - walk: { x: 6.5, y: 22.5 }
  - expect: { heard: A dart springs, effects: { poison: 1 } }
  - restart: clean
  - expect: { effects: { poison: 1 } }
  - wait: 7 s
  - expect: { health: { min: 22, max: 23 }, effects: { poison: false } }
  - walk: { x: 9.5, y: 19.5 }

  - as: wren
    cast: { ability: mend, target: bram }
  - expect: { resources: { mana: 30 } }
  - wait: 1 s
  - cast: { ability: ward, target: bram }
  - as: bram
    expect: { health: 30, effects: { ward: true } }
  - walk: { x: 6.5, y: 22.5 }
  - wait: 7 s
  - expect: { health: 30 }
