style: { color: ink }
elements:
  - { shape: outline, if: not piece.bleed, stroke: "#c4c4c8", stroke_width: 0.2 }
  - box: [4, 4, 100% - 8, 100% - 8]
    gap: 1.8
    size: 9.5
    line_height: 1.1
    column:
      - fill: "{{ side.color }}"
        color: white
        radius: 2
        padding: [1.5, 3]
        valign: middle
        row:
          - { text: "{{ side.name }}", font: heading, weight: 600, size: 18, grow: 1 }
          - { icon: "{{ side.symbol }}", size: 24 }
      - text: |-
          **1. Draw** a card from any reserve pile.
          **2. Add** a card to the end of any chain.
          **3. Read** the codon between the last two dotted lines.
      - header: true
        stripe: mist
        size: 8.5
        widths: [18, auto, auto, 17]
        table:
          - [Codon, Your chain, A rival's, Stop marker]
          - ["**Amino acid**", Take its token., Box it., Back to 0]
          - ["**Token gone**", Nothing, Nothing, Stays]
          - ["**Stop**", "1 point a codon", No points, Up 1]
      - "**After a Stop,** shuffle the chain into its pile. The card just played is its new starter."
      - "**The game ends** when the last amino acid token goes, when every hand and reserve pile is empty, or when the Stop marker reaches {{ stop_limit }}."
      - grow: 1
        columns: 2
        gap: 1.5
        grid:
          - for: letter in bases
            fill: "{{ bases[letter].name | lower }}"
            color: "{{ 'ink' if letter in 'UC' else 'white' }}"
            radius: 2
            padding: 1.2
            gap: 1.5
            valign: middle
            row:
              - { image: "{{ bases[letter].face }}", width: 15, height: 15 }
              - grow: 1
                column:
                  - { text: "{{ letter }}", font: heading, weight: 600, size: 18, line_height: 1 }
                  - { text: "{{ bases[letter].signal }}", size: 9, weight: 600, line_height: 1 }
      - { text: "Talk about cards with these four faces, and no other way.", size: 9, italic: true, align: center }
