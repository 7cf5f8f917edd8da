"""What a translated cell prints depends on the cell and the scope alone."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from punchboard.diagnostics import Problem
from punchboard.language.expressions import BASICS, Expression, Phrase, functions
from punchboard.language.sandbox import allowance
from punchboard.language.translated import Translated, untranslated
from punchboard.language.values import Fields

SPELL = Translated("Sort", "Spell")
CARD = Fields(Translated("Boule", "Ball"), type=SPELL)
SCOPE = {**BASICS, **functions({"types": lambda: [SPELL]}), "type": SPELL, "card": CARD, "cards": [CARD, CARD]}


@pytest.mark.parametrize(
    ("source", "printed", "named"),
    [
        ("{{ type }}", "Sort", "Spell"),
        ("{{ type | lower }}.png", "sort.png", "spell.png"),
        ("{{ type.upper() ~ '!' }}", "SORT!", "SPELL!"),
        ("{{ card }}/{{ card.type | replace('S', 'Z') }}", "Boule/Zort", "Ball/Zpell"),
        ("{{ cards | join('+', attribute='type') }}", "Sort+Sort", "Spell+Spell"),
        ("{{ cards | map(attribute='type') | join }}", "SortSort", "SpellSpell"),
        ("{% for each in types() %}{{ '%s.' % each }}{% endfor %}", "Sort.", "Spell."),
        ("{{ type | split | join }}", "Sort", "Spell"),
        ("{{ type == 'Spell' }} {{ type | length }}", "yes 4", "yes 4"),
    ],
)
def test_printing_and_naming(source, printed, named):
    phrase = Phrase(source)
    assert (str(phrase.render(SCOPE)), untranslated(phrase.render, SCOPE)) == (printed, named)


def test_other_work_done_while_a_thing_is_named_still_sees_the_translation():
    assert untranslated(lambda scope: f"{SPELL!s} " + Phrase("{{ type }}.").render(SCOPE), SCOPE) == "Sort Sort."


def test_an_allowance_binds_only_its_own_thread_and_ends_with_its_block():
    loop = Expression("range(50) | length")
    with ThreadPoolExecutor(1) as pool, allowance(10, "face"):
        assert pool.submit(loop.evaluate, BASICS).result() == 50
        with pytest.raises(Problem, match="more than 10 steps"):
            loop.evaluate(BASICS)
    assert loop.evaluate(BASICS) == 50
