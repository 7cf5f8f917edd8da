and: en
or: of
decimal: ","
sheet: vel|vellen
page: pagina|pagina’s
player: speler|spelers
team: team|teams
design: ontwerp|ontwerpen
spare: blanco reserve|blanco reserves
colour: kleur|kleuren
other: overig
guide: Zo maak je het spel
group: voor {group}
version: versie {version}
draft: concept
footer: Pagina {number} van {total}

gather: Voorbereiden
card: Karton
card_how: "{paper}, 200–300 g/m², of het zwaarste dat je printer aankan."
opaque: Ondoorzichtig karton
opaque_how: "Hier mag niets doorschijnen: {pieces}. Houd een bedrukt vel voor een lamp. Zie je de voorkant, lijm er dan donker papier tussen of gebruik ondoorzichtige hoesjes."
sleeves: Hoesjes met dichte achterkant
sleeves_how: "Achterkanten worden niet afgedrukt. Doe deze in hoesjes: {pieces}."
tools: Gereedschap
knife: Een hobbymes, een stalen liniaal en een snijmat.
scissors: Een schaar, voor rondingen en hoeken.
scorer: Een lege balpen, om de vouwen te rillen.
glue: Een lijmstift.
mount: Grijsbord, als je stevige borden wilt.
bring: Erbij zoeken
bring_how: Deze worden niet afgedrukt. Leen ze uit andere spellen.

save: Werk besparen
smaller: Minder vellen voor {group}
skip: "{file}: sla {sheets} over."
deck: Gewone speelkaarten
deck_how: "Ze vervangen: {pieces}."
cubes: Blokjes, munten of kralen
cubes_how: "Ze vervangen: {pieces}."

print: Afdrukken
print_how: Op {paper} op **100% (ware grootte)**, nooit passend gemaakt. De liniaal in de marge moet 50 mm lang zijn.
test: Test eerst de achterkanten
test_how: Druk vel 1 met achterkant af op gewoon papier en houd het tegen het licht. Scheelt het meer dan 1 mm, meet dat dan met **punchboard calibrate** en bouw opnieuw met **--back-offset**.
one_sided: Enkelzijdig, op {sheets} karton.
long: "**Dubbelzijdig, over de lange zijde**, op {sheets} karton."
short: "**Dubbelzijdig, over de korte zijde**, op {sheets} karton."
blank_pages: Druk de lege pagina’s mee af, anders verspringen de achterkanten.
fold_sheets: Vouw {sheets} dubbel, lijm en snijd daarna.
separate: Enkelzijdig, op {sheets}. Lijm elk achter het vel met hetzelfde nummer, of druk het op de achterkant daarvan af.
rulebook: Op gewoon papier.

silhouette: Snijden met de Silhouette
silhouette_how: "Kies {paper}, staand, met drie registratietekens: **inspringing {inset}, lengte {length}, dikte {thickness}**. Open elk DXF- of SVG-bestand op de genoemde maat, groepeer het en centreer het op de pagina. Laad het vel met de voorkant boven."
score: Ril de blauwe lijnen en snijd de rode.
cricut: Afdrukken en snijden met de Cricut
cricut_how: Upload elke afbeelding in Design Space als Print Then Cut, stel de genoemde maat in en druk van daaruit af op karton, met afloop.
cricut_backs: Lijm deze achter hun voorkanten.

cut: Uitsnijden en tellen
by_hand: Snijd van teken tot teken, maar niet tot de rand, zodat de andere tekens blijven zitten. Elk vel heeft zijn nummer in de marge.
whole_game: Dit moet er nu allemaal in het spel zitten.
round: Rond, {size}
hexagonal: Zeshoekig, {size} van zijde tot zijde
of_each: "{number} van elk: {names}"
each_for: Elk {number} voor {sides}.
share: "{number} voor {sides}"
joins: Bestaat uit {sheets}, {columns} breed en {rows} hoog. Snijd elke naad bij en lijm hem op de volgende plakrand.
board_back: "De achterkant wordt apart afgedrukt ({sheets}): lijm die achter de voorkant."
back_cards: "Achterkanten die als losse kaart zijn afgedrukt: {number}. Elk volgt op zijn voorkant. Schuif ze rug aan rug in een doorzichtig hoesje."

fold: Vouwen
fold_how: Ril eerst de stippellijnen en vouw met de bedrukte kant naar buiten.
standee_1: Snijd de strook uit.
standee_2: Vouw bovenaan, en beide voeten naar binnen.
standee_3: Lijm de voeten op elkaar.
tuck_1: Snijd de doorgetrokken lijnen.
tuck_2: Lijm de zijflap vast tot een koker.
tuck_3: Vouw de flapjes in, lijm de bodem en steek het deksel in.
wrapper_1: Snijd uit en leg omgekeerd neer.
wrapper_2: Vouw de achterkant omhoog.
wrapper_3: Vouw beide flappen eromheen. Plakband mag.
