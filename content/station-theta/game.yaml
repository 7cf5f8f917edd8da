format: 1
title: Station Theta
tagline: Something woke up under the Martian ice. It is wearing one of you.
license: MIT, for this edition's text and art
players: 3..10
time: 60–90 minutes
age: 12+

parameters:
  # The designer's numbers. The Hangar's are in actions.csv.
  stack_size: 3
  alien_tokens: 2
  hand_size: 3
  aliens_to_give: 2
  play_limit: { by_players: { 3..5: 3, 6..8: 2, 9..10: 1 } }
  # This edition's.
  starting_aliens: { by_players: { 3..6: 1, 7..10: 2 } }
  loose_aliens: 2
  rounds: { by_players: { 3..6: 8, 7..10: 10 } }
  rations: { by_players: { 3..4: 2, 5..8: 1, 9..10: 0 } }
  tests: { by_players: { 3..6: 1, 7: 2, 8..10: 3 } }
  trade_rations: 1
  torched_limit: 1
  panic: 1
  geologist_draw: 2
  doctor_tests: 1
  meal: 1

colors:
  ink: "#23262e"
  rust: "#b0431c"
  dust: "#fbf0e6"
  steel: "#1f6690"
  amber: "#b86e00"
  violet: "#6a449c"
  slate: "#4f5f68"
  bile: "#4a7513"

fonts: { heading: condensed }

icons:
  wrench: { icon: wrench, color: steel }
  alien: { icon: organism, color: bile }
  fuel: { icon: fuel, color: amber }
  know-how: { icon: brain, color: violet }

components:
  station:
    kind: board
    title: station map
    size: 372 x 252 mm
    front: station
    map:
      - { spaces: locations.csv, shape: rect, template: location }
      - { spaces: actions.csv, shape: rect, size: 106 x 19, template: action, expand: text }
    track:
      area: [198, 14, 166, 17]
      length: 10
      spaces:
        - { name: 10 rounds left }
        - { name: 9 rounds left }
        - { name: 8 rounds left }
        - { name: 7 rounds left }
        - { name: 6 rounds left }
        - { name: 5 rounds left }
        - { name: 4 rounds left }
        - { name: 3 rounds left }
        - { name: 2 rounds left }
        - { name: 1 round left }
      path: straight
      prefix: S
      gap: 1
      template: storm
  professions:
    title: profession cards
    data: { file: professions.csv, count: none }
    where: bonus
    expand: text
    front: profession
    back: torched
  aids:
    title: player aids
    copies: 8
    items: [Player aid]
    front: aid-round
    back: aid-alien
  tokens:
    kind: token
    title: tokens
    shape: square
    size: 19 mm
    data: { file: tokens.csv, count: Count }
    front: resource
    back: hatch
  markers:
    kind: token
    title: markers
    shape: square
    size: 17 mm
    front: marker
    items:
      - { name: Craft, icon: rocket, color: rust }
      - { name: Tank, icon: gauge, color: rust }
      - { name: Mast, icon: radio-tower, color: steel }
      - { name: Storm, icon: weather-dust, color: ink }
      - { name: Watch, icon: flashlight, color: slate }
      - { name: Sealed, icon: lock, color: bile, count: 5 }
  labels:
    kind: tile
    title: bag labels
    shape: rect
    size: 47 x 24 mm
    data: { file: professions.csv, count: none }
    front: label
  bags:
    kind: supply
    title: opaque bags
    copies: players + 1
    items: [{ name: Opaque bag or clean sock, icon: sack }]

zones:
  tokens: { title: tokens in the main bag, visible: none, place: right }
  main_sack: { title: labelled main bag, visible: all, place: right }
  aside: { title: Alien tokens set aside, visible: none }
  sack: { owner: player, visible: all, title: labelled bag }
  bag: { owner: player, visible: owner, title: tokens in the bag }
  hand: { owner: player, visible: owner }
  profession: { owner: player, visible: all }
  watch: { owner: player, visible: all, title: Watch marker }
  seals: { visible: all, title: Sealed markers }
  professions: { place: box }
  labels: { place: box } # those in use are on the bags

setup:
  - text: >-
      Lay out the map. Put the Craft marker on **working**, the Tank marker on **empty** and the Mast marker on
      **down**. Put the Storm marker on the number of rounds in the table below. Keep the Sealed markers and the player
      aids within reach.
    steps:
      - { move: 1, from: markers, where: name == 'Storm', to: station, space: "S{{ 11 - rounds }}" }
      - { move: all, from: markers, where: name == 'Sealed', to: seals }
    shows: [station, aids]
  - text: >-
      Deal each player a profession card, face up, and a bag with the matching label. Label one more as the **main
      bag**. Return the other cards and labels to the box.
    steps:
      - shuffle: professions
      - { deal: 1, from: professions, to: profession, each: player, face: up }
      - { move: 1, from: bags, to: sack, each: player }
      - { move: 1, from: bags, to: main_sack }
  - text: >-
      Set the Alien tokens aside. Mix all the other tokens face down.
    steps:
      - { move: all, from: tokens, where: name == 'Alien', to: aside }
      - shuffle: tokens
  - text: >-
      Build one face-down stack of {{ stack_size }} tokens for each player. The table says how many are
      **Alien stacks**, which hold {{ alien_tokens }} Alien tokens each. Use mixed tokens for all the rest.
    steps:
      - { deal: alien_tokens, from: aside, to: bag, each: player, if: player <= starting_aliens }
      - { deal: stack_size - count(bag), from: tokens, to: bag, each: player }
  - text: >-
      One player slides the stacks about while the rest look away; then another does, while the first looks away. Each
      player takes a stack, looks at it in secret and bags it. **If it holds Alien tokens, you are an Alien.**
    shuffle: bag
    piles: yes
  - text: >-
      Put the remaining mixed tokens in the main bag, with {{ loose_aliens }} Alien tokens, and shake it.
      Return any other Alien tokens to the box.
    steps:
      - { move: loose_aliens, from: aside, to: tokens }
      - remove: aside
      - shuffle: tokens
  - text: Whoever slept least last night takes the Watch marker.
    steps:
      - { move: 1, from: markers, where: name == 'Watch', to: watch, each: player, if: player == 1 }

checks:
  - { name: The station takes 3 to 10 crew, expect: game.min_players == 3 and game.max_players == 10 }
  - { name: Stacks and hands are of three, expect: stack_size == 3 and hand_size == 3 }
  - { name: An Alien starts with a couple of tokens and needs two to give one, expect: alien_tokens == 2 and aliens_to_give == 2 }
  - name: Play limits are 3, 2 and 1
    expect: play_limit == (3 if players <= 5 else 2 if players <= 8 else 1)
  - name: Disabling or repairing takes 5 tokens, at least 3 of them Wrenches
    expect: count(spaces(station, location='Hangar', step=1, tokens=5, least=3, of='Wrench')) == 1
  - name: Fuelling takes 4 Fuel
    expect: count(spaces(station, location='Hangar', step=2, tokens=4, least=4, of='Fuel')) == 1
  - name: Launching takes 3 Know-How
    expect: count(spaces(station, location='Hangar', step=3, tokens=3, least=3, of='Know-How')) == 1
  - name: The dig is free and draws 3
    expect: count(spaces(station, location='Hangar', step=4, tokens=0, draw=3)) == 1
  - name: Every player has a different profession, and a label for it
    expect: distinct(professions, 'name') >= players and found_in(professions, 'name', labels)
  - name: Aliens start outnumbered
    expect: 1 <= starting_aliens < players - starting_aliens
  - name: There are enough Alien tokens
    expect: starting_aliens * alien_tokens + loose_aliens <= count(tokens, name='Alien')
  - name: The storm track is long enough
    expect: rounds <= count(spaces(station, region='track'))
  - name: Havoc can seal every location
    expect: count(markers, name='Sealed') == count(spaces(station, 'order > 0'))

questions:
  - name: A player starts as an Alien
    each: player
    ask: count(bag, name='Alien') > 0
  - name: The first dig turns up an Alien
    ask: count(tokens[:3], name='Alien') > 0
  - name: The crew starts with the Fuel for a torching
    ask: count(bag, name='Fuel') >= total(spaces(station, name='Torch'), 'least')
  - name: The table starts with all that a launch takes
    ask: >-
      count(bag, name='Fuel') >= total(spaces(station, name='Fuel Craft'), 'least') and
      count(bag, name='Know-How') >= total(spaces(station, name='Launch Craft'), 'least')
  - name: A player starts with three of a kind
    each: player
    ask: most(bag, 'name') == stack_size

ignore: [unused-column]

rulebook:
  color: rust
  accent: bile
  font_size: 9.5
  contents: false
  cover: art/cover.svg
  cover_page: true
