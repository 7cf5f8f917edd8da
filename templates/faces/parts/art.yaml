# A row's picture, filling its box. One that cannot be found is a small label with its name.
let: { fitting: auto, margin: 2.5 }
elements:
  - id: art
    if: auto.art != ''
    image: "{{ auto.art }}"
    box: "{{ ['0', '0', '100%', '100%'] if auto.has_art else ['10%', '50% - 2.25', '80%', '4.5'] }}"
    fit: "{{ fitting if auto.scene else 'contain' }}"
    padding: "{{ margin if auto.has_art and not auto.scene else 0 }}"
