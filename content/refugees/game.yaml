format: 1
title: Refugees
tagline: Everyone agrees that there must be room somewhere.
license: MIT, for this edition's text and art
players: 2..4
time: 20–40 minutes
age: 12+

sides:
  - { name: Ardessa, color: "#b23a30", symbol: flower-tulip }
  - { name: Belmuria, color: "#243f7d", symbol: anchor }
  - { name: Corvenna, color: "#e5ad2c", symbol: white-balance-sunny }
  - { name: Dravony, color: "#3d8a5c", symbol: pine-tree }

colors:
  ink: "#22303a"
  paper: "#fbf7ec"
  sea: "#bfe0ea"
  assembly: "#2478ab"
  attack: "#c2571a"
  guard: "#2f4858"
fonts: { heading: serif }
icons:
  closure: minus-circle

parameters:
  # The designer's numbers.
  home_cap: 10
  home_refugees: 10
  # This edition's.
  highest_home_cap: 10
  highest_neutral_cap: 5
  lowest_cap: 1
  starting_cards: 1
  hand_limit: 3
  rounds: 30
  # The notches that hold homes, from two players up. Five and six players are here only to ask "what if".
  notches: [[1, 4], [1, 3, 5], [1, 2, 4, 5], [1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 6]]
  seats: "{{ notches[players - 2] }}"
  # Lower these to ask about smaller maps.
  inland_dealt: 6
  coast_dealt: "{{ 6 - players }}"

ignore: unused-column # some columns are only for rules.py

components:
  un: { title: U.N. card, shape: hex, size: 84, front: un, items: [The U.N.] }
  homes: { title: home countries, per: player, shape: hex, size: 84, front: home, items: [Home] }
  inland: { title: inland countries, data: { file: inland.csv, count: none }, shape: hex-flat, size: 84, front: inland }
  coast: { title: coastal countries, data: { file: coast.csv, count: none }, shape: hex, size: 84, front: coast }
  offence:
    title: Offence cards
    data: offence.csv
    expand: text
    front: action
    back: action-back
    with: { deck: Offence, tone: attack, emblem: earth, drawn: at the U.N., played: in another country }
  defence:
    title: Defence cards
    data: defence.csv
    expand: text
    front: action
    back: action-back
    with: { deck: Defence, tone: guard, emblem: bank, drawn: at home, played: at home }
  aids: { title: player aids, per: player, front: aid, back: aid-back, items: [Player aid] }
  avatars: { kind: standee, title: avatars, per: player, size: 20 x 30, front: avatar, items: [Diplomat] }
  refugees: { kind: token, title: refugees, shape: square, size: 12, front: refugee, copies: home_refugees * players, items: [Refugee] }
  cap_markers:
    kind: token
    title: cap markers
    shape: square
    size: 12
    front: cap-marker
    copies: 12
    items: [Cap]
  closures: { kind: token, title: closure markers, per: player, copies: 4, shape: square, size: 12, front: closure, items: [Closure] }
  round_marker: { kind: token, title: round marker, shape: square, size: 12, front: round-marker, items: [Round] }
  map:
    kind: board
    title: map plan
    size: 130
    front: plan
    grid:
      radius: 2
      omit: [A1, C1, A3, E3, A5, C5]
      area: [0, 5, 130, 120]
      gap: 0
      labels: false
      template: plan-space
      spaces: plan.csv
  calendar:
    kind: board
    title: round track
    size: 130
    front: calendar
    grid: { columns: 5, rows: ceil(rounds / 5), area: [8, 22, 114, 100], shape: rect, gap: 1, labels: false, template: day }

zones:
  hand: { owner: player, visible: owner }
  offence_discards: { title: Offence discards, visible: all }
  defence_discards: { title: Defence discards, visible: all }
  resettled: { title: resettled refugees, place: box }
  map: { title: map, turn: turn }
  inland: { place: box }
  coast: { place: box }

setup:
  - text: Lay the **U.N. card** in the middle of the table.
    shows: map
    steps:
      - { move: 1, from: un, to: map, spaces: ring == 0 }
  - text: >-
      Shuffle the **inland countries** and lay {{ inland_dealt }} face up round it, each with its small arrow pointing at
      the U.N.
    steps:
      - shuffle: inland
      - { deal: 1, from: inland, to: map, spaces: ring == 1 and order <= inland_dealt, face: up }
  - text: >-
      The ring has six notches, numbered on the map plan. Each player picks a **home country** and fits it into a notch,
      arrow towards the U.N.: use notches {{ notches[0] | join(' and ') }} with two players; {{ notches[1] | join(', ') }} with
      three; or {{ notches[2] | join(', ') }} with four. Sit behind your home.
    steps:
      - { move: 1, from: homes, to: map, each: player, spaces: "ring == 2 and order == seats[player - 1]" }
  - text: >-
      Shuffle the **coastal countries** and fill the other notches in the same way. Every road now meets another. Put the
      spare countries away.
    steps:
      - shuffle: coast
      - deal: 1
        from: coast
        to: map
        face: up
        spaces: ring == 2 and order in (range(1, 7) | reject('in', seats) | list)[:coast_dealt]
  - text: >-
      Put {{ home_refugees }} **refugees** on the squares of your home, and stand your **avatar** below them. Take your
      closure markers and a player aid. Neutral countries start empty.
    shows: [closures, aids]
    steps:
      - { move: home_refugees, from: refugees, to: map, each: player, spaces: "ring == 2 and order == seats[player - 1]" }
      - { move: 1, from: avatars, to: map, each: player, spaces: "ring == 2 and order == seats[player - 1]" }
  - text: Lay the **round track** beside the map, with the round marker on 1. Choose a first player at random.
    shows: [calendar, round_marker]
  - text: >-
      Shuffle the **Offence** and **Defence** decks, and lay them face down by the cap markers, each with room for
      discards. Deal
      {{ starting_cards }} Offence card to everyone but the first player. Keep your hand secret.
    shows: [cap_markers, offence_discards, defence_discards]
    steps:
      - shuffle: [offence, defence]
      - { deal: starting_cards, from: offence, to: hand, each: player, if: player > 1 }

checks:
  - name: A home starts with a cap of 10 and 10 refugees
    expect: home_cap == 10 and home_refugees == 10 and count(refugees) == 10 * players
  - name: A neutral country starts with a cap of 1 to 3
    expect: every(inland + coast, '1 <= cap <= 3')
  - name: There is one U.N. card, and a home and an avatar for each player
    expect: count(un) == 1 and count(homes) == players and count(avatars) == players
  - name: Homes reach the U.N. only through neutral countries
    each: spaces(map, ring=2)
    expect: distance(map, id, 'C3') == 2 and count(neighbors(map, id)) == 2 and every(neighbors(map, id), ring=1)
  - name: The countries fill the map, and no two share a name
    expect: count(inland) >= inland_dealt and count(coast) >= coast_dealt and unique(inland + coast)
  - name: Offence cards move refugees, raise caps and resettle
    expect: found_in(['move', 'raise', 'resettle'], 'value', offence, 'effect')
  - name: Defence cards block gifts and lower caps
    expect: found_in(['close', 'lower'], 'value', defence, 'effect')
  - name: A player can close a home and both its neighbours, and mark the round track
    expect: count(closures) == (3 + 1) * players
  - name: Every country can have a cap marker
    expect: count(cap_markers) >= inland_dealt + coast_dealt + players
  - name: There is always a card to draw
    expect: min(count(offence), count(defence)) > hand_limit * players

questions:
  - name: The map has too little room to empty even one home
    ask: total(map, 'cap') < home_refugees
    expect: never
  - name: Room in the neutral countries
    ask: total(map, 'cap')
  - name: The neutral countries could take every refugee
    ask: total(map, 'cap') >= home_refugees * players
  - name: Both of a home's neighbours have a cap of 1
    each: player
    ask: total(at(map, neighbors(map, spaces(map, ring=2, order=seats[player - 1]))), 'cap') == 2
    expect: below 10%
  - name: The second player's opening card is useless until somebody has given
    ask: count(at(hand, 2), effect='resettle') > 0
    expect: below 50%

rulebook:
  color: assembly
  accent: attack
  contents: false
  cover: art/harbour.svg
  cover_page: true
