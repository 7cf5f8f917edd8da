# The back that a row gives in its own Back column: the picture that it names, or else its words.
drawn_for: poker
elements:
  - { id: art, image: "{{ auto.back }}", if: auto.has_back_art, fit: cover }
  - { id: frame, shape: outline, if: not auto.has_back_art, inset: 4, radius: 2.6, stroke: "{{ piece.color }}", stroke_width: 0.6 }
  - id: text
    if: not auto.has_back_art
    text: "{{ auto.back }}"
    box: [7, 7, 100% - 14, 100% - 14]
    font: "{{ 'heading' if auto.back | length < 40 else 'body' }}"
    size: "{{ 20 if auto.back | length < 40 else 13 }}"
    bold: "{{ auto.back | length < 40 }}"
    align: center
    valign: middle
    color: "#1a1a1f"
