extends: aid
let:
  parts:
    - name: "**1  GET CARDS** · one of"
      lines:
        - "**Draw** the top card of the deck."
        - "**Pick up** the whole discard pile, and go back 1 for every {{ cards_per_step_back }} cards."
        - "**Gift draw:** give a card, and draw {{ gift_draw.low }} ({{ gift_draw.high }} for 10 J Q K{{ ' or an ace' if gift_draw.ace == gift_draw.high else ', ' ~ gift_draw.ace ~ ' for an ace' }})."
        - "**Trade** up to {{ trade_limit }}; as many come back."
        - "**{{ steal_price }} for 1** (if agreed): take 1 blind, give {{ steal_price }}."
        - ":snail: Any draw sends the snail to Start; else it moves 1. On its sign, draw or gift draw."
    - name: "**2  PLAY** · one of"
      lines:
        - "**Lay** a trick of {{ shortest_trick }} or more cards."
        - "**Add** to any one trick."
        - "**Gift** a card to a rival, and run :gift:."
        - "**Burn** a card, and run :burn:."
    - name: "**3  DISCARD**"
      lines:
        - "One card. None left? Go back {{ no_discard_steps }}."
elements:
  - { shape: outline, if: not piece.bleed, stroke: "#c4c4c8", stroke_width: 0.2 }
  - { id: heading, text: YOUR TURN }
  - box: [3.5, 14, 100% - 7, 100% - 17.5]
    gap: 1.1
    column:
      - for: part in parts
        gap: 0.7
        column:
          - { text: "{{ part.name }}", fill: night, color: white, radius: 1, padding: [0.5, 2], size: 9 }
          - { for: line in part.lines, text: "{{ line }}", padding: [0, 2], size: 8.6, line_height: 1.05 }
