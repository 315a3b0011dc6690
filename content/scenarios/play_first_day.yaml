name: a newcomer picks a class, finishes a quest of three stages, buys, crafts and banks
steps:
  - join: wren
  - expect: { choices: [Warrior, Cleric, Mage] }
  - choose: Cleric
  - expect: { class: cleric, regions: { reeve: 1, pedlar: 1, banker: 1 }, marks: { reeve: offer, pedlar: none } }
    within: 15 s

  - talk: reeve
  - choose: A Place at the Table
  - choose: I will do it
  - expect: { quests: { errands: ask }, marks: { reeve: waiting, pedlar: ready } }
  - talk: pedlar
  - expect: { dialogue: Three apples, quests: { errands: apples } }
  - walk: apple
  - pickup: apple
  - walk: { x: 28.5, y: 17.5 }
  - expect: { quests: { errands: ready } }

  - walk: { x: 19.5, y: 14.5 }
  - command: talk reeve
    says: "1. Hand in: A Place at the Table"
  - command: "1"
  - restart: crash
  - expect: { quests: { errands: done, rats: available }, pack: { apple: 0, gold: 15, satchel: 1 } }

  - walk: { x: 19.5, y: 15.5 }
  - buy: egg
  - craft: stew
  - command: put stew in satchel
  - deposit: { item: gold, quantity: 10 }
  - restart: crash
  - unstow: stew
  - expect: { pack: { gold: 4, bread: 1, egg: 0, stew: 1 }, storages: { bank: { gold: 10 } } }
