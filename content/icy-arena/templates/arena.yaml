extends: frame
let: { braziers: "{{ board.spaces | selectattr('letter') | map(attribute='letter') | sort }}" }
elements:
  - { for: "at in [[5, 48], [167, 48], [5, 156], [167, 156]]", icon: nish, color: "{{ tint('ice', 0.6) }}", box: ["{{ at[0] }}", "{{ at[1] }}", 18, 18] }
  - { text: Progress, box: [6, 186.5, 30, 6], font: heading, bold: true, size: 11, valign: middle }
  # Each team has a lane, whose squares are a little larger than a pennant.
  - box: [6, 193, 118, 53]
    gap: 0.5
    column:
      - for: team in game.sides
        gap: 0.5
        row:
          - for: "highest(objectives, 'need') + 1"
            width: 12.6
            height: 12.6
            fill: "{{ team.color if loop.first else tint(team.color, 0.88) }}"
            stroke: "{{ team.color }}"
            radius: 1
            align: center
            valign: middle
            line_height: 1
            column:
              - { if: loop.first, icon: "{{ team.symbol }}", color: "{{ ink_on(team.color) }}", height: 8 }
              - { if: not loop.first, text: "{{ loop.index0 }}", size: 13, bold: true }
              - { if: 1 <= loop.index0 <= len(braziers), text: ":campfire: {{ braziers[loop.index0 - 1] }}", size: 9, bold: true, color: "{{ shade('ember', 0.2) }}" }
  - { text: Bell, box: [128, 186.5, 56, 6], font: heading, bold: true, size: 11, align: right, valign: middle }
  - box: [127, 193, 57, 38]
    columns: 3
    gap: 1
    grid:
      - { for: bells, text: "{{ loop.index }}", width: 18.3, height: 18.3, fill: "{{ tint('gilt', 0.85) }}", stroke: gilt, radius: 50%, size: 14, bold: true, align: center, valign: middle }
  - box: [127, 232, 58, 14]
    gap: 0.5
    size: 8.5
    valign: middle
    column:
      - { for: call in crowd, text: "**{{ loop.index }} :favour: {{ call }}:** {{ crowd[call] }}" }
