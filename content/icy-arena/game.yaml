format: 1
title: The Icy Arena
tagline: Hire the disgraced. Win the crowd. Earn a glorious death.
license: MIT, for this edition's text and art
players: 2..4
time: 60–100 minutes
age: 12+

sides:
  - { name: Bears, color: "#b3202c", symbol: paw }
  - { name: Owls, color: "#1b3a73", symbol: owl }
  - { name: Hares, color: "#e9b417", symbol: rabbit }
  - { name: Pikes, color: "#4db6ac", symbol: fish }

parameters:
  # The designer's numbers.
  rounds: 4
  pack_size: 4
  # All that follow are this edition's.
  start_with: { coin: 9, iron: 1, broth: 1, favour: 1 }
  discard_fame: 1
  trailer_starts: true
  visits: 3
  armoury_size: 3
  fielded: 3
  bells: 5
  hit_on: 4
  dodge_on: 5
  cheer_dice: 1
  chant_hit_on: 3
  broth_heals: 2
  flag_move: 2
  exit_fame: 1
  flee_fame: 2
  spare_fame: 1
  spare_favour: 1
  kill_favour: 1
  wage: 3
  leftovers: 4
  reach: 2
  charge_run: 2
  power: { Charge: 2, Pack: 1, Fury: 2, Pierce: 2, Guard: 1, Quills: 1, Mend: 1, Showy: 1, Storied: 1 }
  abilities:
    Charge: "+{{ power.Charge }} :attack: if its move ended {{ charge_run }} or more hexes from where it began."
    Fury: "+{{ power.Fury }} :attack: while it is wounded."
    Guard: "Friends next to it have +{{ power.Guard }} :dodge:."
    Mend: "After its move, it and each friend next to it heal {{ power.Mend }} :wound:."
    Pack: "+{{ power.Pack }} :attack: for each friend next to its target."
    Pierce: "Its target has −{{ power.Pierce }} :dodge:."
    Quills: "An attacker next to it whose roll deals no wound takes {{ power.Quills }} :wound:."
    Reach: "Attacks from up to {{ reach }} hexes away, over anything."
    Shove: "If its attack wounds, it may push the target 1 hex, any way."
    Showy: "Gain {{ power.Showy }} :favour: when its attack wounds."
    Skate: "Moves through fighters and pillars."
    Storied: "Scores {{ power.Storied }} more :fame: when it leaves the arena."
  clan_icons: { Floe: waves, Crag: image-filter-hdr, Pine: pine-tree, Ember: fire }
  crowd:
    Cheer: "+{{ cheer_dice }} :attack:"
    Chant: "+{{ cheer_dice }} :attack:, and it hits on {{ chant_hit_on }}+"
    Roar: "As Chant, with no :dodge: roll"

colors:
  night: "#14294b"
  ice: "#4a90b8"
  frost: "#eaf4fa"
  blood: "#a81f2b"
  gilt: "#a8740a"
  floe: "#1c6aa5"
  crag: "#5d4e86"
  pine: "#2b6e46"
  ember: "#bd4a16"

fonts: { heading: fantasy }

icons:
  fame: { icon: star, color: "#a8740a" }
  favour: { icon: bullhorn, color: "#8a2f7c" }
  coin: { icon: circle-multiple, color: "#8a5a1c" }
  iron: { icon: anvil, color: "#414c5a" }
  broth: { icon: pot-steam, color: "#2b6e46" }
  gear: { icon: treasure-chest, color: "#14294b" }
  wound: { icon: water, color: "#a81f2b" }
  health: { icon: heart, color: "#a81f2b" }
  attack: { icon: sword, color: "#14294b" }
  dodge: { icon: shield, color: "#1c6aa5" }
  move: { icon: shoe-print, color: "#2b6e46" }

ignore: unused-column # some columns are only for rules.py, or for another component

components:
  recruits:
    title: Recruit cards
    data: { file: recruits.csv, count: none }
    front: recruit
    back: back
    blanks: 3
    with: { label: Recruit, icon: nish, color: floe }
  objectives:
    title: Main objectives
    data: { file: objectives.csv, count: none }
    expand: text
    front: objective
    back: back
    with: { label: Main objective, icon: flag-variant, color: blood }
  aids:
    title: Player aids
    per: player
    items: [Player aid]
    front: aid-round
    back: aid-fight
  glossaries:
    title: Keyword aids
    per: player
    items: [Keyword aid]
    front: aid-keywords
    back: aid-ending
  equipment:
    title: Equipment cards
    size: mini-us
    data: { file: equipment.csv, count: none }
    front: equipment
    back: back
    with: { label: Equipment, icon: treasure-chest, color: gilt }
  secrets:
    title: Secret objectives
    size: mini-us
    data: { file: secrets.csv, count: none }
    expand: text
    front: secret
    back: back
    with: { label: Secret objective, icon: eye-off, color: crag }
  arena:
    kind: board
    title: Arena
    size: 190 x 250 mm
    front: arena
    grid: { radius: 3, spaces: arena.csv, template: hex, labels: false, area: [4, 24, 182, 166] }
  town:
    kind: board
    title: Sponsorship track
    size: 190 x 250 mm
    front: town
    with: { color: ice }
    track: { spaces: sponsors.csv, template: sponsor, columns: 3, shape: rect, gap: 7, one_way: true, area: [7, 50, 176, 172] }
  fighters:
    kind: standee
    title: Fighter markers
    size: 19 x 27 mm
    per: player
    front: fighter
    items: [{ name: Fighter 1, number: 1 }, { name: Fighter 2, number: 2 }, { name: Fighter 3, number: 3 }]
  badges:
    kind: token
    title: Badges
    shape: square
    size: 16
    per: player
    front: badge
    items: [{ name: Badge 1, number: 1 }, { name: Badge 2, number: 2 }, { name: Badge 3, number: 3 }]
  pawns:
    kind: token
    title: Pawns
    size: 20
    per: player
    front: pawn
    items: [Pawn]
  pennants:
    kind: token
    title: Pennants
    shape: square
    size: 12
    per: player
    copies: 5
    front: pennant
    items: [Pennant]
  markers:
    kind: token
    title: Markers
    size: 20
    front: chit
    items:
      - { name: Start, icon: compass-rose, color: night }
      - { name: Round, icon: snowflake, color: floe }
      - { name: Bell, icon: bell, color: gilt }
      - { name: Flag, icon: flag-variant, color: crag }
  fame:
    kind: token
    title: Fame tokens
    shape: square
    size: 16
    front: chit
    with: { icon: star, color: gilt }
    items:
      - { name: Fame 1, value: 1, count: 44 }
      - { name: Fame 5, value: 5, count: 16 }
      - { name: Fame 20, value: 20, count: 20 }
  favour:
    kind: token
    title: Favour tokens
    shape: square
    size: 16
    front: chit
    with: { icon: bullhorn, color: "#8a2f7c" }
    items:
      - { name: Favour 1, value: 1, count: 16 }
      - { name: Favour 3, value: 3, count: 6 }
  wounds:
    kind: token
    title: Wound tokens
    shape: square
    size: 16
    front: chit
    with: { icon: water, color: blood }
    items: [{ name: Wound, count: 30 }]
  coins:
    kind: token
    title: Coins
    shape: square
    size: 16
    front: chit
    with: { icon: circle-multiple, color: "#8a5a1c" }
    items:
      - { name: Coin 1, value: 1, count: 20 }
      - { name: Coin 3, value: 3, count: 16 }
  stores:
    kind: token
    title: Iron and broth
    shape: square
    size: 16
    front: chit
    items:
      - { name: Iron, icon: anvil, color: "#414c5a", count: 16 }
      - { name: Broth, icon: pot-steam, color: pine, count: 16 }
  dice:
    kind: supply
    title: Six-sided dice
    items: [{ name: Six-sided die, icon: dice-5, count: 8 }]

zones:
  hand: { owner: player, visible: owner }
  purse: { owner: player, visible: all, title: tokens }
  start: { owner: player, visible: all, title: start marker }
  fight_markers: { visible: all, title: bell and flag }
  touring: { owner: player, visible: all }
  lineup: { owner: player, visible: all }
  rack: { owner: player, visible: all }
  secret: { owner: player, visible: owner }
  contest: { visible: all, place: box }
  discard: { visible: all, place: box }
  graves: { visible: all, place: box }

setup:
  - text: >-
      Lay out the arena and the sponsorship track, Sponsors' Row. Put the round marker on round 1. Keep the bell, the
      flag, the tokens and the dice within reach, as the **supply**.
    shows: [arena, town, markers, fame, favour, wounds, coins, stores, dice]
    steps:
      - { move: all, from: markers, where: "name in ['Bell', 'Flag']", to: fight_markers }
  - text: Each player takes the fighter markers, badges, pawn, pennants and both aids of one team.
    shows: [fighters, badges, pawns, pennants, aids, glossaries]
  - text: "Each player takes :coin: worth {{ start_with.coin }}, and {{ start_with.iron }} :iron:, {{ start_with.broth }} :broth: and {{ start_with.favour }} :favour:."
    steps:
      # There are 16 of each of these tokens. Running short limits only what is shown, not what a player has.
      - { move: "min(start_with.coin // 3, 16 // players)", from: coins, where: value == 3, to: purse, each: player }
      - { move: start_with.coin % 3, from: coins, where: value == 1, to: purse, each: player }
      - { move: "min(start_with.iron, 16 // players)", from: stores, where: name == 'Iron', to: purse, each: player }
      - { move: "min(start_with.broth, 16 // players)", from: stores, where: name == 'Broth', to: purse, each: player }
      - { move: "min(start_with.favour, 16 // players)", from: favour, where: value == 1, to: purse, each: player }
  - shuffle: [recruits, equipment, objectives, secrets]
    text: Shuffle the recruits, the equipment, the main objectives and the secret objectives into four face-down decks.
  - { deal: armoury_size, from: equipment, to: armoury, face: up, text: "Turn up {{ armoury_size }} equipment cards in a row. This is the armoury." }
  - { deal: pack_size, from: recruits, to: pack, each: player, text: "Deal each player {{ pack_size }} recruits, face down: their pack for the first round." }
  - text: Whoever has been furthest north takes the start marker.
    steps:
      - { move: 1, from: markers, where: name == 'Start', to: start, each: player, if: player == 1 }

checks:
  - { name: The game has four rounds, expect: rounds == 4 }
  - { name: Packs hold four cards, expect: pack_size == 4 }
  - { name: The recruits last without a reshuffle, expect: count(recruits) >= players * rounds * pack_size }
  - { name: Every round has a new main objective, expect: count(objectives) >= rounds }
  - { name: Every player has a new secret each round, expect: count(secrets) >= players * rounds }
  - { name: Every recruit has hit points to lose, expect: "every(recruits, 'health > 0')" }
  - { name: No two recruits fight alike, expect: "unique(recruits, 'health', 'attack', 'dodge', 'move', 'keywords')" }
  - { name: The clans are equal in number, expect: "most(recruits, 'clan') == fewest(recruits, 'clan')" }
  - name: Every recruit is priced by the same scale
    each: recruits
    expect: cost == (health + dodge + move + 2 * (attack + (keywords | split | length)) - 9) // 2
  - name: Every keyword is explained
    each: recruits + equipment
    expect: keywords | split | reject('in', abilities) | list | length == 0
  - { name: The sponsors favour the clans equally, expect: "most(spaces(town), 'clan') == fewest(spaces(town), 'clan')" }
  - { name: Every gate holds a whole team, expect: "fewest(spaces(arena, terrain='gate'), 'entry') >= fielded" }
  - { name: Every fighter has a marker, expect: count(fighters) >= players * fielded }
  - { name: Every player has a gate, expect: "highest(spaces(arena), 'entry') >= players" }
  - name: There are pennants for a gate, a lane and every brazier
    expect: count(pennants) >= players * (2 + count(spaces(arena, terrain='brazier')))
  - { name: The pillars cut off no hex, expect: "connected(arena, \"terrain != 'pillar'\")" }

questions:
  - name: A first pack has no recruit costing 2 or less
    each: player
    ask: count(pack, 'cost <= 2') == 0
    expect: below 10%
  - name: The starting coins pay for a whole first pack
    each: player
    ask: total(pack, 'cost') <= start_with.coin
  - name: Clans in a first pack
    each: player
    ask: distinct(pack, 'clan')
  - name: The starting iron pays for nothing in the armoury
    ask: count(armoury, 'iron <= start_with.iron') == 0
    expect: below 10%

rulebook:
  theme: classic
  color: night
  accent: blood
  heading_font: fantasy
  font: sans
  font_size: 10
  headings: filled
  cover: art/cover.svg
  cover_page: true
