# A row's picture, filling its box. One that cannot be found is a small label with its name.
let: { fitting: auto, margin: 2.5 }
elements:
  - id: art
    if: auto.art != ''
    image: "{{ auto.art }}"
    box: "{{ ['0', '0', '100%', '100%'] if auto.has_art else ['10%', '50% - 2.25', '80%', '4.5'] }}"
    fit: "{{ 'contain' if auto.cutout else fitting }}"
    padding: "{{ margin if auto.cutout else 0 }}"
