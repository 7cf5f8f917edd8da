let: { starred: false }
elements:
  - fill: "{{ color }}"
    stroke: gilt
    radius: 50%
    padding: [0.5, 2.5, 0.5, 1]
    gap: 1
    valign: middle
    row:
      - { icon: "{{ symbol }}", size: 13 }
      - { text: "{{ faction }} {{ type }}", small_caps: true, bold: true, size: 9, color: white, grow: 1 }
      - { image: glint.png, if: starred, width: 4.5, height: 4.5 }
