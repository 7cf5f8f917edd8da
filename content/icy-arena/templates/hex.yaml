let:
  ground: "{{ {'gate': tint('ice', 0.55 if entry in [1, 3, 5] else 0.75), 'pillar': 'night', 'brazier': tint('ember', 0.82), 'peak': tint('gilt', 0.72)}[terrain] if terrain else 'white' }}"
  sign: "{{ {'pillar': 'pillar', 'brazier': 'campfire', 'peak': 'image-filter-hdr'}[terrain] if terrain and not entry else '' }}"
  ink: "{{ {'pillar': 'frost', 'brazier': 'ember'}[terrain] | default('night') }}"
style: { color: "{{ ink }}", align: center, valign: middle }
elements:
  - { shape: outline, fill: "{{ ground }}", stroke: night, stroke_width: 0.4 }
  - { if: not terrain, icon: "{{ 'snowflake' if ring == 1 else 'snowflake-variant' }}", color: "{{ tint('ice', 0.82) }}", box: [30%, 30%, 40%, 40%] }
  - { if: sign, icon: "{{ sign }}", box: [24%, 17%, 52%, 48%] }
  - { if: sign, text: "{{ terrain | upper }}", box: [10%, 65%, 80%, 14%], size: 7.5, bold: true, letter_spacing: 0.06 }
  - { if: letter, text: "{{ letter }}", box: [35%, 77%, 30%, 17%], size: 12, bold: true, line_height: 1 }
  - { if: entry, text: GATE, box: [10%, 24%, 80%, 14%], size: 7.5, bold: true, letter_spacing: 0.1 }
  - { if: entry, text: "{{ entry }}", box: [10%, 38%, 80%, 38%], font: serif, size: 24, bold: true, line_height: 1 }
