import pytest
from hypothesis import given
from hypothesis import strategies as st
from uniseg.linebreak import line_break_units

from punchboard.art.icons import Icon
from punchboard.language.colors import Color
from punchboard.text.breaks import split_words
from punchboard.text.markup import Span, parse_markup, plain_text


def parsed(text):
    """With [b:...], [i:...] and [icon] round what is styled."""
    spans = parse_markup(text, {"coin": Icon("coin")}.get)
    marked = ((span, "b" * span.bold + "i" * span.italic) for span in spans)
    return "".join("[icon]" if span.icon else f"[{mark}:{span.text}]" if mark else span.text for span, mark in marked)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("a **b** *c* ***d***", "a [b:b] [i:c] [bi:d]"),
        ("**a *b* c**", "[b:a ][bi:b][b: c]"),
        ("***a* b**", "[bi:a][b: b]"),
        ("**a *b***", "[b:a ][bi:b]"),
        ("**Flying.** Draw", "[b:Flying.] Draw"),
        ("<b>a</b>b<I>c</I>", "[b:a]b[i:c]"),
        ("a<br>b<br />c%nd", "a\nb\nc\nd"),
        ("<strong>a</strong> <EM>b</EM>", "[b:a] [i:b]"),
        (r"Draw.\nThen", "Draw.\nThen"),
        (r"a\n**Dawn.** b%n*c*\n:coin:s", "a\n[b:Dawn.] b\n[i:c]\n[icon]s"),
        ("2:coin::coin:.", "2[icon][icon]."),
        ("これは**強い**です", "これは[b:強い]です"),
    ],
)
def test_markup(text, meant):
    assert parsed(text) == meant


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4",
        "<\u0131>a</\u0130>",
        "a * b * c",
        "*/*",
        "**open",
        "<b>open",
        "HP<max",
        "<cost> &amp; <u>open",
        "~ deals ~~ damage ~~",
        "~~~a~~~",
        "<span>a</span>",
        '<span color="nope">a</span>',
        '<span color="none">a</span>',
        '<span color="red">a</font>',
        r"\\n \N",
        ":nope:",
        "* one\n* two",
        "100%natural",
        "(a)*(b)*(c)",
    ],
)
def test_all_else_is_text(text):
    assert parsed(text) == text


RED, BLUE = Color(1, 0, 0), Color(0, 0, 1)


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("<u>a<s>b</s></u>", [Span("a", underline=True), Span("b", underline=True, strike=True)]),
        ("~~3~~2", [Span("3", strike=True), Span("2")]),
        ("<sup>a</sup><sub>b</sub>", [Span("a", script="sup"), Span("b", script="sub")]),
        ("<FONT COLOR=#f00>a</FONT>", [Span("a", color=RED)]),
        ("<span color=“Fire”>**a**</span>", [Span("a", bold=True, color=RED)]),
        (
            "<span color='red'>a<span color=\"blue\">b</span>c</span>d",
            [Span("a", color=RED), Span("b", color=BLUE), Span("c", color=RED), Span("d")],
        ),
    ],
)
def test_lines_scripts_and_colours(text, spans):
    assert parse_markup(text, {}.get, {"fire": RED}) == spans
    assert plain_text(text) == "".join(span.text for span in spans)


@given(
    st.lists(st.sampled_from(["*", "**", "***", " ", "x", "7", "é", ":", "<b>", "</b>", "<", "\n", "."]), max_size=25)
)
def test_markup_drops_only_its_own_marks(tokens):
    def bare(text):
        return text.replace("<b>", "").replace("</b>", "").replace("*", "")

    text = "".join(tokens)
    assert bare("".join(span.text for span in parse_markup(text, {}.get))) == bare(text)


@given(st.text("ab 1-/—.!:«»\u00ad\ufffc漢。ก", max_size=60) | st.text(max_size=30))
def test_breaking_into_words_loses_nothing(text):
    words = split_words(text)
    assert "".join(words) == text and all(words)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("take-that -1 x", ["take-", "that ", "-1 ", "x"]),
        ("Quoi ? « Oui »", ["Quoi ? ", "« Oui »"]),
        ("pay 2 \ufffc now", ["pay ", "2 \ufffc ", "now"]),
        ("漢字。次", ["漢", "字。", "次"]),
    ],
)
def test_where_lines_may_break(text, words):
    assert split_words(text) == words


@given(st.text("漢字㐀あんカヴっョー々。、「」（）“”…・ 1a%$-\u3099\u200d", max_size=20))
def test_chinese_and_japanese_break_where_unicode_allows(text):
    assert split_words("札" + text) == list(line_break_units("札" + text))


def test_no_line_starts_with_a_small_kana():
    for small in "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ":
        assert split_words(f"漢字{small}漢") == ["漢", f"字{small}", "漢"]
