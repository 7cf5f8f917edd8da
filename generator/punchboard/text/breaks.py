"""Where a line may end."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

OBJECT = "\ufffc"
"""This character stands for an icon."""
SOFT_HYPHEN = "\u00ad"
LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
UNSPACED = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ua4cf\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
"""This matches scripts written without spaces. It is slow to compile, so that waits for text that may have them."""

_FULL_SIZE = "(?![ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮ])[\u3041-\u3094\u30a1-\u30f4\u3400-\u4dbf\u4e00-\u9fff]"
"""This matches ideographs and full-size kana, which Unicode's rules for breaking lines treat alike."""
_LONG = 24
# A word keeps its trailing spaces, and the punctuation that French sets off with a space.
_WORD = re.compile(r"(?:[«‹] )?[^ ]+(?: [!?;:»›%]+[.,]?(?![^ ]))* *| +")
_WITHIN_WORD = re.compile(r"(?<=[^\W\d]{2}[-–/])(?=[^\W\d]{2})|(?<=[—\u00ad\u200b])(?=[^ ])|(?<=\ufffc{4})(?=\ufffc)")
_WITHIN_ADDRESS = re.compile(r"(?<=[-/_?&=+.])(?=[^-/_?&=+. ])")
_DIVISIBLE = re.compile("[-–/—\u00ad\u200b\ufffc_.]")
_SPECIAL = re.compile("[-/!?;:%\0]")
_NUMBER = re.compile(r"[+\-−]?[0-9X]+ ")


def beyond_alphabets(text: str) -> bool:
    """Say whether the text has any character from Thai onwards. No script before that is written without spaces."""
    return not text.isascii() and max(text) >= "\u0e00"


def split_words(text: str) -> list[str]:
    """Split a line of text wherever it may be broken. Joined, the pieces are the text."""
    if not text.isascii():
        if beyond_alphabets(text) and re.search(UNSPACED, text):
            return _split_unspaced(text)
    elif not _SPECIAL.search(text) and text[-1:] > " " and "  " not in text:
        simple = text.replace(" ", " \0").split("\0")
        if max(map(len, simple)) <= _LONG:
            return simple
    words: list[str] = []
    for word in _WORD.findall(text):
        if len(word) > _LONG and _DIVISIBLE.search(word):
            words += [part for piece in _WITHIN_WORD.split(word) for part in _WITHIN_ADDRESS.split(piece)]
        elif word[0] == OBJECT and words and _NUMBER.fullmatch(words[-1]):
            first, *rest = _WITHIN_WORD.split(word)
            words[-1:] = [words[-1] + first, *rest]  # "2 :coin:" stays together
        elif len(word) > 3 and not word[:-1].isalnum():
            words += _WITHIN_WORD.split(word)
        else:
            words.append(word)
    return words


def _split_unspaced(text: str) -> list[str]:
    from uniseg.graphemecluster import grapheme_clusters

    words: list[str] = []
    for unit in _units(text):
        if len(unit) <= _LONG or not re.search(UNSPACED, unit):
            words.append(unit)
            continue
        # Thai and its neighbours need a dictionary to find words. A long stretch breaks between letters instead.
        words.append("")
        for cluster in grapheme_clusters(unit):
            if words[-1] and unicodedata.category(cluster[0]) == "Lo" and words[-1][-1] not in "เแโใไເແໂໃໄ":
                words.append("")
            words[-1] += cluster
    return words


def _units(text: str) -> Iterator[str]:
    """uniseg is slow. A line may always end between two ideographs, so it is asked only about the patterns between."""
    patterns = re.split("(?<=字)(?=字)", re.sub(_FULL_SIZE, "字", text))
    ends = accumulate((length for pattern in patterns for length in _unit_lengths(pattern)), initial=0)
    return (text[start:end] for start, end in pairwise(ends))


@lru_cache(maxsize=4096)
def _unit_lengths(pattern: str) -> tuple[int, ...]:
    from uniseg.linebreak import line_break_units

    return tuple(map(len, line_break_units(pattern)))
