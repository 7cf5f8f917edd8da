"""Which row holds the headers, if any does."""

import re
from collections.abc import Sequence
from functools import lru_cache

from punchboard.files.picture_index import PICTURE_NAME
from punchboard.tables.cells import is_number
from punchboard.tables.counts import bare, is_count_header
from punchboard.tables.draft import RawCell

RawRows = Sequence[Sequence[RawCell]]

HEADER_SEARCH_ROWS = 20

# These words head columns, and are seldom what a card says. "Attack" and "Action" are both, so they are not here.
_WORDS = frozenset(
    map(
        bare,
        """id name names title card cardname type kind category class faction suit rank cost price value points text
        effect ability description rules flavor flavour art image picture icon color colour rarity notes word words
        question questions answer prompt prompts clue term definition front back label item role number
        nom titre carte texte effet coût valeur couleur catégorie icône mot mots réponse
        titel karte kartenname typ kategorie kosten wert punkte effekt beschreibung bild farbe wort begriff
        frage antwort
        título carta tipo categoría coste costo valor puntos texto efecto descripción imagen palabra pregunta respuesta
        nome titolo testo effetto descrizione immagine parola domanda custo efeito descrição imagem palavra pergunta
        naam soort tekst omschrijving woord vraag namn navn nimi teksti tyyppi nazwa opis koszt rodzaj název név isim
        имя название назва тип текст описание эффект стоимость цена слово вопрос όνομα κείμενο τύπος
        名前 名称 カード名 種類 タイプ コスト テキスト 効果 説明 名字 名稱 类型 類型 费用 效果 描述
        이름 유형 비용 효과 설명
        שם סוג טקסט תיאור الاسم اسم النوع النص الوصف""".split(),  # noqa: SIM905
    )
)
_BEFORE_A_WORD = ("card", "rules", "flavor", "flavour", "mana", "victory", "hit", "item", "tile", "token")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PHRASE = r"(?:name|type|nombre|nom|nome|tipo|numero|texto?|texte|titre|titulo)_(?:of|del?|d[aoiu]|des?)_\w+"
"""A header such as "Nombre del Héroe" has this form, but so may a card's name."""
_LONGEST_HEADER = 50


def filled(row: Sequence[RawCell]) -> list[RawCell]:
    return [cell for cell in row if cell != ""]


def is_label(cell: RawCell) -> bool:
    """Tell whether a cell could head a column: it is short, and neither a number, a sentence nor a file's name."""
    text = str(cell)
    return len(text) <= _LONGEST_HEADER and not (is_number(cell) or _is_sentence(text) or PICTURE_NAME.fullmatch(text))


def header_words(row: Sequence[RawCell]) -> int:
    """Count the different cells that are usual names for columns."""
    cells = {cell for cell in row[:200] if isinstance(cell, str) and 0 < len(cell) <= _LONGEST_HEADER}
    return sum(map(_is_header_word, cells))


@lru_cache(maxsize=1024)
def _is_header_word(cell: str) -> bool:
    first, _, rest = bare(_HUMP.sub(" ", cell)).partition("_")
    return bare(cell) in _WORDS or (first in _BEFORE_A_WORD and rest in _WORDS) or is_count_header(cell)


def find_header(rows: RawRows, numbers: Sequence[int]) -> tuple[int | None, bool]:
    """Return the index of the row of headers (None if there is none), and whether that answer is a sure one."""
    sizes = [len(filled(row)) for row in rows]
    if _is_plain_list(rows, sizes):
        return _header_of_list(rows, numbers), True
    best = _likeliest_row(rows, numbers, sizes)
    words = header_words(rows[best])
    labels, alike = _evidence(rows[best], rows[best + 1 :])
    if words > 1 or labels > alike or (words and not alike):
        return best, True
    first, *others = filled(rows[best])
    if header_words([first]):
        # Role, 5, 6, 7 heads a column for each player count.
        return best, _count_upward(others)
    if best > 0 and header_words(rows[0]) and (alike or not labels):
        return 0, True
    if _has_phrase(rows[best]) and all(map(is_label, filled(rows[best]))):
        # Another table below, which starts in the same way, settles it.
        return best, any(_has_phrase(row) and row[0] == rows[best][0] for row in rows[best + 2 :])
    if labels < alike:
        return None, True
    return best, labels > 0


def _has_phrase(row: Sequence[RawCell]) -> bool:
    return any(re.fullmatch(_PHRASE, bare(str(cell))) for cell in row[:200] if is_label(cell))


def _is_plain_list(rows: RawRows, sizes: Sequence[int]) -> bool:
    """Tell whether the table is a single column, with at most some stray cells beside it."""
    if max(sizes[: HEADER_SEARCH_ROWS + 1]) == 1:
        return True
    return sizes.count(1) > 3 * len(sizes) / 4 and header_words(rows[0]) > 0


def _likeliest_row(rows: RawRows, numbers: Sequence[int], sizes: Sequence[int]) -> int:
    """Choose the first row of several cells, unless a later one has more header words and only notes above it.

    Notes such as "Version, 3", or labels over groups of columns, may stand above the headers.
    """
    best = next(index for index, size in enumerate(sizes) if size > 1)
    most = header_words(rows[best])
    for index in range(best + 1, min(len(rows), HEADER_SEARCH_ROWS)):
        words = header_words(rows[index])
        if index == best + 1 and words > most and _has_labels_above(rows[index], rows[best]):
            best, most = index, words
        if words <= max(most, 1):
            continue
        if most > 1 and sum(size > 2 for size in sizes[best + 1 : index]) > 2:
            break  # The rows between are designs, so this one heads another table.
        widest_above = max(sizes[:index])
        after_gap = numbers[index] - numbers[index - 1] > 1
        below_short_notes = widest_above == 2 and index < 4
        if sizes[index] > widest_above or (most == 0 and (after_gap or below_short_notes)):
            best, most = index, words
    return best


def _has_labels_above(row: Sequence[RawCell], above: Sequence[RawCell]) -> bool:
    """Tell whether a row is like `Name, Wood, Ore`, below `, Cost,`."""
    cells = filled(row)
    return above[0] == "" and len(cells) > len(filled(above)) + 1 and all(map(is_label, cells))


def _count_upward(cells: Sequence[RawCell]) -> bool:
    numbers = [int(cell) for cell in map(str, cells) if cell.isdecimal() and len(cell) < 5]
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _header_of_list(rows: RawRows, numbers: Sequence[int]) -> int | None:
    if len(rows) > 2 and numbers[1] - numbers[0] > 1 and numbers[2] - numbers[1] == 1 and header_words(rows[1]):
        return 1
    [first, *_], *rest = map(filled, rows)
    over_numbers = len(rest) > 1 and not is_number(first) and all(is_number(row[0]) for row in rest)
    return 0 if header_words(rows[0]) or over_numbers else None


def _evidence(row: Sequence[RawCell], below: RawRows) -> tuple[float, float]:
    """Score how much the row's cells look like labels for their columns, and how much like the cells below them."""
    labels = alike = 0.0
    for position, cell in enumerate(row[:200]):
        column = [other[position] for other in below if position < len(other) and other[position] != ""]
        text = str(cell)
        if not text or not column:
            continue
        if sum(map(is_number, column)) > len(column) / 2:
            # Player counts and years head columns too, so a number says less than a word does.
            labels, alike = (labels, alike + 1) if is_number(cell) else (labels + 3, alike)
        elif cell in column or PICTURE_NAME.fullmatch(text) or len(text) > _LONGEST_HEADER or _is_sentence(text):
            alike += 1
        elif (
            sum(_is_sentence(str(other)) or bool(PICTURE_NAME.fullmatch(str(other))) for other in column)
            > len(column) / 2
        ):
            labels += 0.5
    return labels, alike


def _is_sentence(text: str) -> bool:
    return text.endswith("。") or (text.endswith((".", "!", "?")) and " " in text)
