and: et
or: ou
decimal: ","
sheet: feuille|feuilles
page: page|pages
player: joueur|joueurs
team: équipe|équipes
design: modèle|modèles
spare: pièce vierge|pièces vierges
colour: couleur|couleurs
other: autre
guide: Fabriquer le jeu
group: pour {group}
version: version {version}
draft: brouillon
footer: Page {number} sur {total}

gather: Préparer
card: Papier cartonné
card_how: "{paper}, 200–300 g/m², ou le plus épais que votre imprimante accepte."
opaque: Carton opaque
opaque_how: "Rien ne doit se voir à travers : {pieces}. Placez une feuille imprimée devant une lampe. Si le recto se voit, collez du papier foncé entre recto et verso, ou utilisez des protège-cartes opaques."
sleeves: Protège-cartes à dos opaque
sleeves_how: "Les dos ne sont pas imprimés. À protéger : {pieces}."
tools: Outils
knife: Un cutter, une règle en acier et un tapis de découpe.
scissors: Des ciseaux, pour les courbes et les angles.
scorer: Un stylo à bille vide, pour marquer les plis.
glue: Un bâton de colle.
mount: Du carton gris, pour des plateaux rigides.
bring: Apporter
bring_how: Ces éléments ne sont pas imprimés. Empruntez-les à d’autres jeux.

save: Gagner du temps
smaller: Moins de feuilles pour {group}
skip: "{file} : omettez {sheets}."
deck: Cartes à jouer classiques
deck_how: "Elles peuvent remplacer : {pieces}."
cubes: Cubes, pièces ou perles
cubes_how: "Ils peuvent remplacer : {pieces}."

print: Imprimer
print_how: Sur papier {paper} à **100 % (taille réelle)**, sans ajuster à la page. La règle dans la marge doit mesurer 50 mm.
test: Testez d’abord les dos
test_how: Imprimez la feuille 1 et son verso sur papier ordinaire, et regardez par transparence. Si le décalage dépasse 1 mm, mesurez-le avec **punchboard calibrate** et recommencez avec **--back-offset**.
one_sided: Recto seul, sur {sheets} de papier cartonné.
long: "**Recto verso, bord long**, sur {sheets} de papier cartonné."
short: "**Recto verso, bord court**, sur {sheets} de papier cartonné."
blank_pages: "Gardez les pages blanches : elles évitent de décaler les dos."
fold_sheets: "Pliez en deux et collez avant de découper : {sheets}."
separate: Recto seul, sur {sheets}. Collez chacune derrière la feuille de même numéro, ou imprimez-la à son verso.
rulebook: Sur papier ordinaire.

silhouette: Découper avec la Silhouette
silhouette_how: "Choisissez une page {paper} en portrait, avec trois repères : **retrait {inset}, longueur {length}, épaisseur {thickness}**. Ouvrez chaque fichier DXF ou SVG à la taille indiquée, groupez-le et centrez-le sur la page. Chargez la feuille recto visible."
score: Rainez les lignes bleues et découpez les rouges.
cricut: Imprimer et découper avec la Cricut
cricut_how: Importez chaque image dans Design Space en mode Impression puis découpe, donnez-lui la taille indiquée et imprimez-la de là sur papier cartonné, avec fond perdu.
cricut_backs: À coller derrière les rectos.

cut: Découper et compter
by_hand: Coupez d’un repère à l’autre sans aller jusqu’au bord, pour garder les autres repères. Chaque feuille porte son numéro dans la marge.
whole_game: Voici tout ce que le jeu doit maintenant contenir.
round: Rond, {size}
hexagonal: Hexagonal, {size} entre côtés
of_each: "{number} de chaque : {names}"
each_for: "{number} par camp : {sides}."
share: "{number} pour {sides}"
joins: S’assemble avec {sheets}, {columns} en largeur et {rows} en hauteur. Coupez chaque raccord et collez-le sur la languette voisine.
board_back: "Le dos est imprimé à part ({sheets}) : collez-le derrière le recto."
back_cards: "Dos imprimés comme des cartes : {number}. Chacun suit son recto. Glissez les deux dos à dos dans un protège-carte transparent."

fold: Plier
fold_how: Marquez d’abord les pointillés, puis pliez, face imprimée à l’extérieur.
standee_1: Découpez la bande.
standee_2: Pliez au sommet et rabattez les deux pieds.
standee_3: Collez un pied sur l’autre.
tuck_1: Coupez les traits pleins.
tuck_2: Collez la languette latérale pour former un tube.
tuck_3: Rabattez les petits volets, collez le fond et fermez le couvercle.
wrapper_1: Découpez, puis posez face cachée.
wrapper_2: Relevez le dos.
wrapper_3: Rabattez les deux volets sur le dos. L’adhésif est facultatif.
