# The back of the minimal look: tiles over the game's title. Change it with: { color, font, icon, title }.
extends: parts/back
let: { seed: 1 }
style: { color: "#17171c", font: "{{ piece.font or 'heading' }}" }
elements:
  - id: frame
    box: [4.5, 4.5, 100% - 9, 100% - 9]
    gap: 3
    column:
      - id: window
        radius: 1.2
        clip: true
        min_height: 10
        group:
          - { id: pattern, include: parts/tiles, box: [50% - 40.875, 100% - 109, 81.75, 109] }
      - id: label
        gap: 2
        valign: middle
        row:
          - grow: 1
            gap: 0.5
            column:
              - { id: title, text: "{{ game.title }}", size: "{{ 20 * title_scale }}", bold: true, line_height: 1, letter_spacing: -0.015 }
              - { id: deck, if: deck_shown != '', text: "{{ deck_shown }}", size: 9, weight: 600, color: "{{ dark }}" }
          - { id: emblem, icon: "{{ piece.icon }}", if: piece.icon != '', size: 20, color: "{{ dark }}" }
