components:
  cards:
    front: face
    items:
      - { name: upright.tif }
      - { name: turned.tif }
      - { name: clear.png }
      - { name: clear-profiled.png }
      - { name: clear-like-srgb.png }
      - { name: solid-profiled.png }
      - { name: cinzel.svg }
      - { name: serif.svg }
      - { name: generic.svg }
