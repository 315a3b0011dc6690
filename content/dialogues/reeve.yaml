# The reeve's quests are added to the first node by themselves. A choice with an id goes to the script.
dialogue:
  - id: reeve
    npcs: [reeve]
    script_id: rules/guilds
    nodes:
      - id: hello
        text: Good day, {player}. The parish always has work.
        choices:
          - { text: "Where do I find things here?", next: directions }
          - { text: I have come about a guild., id: menu }
      - id: directions
        text: >-
          Tam buys and sells by the inn, and Wynn keeps your valuables by the well. Anyone may cook at the pot.
          Yarrow, in the west meadow, is always short of something.
        choices: [{ text: Thank you., next: hello }]
