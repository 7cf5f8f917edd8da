# A finished face: the row's picture, from edge to edge. Used for a list that holds little but pictures.
elements:
  - { id: art, image: "{{ auto.art }}", if: auto.art != '', fit: auto }
