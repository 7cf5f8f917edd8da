import chardet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.diagnostics import Problem, Report
from punchboard.language.decoding import _CHOICES, decode, encoding_of, parse_encoding


def decoded(data, *settings):
    report = Report()
    return decode(data, "f", report, *settings), list(report)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["name: Écu ♠\n", "名前,枚数\n一騎,3\n", "SÃO PAULO: Å, Ä och Ö"])
def test_unicode_needs_no_comment(text, encoding, mark):
    assert decoded((mark + text).encode(encoding)) == (text, [])


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Café", "cp1252"),
        ("Pay 5 € to the bank.", "cp1252"),
        ("It’s a “trap” – run…", "cp1252"),
        ("Mühle, Straße, Räuber", "cp850"),
        ("août, à, grâce", "cp850"),
        ("Épée, château, forêt", "mac-roman"),
        ("Żółw, Książę, Łódź", "cp1250"),
        ("Rytíř, Čaroděj, Věž", "cp1250"),
        ("Kılıç, Büyücü, Dağ, Ateş", "cp1254"),
        ("Рыцарь, Возьмите карту", "cp1251"),
        ("Рыцарь, Возьмите карту", "koi8-r"),
        ("Рыцарь, Возьмите карту", "cp866"),
        ("Ιππότης, Τράβηξε μία κάρτα", "cp1253"),
        ("騎士,カードを引く", "cp932"),
        ("骑士,抽一张牌,对方失去生命", "gbk"),
        ("騎士,抽一張牌,對方失去生命", "big5"),
        ("기사,카드를 한 장 뽑습니다", "cp949"),
    ],
)
def test_code_pages_are_guessed_aloud(words, encoding):
    text, [found] = decoded(f"Name\n{words}\n".encode(encoding))
    assert (text, found.code, found.place.line) == (f"Name\n{words}\n", "guessed-encoding", 2)
    assert found.message.split('"')[1] in words


@pytest.mark.parametrize("words", ["5 €", "Il re è qui, la città"])
def test_too_few_letters_to_tell_by_are_never_misread_in_silence(words):
    data = f"Name\n{words}\n".encode("cp1252")
    text, [found] = decoded(data)
    assert words in text or found.severity == "warning"
    assert decoded(data, "windows-1252") == (f"Name\n{words}\n", [])


@given(st.text("aeiou ,\nñéŁßЖж€騎", min_size=1), st.sampled_from(sorted(_CHOICES)))
def test_the_encoding_is_the_one_that_chardets_public_function_gives(text, encoding):
    data = text.encode(encoding, "replace")
    found = chardet.detect(data, include_encodings=_CHOICES, compat_names=False)["encoding"]
    assert encoding_of(data) == ("utf-8" if found in (None, "ascii") else parse_encoding(found))


def test_the_hint_names_a_setting_only_where_there_is_one():
    data = "Café".encode("cp1252")
    assert decoded(data)[1][0].hint.endswith("save the file as UTF-8")
    assert "--encoding" in decoded(data, None, "--encoding NAME")[1][0].hint


def test_a_named_encoding_is_obeyed():
    assert decoded("è".encode("cp1252"), "windows-1250") == ("č", [])
    assert decoded("\ufeffè".encode(), "windows-1250") == ("è", [])
    with pytest.raises(Problem) as raised:
        decoded(b"a\rb\r\xe8", "utf-8")
    assert raised.value.diagnostic.place.line == 3


@pytest.mark.parametrize(
    ("saved", "name"), [("ascii", "utf-8"), ("utf-8-sig", "utf-8-sig"), ("utf-16", "utf-16"), ("cp1252", "cp1252")]
)
def test_the_encoding_has_a_name_that_saves_the_same_bytes(saved, name):
    data = "Name,Text\nScout,Look at your opponent’s hand.\n".encode(saved, "ignore")
    assert encoding_of(data) == name
    assert decoded(data)[0].encode(name) == data


@pytest.mark.parametrize("name", ["base64", "rot13", "idna", "klingon", "", "a\0"])
def test_names_that_are_not_encodings(name):
    with pytest.raises(Problem):
        parse_encoding(name)


@given(st.binary(max_size=60))
def test_any_bytes_give_sound_text_or_a_problem(data):
    try:
        text, _ = decoded(data)
    except Problem as problem:
        assert problem.diagnostic.code == "bad-encoding"
    else:
        assert b"\0" not in text.encode()
