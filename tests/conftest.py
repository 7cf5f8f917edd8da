from contextlib import closing, nullcontext

import pytest
from hypothesis import HealthCheck, settings

import browsing
from punchboard import second_process

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache_folder(tmp_path_factory):
    """Builds leave a note for `printed` in the user's cache, which tests must keep out of."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session", autouse=True)
def no_process_stands_by():
    """A second process would see none of a test's patches. tests/build/test_documents.py gives it work."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(second_process, "standing_by", lambda *modules: nullcontext())
        yield


@pytest.fixture(scope="module")
def browser():
    if not browsing.CHROMIUM:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, closing(browsing.launch(playwright)) as chromium:
        yield chromium
