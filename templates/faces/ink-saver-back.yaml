# The back of the ink-saver look: an engraved seal on white. Change it with: { color, font, icon, title }.
extends: parts/back
style: { color: "{{ dark }}", align: center, valign: middle, font: "{{ piece.font or 'serif' }}" }
elements:
  - { include: parts/border }
  - id: label
    box: [8, 8, 100% - 16, 100% - 16]
    gap: 3.5
    column:
      - { id: title, text: "{{ game.title }}", size: "{{ 19 * title_scale }}", weight: 600, line_height: 1.05 }
      - { id: seal, include: parts/seal, height: "{{ 34 if piece.height > 1.2 * piece.width else 22 }}" }
      - { id: deck, if: deck_shown != '', text: "{{ deck_shown }}", size: 10, italic: true }
