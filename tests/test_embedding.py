"""The embedding is the one that the weights were fitted with, and it tells nobody of its use."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.servers import missing
from xlink.errors import ModelError
from xlink.linking import embedding
from xlink.pipeline.project import DEFAULT_EMBEDDING


@pytest.fixture
def snapshot():
    """The model's folder in the hub's cache."""
    try:
        return embedding._files(DEFAULT_EMBEDDING, offline=False)[0].parent
    except ModelError as error:
        missing(str(error))


def embeds_offline(model, home, **variables):
    # ONNX Runtime is silent anyway where it sees that CI is set, so little is passed on.
    environment = {"HOME": str(home), "PYTHONPATH": os.pathsep.join(sys.path), **variables}
    code = f"from xlink.linking.embedding import embed; embed(['a'], {str(model)!r}, True)"
    return subprocess.run([sys.executable, "-B", "-c", code], env=environment).returncode == 0


def test_onnx_runtime_keeps_no_device_id_or_queue_of_events(snapshot, tmp_path):
    assert embeds_offline(snapshot, tmp_path)
    assert not list(tmp_path.rglob("*"))


def test_the_model_stays_the_same_when_the_hub_moves_on(snapshot, tmp_path):
    repository = tmp_path / "hub" / snapshot.parents[1].name
    shutil.copytree(snapshot, repository / "snapshots" / snapshot.name)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("0" * 40)
    assert embeds_offline(DEFAULT_EMBEDDING, tmp_path, HF_HUB_CACHE=str(repository.parent))


def test_a_missing_runtime_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ModelError, match=r"pip install onnxruntime.*--embedding none"):
        embedding.embed(["a"], "any/model", offline=True)


@pytest.mark.parametrize(
    ("python", "system", "machine", "kernel", "has_wheel"),
    [
        ("3.11", "linux", "x86_64", "", True),
        ("3.14", "linux", "aarch64", "", True),
        ("3.13", "win32", "AMD64", "", True),
        ("3.15", "linux", "x86_64", "", False),
        ("3.12", "linux", "ppc64le", "", False),
        ("3.11", "darwin", "x86_64", "21.6.0", True),
        ("3.13", "darwin", "x86_64", "22.6.0", True),
        ("3.14", "darwin", "arm64", "23.1.0", True),
        ("3.13", "darwin", "arm64", "21.6.0", False),
        ("3.14", "darwin", "arm64", "22.6.0", False),
        ("3.14", "darwin", "x86_64", "24.1.0", False),
    ],
)
def test_the_runtime_is_required_just_where_it_has_a_wheel(
    python, system, machine, kernel, has_wheel
):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    markers = [r.marker for r in map(Requirement, project["dependencies"]) if "onnx" in r.name]
    platform = {
        "python_version": python,
        "sys_platform": system,
        "platform_machine": machine,
        "platform_version": f"Darwin Kernel Version {kernel}" if kernel else "#1 SMP",
    }
    assert any(marker.evaluate(platform) for marker in markers) == has_wheel
