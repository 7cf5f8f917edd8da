"""The fonts of an Excel workbook, as styles for a cell's words."""

from xml.etree.ElementTree import Element

from punchboard.tables.cell_styles import CellRun, text_color

_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink")
_BRIGHT = ("000000", "FFFFFF", "FF0000", "00FF00", "0000FF", "FFFF00", "FF00FF", "00FFFF")
_PALETTE = (*_BRIGHT, *_BRIGHT, "800000", "008000", "000080", "808000", "800080", "008080")
"""Old workbooks give a colour by its place in this list."""
_SCRIPTS = {"superscript": "sup", "subscript": "sub"}
_PLAIN = CellRun("")


class Fonts:
    def __init__(self, styles: Element, theme: Element | None) -> None:
        own_palette = [color.get("rgb", "") for color in styles.iterfind("{*}colors/{*}indexedColors/*")]
        self._palette = {str(index): color for index, color in enumerate(own_palette or _PALETTE)}
        self._theme = {}
        for index, name in enumerate(_THEME_ORDER):
            if theme is not None and (color := theme.find(f".//{{*}}clrScheme/{{*}}{name}/{{*}}srgbClr")) is not None:
                self._theme[str(index)] = color.get("val", "")
        fonts = {str(index): self.style(font) for index, font in enumerate(styles.iterfind("{*}fonts/{*}font"))}
        # Bold and italic are part of what expressions compare, so a cell's own font never adds them.
        self._of_cells = {
            str(index): fonts.get(style.get("fontId", "0"), _PLAIN)._replace(bold=False, italic=False)
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }

    def of_cell(self, style: str) -> CellRun:
        return self._of_cells.get(style, _PLAIN)

    def style(self, font: Element) -> CellRun:
        marks = {child.tag.rpartition("}")[2]: child for child in font}
        on = {name for name, mark in marks.items() if mark.get("val") not in ("0", "false", "none")}
        script = _SCRIPTS.get(marks["vertAlign"].get("val", ""), "") if "vertAlign" in marks else ""
        color = self._color(marks["color"]) if "color" in marks else ""
        return CellRun("", "b" in on, "i" in on, "u" in on, "strike" in on, script, color)

    def _color(self, color: Element) -> str:
        digits = color.get("rgb") or self._theme.get(color.get("theme", ""))
        return text_color((digits or self._palette.get(color.get("indexed", ""), ""))[-6:])
