style: { color: night, align: center, valign: middle }
elements:
  - { image: stadium }
  - { text: "{{ game.title | upper }}", box: [75, 58, 115, 17], font: heading, bold: true, size: 42, line_height: 1, letter_spacing: 0.02 }
  - for: x, suit in [[48.5, 'hearts'], [186.5, 'spades']]
    box: ["{{ x }}", 86, 30, 30]
    group:
      - { image: runner }
      - { icon: "{{ suit }}", box: [12.2, 12.3, 6.6, 6.6], rotate: 12, color: "{{ 'cherry' if loop.first else 'night' }}" }
  - box: [80.5, 78, 104, 47]
    fill: white
    stroke: night
    stroke_width: 0.5
    radius: 2
    clip: true
    column:
      - height: 10
        fill: night
        color: white
        size: 10
        bold: true
        line_height: 0.95
        row:
          - { text: Card, width: 22 }
          - { for: "heading in [':points: Points', ':gift: Gift run', ':burn: Burn run', ':draw: Gift draw']", text: "{{ heading }}", width: 20.2, size: 9 }
      - for: band in bands
        height: 9
        fill: "{{ 'cream' if loop.index is even else 'none' }}"
        font: heading
        weight: 500
        size: 16
        row:
          - { text: "{{ bands[band] }}", width: 22, size: 13, color: cinder }
          - { for: "figures in [points, gift_move, burn_move, gift_draw]", text: "{{ figures[band] }}", width: 20.2 }
      - { text: "**Score** = your tricks − your hand − {{ space_penalty }} for each space short", grow: 1, size: 11, fill: "{{ tint('medal', 0.5) }}" }

  # Each gate is a striped bar across the way into its space. The last is the finish line.
  - for: gate in board.spaces | selectattr('needs')
    box: ["{{ gate.gate_x - 2 }}", "{{ gate.gate_y - 18 }}", 4, 36]
    rotate: "{{ gate.gate_angle }}"
    let: { finish: "{{ loop.last }}" }
    group:
      - { shape: rect, fill: "{{ 'white' if finish else 'medal' }}", stroke: night, stroke_width: 0.5 }
      - { for: "18", if: finish, shape: rect, box: ["{{ loop.index0 % 2 * 2 }}", "{{ loop.index0 * 2 }}", 2, 2], fill: night }
      - { for: "5", if: not finish, shape: rect, box: [0, "{{ loop.index0 * 8 }}", 4, 4], fill: night }
  - for: gate in board.spaces | selectattr('needs')
    box: ["{{ gate.sign_x - 8 }}", "{{ gate.sign_y - 8 }}", 16, 16]
    group:
      - { shape: circle, fill: night, stroke: medal, stroke_width: 0.8 }
      - { text: ":lock:{{ gate.needs }}", box: [0, 2.4, 16, 7.4], font: heading, bold: true, size: 15, line_height: 1, color: white }
      - { text: cards, box: [0, 9.4, 16, 4], bold: true, size: 9, line_height: 1, color: medal }
  - { text: "A gate :lock: stops you until you have that many cards in tricks.", box: [103, 128, 66, 11], size: 11, line_height: 1.05, weight: semibold }
  # A sign marks the space where the snail calls for a draw, for each number of players.
  - for: seats in range(game.min_players, game.max_players + 1)
    let: { stop: "{{ board.spaces | selectattr('id', 'eq', (idle_rounds * seats) | string) | list }}" }
    group:
      - for: at in stop
        # It lies in the outer lane. The bends are 70 mm from the ends of the middle line.
        box: ["{{ at.x + (at.x - min(max(at.x, 95), 170)) * 12.5 / 70 - 5 }}", "{{ at.y + (at.y - 95) * 12.5 / 70 - 5 }}", 10, 10]
        group:
          - { shape: circle, fill: night }
          - { icon: snail, box: [2.4, 0.7, 5.2, 5.2], color: medal }
          - { text: "{{ seats }}:account:", box: [0, 5.6, 10, 3.6], size: 9, bold: true, line_height: 1, color: white }
  - { text: FINISH, box: [98, 173, 31, 8], font: heading, bold: true, size: 16, line_height: 1 }
  - { icon: flag-checkered, box: [109.5, 149, 8, 8] }
  - { icon: arrow-right-bold, box: [161, 161, 8, 8], color: cinder }
