style: { color: ink, align: center }
elements:
  - { shape: outline, if: not piece.bleed, stroke: "#c4c4c8", stroke_width: 0.2 }
  - box: [3, 3, 100% - 6, 100% - 6]
    fill: paper
    stroke: "{{ tone }}"
    stroke_width: 0.6
    radius: 2.5
    column:
      - fill: "{{ tone }}"
        color: white
        radius: [2.5, 2.5, 0, 0]
        padding: [2, 2.5]
        height: 11
        gap: 1.5
        valign: middle
        row:
          - { icon: "{{ emblem }}", size: 15 }
          - { text: "{{ name }}", font: heading, bold: true, size: 14, max_lines: 1, align: left, grow: 1 }
      - height: "{{ 30 if deck == 'Offence' else 27 }}"
        fill: "{{ tint(tone, 0.84) }}"
        group:
          - { image: cover, box: [0, 100% - 16.3, 100%, 16.3], opacity: 0.5 }
          - { shape: "{{ 'circle' if deck == 'Offence' else 'hex' }}", box: [50% - 12, 50% - 12, 24, 24], fill: "{{ tone }}", stroke: white, stroke_width: 0.7 }
          - { icon: "{{ icon }}", box: [50% - 7.5, 50% - 7.5, 15, 15], color: white }
      - { text: "{{ text }}", size: 11.5, line_height: 1.15, grow: 1, valign: middle, padding: [1, 3] }
      - if: deck == 'Defence'
        text: "Then **resettle** {{ resettles }} :refugee: from your home."
        size: 9.5
        padding: 1
        fill: "{{ tint(tone, 0.88) }}"
      - { text: "{{ flavor }}", font: heading, italic: true, size: 8, height: 9.5, valign: middle, padding: [0, 4, 1, 4], color: "#56626a" }
      - { text: "**{{ deck }}** · play {{ played }}", size: 8.5, padding: 1.1, fill: "{{ tone }}", color: white, radius: [0, 0, 2.5, 2.5] }
