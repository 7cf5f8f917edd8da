# A row's words, for a column. The look gives their size, and the colours of labels and of flavour text.
- { id: tags, if: auto.tags, text: "{{ auto.tags | join(' · ') }}", size: "{{ text_size * 0.9 }}", bold: true, color: "{{ label_color }}" }
- { id: text, if: auto.text != '', text: "{{ auto.text }}", size: "{{ text_size }}" }
- id: details
  for: detail in auto.details
  wrap: true
  gap: "{{ 0.8 if crowded else 0 }}"
  valign: middle
  row:
    - { id: detail-label, if: detail.label != '', width: "{{ '' if crowded else '100%' }}", text: "{{ detail.label | upper }}", font: body, size: 6, bold: true, letter_spacing: 0.08, color: "{{ label_color }}" }
    - { id: detail-value, text: "{{ detail.value }}", size: "{{ min(text_size, 9) }}" }
- { id: flavor, if: auto.flavor != '', text: "{{ auto.flavor }}", font: serif, weight: 400, italic: true, size: 8, color: "{{ flavor_color }}" }
