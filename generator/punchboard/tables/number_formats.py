"""A number as a workbook shows it, from its format code: `0%`, `#,##0.00 "gold"`, `# ?/?`."""

import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from punchboard.tables.date_formats import format_date

MAX_FORMAT_LENGTH = 255

# Excel shows 14 and 22 in the reader's own country's order, which the file does not record.
BUILT_IN_FORMATS = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    5: "$#,##0;($#,##0)",
    6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)",
    8: "$#,##0.00;($#,##0.00)",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    14: "yyyy-mm-dd",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys((37, 38, 41), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40, 43), "#,##0.00;(#,##0.00)"),
    42: "$#,##0;$(#,##0)",
    44: "$#,##0.00;$(#,##0.00)",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
    48: "##0.0E+0",
}

_TOKEN = re.compile(r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?[0-9]+(?:\.[0-9]+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_LITERAL = "\0"
_FRACTION = re.compile(r"(?:(?P<whole>[#0?,]+)(?P<gap>[ \0]+))?[#0?]+/(?P<below>[1-9][0-9]*|[#0?]+)")
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)


class _Section(NamedTuple):
    pattern: str
    """The pattern has `_LITERAL` in place of each piece of quoted text, and `@` in place of General."""
    literals: list[str]
    condition: re.Match[str] | None


@lru_cache(maxsize=256)
def _sections(code: str) -> list[_Section]:
    # A last section with @ in it is for text.
    code = re.sub(r';[^;"]*@[^;"]*$', "", code)
    sections = []
    literals: list[str] = []
    pattern, condition = "", None
    for token in [*_TOKEN.findall(code if 0 < len(code) <= MAX_FORMAT_LENGTH else "@"), ";"]:
        if token == ";":
            sections.append(_Section(pattern, literals, condition))
            pattern, literals, condition = "", [], None
        elif token.lower() == "general":
            pattern += "@"
        elif len(token) == 1 or re.fullmatch(r"\[(?:h+|m+|s+)\]", token, re.IGNORECASE):
            pattern += token.strip(_LITERAL)
        elif token[0] in '"\\' or token.startswith("[$"):
            pattern += _LITERAL
            currency = token[2:-1].partition("-")[0]
            literals.append({"[": currency, '"': token.strip('"')}.get(token[0], token[1:]))
        else:
            condition = _CONDITION.fullmatch(token) or condition
    return sections


def _is_date(pattern: str) -> bool:
    return bool(re.search("[ymdhs]", pattern, re.IGNORECASE)) and not re.search("[#?@]|(?<![.0])0", pattern)


def is_date_format(code: str) -> bool:
    return _is_date(_sections(code)[0].pattern)


def _choose(amount: float, sections: list[_Section]) -> tuple[_Section, bool]:
    """Return the format's section for this number, and whether a minus sign must be added to it."""
    if any(section.condition for section in sections):
        for section in sections:
            if not (test := section.condition) or _COMPARISONS[test[1]](amount, float(test[2])):
                only_negatives = test and test[1][0] == "<" and test[1] != "<>" and float(test[2]) <= 0
                return section, amount < 0 and not only_negatives
        return _Section("@", [], None), amount < 0
    if amount < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if amount == 0 and len(sections) > 2 else 0], amount < 0


def format_number(amount: float, code: str, decimal: str = ".") -> str:
    """Write the number as its format says. A date that no calendar has raises `ValueError` or `OverflowError`."""
    if code.upper() == "BOOLEAN":
        return "TRUE" if amount else "FALSE"
    section, minus = _choose(amount, _sections(code))
    pattern, size = section.pattern, Decimal(repr(abs(amount)))
    if _is_date(pattern):
        text = format_date(amount, pattern)
    else:
        size = size.scaleb(2 * pattern.count("%"))
        if "@" in pattern:
            text = pattern.replace("@", _general(float(size)))
        elif fraction := _FRACTION.search(pattern):
            text = pattern[: fraction.start()] + _fraction(size, fraction) + pattern[fraction.end() :]
        else:
            text = _digits(size, pattern)
        if decimal == ",":
            text = text.translate(str.maketrans(".,", ",."))
        if minus and (re.search("[1-9]", text) or not re.search("[0#?]", pattern)):
            text = "-" + text
    literals = iter(section.literals)
    return re.sub(_LITERAL, lambda _: next(literals), text).strip()


def _general(size: float) -> str:
    if size >= 1e15 or 0 < size < 1e-9:
        return f"{size:.6G}"
    return f"{size:.0f}" if size >= 1e9 and size.is_integer() else f"{Decimal(f'{size:.10g}'):f}"


def _fraction(size: Decimal, parts: re.Match[str]) -> str:
    whole = int(size) if parts["whole"] else 0
    if parts["below"][0] in "123456789":
        below = int(parts["below"])
        above = int(((size - whole) * below).to_integral_value(ROUND_HALF_UP))
    else:
        above, below = Fraction(size - whole).limit_denominator(10 ** len(parts["below"]) - 1).as_integer_ratio()
    if not parts["whole"]:
        return f"{above}/{below}"
    # The gap may be quoted text, which must keep its turn among the literals.
    if above in (0, below):
        return f"{whole + above // below}{parts['gap']}"
    return f"{whole or ''}{parts['gap']}{above}/{below}"


def _digits(size: Decimal, pattern: str) -> str:
    if scientific := re.fullmatch(r"(.*?[0#?.])([eE])([-+])([0#]+)(.*)", pattern, re.DOTALL):
        mantissa, letter, sign, slots, rest = scientific.groups()
        step, _, decimals = (len(re.findall("[0#?]", part)) for part in mantissa.partition("."))
        rounded = Context(prec=decimals + 1, rounding=ROUND_HALF_UP).plus(size) if step < 2 else size
        power = rounded.adjusted() // (step or 1) * (step or 1) if size else 0
        exponent = f"{'-' if power < 0 else sign.strip('-')}{abs(power):0{len(slots)}}"
        return _digits(size.scaleb(-power), mantissa) + letter + exponent + rest
    # A comma between digits groups thousands; one after them divides by a thousand.
    grouped = bool(re.search("[0#?],+[0#?]", pattern))
    size = size.scaleb(-3 * sum(map(len, re.findall("(?<=[0#?]),+(?![0#?,])", pattern))))
    before, point, after = re.sub("(?<=[0#?]),+", "", pattern).partition(".")
    places = len(re.findall("[0#?]", after))
    whole, _, fraction = f"{_EXACT.quantize(size, Decimal(1).scaleb(-places)):f}".partition(".")
    digits = iter(fraction.rstrip("0"))
    after = re.sub("[0#?]", lambda slot: next(digits, "0" if slot[0] == "0" else ""), after)
    if places and not re.search("[0#?]", before):
        before += "#"
    return _whole_part(whole.lstrip("0"), before, grouped) + point + after


def _whole_part(digits: str, pattern: str, grouped: bool) -> str:
    """Fill the slots from the right. The first slot takes all the digits that are left."""
    slots = re.findall("[0#?]", pattern)
    digits = digits.zfill(len("".join(slots).lstrip("#?")))
    if grouped:
        digits = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", digits)
    padded = [""] * (len(slots) - len(digits)) + list(digits)
    spare = len(padded) - len(slots) + 1
    fills = iter(["".join(padded[:spare]), *padded[spare:]])
    return re.sub("[0#?]", lambda _: next(fills), pattern)
