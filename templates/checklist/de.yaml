and: und
or: oder
decimal: ","
sheet: Bogen|Bogen
page: Seite|Seiten
player: Person|Personen
team: Team|Teams
design: Motiv|Motive
spare: Blankoteil|Blankoteile
colour: Farbe|Farben
other: sonstige
guide: Bastelanleitung
group: für {group}
version: Version {version}
draft: Entwurf
footer: Seite {number} von {total}

gather: Vorbereiten
card: Karton
card_how: "{paper}, 200–300 g/m² oder so schwer, wie dein Drucker erlaubt."
opaque: Blickdichter Karton
opaque_how: "Hier darf nichts durchscheinen: {pieces}. Halte einen bedruckten Bogen vor eine Lampe. Scheint die Vorderseite durch, klebe dunkles Papier dazwischen oder nimm blickdichte Hüllen."
sleeves: Hüllen mit blickdichter Rückseite
sleeves_how: "Rückseiten werden nicht gedruckt. In Hüllen kommen: {pieces}."
tools: Werkzeug
knife: Bastelmesser, Stahllineal und Schneidematte.
scissors: Eine Schere für Rundungen und Ecken.
scorer: Ein leerer Kugelschreiber zum Rillen.
glue: Ein Klebestift.
mount: Graupappe, wenn die Spielpläne fest sein sollen.
bring: Besorgen
bring_how: Diese Teile werden nicht gedruckt. Leihe sie aus anderen Spielen.

save: Arbeit sparen
smaller: Weniger Bogen für {group}
skip: "{file}: {sheets} weglassen."
deck: Gewöhnliche Spielkarten
deck_how: "Sie ersetzen: {pieces}."
cubes: Holzwürfel, Münzen oder Perlen
cubes_how: "Sie ersetzen: {pieces}."

print: Drucken
print_how: Auf {paper} mit **100 % (tatsächliche Größe)**, nie „an Seite anpassen“. Das Lineal am Rand muss 50 mm lang sein.
test: Zuerst die Rückseiten prüfen
test_how: Drucke Bogen 1 mit Rückseite auf Normalpapier und halte ihn gegen das Licht. Bei mehr als 1 mm Versatz miss ihn mit **punchboard calibrate** und erzeuge die Dateien mit **--back-offset** neu.
one_sided: Einseitig, auf {sheets} Karton.
long: "**Beidseitig, über die lange Kante**, auf {sheets} Karton."
short: "**Beidseitig, über die kurze Kante**, auf {sheets} Karton."
blank_pages: Drucke die leeren Seiten mit, sonst verrutschen die Rückseiten.
fold_sheets: "{sheets} mittig falten und kleben, dann schneiden."
separate: Einseitig, auf {sheets}. Klebe jeden hinter den Bogen mit derselben Nummer oder drucke ihn auf dessen Rückseite.
rulebook: Auf Normalpapier.

silhouette: Mit der Silhouette schneiden
silhouette_how: "Wähle {paper} im Hochformat mit drei Passermarken: **Einzug {inset}, Länge {length}, Stärke {thickness}**. Öffne jede DXF- oder SVG-Datei in der angegebenen Größe, gruppiere sie und zentriere sie auf der Seite. Lege den Bogen mit der Vorderseite nach oben ein."
score: Blaue Linien rillen, rote schneiden.
cricut: Mit der Cricut drucken und schneiden
cricut_how: Lade jedes Bild als „Drucken und Schneiden“ in Design Space, stelle die angegebene Größe ein und drucke es von dort mit Anschnitt auf Karton.
cricut_backs: Hinter die Vorderseiten kleben.

cut: Ausschneiden und zählen
by_hand: Schneide von Marke zu Marke, aber nicht bis zum Papierrand, damit die übrigen Marken bleiben. Jeder Bogen trägt am Rand seine Nummer.
whole_game: Das alles sollte das Spiel jetzt enthalten.
round: Rund, {size}
hexagonal: Sechseckig, {size} von Kante zu Kante
of_each: "Je {number}: {names}"
each_for: Je {number} für {sides}.
share: "{number} für {sides}"
joins: Besteht aus {sheets}, {columns} nebeneinander und {rows} untereinander. Schneide jede Naht zu und klebe sie auf die nächste Lasche.
board_back: "Die Rückseite wird eigens gedruckt ({sheets}): Klebe sie hinter die Vorderseite."
back_cards: "Als eigene Karten gedruckte Rückseiten: {number}. Jede folgt ihrer Vorderseite. Stecke beide Rücken an Rücken in eine klare Hülle."

fold: Falten
fold_how: Rille zuerst die gestrichelten Linien und falte mit dem Druck nach außen.
standee_1: Den Streifen ausschneiden.
standee_2: Am Kopf falten, beide Füße nach innen.
standee_3: Die Füße übereinanderkleben.
tuck_1: Die durchgezogenen Linien schneiden.
tuck_2: Die Seitenlasche ankleben.
tuck_3: Kleine Laschen einklappen, Boden kleben, Deckel einstecken.
wrapper_1: Ausschneiden und umdrehen.
wrapper_2: Die Rückseite hochklappen.
wrapper_3: Beide Laschen darüberfalten, nach Wunsch mit Klebeband.
