"""Each mistake in a rulebook is reported at its own line, however much Jinja has added or removed above it."""

import pytest

from support import problems, write

ABOVE = """# Grove

{% for n in range(9) -%}
- item {{ n }}
{% endfor %}
{## gone
##}
{{ glossary(fruit, pictures=false) }}

A line
"""


@pytest.mark.parametrize(
    ("line", "code", "hint"),
    [
        ("Hold {{ hand_sise }}.", "unknown-name", "hand_size"),
        ("{% if hand_sise %}x{% endif %}", "unknown-name", "hand_size"),
        ("{{ component_list }}", "unknown-name", "component_list()"),
        ("{{ pictur(fruit) }}", "unknown-function", "picture"),
        ("{{ picture(fruit, name='Quinse') }}", "no-match", "Quince"),
        ("{{ picture(fruit, name='Quince', type='green') }}", "no-match", "another piece"),
        ("{{ picture(fruit, nme='Quince') }}", "unknown-column", "name"),
        ("{{ picture(markers, back=true) }}", "bad-value", "back:"),
        ("{{ picture(field, mark='Z9') }}", "unknown-space", "A1"),
        ("{{ picture('a.png', widht=3) }}", "bad-value", "width"),
        ("{{ 'See ' ~ picture(fruit) }}", "bad-expression", "row("),
        ("{{ hand_size + }}", "bad-expression", "brackets"),
        ("{{ hand_size | uper }}", "bad-expression", "upper"),
        ("{{ setup_steps() }}", "bad-value", "setup:"),
        ("{% include 'game.yaml' %}", "bad-expression", ""),
        ("See [it](#grov).", "unknown-heading", "headings"),
        ("[it](javascript:go())", "bad-link", "https://"),
        ("![](../secret.png)", "outside-folder", "copy the file"),
        ("![](https://example.invalid/a.png)", "missing-file", "fetches nothing"),
        ("{{ setup_diagram(pieces={'field': {'A1': picture(markers)}}) }}", "bad-value", "without picture()"),
        ("> [!EXAMPEL]", "bad-value", "EXAMPLE"),
        ("- {{ page_break() }}", "bad-value", "outside"),
        ("- " * 40 + "deep", "too-large", "indent"),
    ],
)
def test_an_error_names_its_line(grove, line, code, hint):
    (found,) = grove.errors(f"{ABOVE}{line}\n\nThe end.\n")
    assert (found["code"], found["file"], found["line"]) == (code, "rulebook.md", 11)
    assert hint in found["hint"]
    assert not grove.out.exists()


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Pay :coinn:.", "unknown-icon"),
        ("![Map](map.png)", "missing-art"),
        ("![](my map.png)", "bad-link"),
        ("<div>Hello</div>", "raw-html"),
        ("{% if count(fruit, type='gren') %}x{% endif %}", "no-match"),
    ],
)
def test_a_warning_names_its_line(grove, line, code):
    assert [(found["code"], found["line"]) for found in problems(grove.run(ABOVE + line))] == [(code, 11)]


def test_all_faults_are_reported_together(grove):
    found = grove.errors("{{ one }}\r\n\r\n{{ picture(fruit, name='Fig') }}\r\n{{ 1 / 0 }}\r\n[x](#y)\r\n")
    assert [each["line"] for each in found] == [1, 3, 4, 5]


@pytest.mark.parametrize(
    ("markdown", "code", "line"),
    [
        ("|a|b|\n|-|-|\n|1|2|\n|1|2|lost|\n", "bad-table", 4),
        (f"Text\n\n{'|a' * 60}|\n{'|-' * 60}|\n", "does-not-fit", 3),
        ("Text\n\nA \U0010fffd\n", "missing-character", 3),
    ],
)
def test_what_cannot_be_printed_is_an_error(grove, markdown, code, line):
    assert [(found["code"], found["line"]) for found in grove.errors(markdown)] == [(code, line)]


@pytest.mark.parametrize(
    ("section", "code"),
    [
        ("rules.md", "missing-file"),
        ("../rules.md", "outside-folder"),
        ("{ theme: clasic }", "unknown-theme"),
        ("{ colums: 2 }", "unknown-key"),
        ("{ color: blurple }", "bad-value"),
        ("{ font: missing.ttf }", "missing-file"),
        ("{ margin: 100 }", "does-not-fit"),
    ],
)
def test_a_fault_in_the_section(grove, section, code):
    found = grove.errors("Text", more=f"rulebook: {section}\n")
    assert [(each["code"], each["file"], each["line"]) for each in found] == [(code, "game.yaml", 8)]


def test_a_theme_cannot_build_on_itself(grove):
    write(grove.folder, {"templates/rulebooks/mine.yaml": "theme: mine\n"})
    assert "itself" in grove.errors("Text", more="rulebook: { theme: mine }\n")[0]["message"]
