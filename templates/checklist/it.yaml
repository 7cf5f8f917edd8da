and: e
or: o
decimal: ","
sheet: foglio|fogli
page: pagina|pagine
player: giocatore|giocatori
team: squadra|squadre
design: modello|modelli
spare: pezzo in bianco|pezzi in bianco
colour: colore|colori
other: altro
guide: Come costruire il gioco
group: per {group}
version: versione {version}
draft: bozza
footer: Pagina {number} di {total}

gather: Preparare
card: Cartoncino
card_how: "{paper}, da 200–300 g/m², o il più pesante che la stampante accetta."
opaque: Cartoncino coprente
opaque_how: "Nulla deve trasparire da: {pieces}. Metti un foglio stampato davanti a una lampada. Se il fronte si vede, incolla carta scura tra fronte e retro o usa bustine coprenti."
sleeves: Bustine con dorso coprente
sleeves_how: "I dorsi non vengono stampati, quindi imbusta: {pieces}."
tools: Attrezzi
knife: Un taglierino, un righello d’acciaio e un tappetino da taglio.
scissors: Forbici, per curve e angoli.
scorer: Una biro scarica, per segnare le pieghe.
glue: Colla stick.
mount: Cartone grigio, se vuoi tabelloni rigidi.
bring: Procurare
bring_how: Questi pezzi non si stampano. Prendili da altri giochi.

save: Risparmiare lavoro
smaller: Meno fogli per {group}
skip: "{file}: salta {sheets}."
deck: Normali carte francesi
deck_how: "Possono sostituire: {pieces}."
cubes: Cubetti, monete o perline
cubes_how: "Possono sostituire: {pieces}."

print: Stampare
print_how: Su carta {paper} al **100% (dimensioni effettive)**, senza adattare alla pagina. Il righello nel margine deve misurare 50 mm.
test: Prova prima i dorsi
test_how: Stampa il foglio 1 e il suo retro su carta comune e guardalo in controluce. Se lo scarto supera 1 mm, misuralo con **punchboard calibrate** e ripeti con **--back-offset**.
one_sided: Solo fronte, su {sheets} di cartoncino.
long: "**Fronte-retro, sul lato lungo**, su {sheets} di cartoncino."
short: "**Fronte-retro, sul lato corto**, su {sheets} di cartoncino."
blank_pages: "Tieni le pagine bianche: mantengono i dorsi al loro posto."
fold_sheets: "Piega a metà e incolla prima di tagliare: {sheets}."
separate: Solo fronte, su {sheets}. Incolla ciascuno dietro il foglio con lo stesso numero, o stampalo sul suo retro.
rulebook: Su carta comune.

silhouette: Tagliare con la Silhouette
silhouette_how: "Scegli una pagina {paper} verticale, con tre segni di registrazione: **rientro {inset}, lunghezza {length}, spessore {thickness}**. Apri ogni file DXF o SVG alla misura indicata, raggruppalo e centralo nella pagina. Carica il foglio a faccia in su."
score: Cordona le linee blu e taglia le rosse.
cricut: Stampare e tagliare con la Cricut
cricut_how: Carica ogni immagine in Design Space come Stampa e taglia, imposta la misura indicata e stampala da lì su cartoncino, con l’abbondanza.
cricut_backs: Incollali dietro i loro fronti.

cut: Ritagliare e contare
by_hand: Taglia da segno a segno senza arrivare al bordo, per conservare gli altri segni. Ogni foglio ha il suo numero nel margine.
whole_game: Ecco tutto ciò che il gioco deve ora contenere.
round: Forma tonda, {size}
hexagonal: Esagonale, {size} tra i lati
of_each: "{number} per tipo: {names}"
each_for: "{number} a testa per {sides}."
share: "{number} per {sides}"
joins: Si compone di {sheets}, {columns} in larghezza e {rows} in altezza. Rifila ogni giunta e incollala sulla linguetta vicina.
board_back: "Il retro è stampato a parte ({sheets}): incollalo dietro il fronte."
back_cards: "Dorsi stampati come carte: {number}. Ognuno segue il suo fronte. Infilali schiena contro schiena in una bustina trasparente."

fold: Piegare
fold_how: Segna prima le linee tratteggiate e piega con la stampa all’esterno.
standee_1: Ritaglia la striscia.
standee_2: Piegala in cima e rivolta i due piedi.
standee_3: Incolla un piede sull’altro.
tuck_1: Taglia le linee continue.
tuck_2: Incolla la linguetta laterale per formare un tubo.
tuck_3: Ripiega le alette, incolla il fondo e infila il coperchio.
wrapper_1: Ritaglia e posa a faccia in giù.
wrapper_2: Piega il retro verso l’alto.
wrapper_3: Piega le due alette sul retro. Il nastro è facoltativo.
