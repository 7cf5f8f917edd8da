# The general card, used when a deck names no front. "auto" holds the row's cells by the part they play.
drawn_for: poker
let:
  accent: "{{ auto.color }}"
  pale: "{{ tint(accent, 0.86) }}"
  dark: "{{ readable(accent) }}"
  words: "{{ (auto.text | length) + (auto.flavor | length) + (auto.details | map(attribute='value') | join | length) }}"
  load: "{{ words + 30 * (auto.figures | length) + 40 * (auto.details | length) }}"
  # With little else to show, the name is the picture.
  bare: "{{ not words and auto.art == '' and (auto.name != '' or not auto.figures) }}"
  only_figures: "{{ auto.figures and not words and not bare and auto.art == '' and auto.icon == '' }}"
  roomy: "{{ auto.art == '' and words < 110 }}"
style: { color: "#1a1a1f" }
elements:
  - id: edge
    shape: outline
    if: not piece.bleed
    stroke: "#c4c4c8"
    stroke_width: 0.2

  - id: frame
    box: [2.75, 2.75, 100% - 5.5, 100% - 5.5]
    radius: 2.6
    stroke: "{{ accent }}"
    stroke_width: 0.6
    clip: true
    column:
      - id: header
        fill: "{{ accent }}"
        padding: [1.3, 1.6, 1.3, 2.6]
        gap: 1.5
        valign: middle
        min_height: "{{ 11.2 if auto.cost != '' or (auto.name != '' and not bare) else 6 }}"
        row:
          - id: name
            text: "{{ '' if bare else auto.name }}"
            grow: 1
            font: heading
            size: "{{ 14 if auto.name | length < 19 else 12 if auto.name | length < 45 else 10 }}"
            bold: true
            line_height: 1.05
            color: "{{ ink_on(accent) }}"
          - id: cost
            if: auto.cost != ''
            text: "{{ auto.cost }}"
            width: "{{ 8.6 if auto.cost | length < 3 else '' }}"
            height: 8.6
            padding: "{{ 0.6 if auto.cost | length < 3 else [0.6, 2] }}"
            fill: white
            radius: 50%
            size: "{{ 15 if auto.cost | length < 3 else 11.5 }}"
            bold: true
            align: center

      - id: art
        if: auto.art != ''
        image: "{{ auto.art }}"
        fit: "{{ 'contain' if auto.cutout else 'auto' }}"
        padding: "{{ 2 if auto.cutout else 0 }}"
        grow: "{{ 6 if auto.has_art else 1 }}"
        min_height: "{{ (22 if load < 420 else 14 if load < 640 else 8) if auto.has_art else 5 }}"

      - id: type
        if: auto.type != ''
        fill: "{{ pale }}"
        padding: [0.9, 2.6]
        gap: 1.3
        valign: middle
        size: 9
        color: "{{ shade(dark, 0.15) }}"
        row:
          - { icon: "{{ auto.symbol }}", if: auto.symbol != '', size: 8 }
          - { text: "{{ auto.type }}", weight: semibold }

      - id: body
        if: (words or bare or auto.icon != '' or auto.art == '') and not only_figures
        grow: 1
        padding: [2.4, 3]
        gap: 2
        valign: "{{ 'middle' if auto.art == '' or words < 110 else 'top' }}"
        align: "{{ 'center' if words < 110 and not auto.details else 'start' }}"
        column:
          - id: icon
            if: auto.icon != ''
            icon: "{{ auto.icon }}"
            size: "{{ 60 if roomy else 30 }}"
            color: "{{ dark }}"
          # A small sign of the type, where a short text would leave the card empty.
          - id: motif
            if: roomy and words and auto.icon == '' and (auto.symbol or piece.icon)
            icon: "{{ auto.symbol or piece.icon }}"
            size: 22
            color: "{{ tint(dark, 0.3) }}"
          - id: big-name
            if: bare
            text: "{{ auto.name }}"
            font: heading
            size: "{{ 26 if auto.name | length < 24 else 18 }}"
            bold: true
            line_height: 1.05
            color: "{{ dark }}"
          - id: text
            if: auto.text != ''
            text: "{{ auto.text }}"
            size: "{{ 16 if roomy and auto.name == '' and auto.icon == '' and not auto.details else 13 if roomy else 10.5 }}"
          - id: details
            for: detail in auto.details
            column:
              - { text: "{{ detail.label }}", size: 7.5, bold: true, color: "{{ dark }}" }
              - { text: "{{ detail.value }}", size: "{{ 14 if roomy and words < 50 and auto.text == '' else 10 if words < 260 else 8 }}" }
          - id: flavor
            if: auto.flavor != ''
            text: "{{ auto.flavor }}"
            font: serif
            italic: true
            size: 8.5
            color: "#55555c"

      - id: tags
        if: auto.tags
        wrap: true
        padding: [0, 2, 2, 2]
        gap: 1
        align: center
        row:
          - for: tag in auto.tags
            text: "{{ tag }}"
            size: 8.5
            weight: semibold
            color: "{{ shade(dark, 0.15) }}"
            stroke: "{{ tint(accent, 0.4) }}"
            radius: 2.2
            padding: [0.5, 2]

      - id: figures
        if: auto.figures
        grow: "{{ 1 if only_figures else 0 }}"
        wrap: true
        padding: "{{ [0 if words or bare else 2, 2, 2, 2] }}"
        gap: 1.2
        align: center
        valign: middle
        row:
          - for: figure in auto.figures
            grow: "{{ 0 if loop.length == 1 else 1 }}"
            fill: "{{ pale }}"
            radius: 1.6
            padding: "{{ [0.8, 5 if loop.length == 1 or only_figures else 1.6] }}"
            column:
              - text: "{{ figure.value }}"
                size: "{{ (1.8 if only_figures else 1) * (14 if figure.value | length < 4 or figure.value is number and figure.value | length < 7 else 10) }}"
                bold: true
                line_height: 1.1
                min_height: 5.2
              - { text: "{{ figure.label }}", if: figure.label != '', size: "{{ 9 if only_figures else 7 }}", color: "{{ shade(dark, 0.15) }}", weight: semibold }

      - id: id
        if: auto.id != ''
        text: "{{ auto.id }}"
        padding: [0, 2.6, 1, 2.6]
        size: 6
        align: right
        color: "#66666c"
