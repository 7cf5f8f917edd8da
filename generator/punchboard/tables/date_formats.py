"""Dates and times as a workbook shows them. A workbook keeps them as a number of days."""

import re
from datetime import datetime, timedelta

DAY_ZERO = datetime(1899, 12, 30)
DAYS_TO_1904 = 1462

# The `calendar` module is not used, since its names follow the machine's language.
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_PART = re.compile(r"am/pm|a/p|\[(?:h+|m+|s+)\]|y+|m+|d+|h+|s+|(?<=s)\.0+", re.IGNORECASE)
_SECONDS = {"h": 3600, "m": 60, "s": 1}


def format_date(days: float, pattern: str) -> str:
    parts = [part.lower() for part in _PART.findall(pattern)]
    places = min(max((len(part) - 1 for part in parts if part[0] == "."), default=0), 6)
    seconds = round(days * 86400, places)
    # Excel believes that 1900 was a leap year.
    moment = DAY_ZERO + timedelta(days=1 <= days < 60, seconds=seconds)
    twelve_hours = any(part[0] == "a" for part in parts)
    texts = []
    for before, part, after in zip(["", *parts], parts, [*parts[1:], ""], strict=False):
        minutes = "h" in before or "s" in after
        if part[0] == "[":
            texts.append(f"{int(seconds / _SECONDS[part[1]]):0{len(part) - 2}}")
        elif part[0] == ".":
            texts.append(f".{moment.microsecond:06}"[: len(part)])
        elif part[0] == "a":
            texts.append(part.upper().split("/")[moment.hour >= 12])
        else:
            texts.append(_field(moment, part, minutes, twelve_hours))
    remaining = iter(texts)
    return _PART.sub(lambda _: next(remaining), pattern)


def _field(moment: datetime, part: str, minutes: bool, twelve_hours: bool) -> str:
    letter, length = part[0], len(part)
    if letter == "y":
        return f"{moment.year:04}"[-4 if length > 2 else -2 :]
    if letter in "md" and length > 2:
        name = _MONTHS.split()[moment.month - 1] if letter == "m" else _DAYS.split()[moment.weekday()]
        return name[: {"mmm": 3, "ddd": 3, "mmmmm": 1}.get(part)]
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    amount = {"m": moment.minute if minutes else moment.month, "d": moment.day, "h": hour, "s": moment.second}[letter]
    return f"{amount:0{min(length, 2)}}"
