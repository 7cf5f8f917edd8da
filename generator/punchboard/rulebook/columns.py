"""Where a run of strips is broken into columns."""

from collections.abc import Iterator, Sequence

from punchboard.rulebook.strips import Keep, Strip, distance, height_of

GUTTER = 7.0


def column_width(width: float, columns: int) -> float:
    return (width - GUTTER * (columns - 1)) / columns


def column_end(strips: Sequence[Strip], start: int, height: float, breakable: Keep = Keep.FREE) -> int:
    """Find the end of the column that begins at `start`. Holds up to `breakable` are broken only if they must be."""
    ends = dict.fromkeys(Keep, start)
    header = strips[start].header
    above = header[-1] if header else None
    y = height_of(header) - distance(above, None)
    for at in range(start, len(strips)):
        strip = strips[at]
        y += distance(above, strip) + strip.height
        if y > height + 1e-6:
            break
        if y + distance(strip, None) <= height + 1e-6:
            ends[strip.keep if at + 1 < len(strips) else Keep.FREE] = at + 1
        above = strip
    return next((end for keep, end in ends.items() if end > start and keep <= breakable), start)


def break_column(strips: Sequence[Strip], height: float) -> Iterator[Sequence[Strip]]:
    """Yield the strips of each page of a document in one column. One that is too tall has a page to itself."""
    start = 0
    while start < len(strips):
        end = max(column_end(strips, start, height, Keep.FIRMLY), start + 1)
        yield strips[start:end]
        start = end


def column_cuts(strips: Sequence[Strip], height: float, columns: int, breakable: Keep = Keep.FREE) -> list[int]:
    """Return where each of one page's columns starts, and where the last one ends."""
    cuts = [0]
    while len(cuts) <= columns and cuts[-1] < len(strips):
        end = column_end(strips, cuts[-1], height, breakable)
        if end == cuts[-1]:
            break
        cuts.append(end)
    return cuts


def balanced_cuts(strips: Sequence[Strip], cuts: list[int], height: float, columns: int) -> list[int]:
    """Cut strips that all fit the page again, into columns as short as they can be."""
    low, high = 0.0, height
    while columns > 1 and high - low > 0.5:
        middle = (low + high) / 2
        tried = column_cuts(strips, middle, columns)
        if tried[-1] == len(strips):
            cuts, high = tried, middle
        else:
            low = middle
    return cuts
