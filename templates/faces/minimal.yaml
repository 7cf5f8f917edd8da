# Plain type on white, under a picture or a pattern of tiles. Change it with: { color, font }.
extends: parts/front
let:
  heading: "{{ piece.font or 'heading' }}"
  grey: "#66666e"
style: { color: "#17171c" }
elements:
  - { id: edge, shape: outline, if: not piece.bleed, stroke: "#c4c4c8", stroke_width: 0.2 }
  - id: frame
    box: [4.5, 4.5, 100% - 9, 100% - 9]
    gap: 2.2
    column:
      - id: header
        if: auto.name != '' or auto.cost != '' or typed
        gap: 2
        row:
          - grow: 1
            gap: 0.5
            column:
              - { id: name, if: auto.name != '', text: "{{ auto.name }}", font: "{{ heading }}", size: "{{ 16 * name_scale }}", bold: true, line_height: 1, letter_spacing: -0.015 }
              - id: type
                if: typed
                gap: 1
                valign: middle
                color: "{{ dark }}"
                row:
                  - { id: type-icon, icon: "{{ mark }}", if: mark != '', size: 7 }
                  - { id: type-name, text: "{{ auto.type }}", size: 8.5, weight: 600, letter_spacing: 0.03 }
          - { id: cost, if: auto.cost != '', text: "{{ auto.cost }}", font: "{{ heading }}", size: "{{ 27 if short_cost else 13 }}", weight: "{{ 300 if short_cost else 600 }}", line_height: 0.9, max_lines: 1, align: right, color: "{{ dark }}" }
      - id: window
        if: pictured
        grow: 6
        min_height: "{{ art_height or 10 }}"
        radius: 1.2
        fill: "{{ tint(accent, 0.88) if auto.art != '' or auto.icon != '' else '' }}"
        clip: true
        group:
          - { id: pattern, include: parts/tiles, if: auto.art == '' and auto.icon == '', box: [50% - 40.875, 50% - 54.5, 81.75, 109] }
          - { id: emblem, icon: "{{ auto.icon }}", if: auto.art == '', box: [20%, 20%, 60%, 60%], color: "{{ dark }}" }
          - { include: parts/art }
      - { id: rule, if: not pictured, shape: rect, height: 0.8, fill: "{{ accent }}" }
      - id: body
        if: words or not pictured
        grow: 1
        gap: 1.5
        column:
          - { include: parts/rules, with: { text_size: "{{ 11 if words < 80 else 9.5 }}", label_color: "{{ dark }}", flavor_color: "{{ grey }}" } }
      - id: figures
        if: auto.figures
        wrap: true
        gap: 1.8
        row:
          - id: figure
            for: figure in auto.figures
            grow: 1
            column:
              - { shape: rect, height: 0.25, fill: "#17171c" }
              - { id: figure-label, if: figure.label != '', text: "{{ figure.label | upper }}", size: 6, weight: 600, letter_spacing: 0.08, padding: [0.8, 0, 0, 0], color: "{{ grey }}" }
              - { id: figure-value, text: "{{ figure.value }}", font: "{{ heading }}", size: "{{ 14 if figure.value | length < 5 and not crowded else 9.5 }}", weight: 600, line_height: 1.05 }
      - { id: id, if: auto.id != '', text: "{{ auto.id }}", size: 6, line_height: 1, align: right, color: "{{ grey }}" }
