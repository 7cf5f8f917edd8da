let:
  heading: Your turn
  lines:
    - "**1.** If your :closure: is on this round, take all yours back."
    - "**2. Move** one space. You may not stay."
    - "**3.** Take **one action** there, or pass:"
    - ":bank: **At home**<br>Draw or play a Defence card."
    - ":flag: **In another country**<br>Give 1 :refugee: from your home, if there is room and no rival's :closure:, or play an Offence card."
    - ":earth: **At the U.N.**<br>Draw an Offence card."
    - "Hold {{ hand_limit }} cards at most. **Empty your home to win.**"
style: { color: ink }
elements:
  - { shape: outline, id: edge, if: not piece.bleed, stroke: "#c4c4c8", stroke_width: 0.2 }
  - box: [3, 3, 100% - 6, 100% - 6]
    stroke: "{{ side.color }}"
    stroke_width: 0.6
    radius: 2.5
    padding: [0, 0, 1, 0]
    column:
      - fill: "{{ side.color }}"
        color: "{{ ink_on(side.color) }}"
        radius: [2.5, 2.5, 0, 0]
        padding: [1.5, 2.5]
        valign: middle
        row:
          - { text: "{{ heading }}", font: heading, bold: true, size: 14, grow: 1 }
          - { icon: "{{ side.symbol }}", size: 16 }
      - for: line in lines
        text: "{{ line }}"
        grow: 1
        valign: middle
        padding: [0.4, 2.5]
        size: 9
        line_height: 1.1
        paragraph_gap: 0
        fill: "{{ tint(side.color, 0.9) if loop.index is even else 'none' }}"
