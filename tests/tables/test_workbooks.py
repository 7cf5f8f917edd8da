import io
import zipfile
from datetime import date, time

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as Picture
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from PIL import Image

from punchboard.language.expressions import Expression
from punchboard.tables.number_formats import format_number
from punchboard.tables.reading import card_sheets
from support import write

CARDS = [["Name", "Count"], ["Scout", 3], ["Knight", 2]]


def xlsx(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(*rows):
    prefixes = {"o": "office", "t": "table", "x": "text", "s": "style", "f": "xsl-fo-compatible"}
    spaces = " ".join(f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in prefixes.items())
    style = '<s:style s:name="B"><s:text-properties f:font-weight="bold"/></s:style>'
    body = f'<o:body><o:spreadsheet><t:table t:name="Deck">{"".join(rows)}</t:table></o:spreadsheet></o:body>'
    return zipped({"content.xml": f"<o:document-content {spaces}>{style}{body}</o:document-content>"})


def ods_row(*cells, times=1):
    cells = [cell if cell.startswith("<t:") else ods_cell(cell) for cell in cells]
    padding = '<t:table-cell t:number-columns-repeated="16000"/>'
    return f'<t:table-row t:number-rows-repeated="{times}">{"".join(cells)}{padding}</t:table-row>'


def ods_cell(text, attributes=""):
    return f"<t:table-cell {attributes}><x:p>{text}</x:p></t:table-cell>"


@pytest.mark.parametrize(
    ("amount", "code", "shown"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (123456789012, "General", "123456789012"),
        (0.075, "0.0%", "7.5%"),
        (2.675, "0.00", "2.68"),
        (2.5, "0", "3"),
        (-0.001, "0.0", "0.0"),
        (7, "000", "007"),
        (1234, "00-00", "12-34"),
        (1234567.891, "#,##0.00", "1,234,567.89"),
        (12500, '0.0,"k"', "12.5k"),
        (-5, '"$"#,##0.00', "-$5.00"),
        (5, "#,##0.00\\ [$€-407]", "5.00 €"),
        (-5, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"??_);_(@_)', "$(5)"),
        (2, "+0;-0;0", "+2"),
        (0, '0;-0;"free"', "free"),
        (-3, '[>100]"big";[<0]"debt";0', "debt"),
        (3, 'General" days"', "3 days"),
        (2.5, "# ?/?", "2 1/2"),
        (1 / 3, "# ??/??", "1/3"),
        (0.5, "?/8", "4/8"),
        (12345, "0.00E+00", "1.23E+04"),
        (45000, "dddd, mmmm d, yyyy", "Wednesday, March 15, 2023"),
        (45000.75, "dd.mm.yy h:mm AM/PM", "15.03.23 6:00 PM"),
        (1.5, "[h]:mm", "36:00"),
        (90.5 / 86400, "mm:ss.0", "01:30.5"),
    ],
)
def test_number_formats(amount, code, shown):
    assert format_number(amount, code) == shown


@given(st.floats(0, 2_000_000), st.text('0#?.,%;"\\_*[]/ Ee+-@$dmyhs<=8', max_size=12))
def test_any_format_gives_text(amount, code):
    assert "\0" not in format_number(amount, code)


@given(st.integers(-(10**12), 10**12))
def test_grouping_agrees_with_python(amount):
    assert format_number(amount, "#,##0") == f"{amount:,}"


@pytest.mark.parametrize("from_1904", [False, True])
def test_cells_print_as_shown_and_count_as_stored(read, from_1904):
    def change(book):
        book["Cards"]["B2"].number_format = "0.0"
        if from_1904:
            book.epoch = CALENDAR_MAC_1904

    rich = CellRichText("Draw ", TextBlock(InlineFont(b=True), "two "), "cards_x000D_\nnow")
    rows = [["Name", "Cost", "Foil", "Day", "Time", "Text"], ["007", 1.26, False, date(2024, 2, 1), time(10, 30), rich]]
    data = xlsx(change, Cards=rows)
    result = read(data, "cards.xlsm")
    assert result.shown == [["007", "1.3", "FALSE", "2024-02-01", "10:30:00", "Draw <b>two</b> cards\nnow"]]
    assert (result.column("cost"), bool(result.column("foil")[0])) == ([1.26], False)
    assert read(data, "cards.xlsx", decimal=",").shown[0][1] == "1,3"


def test_a_hidden_zero_is_still_a_count_of_zero(read):
    def change(book):
        book["Cards"]["B2"].number_format = "0;-0;"

    assert read(xlsx(change, Cards=[CARDS[0], ["Cut", 0], ["Kept", 2]])).counts == [0, 2]


def test_formulas_and_errors_are_reported_at_their_cells(read):
    result = read(xlsx(Cards=[["Name", "Cost"], ["A", "=1+1"], ["B", "#REF!"]]))
    found = [(found.severity, found.place.cell) for found in result.all("formula-error")]
    assert found == [("error", "Cards!B2"), ("warning", "Cards!B3")]


def test_merged_cells_and_hidden_rows(read):
    def change(book):
        book["Cards"].merge_cells("A1:B1")
        book["Cards"].merge_cells("A3:A4")
        book["Cards"].row_dimensions[4].hidden = True

    result = read(xlsx(change, Cards=[["My deck"], ["Type", "Name"], ["Unit", "Scout"], [None, "Knight"]]))
    assert result.shown == [["Unit", "Scout"], ["Unit", "Knight"]]
    assert result.one("hidden-rows").place.cell == "Cards!A4"


def test_choosing_a_sheet(read):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    result = read(xlsx(hide, Notes=[["Ideas"], ["More ideas"]], Old=CARDS[:2], Units=CARDS, Empty=[]))
    assert (result.counts, result.problems) == ([3, 2], [])
    assert '"Units"' in result.one("sheet-chosen").message
    data = xlsx(Units=CARDS, Spells=CARDS[:2])
    assert "--sheet Spells" in read(data).one("unclear-sheet").hint
    assert [read(data, sheet=name).counts for name in ("spells", "2")] == [[3], [3]]
    assert read(data, sheet="Spels").one("unknown-sheet").hint == 'did you mean "Spells"?'


def test_ods(read):
    text = 'a<x:s x:c="2"/><x:span x:style-name="B">b</x:span></x:p><x:p>c'
    chance = ods_cell("25,0 %", 'o:value-type="percentage" o:value="0.25"')
    rows = ods_row(times=2), ods_row("Name", "Chance", "Text"), ods_row("Spy", chance, text, times=2)
    result = read(ods(*rows, ods_row(times=1_048_000)), "cards.ods")
    assert result.shown == [["Spy", "25,0 %", "a  <b>b</b>\nc"]] * 2
    assert result.column("chance") == [0.25, 0.25]
    assert result.table.rows[1].place_of(result.table.columns[1]).cell == "Deck!B5"


def test_bombs_are_refused(read):
    assert read(zipped({"content.xml": b" " * 20_000_000})).problems == ["too-large"]
    assert read(ods(ods_row("a", times=10**9))).problems == ["too-large"]
    assert read(ods(ods_row(ods_cell("a", 't:number-columns-repeated="999999999"')))).problems == ["too-large"]
    assert read(ods(ods_row("word " * 6000, times=90_000))).problems == ["too-large"]
    for encoding in ("utf-8", "utf-16"):
        entities = '<!DOCTYPE a [<!ENTITY b "bbbb"><!ENTITY c "&b;&b;">]><a>&c;</a>'.encode(encoding)
        assert "entities" in read(zipped({"content.xml": entities})).one("bad-table").message


@pytest.mark.parametrize("unit", [b"<a>", b'<a b="" c="" d="">'])
def test_too_much_markup_is_refused_before_it_is_parsed(read, unit):
    # Stored, so that it is not the packing that gives it away; unclosed, so that parsing would say "damaged".
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", unit * (1_600_000 if unit == b"<a>" else 900_000))
    assert read(data.getvalue()).problems == ["too-large"]


def test_the_limit_on_cells_holds_over_all_sheets(read):
    wide = ods_row(ods_cell("a", 't:number-columns-repeated="600"'), times=1000)
    assert read(ods(wide, '</t:table><t:table t:name="More">', wide)).problems == ["too-large"]


@pytest.mark.parametrize("saved", ["1e999", "inf", "nan"])
def test_a_number_that_is_not_finite_prints_as_saved(read, saved):
    parts = unzipped(xlsx(lambda book: setattr(book["A"]["B2"], "number_format", "0%"), A=[["Name", "Odds"], ["a", 7]]))
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"<v>7<", f"<v>{saved}<".encode())
    assert read(zipped(parts)).shown == [["a", saved]]


def test_other_archives_are_refused(read):
    assert "Numbers" in read(zipped({"Index/Document.iwa": ""})).one("bad-table").message
    assert read(zipped({"notes.txt": "hello"})).problems == ["bad-table"]


WORKBOOK = xlsx(Cards=CARDS)


@given(st.data())
def test_a_damaged_workbook_gives_a_table_or_an_error(read, data):
    def damaged(content):
        start = data.draw(st.integers(0, len(content)))
        return content[:start] + data.draw(st.sampled_from([b"", b"9", b"-", b"\xff", b'"'])) + content[start + 1 :]

    parts = unzipped(WORKBOOK)
    name = data.draw(st.sampled_from([name for name in parts if name.startswith("xl/") and "theme" not in name]))
    for content in (damaged(WORKBOOK), zipped(parts | {name: damaged(parts[name])})):
        result = read(content)
        assert result.table or result.report.failed


def rich(*runs):
    return CellRichText(*(TextBlock(InlineFont(**font), text) for text, font in runs))


@pytest.mark.parametrize(
    ("runs", "printed"),
    [
        (
            [("Fire", {"color": "FFCC0000"}), (" spell", {"color": "FF000000"})],
            '<span color="#cc0000">Fire</span> spell',
        ),
        ([("Fire", {"color": "FFFFFFFF"}), (" spell", {"color": "FF222222"})], "Fire spell"),
        ([("Fire", {"color": "FF0000FF"}), (" spell", {"color": "FF0000FF"})], "Fire spell"),
        (
            [("Fire", {"color": "FFCC0000"}), (" spell", {"color": "FF0000FF"})],
            '<span color="#cc0000">Fire</span> spell',
        ),
        ([("Fire", {"u": "single"}), (" spell", {"vertAlign": "subscript"})], "<u>Fire</u> <sub>spell</sub>"),
    ],
)
def test_styled_words_print_so_and_compare_as_plain(read, runs, printed):
    [kind] = read(xlsx(Cards=[["Name", "Type"], ["Bolt", rich(*runs)]])).column("type")
    assert str(kind) == printed
    assert Expression("type == 'Fire spell' and 'e s' in type and type in ['Fire spell']").evaluate({"type": kind})


def test_the_first_words_take_the_font_of_their_cell(read):
    def change(book):
        for cell in ("A2", "B2", "B3"):
            book["Cards"][cell].font = Font(color="FFCC0000", strike=cell == "B3")

    text = CellRichText("Fury", TextBlock(InlineFont(color="FF000000"), " grows."))
    result = read(xlsx(change, Cards=[["Name", "Text"], ["Orc", text], ["Elf", "Old rule."]]))
    assert result.shown == [["Orc", '<span color="#cc0000">Fury</span> grows.'], ["Elf", "<s>Old rule.</s>"]]


def png(color):
    Image.new("RGB", (8, 8), color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def test_only_pictures_in_the_table_are_its_cells(read):
    def change(book):
        for cell, color in (("B2", "red"), ("B4", "blue"), ("H2", "green"), ("A9", "black")):
            book["Cards"].add_image(Picture(io.BytesIO(png(color))), cell)

    result = read(xlsx(change, Cards=[["Name", "Art"], ["Fox"], ["Owl"], ["Elk"]]))
    assert [result.table.pictures.get(name) for name in result.column("art")] == [png("red"), None, png("blue")]
    assert "H2 and A9" in result.one("pictures-left-out").message


def test_a_picture_placed_in_its_cell(read):
    parts, sheet = unzipped(xlsx(Cards=[["Name", "Art"], ["Fox", "#VALUE!"]])), "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'r="B2"', b'r="B2" vm="1"')
    parts |= {
        "xl/metadata.xml": '<m><futureMetadata name="XLRICHVALUE"><bk><rvb i="0"/></bk></futureMetadata>'
        '<valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></m>',
        "xl/richData/rdrichvalue.xml": '<d><rv s="0"><v>5</v><v>0</v></rv></d>',
        "xl/richData/rdrichvaluestructure.xml": '<d><s><k n="CalcOrigin"/><k n="_rvRel:LocalImageIdentifier"/></s></d>',
        "xl/richData/richValueRel.xml": '<d xmlns:r="r"><rel r:id="a"/></d>',
        "xl/richData/_rels/richValueRel.xml.rels": '<d><Relationship Id="a" Target="../media/1.png"/></d>',
        "xl/media/1.png": png("red"),
    }
    result = read(zipped(parts))
    assert (result.table.pictures[result.column("art")[0]], result.problems) == (png("red"), [])


def test_a_picture_anchored_to_its_cell_in_ods(read):
    spaces = 'xmlns:d="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0" xmlns:l="http://www.w3.org/1999/xlink"'
    cell = f'<t:table-cell><d:frame {spaces}><d:image l:href="Pictures/a.png"/></d:frame></t:table-cell>'
    result = read(zipped(unzipped(ods(ods_row("Name", "Art"), ods_row("Fox", cell))) | {"Pictures/a.png": png("red")}))
    assert result.table.pictures[result.column("art")[0]] == png("red")


def test_merged_labels_and_headings_and_a_stray_cell(read):
    def change(book):
        book["Cards"].merge_cells("B1:C1")
        book["Cards"].merge_cells("A3:D3")
        book["Cards"]["XFD4"] = "slip"

    result = read(
        xlsx(change, Cards=[[None, "Cost"], ["Name", "Wood", "Ore", "Text"], ["Huts"], ["Mill", 1, 2, "Go."]])
    )
    assert [column.group for column in result.table.columns] == ["", "Cost", "Cost", ""]
    assert (result.shown, result.problems) == ([["Mill", "1", "2", "Go."]], ["extra-cells"])


def test_which_sheets_are_lists_of_cards(read, tmp_path):
    units = [["Name", "Text"], ["Scout", "Look."]]
    sheets = {"Summary": [["Type", "Count"], ["Unit", 1]], "Units v2": units, "Units v1": units, "Spells": units}
    data = xlsx(**sheets, **{"Spells (2)": units, "Old traps": units, "Story": [["Once upon a time"], ["The end"]]})
    write(tmp_path, {"cards.xlsx": data, "cards.csv": "Name\nScout"})
    assert card_sheets(tmp_path / "cards.xlsx", "cards.xlsx") == ["Units v2", "Spells"]
    assert card_sheets(tmp_path / "cards.csv", "cards.csv") == []
    assert [read(data, cautious=cautious).table.sheet for cautious in (False, True)] == ["Units v2", "Summary"]


def test_a_pointer_to_git_lfs_is_no_table(read):
    assert "git lfs pull" in read("version https://git-lfs.github.com/spec/v1\nsize 9\n").one("bad-table").hint
