# Fine lines on white, with no areas of colour. Change it with: { color, font }.
extends: parts/front
let:
  heading: "{{ piece.font or 'serif' }}"
style: { color: "#1a1a1a", align: center }
elements:
  - { id: edge, shape: outline, if: not piece.bleed, stroke: "#c4c4c8", stroke_width: 0.2 }
  - { include: parts/border }
  - id: frame
    box: [6.2, 6.2, 100% - 12.4, 100% - 12.2]
    gap: 1.5
    column:
      - id: header
        if: auto.name != '' or auto.cost != ''
        gap: 1.5
        valign: middle
        row:
          - { id: name, text: "{{ auto.name }}", grow: 1, align: "{{ 'start' if auto.cost != '' else 'center' }}", font: "{{ heading }}", size: "{{ 14 * name_scale }}", weight: 600, line_height: 1.05 }
          - id: cost
            if: auto.cost != ''
            text: "{{ auto.cost }}"
            width: "{{ 8 if short_cost else '' }}"
            height: "{{ 8 if short_cost else 6.5 }}"
            padding: "{{ 0.4 if short_cost else [0.4, 2] }}"
            radius: 50%
            stroke: "{{ dark }}"
            stroke_width: 0.35
            font: "{{ heading }}"
            size: "{{ 13 if short_cost else 10 }}"
            weight: 600
      - id: type
        gap: 1.2
        valign: middle
        color: "{{ dark }}"
        row:
          - { shape: rect, grow: 1, height: 0.15, fill: "{{ dark }}" }
          - { id: type-icon, icon: "{{ mark or 'rhombus-outline' }}", size: 7 }
          - { id: type-name, if: auto.type != '', text: "{{ auto.type }}", font: "{{ heading }}", size: 8.5, italic: true }
          - { shape: rect, grow: 1, height: 0.15, fill: "{{ dark }}" }
      - id: window
        if: pictured
        grow: 2
        min_height: "{{ 18 if auto.has_art and not wide else 10 }}"
        group:
          - { include: parts/seal, if: auto.art == '', box: [14%, 10%, 72%, 80%] }
          - { include: parts/art, with: { fitting: contain } }
      - id: body
        if: words or not pictured
        grow: 1
        gap: 1.4
        valign: middle
        align: "{{ 'center' if words < 130 else 'start' }}"
        column:
          - { include: parts/rules, with: { text_size: "{{ 11 if words < 80 else 9.5 }}", label_color: "{{ dark }}", flavor_color: "#555555" } }
      - id: figures
        if: auto.figures
        wrap: true
        gap: 1
        row:
          - id: figure
            for: figure in auto.figures
            grow: "{{ 0 if loop.length == 1 else 1 }}"
            stroke: "{{ dark }}"
            stroke_width: 0.15
            radius: 1
            padding: "{{ [0.5, 4 if loop.length == 1 else 1.3] }}"
            column:
              - { id: figure-value, text: "{{ figure.value }}", font: "{{ heading }}", size: "{{ 12 if figure.value | length < 5 and not crowded else 9 }}", weight: 600, min_height: "{{ '' if crowded else 5.1 }}", valign: middle }
              - { id: figure-label, if: figure.label != '', text: "{{ figure.label | upper }}", size: 6, letter_spacing: 0.06, color: "{{ dark }}" }
      - { id: id, if: auto.id != '', text: "{{ auto.id }}", size: 6, line_height: 1, color: "#666666" }
