and: e
or: ou
decimal: ","
sheet: folha|folhas
page: página|páginas
player: jogador|jogadores
team: equipe|equipes
design: modelo|modelos
spare: peça em branco|peças em branco
colour: cor|cores
other: outros
guide: Como montar o jogo
group: para {group}
version: versão {version}
draft: rascunho
footer: Página {number} de {total}

gather: Preparar
card: Cartolina
card_how: "{paper}, de 200–300 g/m², ou a mais grossa que a impressora aceitar."
opaque: Cartolina opaca
opaque_how: "Nada pode transparecer em: {pieces}. Ponha uma folha impressa contra a luz. Se a frente aparecer, cole papel escuro entre a frente e o verso ou use protetores opacos."
sleeves: Protetores de verso opaco
sleeves_how: "Os versos não são impressos. Ponha em protetores: {pieces}."
tools: Ferramentas
knife: Um estilete, uma régua de aço e uma base de corte.
scissors: Tesoura, para curvas e cantos.
scorer: Uma caneta sem tinta, para vincar as dobras.
glue: Cola em bastão.
mount: Papelão, se quiser tabuleiros rígidos.
bring: Providenciar
bring_how: Estas peças não são impressas. Use as de outros jogos.

save: Poupar trabalho
smaller: Menos folhas para {group}
skip: "{file}: omita {sheets}."
deck: Um baralho comum
deck_how: "Pode substituir: {pieces}."
cubes: Cubos, moedas ou contas
cubes_how: "Podem substituir: {pieces}."

print: Imprimir
print_how: Em papel {paper} a **100% (tamanho real)**, sem ajustar à página. A régua na margem deve medir 50 mm.
test: Teste primeiro os versos
test_how: Imprima a folha 1 e o seu verso em papel comum e veja contra a luz. Se o desvio passar de 1 mm, meça-o com **punchboard calibrate** e repita com **--back-offset**.
one_sided: Só frente, em {sheets} de cartolina.
long: "**Frente e verso, pela borda longa**, em {sheets} de cartolina."
short: "**Frente e verso, pela borda curta**, em {sheets} de cartolina."
blank_pages: "Mantenha as páginas em branco: elas deixam os versos no lugar certo."
fold_sheets: "Dobre ao meio e cole antes de cortar: {sheets}."
separate: Só frente, em {sheets}. Cole cada uma atrás da folha do mesmo número, ou imprima-a no verso dela.
rulebook: Em papel comum.

silhouette: Cortar com a Silhouette
silhouette_how: "Escolha uma página {paper} na vertical, com três marcas de registro: **recuo {inset}, comprimento {length}, espessura {thickness}**. Abra cada DXF ou SVG no tamanho indicado, agrupe-o e centralize-o na página. Carregue a folha com a frente para cima."
score: Vinque as linhas azuis e corte as vermelhas.
cricut: Imprimir e cortar com a Cricut
cricut_how: Carregue cada imagem no Design Space como Imprimir e cortar, ajuste-a ao tamanho indicado e imprima de lá em cartolina, com sangria.
cricut_backs: Cole-os atrás das suas frentes.

cut: Recortar e contar
by_hand: Corte de marca a marca sem chegar à borda, para manter as outras marcas. Cada folha tem o seu número na margem.
whole_game: Isto é tudo o que o jogo deve conter agora.
round: Forma redonda, {size}
hexagonal: Hexagonal, {size} entre lados
of_each: "{number} de cada: {names}"
each_for: "{number} por lado: {sides}."
share: "{number} para {sides}"
joins: Monta-se com {sheets}, {columns} na largura e {rows} na altura. Apare cada emenda e cole-a sobre a aba seguinte.
board_back: "O verso é impresso à parte ({sheets}): cole-o atrás da frente."
back_cards: "Versos impressos como cartas: {number}. Cada um vem depois da sua frente. Ponha os dois, costas com costas, num protetor transparente."

fold: Dobrar
fold_how: Vinque primeiro as linhas tracejadas e dobre com o lado impresso para fora.
standee_1: Recorte a tira.
standee_2: Dobre no topo e vire os dois pés para dentro.
standee_3: Cole um pé sobre o outro.
tuck_1: Corte as linhas contínuas.
tuck_2: Cole a aba lateral para formar um tubo.
tuck_3: Dobre as abas pequenas, cole o fundo e encaixe a tampa.
wrapper_1: Recorte e vire para baixo.
wrapper_2: Dobre o verso para cima.
wrapper_3: Dobre as duas abas sobre o verso. A fita é opcional.
