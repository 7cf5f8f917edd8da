"""What cells mean: numbers in any country's spelling, columns of yes and no, and text."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from punchboard.diagnostics import Report, quote
from punchboard.language.values import BLANK, Flag, Text, Value, number, show
from punchboard.tables.draft import RawCell, TableDraft
from punchboard.tables.model import TableOptions
from punchboard.tables.options import setting

_YES = (
    "yes true ja wahr waar oui vrai sí si sì verdadero vero sim verdadeiro tak prawda ano pravda kyllä tosi sant igen "
)
_YES += "evet doğru да истина так ναι はい 是 真 예 네 כן نعم ✓ ✔ ☑ ✅"
_NO = "no false nein falsch nee onwaar non faux falso não nao nie fałsz ne nepravda ei epätosi nej nei falskt nem "
_NO += "hayır yanlış нет ложь ні όχι いいえ 否 假 아니오 아니요 לא لا ✗ ✘ ☐ ❌"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_SPREADSHEET_ERROR = re.compile(
    r"#(?:(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|VALEUR|¡REF|¡VALOR) ?!|(?:NAME|NOM) ?\?|N/A|NV)"
    r"|Err:5\d\d"
)
INVISIBLE = "\ufeff\u200b\u2060"

_NUMBER_START = re.compile(r"\W{0,4}\d")
_NUMBER = re.compile(
    r"(?P<sign>[-+−–]?)(?:[$€£¥₹₽₩]\s?(?P<late_sign>[-−]?))?(?P<digits>[.,]?\d(?:[\d.,'’\s]{0,32}\d)?)"
    r"(?P<exponent>[eE][-+]\d\d?)?(?:\s?(?:(?P<percent>%)|[$€£¥₹₽₩]))?"
)
_DIGITS = {
    mark: re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[{other}'’ \xa0\u202f\u2009])(?:\d{{3}}(?P=gap))*\d{{3}}"
        rf"|[1-9]\d?,(?:\d\d,)+\d{{3}})(?:[{mark}](?P<fraction>\d+))?"
    )
    for mark, other in (".,", ",.")
}
_NARROW = str.maketrans("．，＋－％＄￥٫٬٪", ".,+-%$¥.,%")
_MOST_DIGITS = 15
"""A float would change a number with more digits, which is a code of some kind anyway."""


class _Readings(NamedTuple):
    """A cell has one value if the decimal mark is a point, and another if it is a comma."""

    point: float | None
    comma: float | None

    def under(self, mark: str) -> float | None:
        return self.point if mark == "." else self.comma


def tidy(text: str) -> str:
    """Strip a cell's outer space, make its line breaks alike, and compose its accents."""
    if "\r" in text or "\v" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\v", "\n")
    if text.isascii():
        return text.strip()
    return unicodedata.normalize("NFC", text).strip().strip(INVISIBLE).strip()


def is_number(raw: RawCell) -> bool:
    return not isinstance(raw, str) or _readings(raw) is not None


def amount_of(raw: RawCell) -> float | None:
    """Return the number that a cell most likely stands for, before its column has settled the decimal mark."""
    if not isinstance(raw, str):
        return float(raw)
    readings = _readings(raw)
    return readings and (readings.comma if readings.point is None else readings.point)


def is_spreadsheet_error(raw: RawCell) -> bool:
    return isinstance(raw, str) and bool(_SPREADSHEET_ERROR.fullmatch(raw))


def is_yes_and_no(texts: Collection[str]) -> bool:
    """Tell whether a column's distinct texts are those of checkboxes."""
    return _flags(texts) is not None


def _readings(text: str) -> _Readings | None:
    if text.isdecimal() and len(text) <= _MOST_DIGITS:
        return _Readings(int(text), int(text))
    if not (parts := _NUMBER.fullmatch(text if text.isascii() else text.translate(_NARROW))):
        return None
    readings = _Readings(_amount(parts, "."), _amount(parts, ","))
    return None if readings == (None, None) else readings


def _amount(parts: re.Match[str], mark: str) -> float | None:
    digits = _DIGITS[mark].fullmatch(parts["digits"])
    if not digits or len(whole := re.sub(r"\D", "", digits["whole"])) > _MOST_DIGITS:
        return None
    exponent = int((parts["exponent"] or "e0")[1:]) - (2 if parts["percent"] else 0)
    amount = float(f"{whole or 0}.{digits['fraction'] or 0}e{exponent}")
    return -amount if parts["sign"].strip("+") or parts["late_sign"] else amount


def _marks_shown(numbers: Collection[_Readings]) -> set[str]:
    """Return the decimal marks that some cell proves, as `1,5` does and `1,234` does not."""
    return {"," if point is None else "." for point, comma in numbers if point is None or comma is None}


def _flags(texts: Collection[str]) -> dict[str, Value] | None:
    filled = [text for text in texts if text != ""]
    if not filled or len(filled) > 12:
        return None
    words = {text: text.lower().rstrip("\ufe0f") for text in filled}
    # Letters alone could be ranks or compass points, so both must be there.
    truths = {"y": True, "n": False} if set(words.values()) == {"y", "n"} else _TRUTHS
    if not all(word in truths for word in words.values()):
        return None
    return {"": BLANK, **{text: Flag(text, truths[word]) for text, word in words.items()}}


def read_cells(draft: TableDraft, report: Report, options: TableOptions | None) -> list[list[Value]]:
    """Turn the draft's cells into values, column by column. Each distinct text is looked at once."""
    unread = [[raw for raw in cells if type(raw) is str] for cells in draft.cells]
    texts = [dict.fromkeys(column) for column in unread]
    numbers = [
        {text: found for text in filter(_NUMBER_START.match, column) if (found := _readings(text))} for column in texts
    ]
    marks = [_marks_shown(column.values()) for column in numbers]
    marks_in_file = set().union(*marks)
    given = options.decimal if options else None
    table: list[list[Value]] = []
    for position, cells in enumerate(draft.cells):
        shown = marks[position] or marks_in_file
        mark = given or (next(iter(shown)) if len(shown) == 1 else None)
        if mark is None:
            mark = draft.usual_decimal
            _warn_of_unclear_number(draft, position, numbers[position], report, options)
        values = _flags(texts[position]) if len(unread[position]) == len(cells) else None
        if values is None:
            values = dict(zip(texts[position], map(Text, texts[position]), strict=True))
            values[""] = BLANK
            for text, readings in numbers[position].items():
                amount = readings.under(mark)
                if amount is None and not given:
                    amount = readings.under("," if mark == "." else ".")
                if amount is not None:
                    values[text] = number(amount, text)
        table.append([values[raw] if type(raw) is str else raw for raw in cells])  # type: ignore[misc]
        _warn_of_errors(draft, position, set(filter(_SPREADSHEET_ERROR.fullmatch, texts[position])), report)
    return table


def _warn_of_unclear_number(
    draft: TableDraft, position: int, numbers: dict[str, _Readings], report: Report, options: TableOptions | None
) -> None:
    for text, (point, comma) in numbers.items():
        if point is not None and comma is not None and point != comma:
            index = next(index for index, raw in enumerate(draft.cells[position]) if type(raw) is str and raw == text)
            used, other = (point, comma) if draft.usual_decimal == "." else (comma, point)
            marks = ("point", "comma") if draft.usual_decimal == "." else ("comma", "point")
            message = f"{quote(text)} could be {show(used)} or {show(other)}; it counts as {show(used)}"
            hint = f"write {show(used)} or {show(other)}"
            if options:
                usual, unusual = (setting(options, "decimal", mark) for mark in marks)
                hint = f"confirm that with {usual}, or make it {show(other)} with {unusual}"
            report.warn("unclear-number", message, draft.place_of(index, draft.columns[position]), hint)
            return


def _warn_of_errors(draft: TableDraft, position: int, errors: set[str], report: Report) -> None:
    if not errors:
        return
    for index, raw in enumerate(draft.cells[position]):
        if raw in errors:
            place = draft.place_of(index, draft.columns[position])
            report.warn("formula-error", f"this cell's formula gives {raw}", place, "mend it in the spreadsheet")
