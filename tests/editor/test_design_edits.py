"""Edits of templates, asked for as the page asks for them, and judged by the files and by what is then drawn."""

import difflib
import os
import random
import shutil

import pytest
import yaml

from punchboard.diagnostics import Problem
from punchboard.editor import design, design_looks
from punchboard.editor.design_view import view
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.game.loading import bundled_games
from punchboard.layout.looks import LOOKS
from support import write

TABLE = "name,type,cost,text,power\nOwl,Bird,2,Draw a card.,3\nFox,Beast,4,Take a coin from each rival.,5\n"


class Canvas:
    def __init__(self, folder, component="cards", side="front", workspace=None):
        self.folder, self.workspace = folder, workspace or Workspace(folder)
        self.subject = {"component": component, "row": 0, "side": side}
        self.look()

    def look(self):
        self.view = view(self.workspace, *self.subject.values())

    def do(self, action, **details):
        asked = {**self.subject, "version": self.view["version"], "action": action, "label": action, **details}
        done = design.edit(self.workspace, asked)
        self.view = done["view"]
        return done

    def layers(self, layer=None):
        for child in (layer or self.view["root"])["children"]:
            yield child
            yield from self.layers(child)

    def at(self, label):
        return next(layer["at"] for layer in self.layers() if layer["label"] == label and not layer["removed"])

    def placed(self, at):
        return next((placed for placed in self.view["placed"] if placed["at"] == tuple(at)), None)

    def drag(self, at, by):
        placed = self.placed(at)
        x, y, *within = placed["box"] if placed["grip"] == "points" else self.view["placed"][placed["parent"]]["inner"]
        box = placed["frame"] if placed["grip"] == "points" else placed["box"]
        return self.do(
            "place", drags=[{"at": at, "box": [box[0] - x, box[1] - y, *box[2:]], "by": by, "within": within}]
        )

    @property
    def picture(self):
        return self.view["face"]["picture"]

    @property
    def errors(self):
        return [found["message"] for found in self.view["problems"] if found["severity"] == "error"]

    def text(self, name="templates/cards.yaml"):
        return (self.folder / name).read_text("utf-8")


def deck(folder, keys="", table=TABLE, **templates):
    files = {"game.yaml": f"components:\n  cards:\n    data: cards.csv  # the list\n{keys}", "cards.csv": table}
    return write(folder, files | {f"templates/{name}.yaml": text for name, text in templates.items()})


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_first_change_to_a_look_makes_an_override_and_undo_takes_it_all_back(tmp_path):
    before = contents(deck(tmp_path))
    canvas = Canvas(tmp_path)
    assert contents(tmp_path) == before
    done = canvas.do("set", at=[canvas.at("Name")], key="font", value="serif")
    assert yaml.safe_load(canvas.text()) == {"extends": "card", "elements": [{"id": "name", "font": "serif"}]}
    assert canvas.text("game.yaml").endswith("data: cards.csv  # the list\n    front: cards\n")
    assert "templates/cards.yaml" in done["notes"][0]
    canvas.workspace.undo()
    assert contents(tmp_path) == before


def test_resetting_the_last_key_removes_the_override(tmp_path):
    canvas = Canvas(deck(tmp_path, "    front: cards\n", cards="extends: card\nelements:\n  - { id: name, size: 9 }\n"))
    canvas.do("set", at=[canvas.at("Name")], key="size", value=None)
    assert not yaml.safe_load(canvas.text())["elements"]


def test_a_part_with_no_id_is_changed_through_the_nearest_container_that_has_one(tmp_path):
    canvas = Canvas(deck(tmp_path))
    words = (*canvas.at("Type"), 1)
    canvas.do("set", at=[words], key="italic", value=True)
    saved = yaml.safe_load(canvas.text())
    assert (saved["extends"], [each["id"] for each in saved["elements"]]) == ("card", ["type"])
    assert canvas.placed(words)["settings"]["italic"] is True


def test_reordering_keeps_earlier_overrides_in_force(tmp_path):
    canvas = Canvas(deck(tmp_path))
    canvas.do("set", at=[canvas.at("Cost")], key="size", value=9)
    canvas.do("move", at=[canvas.at("Cost")], boxes=[None], to=canvas.at("Name"))
    cost, name = (canvas.placed(canvas.at(label)) for label in ("Cost", "Name"))
    assert cost["box"][0] < name["box"][0] and cost["settings"]["size"] == 9
    assert [each["id"] for each in yaml.safe_load(canvas.text())["elements"]] == ["header"]


def test_what_extends_cannot_say_copies_the_look_and_says_so(tmp_path):
    canvas = Canvas(deck(tmp_path))
    done = canvas.do("add", to=[0], elements=[{"shape": "rect", "fill": "ivory"}])
    saved = yaml.safe_load(canvas.text())
    assert "extends" not in saved and saved["elements"][0] == {"shape": "rect", "fill": "ivory"}
    assert any("whole look is now copied" in note for note in done["notes"]) and not canvas.errors


@pytest.mark.parametrize("look", ["card", "tile", *(name for look in LOOKS for name in (look.name, look.back))])
def test_a_copied_look_draws_the_same(tmp_path, look):
    canvas = Canvas(deck(tmp_path, f"    front: {look}\n"))
    before = canvas.picture
    canvas.do("copy-look")
    assert "extends" not in yaml.safe_load(canvas.text())
    assert canvas.picture == before


def test_the_parts_that_a_look_includes_can_be_changed_reordered_and_freed(tmp_path):
    canvas = Canvas(deck(tmp_path, "    front: minimal\n", "name,text,flavor\nOwl,Draw a card.,Who goes there?\n"))
    canvas.do("set", at=[canvas.at("Text")], key="size", value=7)
    assert yaml.safe_load(canvas.text())["elements"] == [{"id": "text", "size": 7}]
    canvas.do("move", at=[canvas.at("Flavor")], boxes=[None], to=canvas.at("Text"))
    text, flavor = (canvas.placed(canvas.at(label)) for label in ("Text", "Flavor"))
    assert flavor["box"][1] < text["box"][1] and text["settings"]["size"] == 7
    (at,) = canvas.do("move", at=[canvas.at("Flavor")], boxes=[[5, 6, 40, 9]], to=[2])["select"]
    assert canvas.placed(at)["box"] == [5, 6, 40, 9] and canvas.placed(at)["settings"]["color"] == "#66666e"
    assert not canvas.errors


def test_a_freed_element_keeps_the_style_names_and_condition_of_its_containers(tmp_path):
    template = """
        - box: [5, 5, 50, 20]
          if: cost > 1
          let: { double: "{{ cost * 2 }}" }
          color: red
          row:
            # The doubled cost.
            - { text: "{{ double }}", width: 12 }
            - Other
    """
    canvas = Canvas(deck(tmp_path, "    front: cards\n", cards=template))
    canvas.do("move", at=[[0, 0]], boxes=[[9, 40, 12, 20]], to=[1])
    freed = {"text": "{{ double }}", "color": "red", "if": "cost > 1", "let": {"double": "{{ cost * 2 }}"}}
    assert yaml.safe_load(canvas.text())[1] == freed | {"box": [9, 40, 12, 20]}
    assert "# The doubled cost." in canvas.text() and canvas.placed([1])["content"] == "4"


def test_several_layers_move_and_are_wrapped_in_their_order(tmp_path):
    canvas = Canvas(deck(tmp_path, "    front: cards\n", cards="".join(f"- {{ text: {n} }}\n" for n in "abcde")))
    assert canvas.do("move", at=[[3], [0]], boxes=[None, None], to=[2])["select"] == [(1,), (2,)]
    assert [each["text"] for each in yaml.safe_load(canvas.text())] == list("badce")
    assert canvas.do("wrap", at=[[0], [3]], boxes=[None, None], container={"row": []})["select"] == [(2,)]
    a, b, c, d, e = ({"text": letter} for letter in "abcde")
    assert yaml.safe_load(canvas.text()) == [a, d, {"row": [b, c]}, e]


def test_a_bad_value_is_refused_with_its_hint_and_nothing_is_written(tmp_path):
    before = contents(deck(tmp_path))
    canvas = Canvas(tmp_path)
    with pytest.raises(Problem, match="huge") as refusal:
        canvas.do("set", at=[canvas.at("Name")], key="size", value="huge")
    assert refusal.value.diagnostic.hint and contents(tmp_path) == before


def test_a_change_made_elsewhere_is_never_overwritten(tmp_path):
    canvas = Canvas(deck(tmp_path, "    front: cards\n", cards="- { text: a }\n"))
    write(tmp_path, {"templates/cards.yaml": "- { text: theirs }\n- { text: a }\n"})
    with pytest.raises(Conflict):
        canvas.do("delete", at=[[0]])
    assert "theirs" in canvas.text()


def test_a_drag_keeps_the_encoding_line_ends_and_comments(tmp_path):
    text = "\ufeff# Café\r\nelements:\r\n  - { shape: rect, box: [4, 10%, 100% - 8, 0.5 in] }  # bar\r\n"
    canvas = Canvas(deck(tmp_path, "    front: cards\n", cards=text.encode("utf-16-le")))
    canvas.drag([0], [1, 8.89, -2, 12.7])
    wanted = text.replace("4, 10%, 100% - 8, 0.5 in", "5, 20%, 100% - 10, 1 in")
    assert (tmp_path / "templates/cards.yaml").read_bytes() == wanted.encode("utf-16-le")


def test_designing_a_list_does_not_change_how_it_is_read(tmp_path):
    table = "displayName,Line 1,Back,Notes,qty\nOwl,Draw a card.,Night,nerf?,2\nFox,Take a coin.,Day,,3\nTotal,,,,5\n"
    before = contents(deck(tmp_path, table=table))
    canvas = Canvas(tmp_path)
    picture = canvas.picture
    canvas.do("copy-look")
    (component,) = canvas.workspace.state()["components"]
    assert (canvas.picture, component["pieces"], component["backs"]) == (picture, 5, True)
    canvas.workspace.undo()
    assert contents(tmp_path) == before


def test_a_copied_look_still_leaves_out_the_zeros_of_a_crowded_card(tmp_path):
    canvas = Canvas(deck(tmp_path, table="name,a,b,c,d,e,f,g,h,i\nOwl,1,0,0,2,0,0,3,0,4\nFox,2,1,5,1,3,1,2,7,1\n"))
    picture = canvas.picture
    canvas.do("copy-look")
    assert canvas.picture == picture and "0" not in [placed["content"] for placed in canvas.view["placed"]]


def test_a_look_that_a_game_hides_behind_its_own_template_is_copied(tmp_path):
    canvas = Canvas(deck(tmp_path, card="- { text: Another deck's }"))
    canvas.do("set", at=[canvas.at("Name")], key="size", value=9)
    assert canvas.placed(canvas.at("Name"))["content"] == "Owl" and not canvas.errors


def test_the_landscape_look_turns_the_card_and_another_turns_it_back(tmp_path):
    workspace = Workspace(deck(tmp_path, "    size: tarot\n    back: plain\n"))
    for name, was, size in ("landscape", None, "tarot landscape"), ("party", "landscape", "tarot"):
        design_looks.choose(workspace, {"component": "cards", "key": "front", "value": name, "was": was})
        saved = yaml.safe_load((tmp_path / "game.yaml").read_text())["components"]["cards"]
        assert saved == {"data": "cards.csv", "size": size, "back": f"{name}-back", "front": name}


SIDES_TRIED = int(os.environ.get("PUNCHBOARD_TEST_SIDES", "1"))
"""Set this high to edit every side in each game, which takes minutes."""


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line.startswith("- ")]


@pytest.mark.parametrize("game", sorted(bundled_games()))
def test_random_edits_of_a_bundled_game_do_what_was_asked_and_undo_restores_every_byte(tmp_path, game):
    folder = shutil.copytree(bundled_games()[game], tmp_path / game)
    before, rng, workspace = contents(folder), random.Random(game), Workspace(folder)
    printed = [each for each in workspace.snapshot.game.components.values() if each.kind != "supply"]
    sides = [(each.id, "front") for each in printed] + [(each.id, "back") for each in printed if each.back]
    for name, side in rng.sample(sides, min(len(sides), SIDES_TRIED)):
        canvas = Canvas(folder, name, side, workspace)
        drawn = [placed for placed in canvas.view["placed"] if placed["at"]]
        if not drawn:
            continue
        flowing = {layer["at"] for layer in canvas.layers() if layer["flows"]}
        loose = [placed for placed in drawn if placed["at"] not in flowing and placed["grip"] != "outline"]
        for placed in rng.sample(loose, min(1, len(loose))):
            start, texts = (
                canvas.placed(placed["at"])["frame"],
                {each["name"]: each["text"] for each in canvas.view["files"]},
            )
            done = canvas.drag(placed["at"], [1.5, -0.5, 0, 0])
            assert canvas.placed(placed["at"])["frame"] == pytest.approx(
                [start[0] + 1.5, start[1] - 0.5, *start[2:]], abs=0.03
            )
            lost = [
                line
                for each in canvas.view["files"]
                for line in changed_lines(texts.get(each["name"], ""), each["text"])
            ]
            assert len(lost) <= 1 or done["notes"]
        picture, layer = canvas.picture, rng.choice(drawn)["at"]
        canvas.do("delete", at=canvas.do("duplicate", at=[layer])["select"])
        assert canvas.picture == picture
        siblings = [each["at"] for each in canvas.layers() if each["at"][:-1] == layer[:-1]]
        (moved,) = canvas.do("move", at=[layer], boxes=[None], to=siblings[0])["select"]
        canvas.do("move", at=[moved], boxes=[None], to=[*layer[:-1], layer[-1] + 1])
        canvas.do("copy-look")
        assert canvas.picture == picture and not canvas.errors
    while workspace.state()["undo"]:
        workspace.undo()
    assert contents(folder) == before


def test_freeing_a_part_that_grew_leaves_its_neighbours_where_they_are(tmp_path):
    canvas = Canvas(deck(tmp_path))
    cost = canvas.placed(canvas.at("Cost"))["box"]
    end = len(canvas.view["root"]["children"])
    (at,) = canvas.do("move", at=[canvas.at("Name")], boxes=[[5, 40, 30, 9]], to=[end])["select"]
    assert canvas.at("Name") == at and canvas.placed(at)["content"] == "Owl"
    assert canvas.placed(canvas.at("Cost"))["box"] == cost and not canvas.errors


def test_a_drag_reads_no_table_again_unless_another_program_has_saved(serve):
    served = serve(
        {
            "game.yaml": "components: { cards: { data: cards.csv, front: face } }",
            "cards.csv": TABLE,
            "templates/face.yaml": "- { text: '{{ name }}', box: [1, 1, 30, 9] }",
        }
    )
    served.until(lambda state: not state["checking"])
    canvas, game = Canvas(served.folder, workspace=served.workspace), served.workspace.snapshot.game
    canvas.drag([0], [2, 0, 0, 0])
    served.until(lambda state: not state["checking"])
    assert served.workspace.snapshot.game is game and canvas.placed([0])["box"][0] == 3
    write(served.folder, {"cards.csv": TABLE.replace("Owl", "Elk")})
    canvas.drag([0], [2, 0, 0, 0])
    served.until(lambda state: served.workspace.snapshot.game is not game)
    canvas.look()
    assert (canvas.placed([0])["content"], canvas.placed([0])["box"][0]) == ("Elk", 5)


def test_a_template_that_is_named_like_a_built_in_one_is_edited_in_place(tmp_path):
    game = "components: { cards: { items: [Ace], front: built-in card.yaml } }"
    write(tmp_path, {"game.yaml": game, "built-in card.yaml": "- { shape: rect, fill: red, box: [1, 2, 3, 4] }\n"})
    canvas = Canvas(tmp_path)
    canvas.drag(next(canvas.layers())["at"], [5, 0, 0, 0])
    assert yaml.safe_load((tmp_path / "built-in card.yaml").read_text())[0]["box"] == [6, 2, 3, 4]
    assert (tmp_path / "game.yaml").read_text() == game
