"""Sharing out text that is too long for one card among several."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from punchboard.layout.elements import Element
from punchboard.layout.parts import Part, revised, texts_in
from punchboard.text.markup import Span
from punchboard.text.typesetting import Paragraph, Passage, Typesetter

MAX_CARDS = 20
"""One row's text may take this many cards."""
_LEEWAY = 0.2
"""A card may end this share of its words early or late, to end with a paragraph or a sentence."""
_SENTENCE_ENDS = tuple(".!?。！？")

TextKey = tuple[Element, str, int]
"""A text is known from one layout to the next by its element, its content, and how many like it came before."""


class Portion(NamedTuple):
    """The part of a row's long texts that one of its cards shows."""

    words: Mapping[TextKey, range]
    """Each text that continues shows these of its words, which may be none."""
    label: str = ""


PortionTrial = Callable[[Portion], tuple[Sequence[Part], Sequence[tuple[Element, str]]]]
"""A trial lays out a card, and returns its parts as they were before the portion applied, and what did not fit."""


def _keyed(parts: Sequence[Part]) -> dict[TextKey, Part]:
    seen: Counter[tuple[Element, str]] = Counter()
    keyed = {}
    for text in texts_in(parts):
        keyed[text.element, text.content, seen[text.element, text.content]] = text
        seen[text.element, text.content] += 1
    return keyed


def showing(portion: Portion, parts: Sequence[Part], typesetter: Typesetter) -> list[Part]:
    """Cut a card's texts down to a portion. Its label, such as (1/2), follows the last of them."""
    changes: dict[Part, Part | None] = {}
    last = next((key for key, words in reversed(list(portion.words.items())) if words), None)
    for key, text in _keyed(parts).items():
        if key not in portion.words or not text.passage:
            continue
        paragraphs = list(_paragraphs(text.passage, portion.words[key]))
        if key == last:
            paragraphs += typesetter.set_spans([Span(portion.label, italic=True)], text.style).paragraphs
        passage = text.passage._replace(paragraphs=paragraphs)
        changes[text] = replace(text, passage=passage, blocks={}, drawn=None) if paragraphs else None
    return revised(parts, changes)


def _paragraphs(passage: Passage, wanted: range) -> Iterator[Paragraph]:
    at = 0
    for paragraph in passage.paragraphs:
        words = paragraph.words[max(0, wanted.start - at) : max(0, wanted.stop - at)]
        if words or (not paragraph.words and wanted.start < at < wanted.stop):
            yield paragraph._replace(words=words, indent=paragraph.indent if wanted.start <= at else 0)
        at += len(paragraph.words)


def divide(trial: PortionTrial) -> list[Portion]:
    """Return a portion for each of a row's cards, or none if it fits on one card or continuing cannot help it."""
    texts = _long_texts(trial)
    if not texts:
        return []
    stream = _Stream(texts, trial)
    fullest = stream.fullest_cuts()
    if len(fullest) < 3:
        return []
    even = stream.even_cuts(len(fullest) - 1)
    cuts = even if all(stream.fits(start, end) for start, end in pairwise(even)) else fullest
    return [stream.portion(*ends, f"({at}/{len(cuts) - 1})") for at, ends in enumerate(pairwise(cuts), 1)]


def _long_texts(trial: PortionTrial) -> dict[TextKey, Part]:
    """Choose the texts that continue: those that do not fit, and whatever follows them in their columns."""
    chosen: dict[TextKey, Part] = {}
    while True:
        parts, overflows = trial(Portion(dict.fromkeys(chosen, range(0))))
        if not overflows:
            return chosen
        keyed = _keyed(parts)
        long = {
            text
            for key, text in keyed.items()
            if key[:2] in overflows and key not in chosen and not (text.style.max_lines or "arc" in text.values)
        }
        if not long:
            return {}
        long.update(list(_followers(parts, long)))
        chosen = {key: text for key, text in keyed.items() if key in chosen or text in long}


def _followers(parts: Sequence[Part], long: set[Part]) -> Iterator[Part]:
    for part in parts:
        if part.element.kind == "column":
            flowing = [child for child in part.children if "box" not in child.values]
            first = next((at for at, child in enumerate(flowing) if child in long), len(flowing))
            yield from texts_in([child for child in flowing[first:] if child.element.kind in ("text", "column")])
        yield from _followers(part.children, long)


class _Stream:
    """The words of all a card's long texts, in order. A cut is the number of words that come before it."""

    def __init__(self, texts: Mapping[TextKey, Part], trial: PortionTrial) -> None:
        self.texts, self.trial = texts, trial
        self.words: list[tuple[TextKey, int]] = []
        self.cuts: dict[int, int] = {}
        """A card may end at each of these cuts. Those ranked 0 end a paragraph, 1 a sentence, and 2 only a word."""
        for key, text in texts.items():
            first = len(self.words)
            if text.passage:
                for paragraph in text.passage.paragraphs:
                    for at, word in enumerate(paragraph.words, 1):
                        self.words.append((key, len(self.words) - first))
                        if at == len(paragraph.words):
                            self.cuts[len(self.words)] = 0
                        elif not word.hyphen:
                            spelled = "".join(run.text for run in word.ending)
                            self.cuts[len(self.words)] = 1 if spelled.endswith(_SENTENCE_ENDS) else 2

    def portion(self, start: int, end: int, label: str) -> Portion:
        shown = dict.fromkeys(self.texts, range(0))
        for key, group in groupby(self.words[start:end], key=lambda word: word[0]):
            numbers = [number for _, number in group]
            shown[key] = range(numbers[0], numbers[-1] + 1)
        return Portion(shown, label)

    def fits(self, start: int, end: int) -> bool:
        return start < end and not self.trial(self.portion(start, end, "(00/00)"))[1]

    def fullest_cuts(self) -> list[int]:
        """Fill each card in turn. There are no cuts if some word fits on no card, or too many cards are needed."""
        cuts = [0]
        while cuts[-1] < len(self.words):
            end = self._furthest(cuts[-1])
            if end is None or len(cuts) > MAX_CARDS:
                return []
            cuts.append(end)
        return cuts

    def _furthest(self, start: int) -> int | None:
        ends, reach = [cut for cut in self.cuts if cut > start], 128
        while reach < len(ends) and self.fits(start, ends[reach]):
            reach *= 2  # Trying far more words than a card holds would be slow.
        fitting = bisect_left(ends[:reach], True, key=lambda end: not self.fits(start, end))
        return ends[fitting - 1] if fitting else None

    def even_cuts(self, cards: int) -> list[int]:
        """Give the cards about as many words each, so that the last is not left with only a few."""
        cuts = [0]
        for remaining in range(cards, 1, -1):
            share = (len(self.words) - cuts[-1]) / remaining
            cuts.append(self._best_near(cuts[-1] + share, share * _LEEWAY))
        return [*cuts, len(self.words)]

    def _best_near(self, target: float, leeway: float) -> int:
        return min(self.cuts, key=lambda cut: (self.cuts[cut] if abs(cut - target) <= leeway else 3, abs(cut - target)))
