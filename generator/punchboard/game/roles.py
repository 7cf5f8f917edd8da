"""The plain reading of a table's columns, which goes by the usual headers.

It serves the rows that a designer lists in game.yaml, and a board's spaces. It also decides what `auto` holds in a
designer's own template, so it must not change. Card lists on the built-in faces get `column_guess.py` instead.
"""

from collections.abc import Callable, Sequence

from punchboard.files.picture_index import PICTURE_NAME
from punchboard.language.values import BLANK, Value, without_accents
from punchboard.tables.model import Column, DataTable

# Most telling first; without accents.
HEADERS = {
    "id": "id card_id",
    "name": "name card_name title card_title card nom titre nombre titulo nome titolo titel kartenname naam namn navn "
    "nimi nazwa nazev nev isim имя название назва ονομα 名前 名称 カード名 名字 名稱 이름 שם الاسم اسم label",
    "type": "type card_type kind category class faction suit typ kategorie categorie categoria tipo soort tyyppi "
    "rodzaj group groupe gruppe тип категория τυπος 種類 タイプ 类型 類型 유형 סוג النوع نوع",
    "cost": "cost mana mana_cost price kosten preis cout prix coste costo custo precio prezzo kostnad hinta koszt cena "
    "стоимость цена κοστος コスト 费用 費用 비용 עלות מחיר التكلفة",
    "art": "art image picture artwork illustration img photo pic bild imagen imagem immagine afbeelding kuva obraz "
    "картинка изображение 画像 图片 圖片 이미지 תמונה صورة",
    "icon": "icon symbol icone icono icona symbole simbolo ikona иконка アイコン 图标",
    "color": "color colour farbe couleur colore cor kleur kolor цвет 色 颜色",
    "text": "text rules_text card_text rules effect ability description body action texte effet texto efecto efeito "
    "testo effetto tekst teksti effekt wirkung beschreibung descripcion descricao descrizione opis текст эффект "
    "описание κειμενο テキスト 効果 説明 效果 描述 文本 효과 설명 טקסט תיאור النص نص الوصف",
    "flavor": "flavor flavour flavor_text flavour_text flavortext flavourtext quote lore fluff ambiance citation zitat "
    "cita フレーバー",
}


def find_roles(table: DataTable) -> dict[str, Column]:
    """Each role that some column plays. No column plays two."""
    columns = [column for column in table.columns if column != table.count_column and not column.private]
    free = {without_accents(column.name): column for column in reversed(columns)}
    roles = {}
    for role, headers in HEADERS.items():
        if name := next((name for name in without_accents(headers).split() if name in free), None):
            roles[role] = free.pop(name)

    def guess(role: str, fits: Callable[[Sequence[Value]], bool]) -> None:
        for column in columns:
            if role not in roles and column not in roles.values():
                cells = [row.values[column.name] for row in table.rows if row.values[column.name] is not BLANK]
                if cells and fits(cells):
                    roles[role] = column
                    return

    def named(cells: Sequence[Value]) -> bool:
        words = {cell for cell in cells if isinstance(cell, str) and len(cell) <= 80 and not cell.endswith(".")}
        return len(words) >= 0.8 * len(table.rows)

    guess("art", lambda cells: sum(bool(PICTURE_NAME.fullmatch(str(cell))) for cell in cells) >= 0.8 * len(cells))
    guess("name", named)
    guess("text", lambda cells: sum(len(str(cell)) for cell in cells) > 25 * len(cells))
    return roles
