dpi: 300
elements:
  - { image: back.svg, fit: cover, bleed: 37.5px }
  - { text: "{{ game.title }}", box: [75px, 240px, 600px, 150px], arc: 285px, font: heading, size: 56px, bold: true, color: gilt }
  - box: [185px, 470px, 380px, 100px]
    gap: 40px
    row:
      - { for: faction in factions, icon: "{{ faction.symbol }}", width: 100px }
