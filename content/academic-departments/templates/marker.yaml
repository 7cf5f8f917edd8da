background: "{{ shirt }}"
style: { color: "{{ ink_on(shirt) }}", align: center, valign: middle, line_height: 1 }
elements:
  - { shape: outline, stroke: white, stroke_width: 0.2 }
  - { icon: "{{ icon }}", box: [3.2, 1.1, 7.6, 7.6] }
  - { text: "{{ name }}", box: [1.1, 8.8, 100% - 2.2, 4.2], size: 10.5, bold: true, max_lines: 1 }
