"""The preview still answers the release's addresses, with the same fields."""

import io
import json
import sys

import pytest
from PIL import Image

from release.records import broken_fields, frozen_copy, released
from release.sessions import preview_answers, previewing

RECORD = released("preview")


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    with previewing(frozen_copy("rules", tmp_path_factory.mktemp("preview"))) as running:
        yield running


def test_each_route_keeps_its_status_and_content_type(preview):
    assert {path: list(preview.request(path)[:2]) for path in RECORD["routes"]} == RECORD["routes"]


def test_a_face_is_served_as_a_picture_of_the_width_asked_for(preview):
    face = preview.faces(preview.state_when(lambda state: state["sections"]))[0]["faces"][0]
    status, kind, body = preview.request(f"/pictures/{face['picture']}/200.png")
    assert (status, kind) == (200, "image/png")
    assert Image.open(io.BytesIO(body)).width == pytest.approx(200, abs=1)


def test_a_request_for_faces_without_keys_is_refused(preview):
    assert preview.request("/faces", {"guides": False})[0] == 400


def test_the_state_and_the_faces_keep_their_fields(tmp_path):
    assert broken_fields(RECORD["fields"], preview_answers(tmp_path)) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without telling it")
def test_a_stopped_preview_prints_its_address_as_json(tmp_path):
    with previewing(frozen_copy("tokens", tmp_path)) as preview:
        preview.state_when(lambda state: state["inspection"])
        preview.process.terminate()
        printed = json.loads(preview.process.communicate(timeout=60)[0])
    assert preview.process.returncode == 0
    assert (printed["address"], printed["diagnostics"]) == (f"http://127.0.0.1:{preview.port}/", [])
