format: 1
title: RNA Race
tagline: Spell out the code of life, and say it all with your face.
license: MIT, for this edition's text and art
designers: Seo
time: 15–30 minutes
age: 10+
teams: { count: 2..4, size: 2..3 }

sides:
  - { name: Zebrafish Lab, color: "#1d5f8a", symbol: fish }
  - { name: Mouse Lab, color: "#8c3a62", symbol: rodent }
  - { name: Pea Lab, color: "#3d7a3a", symbol: sprout }
  - { name: Beetle Lab, color: "#a8541a", symbol: bug }

colors:
  ink: "#17263c"
  teal: "#0f6470"
  mist: "#e9f2f3"
  amino: "#b79be6"
  alarm: "#b8232f"
  # From light to dark, so that the bases differ in greyscale too.
  uracil: "#ffd54a"
  cytosine: "#6cc3ea"
  adenine: "#e2573e"
  guanine: "#1c5c48"
fonts: { heading: rounded }

parameters:
  # The designer's, and nature's.
  team_hand: 12
  stop_codons: [UAA, UAG, UGA]
  bases:
    U: { name: Uracil, signal: Tighten your lips, face: tight-lips }
    C: { name: Cytosine, signal: Raise your eyebrows, face: raised-eyebrows }
    A: { name: Adenine, signal: Open your mouth, face: open-mouth }
    G: { name: Guanine, signal: Wink, face: wink }
  # This edition's, as are the points in amino-acids.csv.
  stop_limit: 6

components:
  deck:
    title: RNA cards
    combine: { first: [U, C, A, G], second: [U, C, A, G], third: [U, C, A, G] }
    size: mini-poker
    front: strand
    back: strand-back
  amino_acids:
    kind: token
    title: amino acid tokens
    data: { file: amino-acids.csv, count: none }
    shape: hex
    size: 36
    front: amino-acid
  point_tokens:
    kind: token
    title: one-point tokens
    shape: square
    size: 15
    front: point
    items: [{ name: One point, points: 1, count: 50 }]
  marker:
    kind: token
    title: Stop marker
    shape: square
    size: 15
    front: marker
  reference:
    kind: board
    title: codon reference board
    front: reference-board
  aids:
    title: lab cards
    per: team
    size: 88 x 126
    items: [Lab card]
    front: aid
    back: aid-back

zones:
  chain: { owner: team, visible: all }
  reserve: { owner: team, visible: none, title: reserve pile }
  scored: { owner: team, visible: all, title: scoring pile }

setup:
  - text: >-
      Form two to four teams, all of two players or all of three. Each takes a lab card. Sit so that the teams take
      turns in the same order all round the table, and teammates can see each other's faces.
    shows: aids
  - text: >-
      Lay out the board, with the Stop marker on 0. Beside it spread the amino acid tokens face up, and heap the
      one-point tokens.
    shows: [reference, marker, amino_acids, point_tokens]
  - text: >-
      Shuffle the RNA cards. Deal {{ team_hand }} to each team face down, shared equally among its players. Look at your
      own hand, and show it to nobody.
    steps:
      - shuffle: deck
      - { deal: team_hand // team_size, from: deck, to: hand, each: player }
  - text: Deal each team one card face up, with room for three more below it. This is the **starter** of its chain.
    deal: 1
    from: deck
    to: chain
    each: team
  - text: >-
      Deal out the rest face down, as evenly as they go, into a **reserve pile** for each team. Lay each pile on its
      starter, covering it down to the dotted line, so that one base shows.
    split: deck
    to: reserve
    each: team
  - text: Choose a first player at random.

checks:
  - name: There are 64 cards, one for each three bases
    expect: count(deck) == 64 and complete(deck, first=bases | list, second=bases | list, third=bases | list)
  - name: There are 20 different amino acid tokens
    expect: count(amino_acids) == 20 and unique(amino_acids) and unique(amino_acids, 'short')
  - name: There are 50 one-point tokens
    expect: count(point_tokens) == 50 and every(point_tokens, points=1)
  - name: There is one reference board
    expect: count(reference) == 1
  - name: The Stop codons are UAA, UAG and UGA
    expect: stop_codons | sort == ['UAA', 'UAG', 'UGA']
  - name: Every codon has exactly one meaning
    each: deck
    expect: count(amino_acids, 'first ~ second ~ third in codons') == (0 if first ~ second ~ third in stop_codons else 1)
  - name: The four bases have four different signals
    expect: bases | items | map('last') | map(attribute='signal') | unique | list | length == 4
  - name: A team's 12 cards come to 6 or 4 a player
    expect: team_hand == 12 and divisible(team_hand, team_sizes)
  - name: The deck has a hand and a starter for every team
    expect: teams * (team_hand + 1) <= count(deck)
    message: "{{ teams }} teams need {{ teams * (team_hand + 1) }} cards, and there are {{ count(deck) }}"
  - name: An amino acid with fewer codons is never worth less
    expect: pairs(amino_acids, '(len(a.codons) - len(b.codons)) * (a.points - b.points) > 0') == 0

questions:
  - name: A player holds no card that could ever make a Stop
    each: player
    ask: count(hand, "'U' ~ first ~ second in stop_codons") == 0
  - name: A team is dealt none of the four cards that make Tryptophan
    each: team
    ask: count(hand, first='G', second='G') == 0
  - name: A player can make Methionine or Tryptophan on their own starter
    each: player
    ask: (chain.top.third == 'A' and count(hand, first='U', second='G') > 0) or (chain.top.third == 'U' and count(hand, first='G', second='G') > 0)
  - name: Different bases that a player can leave for a teammate
    each: player
    ask: distinct(hand, 'third')
  - name: Draws before the reserve piles run out, if no Stop refills them
    ask: count(reserve)

rulebook:
  theme: modern
  color: teal
  accent: "#6a4aa8"
  contents: false
  cover: art/cover.svg
  cover_page: true
