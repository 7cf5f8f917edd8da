# Run in this folder: punchboard preview to see each save, punchboard build to print.
# What follows "# " is a comment. A setting with a # right before it is off: remove the # to switch it on.
format: 1
title: My Game
players: 2..4

# Numbers that cards, checks and the rulebook share.
parameters:
  hand_size: 5

# A colour named after a type is used for the cards of that type.
colors:
  creature: "#2e7d5b"
  spell: "#a3260f"
  place: "#1f5f9e"

print:
  paper: a4 # or letter, legal, a3, tabloid
  #backs: fold # or duplex, separate, none
  #low_ink: true

components:
  cards:
    kind: card
    size: poker # or bridge, tarot, mini-euro, 63 x 88 mm...
    data: cards.csv # a CSV file or a workbook
    front: card # drawn by templates/card.yaml
    back: plain # or stripes, lattice, emblem, a picture file, or a template of your own

  #coins: { kind: token, items: [{ name: "1", count: 20 }] }

# Checks stop a build when a change to the table breaks the game.
checks:
  - name: Ten cards are left after the deal
    expect: count(cards) - players * hand_size >= 10

# Try: punchboard simulate
setup:
  - shuffle: cards
  - { deal: hand_size, from: cards, to: hand, each: player }

questions:
  - name: An opening hand has no creature
    each: player
    ask: count(hand, type='Creature') == 0
