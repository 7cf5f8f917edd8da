let: { heading: A round }
style: { color: night, size: 8, line_height: 1.1 }
elements:
  - box: [3, 3, 57.5, 8]
    fill: "{{ side.color }}"
    color: "{{ ink_on(side.color) }}"
    radius: [2, 2, 0, 0]
    padding: [0, 2]
    gap: 1.5
    valign: middle
    row:
      - { text: "{{ heading }}", font: heading, bold: true, size: 12, grow: 1 }
      - { text: "{{ side.name }}", bold: true, size: 9 }
      - { icon: "{{ side.symbol }}", size: 14 }
  - { shape: rect, box: [3, 3, 57.5, 82.9], radius: 2, stroke: "{{ side.color }}", stroke_width: 0.5 }
  - id: body
    box: [5, 12.5, 53.5, 72]
    gap: 1.7
    size: 8.6
    column:
      - "**1. Recruit.** Pick from {{ pack_size }} cards and pass left until all are gone. Thumb up: hire it for its :coin:. Thumb down: discard it for {{ discard_fame }} :fame:."
      - "**2. Sponsorship.** {{ visits }} moves each, forward to a free sponsor. Take the gift. Send a recruit of its clan on tour for the bonus; it misses this fight."
      - "**3. Planning.** Turn up the main objective. Draw a secret one each."
      - "**4. Arena.** Furthest pawn first: take a gate, and place up to {{ fielded }} fighters. Pay :iron: to arm each with one :gear:. Fight for at most {{ bells }} bells."
      - "**Afterwards.** Fighters leave and score. Take {{ wage }} :coin:.{{ ' Least fame starts.' if trailer_starts }}"
      - "**After round {{ rounds }}.** 1 :fame: for every {{ leftovers }} of :coin: :iron: :broth:. Most fame wins."
      - { text: ":fame: fame · :favour: favour · :coin: coin · :iron: iron\n:broth: broth · :gear: equipment · :wound: wound", size: 7.5, align: center, fill: frost, padding: 1, radius: 1 }
