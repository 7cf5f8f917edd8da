"""The schemas pass what the readers pass, and catch slips as they are typed."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from punchboard.files.reading import CONTENT, TEMPLATES
from punchboard.game.loading import GAME_KEYS
from support import GAMES, run, run_json, write

DOCS = Path(__file__).parents[2] / "docs"
FOLDERS = [TEMPLATES / "starter", *(path.parent for root in (GAMES, CONTENT) for path in root.glob("*/game.yaml"))]
PATTERNS = {"game": "game.yaml", "template": "templates/*.yaml", "theme": "templates/rulebooks/*.yaml"}


class EditorLoader(yaml.CSafeLoader):
    """Editors read YAML 1.2, where `no`, `1:30` and dates are text. JSON's keys are always text."""

    yaml_implicit_resolvers = {}  # noqa: RUF012

    def construct_mapping(self, node, deep=False):
        return {str(key): value for key, value in super().construct_mapping(node, deep).items()}


for tag, pattern in {
    "null": "~|null|",
    "bool": "true|false",
    "int": "[-+]?(0|[1-9][0-9]*)",
    "float": r"[-+]?[0-9]*\.[0-9]+",
    "merge": "<<",
}.items():
    EditorLoader.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"^({pattern})$"), None)


@cache
def validator(kind):
    return Draft7Validator(json.loads(run("schema", kind).stdout))


def faults(kind, text):
    return [(error.json_path, error.message) for error in validator(kind).iter_errors(yaml.load(text, EditorLoader))]


def real_files():
    found = [("template", path) for path in (TEMPLATES / "faces").glob("*.yaml")]
    found += [("theme", TEMPLATES / "rulebooks" / f"{name}.yaml") for name in ("modern", "classic")]
    found += [(kind, path) for folder in FOLDERS for kind, pattern in PATTERNS.items() for path in folder.glob(pattern)]
    for kind, path in sorted(found):
        yield pytest.param(kind, path.read_text("utf-8"), id="/".join(path.parts[-3:]))
    for page in sorted(DOCS.glob("*.md")):
        for title, text in re.findall(r'(?ms)^```yaml title="([^"]+)"\n(.*?)^```', page.read_text("utf-8")):
            for kind in (kind for kind, pattern in PATTERNS.items() if Path(title).match(pattern)):
                yield pytest.param(kind, text, id=f"{page.name}/{title}")


@pytest.mark.parametrize("kind", PATTERNS)
def test_each_is_a_valid_schema(kind):
    Draft7Validator.check_schema(validator(kind).schema)


@pytest.mark.parametrize(("kind", "text"), list(real_files()))
def test_shipped_files_and_the_manuals_examples_are_valid(kind, text):
    assert faults(kind, text) == []


def test_no_section_of_a_game_is_left_undescribed():
    described = validator("game").schema["properties"]
    assert [key for key in GAME_KEYS if not described[key].keys() - {"description"}] == []


CARDS = "components: { cards: { data: cards.csv } }\n"


@pytest.mark.parametrize(
    ("kind", "text", "right", "wrong"),
    [
        ("game", CARDS + "players: 2..4", "players", "player"),
        ("game", CARDS + "title@fr: Verger", "title", "tilte"),
        ("game", CARDS + "print: { low_ink: yes }", "low_ink", "lowink"),
        ("game", CARDS + "print: { low_ink: yes }", "yes", "yse"),
        ("game", CARDS + "print: { backs: Fold }", "Fold", "Folded"),
        ("game", CARDS + "fonts: { body: { regular: a.ttf, bold: b.ttf } }", "bold", "blod"),
        ("game", CARDS + "icons: { gold: { icon: coin, color: gold } }", "color", "colr"),
        ("game", CARDS + "zones: { hand: { owner: player } }", "owner", "owned"),
        ("game", CARDS + "checks: [{ expect: x, message: y }]", "message", "mesage"),
        ("game", CARDS + "questions: [{ ask: x, each: player }]", "each", "every"),
        ("game", CARDS + "rulebook: { columns: 2 }", "columns", "colums"),
        ("game", CARDS + "setup: [shuffle: cards, remove: jokers]", "shuffle", "shufle"),
        ("game", CARDS + "setup: [{ repeat: 2, steps: [{ deal: 1, from: a, to: b }] }]", "from", "form"),
        ("game", CARDS + "setup: [{ pick: player, as: first }, text: Begin.]", "as:", "az:"),
        ("game", "components: { cards: { data: { file: a.csv, link: b } } }", "link", "url"),
        ("game", "components: { cards: { blanks: 2, title@fr: Cartes }, pawn: }", "blanks", "blank"),
        ("game", "components: { a: { kind: token } }", "token", "tokken"),
        ("game", "components: { a: { kind: box, holds: b } }", "box", "card"),
        ("game", "components: { a: { kind: board, grid: { columns: 3, rows: 3 } } }", "rows", "row"),
        ("template", "elements: [{ text: a, size: 9 }]", "size", "font_size"),
        ("template", "elements: [{ text: a }]", "text", "txet"),
        ("template", "elements: [{ text: a, align: centre }]", "centre", "middle"),
        ("template", "elements: [{ image: a, fit: '{{ how }}' }]", "image", "text"),
        ("template", "elements: [{ row: [a, { column: [{ icon: b, color: red }] }] }]", "color", "colr"),
        ("template", "elements: [{ table: [[a, { text: b, bold: true }]] }]", "bold", "blod"),
        ("template", "extends: card\nelements: [{ id: name, font: serif }]", "font", "fnot"),
        ("template", "style: { italic: true }", "italic", "italics"),
        ("template", "- { shape: star }", "star", "stra"),
        ("theme", "headings: ruled", "headings", "heading"),
    ],
)
def test_one_slip_makes_a_valid_file_invalid(kind, text, right, wrong):
    assert faults(kind, text) == []
    assert faults(kind, text.replace(right, wrong))


def test_the_game_is_the_default_and_json_wraps_it():
    assert json.loads(run("schema").stdout) == run_json("schema")["schema"] == validator("game").schema


def test_new_wires_each_kind_of_file_to_its_schema(tmp_path):
    run_json("new", tmp_path)
    wiring = json.loads((tmp_path / ".vscode/settings.json").read_text())["yaml.schemas"]
    for kind, pattern in PATTERNS.items():
        (file,) = [file for file, patterns in wiring.items() if pattern in patterns]
        assert json.loads((tmp_path / file).read_text()) == validator(kind).schema


def test_into_refreshes_the_schemas_and_keeps_the_designers_settings(tmp_path):
    earlier = '{"$schema": "http://json-schema.org/draft-07/schema#", "title": "Punchboard game"}'
    write(tmp_path, {"game.yaml": CARDS, ".vscode/settings.json": "// mine", ".vscode/game.schema.json": earlier})
    (note,) = run_json("schema", "--into", tmp_path)["diagnostics"]
    assert "yaml.schemas" in note["hint"]
    assert (tmp_path / ".vscode/settings.json").read_text() == "// mine"
    assert json.loads((tmp_path / ".vscode/game.schema.json").read_text()) == validator("game").schema
