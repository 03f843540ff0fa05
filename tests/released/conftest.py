"""format-1.tar.xz is what commit d6ffcd1 offered and stored; scripts/record_release.py made it."""

import json
import tarfile
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="session")
def recorded(release):
    return json.loads((release / "recorded.json").read_text())
