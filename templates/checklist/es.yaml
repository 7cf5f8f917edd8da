and: "y"
or: o
decimal: ","
sheet: hoja|hojas
page: página|páginas
player: jugador|jugadores
team: equipo|equipos
design: diseño|diseños
spare: pieza en blanco|piezas en blanco
colour: color|colores
other: otros
guide: Cómo montar el juego
group: para {group}
version: versión {version}
draft: borrador
footer: Página {number} de {total}

gather: Preparar
card: Cartulina
card_how: "{paper}, de 200–300 g/m², o la más gruesa que admita tu impresora."
opaque: Cartulina opaca
opaque_how: "No deben transparentarse: {pieces}. Pon una hoja impresa ante una lámpara. Si se ve el anverso, pega papel oscuro entre las dos caras o usa fundas opacas."
sleeves: Fundas de dorso opaco
sleeves_how: "Los dorsos no se imprimen, así que enfunda: {pieces}."
tools: Herramientas
knife: Un cúter, una regla de acero y una base de corte.
scissors: Tijeras, para curvas y esquinas.
scorer: Un bolígrafo sin tinta, para marcar los pliegues.
glue: Pegamento en barra.
mount: Cartón gris, si quieres tableros rígidos.
bring: Conseguir
bring_how: Esto no se imprime. Tómalo de otros juegos.

save: Ahorrar trabajo
smaller: Menos hojas para {group}
skip: "{file}: omite {sheets}."
deck: Una baraja de póquer
deck_how: "Puede sustituir a: {pieces}."
cubes: Cubos, monedas o cuentas
cubes_how: "Pueden sustituir a: {pieces}."

print: Imprimir
print_how: En papel {paper} al **100 % (tamaño real)**, sin ajustar a la página. La regla del margen debe medir 50 mm.
test: Prueba antes los dorsos
test_how: Imprime la hoja 1 y su dorso en papel normal y mírala al trasluz. Si se desvía más de 1 mm, mídelo con **punchboard calibrate** y repite con **--back-offset**.
one_sided: A una cara, en {sheets} de cartulina.
long: "**A doble cara, por el borde largo**, en {sheets} de cartulina."
short: "**A doble cara, por el borde corto**, en {sheets} de cartulina."
blank_pages: "Conserva las páginas en blanco: mantienen los dorsos en su sitio."
fold_sheets: "Dobla por la mitad y pega antes de cortar: {sheets}."
separate: A una cara, en {sheets}. Pega cada una tras la hoja del mismo número, o imprímela en su reverso.
rulebook: En papel normal.

silhouette: Cortar con la Silhouette
silhouette_how: "Elige una página {paper} vertical, con tres marcas de registro: **margen {inset}, longitud {length}, grosor {thickness}**. Abre cada archivo DXF o SVG al tamaño indicado, agrúpalo y céntralo en la página. Carga la hoja boca arriba."
score: Marca las líneas azules y corta las rojas.
cricut: Imprimir y cortar con la Cricut
cricut_how: Sube cada imagen a Design Space como Imprimir y luego cortar, dale el tamaño indicado e imprímela desde allí en cartulina, con sangrado.
cricut_backs: Pégalos detrás de sus anversos.

cut: Recortar y contar
by_hand: Corta de marca a marca sin llegar al borde, para conservar las demás marcas. Cada hoja lleva su número en el margen.
whole_game: Esto es todo lo que debe contener ahora el juego.
round: Forma redonda, {size}
hexagonal: Hexagonal, {size} entre lados
of_each: "{number} de cada: {names}"
each_for: "{number} por bando: {sides}."
share: "{number} para {sides}"
joins: Se monta con {sheets}, {columns} a lo ancho y {rows} a lo alto. Recorta cada unión y pégala sobre la pestaña siguiente.
board_back: "El dorso se imprime aparte ({sheets}): pégalo detrás del anverso."
back_cards: "Dorsos impresos como cartas: {number}. Cada uno sigue a su anverso. Mete los dos, espalda con espalda, en una funda transparente."

fold: Doblar
fold_how: Marca primero las líneas discontinuas y dobla con la cara impresa hacia fuera.
standee_1: Recorta la tira.
standee_2: Dóblala por arriba y mete los dos pies.
standee_3: Pega un pie sobre el otro.
tuck_1: Corta las líneas continuas.
tuck_2: Pega la pestaña lateral para formar un tubo.
tuck_3: Mete las solapas pequeñas, pega el fondo y cierra la tapa.
wrapper_1: Recórtalo y ponlo boca abajo.
wrapper_2: Dobla el dorso hacia arriba.
wrapper_3: Dobla las dos solapas sobre el dorso. La cinta es opcional.
