"""art.py --release CHECKOUT [--photos FOLDER]: a deck of photos and The Icy Arena's kit, against an earlier release.

Both versions run in this Python, each from its own source, and both build the release's copy of The Icy Arena.
"""

import argparse
import compileall
import csv
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from processes import PUNCHBOARD, compile_source, measure

CHECKOUT = Path(__file__).resolve().parents[2]


def build_seconds(checkout, game, cache=None):
    """Time a whole process. Unless a cache folder is given, it starts with an empty one."""
    settings = [f"PYTHONPATH={checkout / 'generator'}", *([f"XDG_CACHE_HOME={cache}"] if cache else [])]
    with tempfile.TemporaryDirectory() as out:
        cost = measure("env", *settings, *PUNCHBOARD, "build", game, "-o", out)
    if cost.status:
        sys.exit(f"{checkout} could not build {game}:\n{cost.errors}")
    return cost.seconds


def rows_of(deck):
    with (deck / "cards.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def photo_deck(folder, cards):
    if not (folder / "cards.csv").exists() or len(rows_of(folder)) != cards + 1:
        subprocess.run(
            [sys.executable, Path(__file__).parent / "cards/make_deck.py", str(cards), folder, "photos"], check=True
        )
    return folder


def change_a_cell(deck):
    header, first, *others = rows_of(deck)
    cost = header.index("cost")
    first[cost] = (int(first[cost]) + 1) % 10
    with (deck / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, first, *others])


def main(release, deck, runs):
    compile_source()
    compileall.compile_dir(release / "generator", quiet=1)
    seconds, arena = defaultdict(list), release / "content/icy-arena"
    for _ in range(3 * runs):
        seconds["arena, release"].append(build_seconds(release, arena))
        seconds["arena"].append(build_seconds(CHECKOUT, arena))
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as cache:
            seconds["photos, release"].append(build_seconds(release, deck))
            seconds["photos"].append(build_seconds(CHECKOUT, deck, cache))
            change_a_cell(deck)
            seconds["photos, warm"].append(build_seconds(CHECKOUT, deck, cache))
    median = {name: statistics.median(each) for name, each in seconds.items()}
    targets = [
        ("The Icy Arena's kit", median["arena"], median["arena, release"], 0.7),
        ("Photos, empty cache", median["photos"], median["photos, release"], 0.6),
        ("Photos, warm cache, one cell changed", median["photos, warm"], median["photos, release"], 0.15),
    ]
    for name, ours, theirs, most in targets:
        verdict = "met" if ours / theirs <= most else "MISSED"
        print(f"{name:<37} {ours:5.2f} s / {theirs:5.2f} s = {ours / theirs:.2f}  at most {most:<4} {verdict}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, required=True, help="a checkout of the release")
    parser.add_argument("--photos", type=Path, help="a folder in which to keep the generated deck for the next time")
    parser.add_argument("--cards", type=int, default=200, help="cards in that deck, each with a 12-megapixel photo")
    parser.add_argument("--runs", type=int, default=3, help="runs of the deck; the kit gets three times as many")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(given.release.resolve(), photo_deck(given.photos or Path(scratch), given.cards), given.runs)
