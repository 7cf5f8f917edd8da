# The front of a card. It starts from the built-in card, which finds a place for every column.
# Your columns: {{ name }}, {{ type }}, {{ cost }}, {{ icon }}, {{ text }}, {{ attack }}, {{ health }}, {{ flavour }}
extends: card

elements:
  # Change a part of the built-in card by its id: name, cost, art, type, text, flavor, figures...
  #- { id: name, font: fantasy }

  # Or draw on top of it. A box is [x, y, width, height], in mm from the card's top left corner.
  #- { icon: star, box: [54, 15, 5, 5], color: goldenrod }

  # For a design that is all your own, remove the "extends" line and list every element, from the bottom up:
  #- { shape: rect, box: [0, 0, 100%, 16], fill: seagreen }
  #- { text: "{{ name }}", box: [4, 4, 55, 9], size: 14, bold: true, color: white, valign: middle }
  #- { text: "{{ text }}", box: [5, 22, 53.5, 60], size: 11 }
