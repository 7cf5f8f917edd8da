"""What is installed with the product: fonts that cannot change, and none of the development tools."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import openpyxl
import pytest

from release.records import frozen_copy
from support import problems, run_json

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
RELEASED_FONTS = {
    "fonticon-materialdesignicons7==7.2.96",
    "fontpkg-cinzel==2.0",
    "fontpkg-fredoka==2.1",
    "fontpkg-oswald==4.103",
    "fontpkg-source-sans-3==3.52",
    "fontpkg-source-serif-4==4.4",
    "pymupdf-fonts==1.0.5",
}


def names(requirements):
    return {re.match(r"[\w.-]+", requirement)[0] for requirement in requirements}


def pins(lock):
    """Return the lines without their markers, which depend on what asks for a package."""
    return {line.partition(" ;")[0] for line in (ROOT / lock).read_text().splitlines()}


def test_the_fonts_are_pinned_to_those_of_the_release():
    assert set(PROJECT["dependencies"]) >= RELEASED_FONTS
    assert pins("requirements.lock") >= RELEASED_FONTS


def test_a_font_package_added_later_is_pinned_too():
    fonts = [each for each in PROJECT["dependencies"] if re.match(r"fontpkg-|fonticon-|[\w-]+-fonts\b", each)]
    assert [each for each in fonts if "==" not in each] == []


def test_reportlab_is_held_to_the_locked_minor_version():
    (locked,) = [pin for pin in pins("requirements.lock") if pin.startswith("reportlab==")]
    major, minor = map(int, re.findall(r"\d+", locked)[:2])
    assert f"reportlab>={major}.{minor},<{major}.{minor + 1}" in PROJECT["dependencies"]


def test_the_two_locks_agree_and_only_one_has_the_tools():
    product, everything = pins("requirements.lock"), pins("requirements-dev.lock")
    assert product < everything
    assert names(PROJECT["dependencies"]) <= names(product)
    assert names(PROJECT["optional-dependencies"]["dev"]) <= names(everything - product)


@pytest.mark.parametrize("lock", ["requirements.lock", "requirements-dev.lock"])
def test_a_lock_holds_exact_versions_and_no_addresses(lock):
    lines = (ROOT / lock).read_text().splitlines()
    assert [line for line in lines if not re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/:]+)?", line)] == []


def test_no_module_of_the_product_imports_openpyxl():
    imported = set()
    for path in [*(ROOT / "generator").rglob("*.py"), *(ROOT / "content").glob("*/rules.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module:
                imported.add(node.module.partition(".")[0])
    assert "reportlab" in imported
    assert "openpyxl" not in imported


def test_a_workbook_builds_without_openpyxl(tmp_path):
    workbook = openpyxl.Workbook()
    for row in ["Name", "Count"], ["Gull", 4]:
        workbook.active.append(row)
    workbook.save(tmp_path / "cards.xlsx")
    script = "import runpy, sys; sys.modules['openpyxl'] = None; runpy.run_module('punchboard', run_name='__main__')"
    command = [sys.executable, "-c", script, "build", "cards.xlsx", "-o", "out"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "out" / "components.pdf").exists()


def test_a_scheduler_without_dask_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run_json("playtest", frozen_copy("rules", tmp_path), "--scheduler", "inproc://unused", status=1)
    (error,) = problems(result)
    assert error["code"] == "missing-extra"
    assert "Dask" in error["message"]
    assert "[cluster]" in error["hint"]
