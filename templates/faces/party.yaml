# Big words in a speech bubble, for prompts, questions and dares. Change it with: { color, font }.
extends: parts/front
let:
  ink: "{{ ink_on(accent) }}"
  faint: "{{ tint(accent, 0.2 if ink == '#ffffff' else 0.4) }}"
  # With no other words, the name is what the bubble says.
  bare: "{{ auto.text == '' and not auto.details }}"
  said: "{{ load + (auto.name | length if bare else 0) + (110 if auto.art != '' else 0) + (40 if auto.icon != '' else 0) }}"
  full: "{{ load > 420 }}"
  big: "{{ 23 if said < 36 else 18 if said < 80 else 15 if said < 130 else 12.5 if said < 220 else 10.5 }}"
background: "{{ accent }}"
style: { color: "#1c1a24", font: "{{ piece.font or 'rounded' }}", weight: 500, align: center, valign: middle }
elements:
  - { id: pattern, include: parts/confetti }
  - id: frame
    box: "{{ ['3', '3.5', '100% - 6', '100% - 6.5'] if full else ['4.5', '4.5', '100% - 9', '100% - 8.5'] }}"
    column:
      - id: header
        if: (auto.name != '' and not bare) or auto.cost != ''
        padding: [0, 0, 2, 1]
        gap: 2
        row:
          - { id: name, text: "{{ '' if bare else auto.name }}", grow: 1, align: "{{ 'start' if auto.cost != '' else 'center' }}", size: "{{ 15 * name_scale }}", weight: 600, line_height: 1.05, color: "{{ ink }}" }
          - id: cost
            if: auto.cost != ''
            text: "{{ auto.cost }}"
            width: "{{ 9 if short_cost else '' }}"
            height: "{{ 9 if short_cost else 7.5 }}"
            padding: "{{ 0.4 if short_cost else [0.4, 2.2] }}"
            radius: 50%
            fill: white
            color: "{{ dark }}"
            size: "{{ 15 if short_cost else 11 }}"
            weight: 600
      - id: body
        grow: 1
        padding: 3.2
        gap: "{{ 1 if full else 2 }}"
        line_height: 1.12
        column:
          - { id: shadow, shape: rect, box: [-2.4, -2.2, 100% + 6.4, 100% + 6.4], radius: 5, fill: "{{ shade(accent, 0.35) }}" }
          - { id: tail-shadow, shape: polygon, points: [[5.8, 100% + 3], [4.3, 100% + 9], [14.8, 100% + 3]], box: [0, 0, 100%, 100%], fill: "{{ shade(accent, 0.35) }}" }
          - { id: tail, shape: polygon, points: [[5, 100% + 2], [3.5, 100% + 8], [14, 100% + 2]], box: [0, 0, 100%, 100%], fill: white }
          - { id: bubble, shape: rect, box: [-3.2, -3.2, 100% + 6.4, 100% + 6.4], radius: 5, fill: white }
          - { id: window, if: auto.art != '', min_height: "{{ max(16, art_height - 3) if auto.has_art else 5 }}", grow: "{{ 1 if auto.has_art else 0 }}", radius: 2.6, clip: true, group: [{ include: parts/art }] }
          - { id: icon, icon: "{{ auto.icon }}", if: auto.icon != '', size: "{{ 36 if said < 130 else 18 }}", color: "{{ dark }}" }
          - { id: big-name, if: bare and auto.name != '', text: "{{ auto.name }}", size: "{{ big }}", weight: 600 }
          - { include: parts/rules, with: { text_size: "{{ big }}", label_color: "{{ dark }}", flavor_color: "#5d5a68" } }
          - id: figures
            if: auto.figures
            wrap: true
            gap: 1
            row:
              - id: figure
                for: figure in auto.figures
                fill: "{{ tint(accent, 0.85) }}"
                radius: 2.8
                padding: "{{ [0.2, 1.4] if full else [0.7, 2.2] }}"
                gap: 1
                row:
                  - { id: figure-label, if: figure.label != '', text: "{{ figure.label }}", size: 7, max_lines: 1, color: "{{ shade(dark, 0.2) }}" }
                  - { id: figure-value, text: "{{ figure.value }}", size: "{{ 10 if figure.value | length < 10 else 8 }}", weight: 600 }
      - id: footer
        min_height: 7.5
        padding: [2.2, 0.5, 0, 15]
        wrap: true
        gap: 1.2
        align: right
        color: "{{ ink }}"
        row:
          - { id: id, if: auto.id != '', text: "{{ auto.id }}", size: 6, padding: [0, 1] }
          - { id: type-icon, icon: "{{ auto.symbol }}", if: auto.symbol != '', size: 9 }
          - { id: type, text: "{{ auto.type if auto.type != '' else game.title if game.title | length < 24 and auto.id == '' else '' }}", size: 9.5, weight: 600, line_height: 1 }
