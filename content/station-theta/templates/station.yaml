# The ground, corridors and rooms. Stack pads, actions and the storm track are spaces, drawn over it.
background: dust
style: { color: ink }
elements:
  - { image: art/ground.svg, fit: cover }
  - { icon: organism, box: [150, 9, 32, 32], color: bile }
  - { shape: path, path: "M160 90H281V216H160", fill: none, stroke: ink, stroke_width: 15 }
  - { shape: path, path: "M160 90H281V216H160", fill: none, stroke: white, stroke_width: 13.4 }
  - { icon: chevron-double-right, box: [176, 86, 8, 8], color: rust }
  - { icon: chevron-double-left, box: [176, 212, 8, 8], color: rust }
  - { icon: chevron-double-down, for: "y in [180.5, 115.5]", box: [278, "{{ y }}", 6, 6], color: rust }
  - { text: "{{ game.title | upper }}", box: [8, 6, 132, 24], font: heading, size: 52, bold: true, color: rust, line_height: 1, letter_spacing: 0.03, max_lines: 1 }
  - { text: "MARS · DIG 8 · QUARANTINE IN FORCE", box: [8.5, 30, 125, 6], font: mono, size: 11, bold: true, letter_spacing: 0.12 }
  - { text: "**Plan**, **play**, then **resolve** the locations in order. If an opened stack completes an action, it happens.", box: [8.5, 38, 105, 11], size: 11 }
  - box: [198, 6, 166, 7]
    valign: middle
    gap: 2
    row:
      - { icon: weather-dust, size: 15 }
      - { text: ROUNDS UNTIL THE STORM, font: heading, size: 14, bold: true, grow: 1, line_height: 1 }
      - { text: "Off the end: the Aliens win.", size: 11, bold: true, color: rust }
  # Each room is built round the pad for its stack.
  - for: room in board.spaces | selectattr('order')
    let:
      h: "{{ room.height + 18 }}"
      walls: "M5 0H161L166 5V{{ h - 5 }}L161 {{ h }}H5L0 {{ h - 5 }}V5Z"
      gauges: "{{ [['Craft', 'working', 'disabled'], ['Tank', 'empty', 'full']] if room.name == 'Hangar' else [['Mast', 'down', 'up']] if room.name == 'Comms' else [] }}"
    box: ["{{ room.x - 29 }}", "{{ room.y - room.height / 2 - 14.5 }}", 166, "{{ h }}"]
    group:
      - { shape: path, path: "{{ walls }}", fill: white }
      - { shape: path, path: "M5 0H161L166 5V12.5H0V5Z", fill: "{{ tint(room.color, 0.8) }}" }
      - { shape: path, path: "M5 0H17L13 12.5H0V5Z", fill: "{{ room.color }}" }
      - { shape: path, path: "{{ walls }}", fill: none, stroke: ink, stroke_width: 0.9 }
      - { text: "{{ room.order }}", box: [2, 1, 12, 11], font: heading, size: 22, bold: true, color: white, align: center, valign: middle, line_height: 1 }
      - box: [19, 1, 100% - 25, 11]
        valign: middle
        gap: 2.5
        row:
          - { text: "{{ room.name | upper }}", font: heading, size: 23, bold: true, letter_spacing: 0.05, line_height: 1 }
          - { text: "{{ room.flavor }}", font: mono, size: 9, align: right, grow: 1 }
      - if: gauges
        box: [57, 100% - 22, 106, 19]
        gap: 4
        row:
          - for: gauge in gauges
            gap: 1.2
            width: 51
            valign: middle
            row:
              - { text: "{{ gauge[0] | upper }}", font: heading, bold: true, size: 10, width: 11.5 }
              - for: setting in gauge[1:]
                text: "{{ setting }}"
                width: 18.5
                height: 18.5
                size: 10
                bold: true
                align: center
                valign: middle
                radius: 1.5
                stroke: "{{ room.color }}"
                stroke_width: 0.5
                fill: "{{ 'white' if loop.first else tint(room.color, 0.85) }}"
