"""xlink works when it is installed, with no checkout in reach. Its dependencies are reused."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import pytest

from xlink import Corpus

CHECKOUT = Path(__file__).parents[1]
NEEDED = ("xlink", "index_mappings", "pyproject.toml", "README.md", ".gitignore")


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    for name in NEEDED:
        copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
        copy(CHECKOUT / name, folder / name)
    return folder


def wheel(source):
    """Built by way of the source distribution, as for a release."""
    call(sys.executable, "-m", "build", "--no-isolation", source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    git = ("git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in ("init", "add .", "commit --no-gpg-sign --message Test"):
        call(*git, *step.split())
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_xlink_runs_the_main_job(package, source, tmp_path):
    target = tmp_path / "installed"
    options = ("--no-deps", "--no-build-isolation", "--no-index", "--target", target)
    call(sys.executable, "-m", "pip", "install", *options, package(source))
    shutil.rmtree(source)
    shutil.copytree(CHECKOUT / "examples" / "corpus", tmp_path / "docs")
    # Without `site`, the .pth file that points at the checkout is not read.
    path = os.pathsep.join([str(target), *map(sysconfig.get_path, ("purelib", "platlib"))])
    xlink = (sys.executable, "-S", target / "bin" / "xlink")
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}}

    assert "23 documents added" in call(*xlink, "index", "docs", **elsewhere)
    found = json.loads(call(*xlink, "resolve", "Thomas Calloway", "--json", **elsewhere))
    with Corpus(tmp_path / "checkout") as corpus:
        corpus.index(tmp_path / "docs")
        expected = [entity.label for entity in corpus.resolve("Thomas Calloway").entities]
    assert len(expected) > 1
    assert [entity["label"] for entity in found["entities"]] == expected


def test_the_wheel_holds_every_file_of_the_package(source):
    files = (path for path in (source / "xlink").rglob("*") if path.is_file())
    wanted = {path.relative_to(source).as_posix() for path in files if path.suffix != ".pyc"}
    with ZipFile(wheel(source)) as built:
        assert wanted <= set(built.namelist())


def test_the_command_line_starts_without_the_numerical_libraries():
    script = "import sys, xlink.cli; print({'numpy', 'scipy', 'spacy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
