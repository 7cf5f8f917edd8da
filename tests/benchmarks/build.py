"""build.py --release CHECKOUT: a three-row list, 1,000 cards and 10,000, against the speed targets.

The rivals are an earlier release, which runs in this Python from its own source; Typst; and bare ReportLab.
Needs the `benchmarks` extra, and DejaVu Sans from Debian's fonts-dejavu-core.
"""

import argparse
import compileall
import subprocess
import sys
import tempfile
from pathlib import Path

from processes import PUNCHBOARD, compile_source, medians, peak_of_all

CHECKOUT = Path(__file__).resolve().parents[2]
CARDS = Path(__file__).parent / "cards"
EMPTY_APP = "import typer; app = typer.Typer(); app.command()(lambda: None); app()"
THREE_ROWS = """\
name,cost,text,count
Knight,3,Deal 2 damage to a rival.,2
Scout,1,Look at the top card of the deck.,3
Mill,2,Gain 1 grain at dawn.,1
"""


def deck(folder, cards, *kind):
    # In a process of its own, since a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, CARDS / "make_deck.py", str(cards), folder, *kind], check=True)
    return folder


def punchboard(checkout, *arguments):
    return ["env", f"PYTHONPATH={checkout / 'generator'}", *PUNCHBOARD, *arguments]


def compare(title, game, release, rivals, runs, **others):
    """Time the builds in turn, and print each one's cost. Each writes into a folder of its name."""
    work = game.with_name(f"{game.stem}-built")
    commands = {
        "Punchboard": punchboard(CHECKOUT, "build", game, "-o", work / "Punchboard"),
        "Release": punchboard(release, "build", game, "-o", work / "Release"),
    }
    for name in rivals:
        (work / name).mkdir(parents=True)
        commands[name] = [sys.executable, CARDS / f"run_{name.lower()}.py", game, work / name / "components.pdf"]
    costs = medians(commands | others, runs)
    # Only Punchboard may start a second process. Watching memory takes time, so that has a run of its own.
    memory = max(costs["Punchboard"].mebibytes, peak_of_all(*commands["Punchboard"]))
    costs["Punchboard"] = costs["Punchboard"]._replace(mebibytes=memory)
    for name in commands:
        seconds, memory, *_ = costs[name]
        size = (work / name / "components.pdf").stat().st_size / 1e6
        print(f"{title:<13} {name:<10} {seconds:6.2f} s {memory:5.0f} MiB {size:6.2f} MB", flush=True)
    return costs


def ratio(costs, rival):
    return costs["Punchboard"].seconds / costs[rival].seconds


def main(work, release, runs):
    compile_source()
    compileall.compile_dir(release / "generator", quiet=1)
    (work / "three.csv").write_text(THREE_ROWS, encoding="utf-8")
    copies = punchboard(CHECKOUT, "build", deck(work / "copies", 10, "copies"), "-o", work / "copies-built")
    three = compare("Three rows", work / "three.csv", release, [], 3 * runs)
    small = compare("1,000 cards", deck(work / "1000", 1000), release, ["Typst", "ReportLab"], runs + 2, copies=copies)
    large = compare("10,000 cards", deck(work / "10000", 10_000), release, ["Typst"], runs)
    empty = [sys.executable, "-c", EMPTY_APP, "--help"]
    helps = medians({"Punchboard": punchboard(CHECKOUT, "--help"), "empty": empty}, runs + 2)
    print(f"10 designs, 1,000 copies of each: {small['copies'].seconds:.2f} s")
    print(f"--help: {helps['Punchboard'].seconds:.2f} s, {ratio(helps, 'empty'):.2f} times an empty Typer app's\n")
    targets = [
        ("1,000 cards: time / Typst's", ratio(small, "Typst"), 1.3),
        ("10,000 cards: time / Typst's", ratio(large, "Typst"), 0.75),
        ("10,000 cards: MiB over all processes", large["Punchboard"].mebibytes, 400),
        ("Three rows: time / the release's", ratio(three, "Release"), 0.8),
    ]
    for name, figure, most in targets:
        print(f"{name:<37} {figure:7.2f}  at most {most:<4} {'met' if figure <= most else 'MISSED'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, required=True, help="a checkout of the release")
    parser.add_argument("--runs", type=int, default=5, help="runs of the largest deck; quicker work gets more")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), given.release.resolve(), given.runs)
