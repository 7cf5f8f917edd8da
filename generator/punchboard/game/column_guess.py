"""Guessing the part that each column of a card list plays, from its cells as much as from its header.

The guess goes as a person's would. It first sets aside what is plainly not for players. Among the rest it then finds
the pictures, the name, the labels and the rules text. Whatever is left prints as a value under its header.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from punchboard.files.picture_index import PictureIndex
from punchboard.game import header_words as known
from punchboard.game.cell_kinds import Sample
from punchboard.tables.model import Column, DataTable

_CROWD = 8
"""With more values than this, those that are the same on every card make way for the others."""
_MOST_TEXTS, _MOST_LETTERS = 4, 400
_VERSION = re.compile(r"v?\d+(?:\.\d+)*[a-z]?", re.IGNORECASE)
FRAMING_ENDINGS = ("_zoom", "_x", "_y")
"""A column whose name is the art column's with one of these endings moves or zooms that picture."""


class Guess(NamedTuple):
    parts: dict[Column, str]
    """Every column has a part. The text columns stand in the order in which they print."""
    reasons: dict[Column, str]
    """This says why each column that the guess hid is hidden."""


def guess_parts(
    table: DataTable, chosen: Mapping[Column, str], closed: Collection[str], pictures: PictureIndex
) -> Guess:
    """Find a part for each column that the designer has not `chosen` one for. `closed` parts go to no column."""
    guesser = _Guesser(table, chosen, closed, pictures)
    guesser.set_aside_what_is_not_for_players()
    guesser.find_back()
    guesser.find_art_and_icon()
    guesser.find_color()
    guesser.find_labels()
    guesser.find_name_and_id()
    guesser.find_text()
    guesser.keep_the_rest_as_values()
    return Guess(guesser.parts, guesser.reasons)


class _Guesser:
    def __init__(
        self, table: DataTable, chosen: Mapping[Column, str], closed: Collection[str], pictures: PictureIndex
    ) -> None:
        self.table, self.closed, self.pictures = table, closed, pictures
        self.parts = dict(chosen)
        self.reasons: dict[Column, str] = {}
        if table.count_column:
            self.parts[table.count_column] = "count"
        rows = [row for row in table.rows if row.count] or table.rows
        self.samples = [Sample(column, rows) for column in table.columns]

    def free(self) -> list[Sample]:
        """List the columns that hold something and have no part yet."""
        return [sample for sample in self.samples if sample.cells and sample.column not in self.parts]

    def is_open(self, part: str) -> bool:
        return part not in self.closed and part not in self.parts.values()

    def give(self, part: str, candidates: Iterable[Sample]) -> None:
        """Give the part to the first candidate, unless a column has it already."""
        if self.is_open(part) and (sample := next(iter(candidates), None)):
            self.parts[sample.column] = part

    def hide(self, sample: Sample, reason: str) -> None:
        self.parts[sample.column], self.reasons[sample.column] = "hidden", reason

    def headed(self, headers: Sequence[str]) -> list[Sample]:
        """List the free columns that have one of these headers, in the order of the headers."""
        places = {sample: place for sample in self.free() if (place := sample.place_among(headers)) is not None}
        return sorted(places, key=lambda sample: (sample.phrase not in headers, places[sample]))

    def set_aside_what_is_not_for_players(self) -> None:
        for sample in self.samples:
            if sample.column not in self.parts and (reason := self._why_not_for_players(sample)):
                self.hide(sample, reason)

    def _why_not_for_players(self, sample: Sample) -> str | None:
        column = sample.column
        if column.private:
            return "private"
        if column.hidden:
            return "hidden in the workbook"
        if column.aside:
            return "statistics beside the table"
        if not sample.cells:
            return None
        if not column.header and not self._may_go_without_a_header(sample):
            return "no header"
        if sample.says(known.NOTE_WORDS) and sample.are_words and (sample.length > 3 or sample.phrase != "note"):
            return "notes"
        if sample.says(known.ART_WORDS) and sample.says(_BRIEF_WORDS) and not sample.are_pictures:
            return "notes for the artist"
        if sample.words[-1:] and sample.words[-1] in known.PROGRESS_WORDS and _tracks_progress(sample):
            return "notes"
        if sample.phrase in known.VERSIONS and sample.share(_VERSION.fullmatch) >= 0.8:
            return "versions"
        if _is_analysis(sample):
            return "figures for balancing"
        return None if sample.are_pictures else sample.for_machines

    def _may_go_without_a_header(self, sample: Sample) -> bool:
        """A table may have no headers at all, or none over the names in its first column or over its pictures."""
        if not any(column.header for column in self.table.columns) or sample.are_pictures:
            return True
        named = any(other.says(known.NAME_WORDS) for other in self.samples)
        return sample is self.samples[0] and sample.are_words and sample.filled_share > 0.8 and not named

    def find_back(self) -> None:
        self.give("back", (sample for sample in self.headed(known.BACKS) if sample.are_words))

    def find_art_and_icon(self) -> None:
        """Of several columns of pictures, the art is the one that is called so, or else the one that varies most."""
        icons = [s for s in self.free() if s.says(known.ICON_WORDS) and s.are_words and s.length < 40]
        self.give("icon", (s for s in icons if len(s.words) == 1 or s.words[0] in ("card", "game")))
        pictures = [s for s in self.free() if s.are_pictures or self._names_pictures_without_suffix(s)]
        plain = [s for s in pictures if not s.says(known.TRIMMING_WORDS | known.ICON_WORDS | {"back"})]
        self.give("art", sorted(plain, key=lambda s: (not s.says(known.ART_WORDS), -s.distinct_share * s.filled_share)))
        for sample in self.free():
            if sample in pictures:
                self.hide(sample, "further pictures")
            elif sample in icons and sample.words[0] in known.ICON_WORDS and sample.length > 3:
                self.hide(sample, "further icons")
            elif sample.says(_ONLY_ART_WORDS) and len(sample.words) == 1 and sample.are_sentences:
                self.hide(sample, "notes for the artist")
        reframing = {c.name + ending for c, part in self.parts.items() if part == "art" for ending in FRAMING_ENDINGS}
        for column in self.table.columns:
            if column.name in reframing:
                self.parts.setdefault(column, "hidden")

    def _names_pictures_without_suffix(self, sample: Sample) -> bool:
        if not sample.says(known.ART_WORDS | known.TRIMMING_WORDS) or sample.are_ticks or sample.length > 60:
            return False
        if any(map(self.pictures.namesakes, sample.texts)):
            return True
        # The pictures may be yet to come. But in German, Art is a card's type.
        headed_as_art = len(sample.words) == 1 and sample.says(_ONLY_ART_WORDS)
        return headed_as_art and sample.are_words and not sample.are_sentences and not self._is_german_art(sample)

    def _is_german_art(self, sample: Sample) -> bool:
        if sample.phrase != "art" or sample.are_identifiers or not sample.are_words:
            return False
        in_german = any(other.says(known.GERMAN_WORDS) for other in self.samples)
        return in_german or sample.share(lambda text: text[0].isupper()) == 1

    def find_color(self) -> None:
        self.give("color", (s for s in self.headed(known.COLORS) if s.are_color_codes or not s.are_identifiers))
        self.give("color", (s for s in self.free() if s.are_color_codes and not s.says(known.INK_WORDS)))
        for sample in self.free():
            paints = sample.says(known.COLOR_WORDS) and (sample.says(_PAINTED_WORDS) or sample.are_identifiers)
            if sample.are_color_codes or paints:
                self.hide(sample, "colour codes")

    def find_labels(self) -> None:
        self.give("flavor", (s for s in self.headed(known.FLAVORS) if s.are_words))
        self.give("flavor", (s for s in self.free() if s.says(known.FLAVOR_WORDS) and s.are_sentences))
        self.give("cost", self.headed(known.COSTS))
        types = [sample for sample in self.headed(known.TYPES) if sample.length <= 40 and not sample.are_ticks]
        self.give("type", [*filter(self._is_german_art, self.free()), *types])
        placing = self.headed(known.PLACING)  # X and Y alone may be a place on the board
        for sample in self.free():
            if _is_setting(sample) or (sample in placing and len(placing) > 2):
                self.hide(sample, "settings for a program")

    def find_name_and_id(self) -> None:
        """A name that is written for players beats one that is written for a program, which becomes the id."""
        names = [*self.headed(known.DISPLAY_NAMES), *self.headed(known.NAMES)]
        names += [s for s in self.free() if s not in names and _is_headed_as_a_name(s)]
        readable = [sample for sample in names if not sample.are_identifiers and sample.length <= 80]
        self.give("name", [*(s for s in readable if s.are_words), *names])
        ids = self.headed(known.IDS)
        self.give("name", (s for s in self.free() if s not in ids and _looks_like_names(s, 0.8)))
        self.give("name", (s for s in self.free()[:1] if s not in ids and _looks_like_names(s, 0.2)))
        unheaded = [s for s in self.free() if not s.column.header and s.length > 3 and _looks_like_names(s, 0.4)]
        self.give("name", unheaded)
        if not any(sample.are_sentences for sample in self.free()):
            self.give("name", (s for s in ids if s.are_words and "art" not in self.parts.values()))
        says_more = "name" in self.parts.values() or any(sample.are_sentences for sample in self.free())
        keys = [s for s in self.free() if s.phrase in known.IDS[:2] or (s in ids and says_more and _is_key(s))]
        losers = [s for s in self.free() if s in names and (s.are_identifiers or _is_lower_case(s) or not s.are_words)]
        self.give("id", (sample for sample in keys if sample.length <= 12 and not _is_slug(sample)))
        for sample in self.free():
            if sample in keys or sample in losers or sample.words[-1:] == ("id",) or sample.words[1:2] == ("id",):
                self.hide(sample, "ids")

    def find_text(self) -> None:
        """All the columns that are headed as text are the text. Failing those, the columns of sentences are."""
        if not self.is_open("text"):
            return
        texts = [s for s in self.free() if s.says(known.TEXT_WORDS) and s.are_words and not s.says(_ABOUT_A_TEXT)]
        sentences = [sample for sample in self.free() if sample.are_sentences]
        if any(sample.are_sentences for sample in texts):
            for sample in texts:
                if sample.are_identifiers:
                    self.hide(sample, "code")
        # `Duel name` belongs to `Duel text`.
        stems = {sample.words[:-1] for sample in texts} - {()}
        leads = [s for s in self.free() if s.words[:-1] in stems and s.words[-1] in known.NAME_WORDS and s.are_words]
        texts = [sample for sample in self.samples if sample in texts or sample in leads]
        originals = [s for s in texts if not _is_translation(s, texts)]
        for sample in texts:
            if sample not in originals:
                self.hide(sample, "another language")
        # A few columns of sentences are together the text. Of more than a card is sure to hold, only the first is.
        if len(sentences) > _MOST_TEXTS or sum(max(map(len, s.texts)) for s in sentences) > _MOST_LETTERS:
            sentences = sentences[:1]
        for sample in _in_reading_order([s for s in originals if s.column not in self.parts]) or sentences:
            self.parts[sample.column] = "text"

    def keep_the_rest_as_values(self) -> None:
        shown = [sample for sample in self.samples if self.parts.get(sample.column) in ("name", "type")]
        for sample in self.free():
            if sample.are_words and any(self._repeats(sample.column, other.column) for other in shown):
                self.hide(sample, "repeats another column")
        rest = self.free()
        for sample in rest:
            constant = sample.filled_share == 1 and len(sample.texts) > 3 and len(set(sample.texts)) == 1
            if constant and sample.column.header and (len(rest) > _CROWD or sample.says(known.CREDIT_WORDS)):
                self.hide(sample, "the same on every card")
        # A column that is still empty takes the part that its header names, ready for when it is filled in.
        for part, headers in ("name", known.NAMES), ("type", known.TYPES), ("cost", known.COSTS), ("text", ["text"]):
            self.give(part, (s for s in self.samples if s.phrase in headers and s.column not in self.parts))
        self.give("art", (s for s in self.samples if s.phrase in _ONLY_ART_WORDS and s.column not in self.parts))
        for sample in self.samples:
            self.parts.setdefault(sample.column, "value")

    def _repeats(self, column: Column, other: Column) -> bool:
        """Tell whether every cell has the other column's words, as `fire_bolt` has those of `Fire Bolt`."""
        pairs = ((str(row.values[column.name]), str(row.values[other.name])) for row in self.table.rows)
        return len(self.table.rows) > 2 and all(known.words_of(a) == known.words_of(b) != () for a, b in pairs)


_ONLY_ART_WORDS = known.ART_WORDS - {"front", "face", "file", "filename"}
_BRIEF_WORDS = frozenset(("description", "desc", "prompt", "brief", "direction", "concept", "reference", "source"))
_PAINTED_WORDS = known.INK_WORDS | known.TRIMMING_WORDS
_ABOUT_A_TEXT = frozenset(("type", "cost", "target", "size", "range", "timing", "id", "icon", "value", "points"))
"""`Effect type` and `Action cost` are values that go with a text, and not the text."""
_OTHERS_NAMES = frozenset(("set", "deck", "artist", "author", "file", "type", "faction", "expansion", "pack", "class"))


def _tracks_progress(sample: Sample) -> bool:
    """A Status of `Poisoned` is part of the game, and one of `Done` is not."""
    return sample.are_ticks or sample.share(lambda text: "_".join(known.words_of(text)) in known.PROGRESS_CELLS) >= 0.5


def _is_setting(sample: Sample) -> bool:
    """`Link` and `Path` can be words of the game, whose cells are then numbers or ordinary words."""
    if sample.says(known.LAYOUT_WORDS):
        return not sample.are_sentences or sample.are_identifiers
    if sample.says(known.TEXT_WORDS | known.NAME_WORDS):
        return sample.words[-1] == "size" and len(sample.words) == 2 and sample.words[0] in ("text", "title", "name")
    return sample.says(known.MACHINE_WORDS) and sample.are_identifiers


def _is_analysis(sample: Sample) -> bool:
    """No player is asked to reckon with 6.666667, nor with the designer's estimates."""
    if sample.are_words or sample.are_ticks:
        return False
    unrounded = sample.share(lambda text: re.search(r"\d[.,]\d{5}", text))
    return unrounded >= 0.2 or (sample.says(known.ANALYSIS_WORDS) and len(sample.words) > 1)


def _is_headed_as_a_name(sample: Sample) -> bool:
    """`Spell name` is the card's name, where `Set name` and `Ability name` are the names of other things."""
    return sample.says(known.NAME_WORDS) and sample.are_words and not sample.says(_OTHERS_NAMES | known.TEXT_WORDS)


def _looks_like_names(sample: Sample, distinct_share: float) -> bool:
    if not sample.are_words or sample.are_identifiers or sample.says(known.TEXT_WORDS):
        return False
    short = sample.share(lambda text: len(text) <= 80 and not text.endswith((".", "?", "。"))) >= 0.8
    return short and sample.length <= 40 and sample.filled_share >= 0.8 and sample.distinct_share >= distinct_share


def _is_key(sample: Sample) -> bool:
    return sample.distinct_share > 0.9 and sample.share(lambda text: " " in text) < 0.1


def _is_lower_case(sample: Sample) -> bool:
    return sample.share(lambda text: text.islower() and " " not in text) >= 0.8


def _is_slug(sample: Sample) -> bool:
    """An id such as `quick_jab` only repeats the name, where `12` or `SP01` helps to find a card."""
    return sample.share(lambda text: sum(map(str.isalpha, text)) > 5) >= 0.5


def _is_translation(sample: Sample, texts: Sequence[Sample]) -> bool:
    """`text_fr` is a translation if `text` is there too, or if `text_en` comes before it."""
    if len(sample.words) < 2 or sample.words[-1] not in known.LANGUAGE_WORDS:
        return False
    stem, earlier = sample.words[:-1], texts[: texts.index(sample)]
    return any(other.words == stem for other in texts) or any(other.words[:-1] == stem for other in earlier)


def _in_reading_order(texts: Sequence[Sample]) -> list[Sample]:
    """Keep the table's order, but for columns that differ only in their number, which go by that."""

    def stem(sample: Sample) -> tuple[str, ...]:
        return tuple(word for word in sample.words if not word.isdecimal())

    def number(sample: Sample) -> list[int]:
        return [int(word[:9]) for word in sample.words if word.isdecimal()]

    numbered = {key: iter(sorted((s for s in texts if stem(s) == key), key=number)) for key in map(stem, texts)}
    return [next(numbered[stem(sample)]) for sample in texts]
