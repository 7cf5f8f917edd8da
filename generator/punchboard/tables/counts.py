"""Which column says how many copies of a row to print, and what each of its cells says."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise

from punchboard.diagnostics import Place, Problem, Report, listing, quote, suggest
from punchboard.language.values import BLANK, Real, Value, Whole, variable_name, without_accents
from punchboard.tables.draft import TableDraft
from punchboard.tables.model import MAX_COPIES, Column, TableOptions
from punchboard.tables.options import setting

ColumnCells = Mapping[Column, Sequence[Value]]


@lru_cache(maxsize=4096)
def bare(header: str) -> str:
    """Strip a header of case, accents and signs, so that it can be compared with lists of words."""
    return without_accents(variable_name(header.replace("#", " number ")))


def _words(text: str) -> list[str]:
    return [bare(word) for word in text.split()]


# These headers always mean a count. Where a table has several, the earliest here wins.
_SURE = _words(
    "copies qty quantity count copy_count cardcount numcopies quantities counts qnty qnt quant qte qtd qtde qta "
    "anzahl anz stückzahl kartenanzahl stück stk exemplare kopien quantité exemplaires cantidad cant copias "
    "ejemplares quantidade quantità copie quantitat aantal exemplaren antal antall määrä lukumäärä kpl ilość sztuk "
    "kopie počet množství darab darabszám mennyiség cantitate adet miktar količina jumlah số_lượng количество "
    "кол-во колво копии копий кількість ποσότητα αντίτυπα 枚数 数量 個数 部数 數量 张数 張數 "
    "份数 份數 수량 매수 개수 장수 "
    "כמות עותקים الكمية كمية تعداد मात्रा จำนวน"
)
# These mean a count unless the cells say otherwise: Nombre is also Spanish for name, and an amount can be money.
_LIKELY = _words("amount amt nombre nb nbre menge hoeveelheid liczba pcs frequency freq 数 數 عدد العدد")
# These headers mean a count too, where no other does. Spaces in them do not matter.
_RARER = re.compile(
    r"dup(?:s|es?|lications?|licates?)?|cnt|multiplicity|occurrences|howmany|(?:number|num|no|nb|nr|n)(?:of)?(?:cards|copies)"
    r"|(?:deck|print|cards?|total)(?:count|copies|qty|quantity|amount)|(?:count|copies|qty|quantity|amount|number|num)"
    r"(?:(?:in|per)(?:the)?(?:deck|box|game|set|pack)|toprint|needed)|inbox|toprint|exemplars?|repeticiones|repeticoes"
)
# These head a card's own number as often as a count.
_DOUBTFUL = _words("number num no n nr numero zahl x copy total cards")
_SOMETIMES = _words("repeat repeats repetitions times multiples instances prints")
_NEVER = _words("id cost mana price attack power strength health hp life toughness defense defence damage level rank")
_OF_CARDS = set(_words("card cards deck print karten carte cartes cartas kaarten kart карт tiles tokens pieces"))
_FILLERS = _OF_CARDS | set(_words("of in per to the total de d di der im en du van"))
# After a word for a count, these say "in the deck" in other languages.
_IN_THE_DECK = _FILLERS | set(
    _words(
        "box game set pack stapel spiel pro je dans le la par paquet jeu pioche boîte el por mazo baraja juego no na "
        "do baralho jogo nel mazzo gioco het spel w talii grze v balíčku karet в колоде игре"
    )
)
_TIMES = re.compile(r"[x×*]\s?(\d{1,15})|(\d{1,15})\s?(?:[x×枚张張장]|pcs\.?|copy|copies)", re.IGNORECASE)
_LARGE_AMOUNT = 100


def _keyword(header: str) -> str:
    """Return the word that matters in a header, such as `copies` in `# of copies`."""
    name = bare(header)
    words = [word for word in name.split("_") if word not in _FILLERS]
    if name in _SURE or not words:
        return "count" if name in ("in_deck", "cards_in_deck", "per_deck") else name
    if words[0] in _DOUBTFUL + _LIKELY and words[0] != "copy":
        # "Number of cards" is a count, where "Card number" is not.
        if len(words) == 1 and name.startswith(words[0] + "_") and _OF_CARDS.intersection(name.split("_")):
            return "count"
        if len(words) == 2 and words[1] in _SURE:
            return words[1]
    if len(words) == 2 and words[0] in _SURE and words[1] in ("pcs", "x", "number", "s"):
        return words[0]
    return name if words[0] in _DOUBTFUL else "_".join(words)


def is_count_header(header: str) -> bool:
    return _keyword(header) in _SURE + _LIKELY


def may_head_counts(header: str) -> bool:
    return is_count_header(header) or _is_rarer_header(header)


def _is_rarer_header(header: str) -> bool:
    words = bare(header).split("_")
    telling = [word for word in words if word not in _IN_THE_DECK]
    in_the_deck = len(words) > 1 and telling == words[:1] and words[0] in _SURE + _LIKELY
    return in_the_deck or bool(_RARER.fullmatch("".join(words)))


def _copies(value: Value) -> int | None:
    if value is BLANK:
        return 1
    if isinstance(value, Whole):
        return int(value) if value >= 0 and "%" not in value.text else None
    times = _TIMES.fullmatch(value) if isinstance(value, str) else None
    return int(times[1] or times[2]) if times else None


def _share_of_counts(cells: Sequence[Value]) -> float:
    sample = list(islice((value for value in cells if value is not BLANK), 200))
    return sum(_copies(value) is not None for value in sample) / (len(sample) or 1)


def _is_numbering(cells: Sequence[Value]) -> bool:
    """Tell whether the column runs upward as serial numbers or ranks do."""
    numbers = [value for value in cells if isinstance(value, Whole)]
    steps = [after - before for before, after in pairwise(numbers)]
    if any(len(value.text) > 1 and value.text[0] == "0" for value in numbers):
        return True
    return all(step > 0 for step in steps) or steps.count(1) > len(steps) / 2


def _named(draft: TableDraft, wanted: str, options: TableOptions) -> Column | None:
    tests = (
        lambda column: column.header == wanted,
        lambda column: column.name == variable_name(wanted),
        lambda column: column.header and bare(column.header) == bare(wanted),
    )
    for test in tests:
        if column := next(filter(test, draft.columns), None):
            return column
    if wanted.strip().lower() == "none":
        return None
    if column := next((column for column in draft.columns if column.letter == wanted), None):
        return column
    hint = suggest(wanted, map(_label, draft.columns), "columns")
    message = f"no column {quote(wanted)} in {draft.file}"
    raise Problem("unknown-column", message, options.place or Place(draft.file), hint)


def _label(column: Column) -> str:
    return column.header if column.name == variable_name(column.header) or column.header == "#" else column.name


def find_count_column(
    draft: TableDraft, cells: ColumnCells, report: Report, options: TableOptions | None
) -> Column | None:
    """Choose the count column, and note any guess. A list in game.yaml has no `options`, and gets no notes."""
    place = Place(draft.file)
    if options and options.count is not None:
        return _named(draft, options.count, options)
    keywords = {column: _keyword(column.header) for column in draft.columns if not column.aside}
    found = sorted((column for column in keywords if keywords[column] in _SURE), key=lambda c: _SURE.index(keywords[c]))
    found = [column for column in found if _share_of_counts(cells[column])] or found
    found = found or [
        column
        for column, keyword in keywords.items()
        if options
        and keyword in _LIKELY
        and _share_of_counts(cells[column]) >= 0.5
        and all((_copies(value) or 0) < _LARGE_AMOUNT and "$" not in str(value) for value in cells[column])
    ]
    if options is None:
        return found[0] if found else None
    if not found and not options.cautious:
        first = draft.columns[0] if any(column.header for column in draft.columns) else None
        found = [column for column in keywords if _holds_counts(column, cells[column], column is first)]
    if not found:
        _explain_no_count({column: cells[column] for column in keywords}, keywords, place, report, options)
        return None
    chosen, name = found[0], quote(_label(found[0]))
    if rivals := [
        column for column in found[1:] if list(map(_copies, cells[column])) != list(map(_copies, cells[chosen]))
    ]:
        names = listing(quote(_label(column)) for column in (chosen, *rivals))
        hint = f"choose one, as with {setting(options, 'count', _label(rivals[0]))}"
        report.warn("unclear-count", f"{names} could each give the number of copies; {name} is used", place, hint)
    else:
        hint = f"if it means something else, use {setting(options, 'count', 'none')}"
        sure = keywords[chosen] in _SURE
        report.note("count-column", f"the column {name} gives the number of copies", place, None if sure else hint)
    return chosen


def _holds_counts(column: Column, cells: Sequence[Value], is_first: bool) -> bool:
    """Tell whether a column without a usual header is a count all the same.

    It is so under a rarer header. So is a first column of `3x` and `1x`, or one with no header whose numbers repeat
    and go up and down, as those of rows, ranks and sets do not.
    """
    if _is_rarer_header(column.header):
        return _share_of_counts(cells) >= 0.5
    if not is_first or not cells or _keyword(column.header) not in ("", *_DOUBTFUL):
        return False
    if all(isinstance(cell, str) and _TIMES.fullmatch(cell) for cell in cells):
        return True
    numbers = [int(cell) for cell in cells if isinstance(cell, Whole) and 0 < cell < _LARGE_AMOUNT]
    if column.header or len(numbers) < len(cells) or _is_numbering(cells):
        return False
    return len(set(numbers)) < len(numbers) and numbers != sorted(numbers)


def _explain_no_count(
    cells: ColumnCells, keywords: Mapping[Column, str], place: Place, report: Report, options: TableOptions
) -> None:
    candidates = [
        column
        for column, values in cells.items()
        if all((copies := _copies(value)) is not None and copies <= MAX_COPIES for value in values)
        and any(value is not BLANK for value in values)
    ]
    candidates.sort(key=lambda column: _is_numbering(cells[column]) and len(cells[column]) > 2)
    for column in candidates:
        keyword, name = keywords[column], _label(column)
        leads_unlabelled = not column.header and column is next(iter(cells))
        if not any(keywords.values()):  # without any headers, numbers come first in a list of ranks too
            leads_unlabelled &= len(cells) > 2 and len(set(cells[column])) < len(cells[column])
        newly_doubtful = not options.cautious and (keyword in _SOMETIMES or leads_unlabelled)
        if set(keyword.split("_")) & set(_SURE) - {"count"} or (
            (keyword in _DOUBTFUL + _LIKELY or newly_doubtful) and not _is_numbering(cells[column])
        ):
            message = f"the column {quote(name)} may or may not be a number of copies; each row prints once"
            hint = f"if it is, use {setting(options, 'count', name)}; if not, {setting(options, 'count', 'none')}"
            report.warn("unclear-count", message, place, hint)
            return
    if candidates := [column for column in candidates if keywords[column] not in _NEVER]:
        names = listing((quote(_label(column)) for column in candidates[:8]), "or")
        hint = f"if {names} gives the number of copies, name it with {setting(options, 'count', 'COLUMN')}"
    elif options.place:
        return
    else:
        hint = "for more copies, add a column headed Count, or name one with --count COLUMN"
    report.note("no-count-column", "no count column was found, so each row prints once", place, hint)


def read_counts(draft: TableDraft, column: Column | None, table: ColumnCells, report: Report) -> list[int]:
    cells: list[Value] = list(table[column]) if column else [BLANK] * len(draft.places)
    columns = [column] * len(cells)
    # A stacked table has its count, if it has one, under its own header.
    for index, labels in draft.labels.items():
        if not column or labels[column.name] != column.header:
            own = next((other for other in table if _keyword(labels[other.name]) in _SURE), None)
            columns[index], cells[index] = own, table[own][index] if own else BLANK
    if column and (empty := draft.empty_formulas.get(column.name)) and not report.failed:
        rows = listing((draft.places[index].line for index in empty), most=9)
        message = f"the count's formula gives nothing in row{'s' * (len(empty) > 1)} {rows}, which is taken as 1 copy"
        hint = 'to leave a row out, make the formula give 0 in place of ""'
        report.warn("unclear-count", message, draft.place_of(empty[0], column), hint)
    # Cells with the same text share one value, so each is worked out once.
    known = {key: _copies(value) for key, value in dict(zip(map(id, cells), cells, strict=True)).items()}
    counts = []
    for index, value in enumerate(cells):
        copies = known[id(value)]
        if copies is None and (column := columns[index]):
            shown = quote(value)
            if isinstance(value, Real) and _TIMES.fullmatch(f"x{value}"):
                shown = f"{shown} (really {float(value):g})"
            hint = "write a whole number: 0 leaves the row out, and an empty cell means 1"
            report.error("bad-count", f"{shown} is not a number of copies", draft.place_of(index, column), hint)
        elif copies and copies > MAX_COPIES and (column := columns[index]):
            message = f"{copies:,} copies are too many; the most is {MAX_COPIES:,}"
            report.error("bad-count", message, draft.place_of(index, column), "print fewer, several times over")
        counts.append(1 if copies is None or copies > MAX_COPIES else copies)
    return counts
