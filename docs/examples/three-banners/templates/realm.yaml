elements:
  - { image: "{{ art }}", fit: cover }
  - { shape: rect, box: [0, 40, 100%, 100% - 40], fill: ["#17141f00", "#17141fdd", "#17141f"] }
  - { shape: rect, box: [0, 0, 100%, 20], fill: ["#17141fdd", "#17141f88", "#17141f00"] }
  - text: "{{ name }}"
    box: [8, 3.2, 100% - 16, 12]
    arc: 160
    font: heading
    size: 15
    bold: true
    color: white
    shadow: black
  - { include: ribbon, box: [27, 44.5, 35, 6] }
  - { text: "{{ text }}", box: [4, 51.2, 100% - 8, 5.5], size: 9, color: white, align: center, valign: middle }
  - { include: footer }
