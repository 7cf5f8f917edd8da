"""The words that designers put in their headers, and what each says of a column."""

import re
import unicodedata
from functools import lru_cache

from punchboard.diagnostics import capital
from punchboard.game.roles import HEADERS
from punchboard.language.values import without_accents

_LOWER_THEN_UPPER = re.compile(r"(?<=[a-zà-ÿ]{2})(?=[A-ZÀ-Þ])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_RUN_TOGETHER = re.compile(
    r"(?<=[a-z]{2})(?=colou?r$)|(?<=^card)(?=name|title|type|text|id$|number|cost|image|art$|back)"
)
_WORD = re.compile(r"[^\W\d_]+|\d+|#")


@lru_cache(maxsize=4096)
def words_of(header: str) -> tuple[str, ...]:
    """Split a header into plain words: `buyCost`, `Buy cost` and `buy_cost` are the same, and `line1` ends in `1`."""
    parted = _RUN_TOGETHER.sub(" ", _LOWER_THEN_UPPER.sub(" ", header).casefold())
    return tuple(_WORD.findall(unicodedata.normalize("NFC", without_accents(parted))))


@lru_cache(maxsize=4096)
def as_label(header: str) -> str:
    """Write a header for a card: `buyCost` is `Buy cost`. One that is already in words stays as it was typed."""
    header = header.lstrip(":@$ ")
    if " " in header or not header.isascii():
        return capital(header)
    words = re.sub(r"(?<=[a-z]{2})(?=\d)", " ", _LOWER_THEN_UPPER.sub(" ", header)).replace("_", " ").split()
    words = [word.upper() if word.lower() in _INITIALS else word if word.isupper() else word.lower() for word in words]
    label = " ".join(words)
    return capital(label)


def _list(*texts: str) -> list[str]:
    return ["_".join(words_of(entry)) for text in texts for entry in text.split()]


def _set(*texts: str) -> frozenset[str]:
    return frozenset(_list(*texts))


_INITIALS = _set("hp mp vp xp ap sp id atk def str dex")

# Whole headers for each part, the most telling first.
DISPLAY_NAMES = _list("display_name displayname display_title printed_name nice_name pretty_name full_name")
NAMES = _list(HEADERS["name"], "heading headline")
TYPES = _list(
    HEADERS["type"], "type_line types kartentyp kartenart sorte classe clase kategoria druh deck mazo element"
)
COSTS = _list(HEADERS["cost"], "manacost casting_cost play_cost card_cost energy_cost")
COLORS = _list(HEADERS["color"], "card_color card_colour")
FLAVORS = _list(
    HEADERS["flavor"], "flavor_quote lore_text fluff_text texte_d_ambiance ambientacion snark quip tagline motto"
)
BACKS = _list(
    "back card_back back_image back_art back_img back_picture backside back_side back_text back_file "
    "image_back verso dos rückseite reverso dorso retro achterkant рубашка 裏面 背面"
)
IDS = _list(
    HEADERS["id"],
    "uid uuid guid key slug code card_code ref card_no card_number # no nr num nummer "
    "lp index idx serial codigo codice numero",
)

# Single words, anywhere in a header.
CARD_WORDS = _set("card karte karten carte carta kaart karty karta карты de la du del della da of the")
"""These add nothing to a header: `Type de carte` and `Typ karty` say no more than `Type`."""
FLAVOR_WORDS = _set("flavor flavour flavortext flavourtext fluff ambiance żartobliwy")
NAME_WORDS = _set(HEADERS["name"]) - _set("card label")
TEXT_WORDS = _set(
    HEADERS["text"],
    "desc descr effects abilities rule line lines txt oracle instruction instructions content contents "
    "habilidad habilidade fähigkeit capacité pouvoir règle règles regla regeltext kartentext abilità способность "
    "effets efectos efeitos effetti effekte efekt efekty reglas regras regole regeln habilidades popis descriptions",
)
PLAIN_TEXT_WORDS = TEXT_WORDS - _set("action") | _set(
    "card rules main full long template special de la du del one two three four five six"
)
"""A text column whose header has only these words, and perhaps a number, needs no label."""
ART_WORDS = _set(
    HEADERS["art"], "images front face portrait graphic sprite file filename illu foto avatar thumbnail thumb"
)
ICON_WORDS = _set(HEADERS["icon"], "icons emoji")
COLOR_WORDS = _set(HEADERS["color"])
TRIMMING_WORDS = _set("frame border bg background overlay logo flag mask template watermark banner")
"""A picture with one of these in its header is part of another tool's card design, and not the card's art."""
INK_WORDS = _set("text font ink fg foreground title stroke shadow icon")
NOTE_WORDS = _set(
    "notes note comment comments todo remark remarks feedback changelog memo internal dev playtest playtesting "
    "brainstorm idea ideas rulings errata faq wip designer rationale justification "
    "notizen notiz kommentar bemerkung bemerkungen anmerkung anmerkungen commentaire commentaires remarque remarques "
    "notas comentario comentarios observaciones observações commenti opmerking opmerkingen uwagi "
    "комментарий заметки примечание 備考 メモ 备注 備註 비고"
)
PROGRESS_WORDS = _set(
    "status implemented enabled done tested approved reviewed finished printed created updated edited"
)
PROGRESS_CELLS = _set(
    "todo done wip draft final finished complete completed approved review ready testing tested idea cut ok "
    "in_progress not_started needs_art needs_work"
)
MACHINE_WORDS = _set(
    "script json css sql regex function handler callback class_name prefab asset path filename url uri href link "
    "layout template font fontsize offset orientation style"
)
LAYOUT_WORDS = _set("font fontsize textsize offset layout template orientation")
"""A column with one of these in its header tells another tool how to draw the card."""
PLACING = _list("x y scale angle rotation zoom flags")
CREDIT_WORDS = _set("artist illustrator author copyright license licence credit credits")
VERSIONS = _list("version ver revision rev card_version versione versao wersja версия")
ANALYSIS_WORDS = _set("est estimated avg average expected ratio efficiency balance balancing probability winrate ev")
LANGUAGE_WORDS = _set("en fr de es it pt nl pl ru ja jp zh cn ko kr english french german spanish")
GERMAN_WORDS = _set("anzahl kosten titel effekt beschreibung wert punkte farbe bild stärke leben wirkung")
