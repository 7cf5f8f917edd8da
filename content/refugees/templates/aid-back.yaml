extends: aid
let:
  heading: Words on cards
  lines:
    - "**Nearby:** the country you are in, or one adjacent to it. Never the U.N."
    - "**Resettle:** the refugees leave the map."
    - "**Move:** only as many as there is room for."
    - "**Raise:** up to {{ highest_neutral_cap }}, or {{ highest_home_cap }} for a home."
    - "**Lower:** never below the refugees who are there, nor below {{ lowest_cap }}."
    - "**Close:** take back your :closure:. Put one there, and one that many rounds ahead. Until then, rivals cannot add refugees."
    - Do as much of a card as you can.
elements:
  - { id: edge, if: false }
