# It covers the first square that is out of use.
background: guard
style: { color: white, align: center }
elements:
  - { shape: outline, stroke: white, stroke_width: 0.2 }
  - { icon: home-off, box: [3, 1, 6, 6] }
  - { text: CAP, box: [0, 7.2, 100%, 3.8], bold: true, size: 8.5, line_height: 1 }
