elements:
  - { image: "{{ art }}", fit: cover }
  - { shape: rect, box: [0, 34, 100%, 100% - 34], fill: ["#17141f00", "#17141fdd", "#17141f"] }
  - text: "{{ name }}"
    box: [8, 4, 100% - 16, 14]
    arc: 110
    font: heading
    size: 17
    bold: true
    color: white
    shadow: black
  - { include: ribbon, box: [27, 42, 35, 6] }
  - { text: "{{ text }}", box: [5, 49.5, 100% - 10, 7], size: 9, color: white, align: center, valign: middle }
  - { include: footer, with: { left: 4.5 } }
