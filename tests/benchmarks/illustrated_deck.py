"""The deck that the preview's and the editor's benchmarks time."""

import random

from PIL import Image

WORDS = "draw gain discard move two three cards gold spaces when played each rival then at dawn".split()  # noqa: SIM905


def make_deck(folder, cards, template=None):
    rng = random.Random(1)
    for number in range(20):
        Image.frombytes("RGB", (60, 45), rng.randbytes(8100)).resize((600, 450)).save(folder / f"{number}.jpg")
    rows = [f"Card {n},Type {n % 5},{n % 9},{n % 20}.jpg,{' '.join(rng.choices(WORDS, k=30))}" for n in range(cards)]
    (folder / "cards.csv").write_text("\n".join(["name,type,cost,art,text", *rows]))
    front = ", front: card" if template else ""
    (folder / "game.yaml").write_text(f"components: {{ cards: {{ data: cards.csv{front} }} }}")
    if template:
        (folder / "templates").mkdir()
        (folder / "templates/card.yaml").write_text(template)
