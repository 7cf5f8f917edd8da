# The emblem in engraved rings, as large as its box allows.
- { shape: circle, stroke: "{{ dark }}", stroke_width: 0.12 }
- { for: step in range(8), shape: polygon, sides: 4, box: [3%, 3%, 94%, 94%], rotate: "{{ step * 11.25 }}", stroke: "{{ tint(dark, 0.3) }}", stroke_width: 0.12 }
- { shape: circle, box: [20%, 20%, 60%, 60%], stroke: "{{ dark }}", stroke_width: 0.3 }
- { id: emblem, icon: "{{ emblem }}", box: [32%, 32%, 36%, 36%], color: "{{ dark }}" }
