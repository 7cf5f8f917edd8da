background: "{{ tint('kraft', 0.85) }}"
elements:
  - { image: "{{ art }}", box: [0.5, 2, 21, 21] }
  - { text: "{{ name | split(' ') | first }}", box: [0, 23, 100%, 9], fill: ink, color: white, font: heading, bold: true, size: 13, align: center, valign: middle }
