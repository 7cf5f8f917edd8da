background: night
elements:
  - box: [3.5, 3.5, 100% - 7, 100% - 7]
    fill: parchment
    radius: 1.5
    padding: 3.5
    gap: 2.5
    column:
      - { text: Your turn, font: heading, size: 15, bold: true, align: center }
      - gap: 1
        align: center
        row:
          - for: faction in factions
            image: "{{ faction.name | lower }}.svg"
            width: 14
            height: 16
            fit: cover
            zoom: 2.2
            focus: [16, 12]
            mask: hex
            stroke: night
      - text: "1. Draw a card.\n2. Gain {E}, {T} or {G} from each of your realms, and spend it on cards.\n3. Attack with any units."
        size: 9
        bullets: true
        grow: 1
      - valign: middle
        gap: 2
        row:
          - { qr: "https://example.com/three-banners", width: 17, height: 17 }
          - { text: "*Scan for the full rules.*", size: 9 }
