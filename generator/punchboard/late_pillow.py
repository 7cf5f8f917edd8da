"""ReportLab imports Pillow at once, though most builds show no photo. That is a tenth of the time for a short list."""

import importlib.util
import sys


def postpone_pillow() -> None:
    """Have `PIL.Image` load when it is first used. This affects the whole process, so only Punchboard's own call it."""
    if "PIL.Image" in sys.modules or not ((spec := importlib.util.find_spec("PIL.Image")) and spec.loader):
        return
    spec.loader = importlib.util.LazyLoader(spec.loader)
    module = sys.modules["PIL.Image"] = vars(sys.modules["PIL"])["Image"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
