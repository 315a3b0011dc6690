dialogue:
  - id: herbalist
    npcs: [herbalist]
    start: [grateful, waiting, hello] # the first whose condition holds
    nodes:
      - id: hello
        text: Mind the sorrel, {player}. You look like someone who walks in woods.
        choices:
          - { text: "What are you cooking?", next: stew }
          - { text: "What grows after dark?", next: night, when: { time: [evening, night, midnight] } }
          - text: Just passing.
      - id: stew
        text: Nothing, until I have four Penny Buns. Bring them, and I will reward you.
        choices:
          - { text: I will fetch them., actions: { start_quest: mushrooms } }
          - { text: Ask me something else., next: hello }
      - id: night
        text: Nothing that I would eat. The lights by the barrow are not flowers.
        choices: [{ text: I see., next: hello }]
      - id: waiting
        when: { quests: [{ quest: mushrooms, status: active }] }
        text: Four Penny Buns. Try the glade in Hushwood.
        choices:
          - { text: Here they are., actions: { finish_quest: mushrooms }, next: lantern }
          - text: I am on my way.
      - id: lantern
        text: Beautiful! Take Glowcap, my old lantern. It is good company under the well.
        end: true
      - id: grateful
        when: { props: { quest.mushrooms: done } }
        text: The stew was a triumph, {player}.
        choices:
          - text: Would you swap an antidote for two wild herbs?
            when: { items: [{ item: wild_herbs, quantity: 2 }] }
            actions: { take: [{ item: wild_herbs, quantity: 2 }], give: [antidote] }
          - text: I am glad.
