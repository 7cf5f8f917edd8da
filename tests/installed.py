"""Use an installed Punchboard outside the checkout: build, then load the editor and the table with their files.

Run it in an empty folder, with the Python that Punchboard is installed for.
"""

import json
import re
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from urllib.parse import urljoin

PUNCHBOARD = [sys.executable, "-m", "punchboard"]
NAMED_FILES = re.compile(r"""(?:src=|href=|from |import |url\()"((?:/|\./|\.\./)[^"]+\.(?:js|css|svg|ttf))\"""")
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(address):
    with opener.open(address, timeout=120) as answer:
        return answer.read()


def load_page(address):
    """Fetch a page and every file that it leads to, and return how many there are."""
    seen, waiting = set(), [address]
    while waiting:
        if (file := waiting.pop()) not in seen:
            seen.add(file)
            text = re.sub(r"@import \{.*", "", fetch(file).decode(errors="replace"))  # These are only JSDoc types.
            waiting += [urljoin(file, name) for name in NAMED_FILES.findall(text)]
    return len(seen)


@contextmanager
def serving(*arguments):
    """Start a command, load its page, and give a function that asks it for a path."""
    with subprocess.Popen([*PUNCHBOARD, *arguments, "--no-open", "--port", "0"], stdout=subprocess.PIPE) as process:
        try:
            origin, key = re.search(r"(http://\S+)/\?(key=\S+)", process.stdout.readline().decode()).groups()
            assert load_page(f"{origin}/?{key}") > 20
            yield lambda path, query="": fetch(f"{origin}{path}?{key}&{query}")
        finally:
            process.terminate()


def main():
    subprocess.run([*PUNCHBOARD, "new", "starter"], check=True)
    subprocess.run([*PUNCHBOARD, "build", "starter", "rummy-runner"], check=True)
    with serving("edit", "starter") as get:
        assert json.loads(get("/api/state"))["components"]
    with serving("play", "rummy-runner", "--web") as get:
        view = json.loads(get("/view"))
        while not view["question"]:
            assert not view["problem"], view["problem"]
            view = json.loads(get("/view", f"after={view['version']}"))
        assert get(f"/faces/{next(iter(view['scene']['faces']))}/160.webp").startswith(b"RIFF")
    print("The installed Punchboard builds, edits and plays.")


if __name__ == "__main__":
    main()
