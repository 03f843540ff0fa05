import re
from pathlib import Path

import pytest
from typer.main import get_command

from xlink import Corpus
from xlink.cli import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "examples" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")


def test_every_command_and_method_is_in_the_reference():
    commands = {f"xlink {name}" for name in get_command(app).commands}
    methods = {name for name in dir(Corpus) if not name.startswith("_")}
    assert (commands | methods) - set(re.findall(r"`([\w ]+)`", REFERENCE)) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("embedding", [None, "none"])
def test_the_demo_tells_its_four_men_apart(tmp_path, embedding):
    with Corpus(tmp_path, embedding=embedding) as corpus:
        corpus.index(ROOT / "examples" / "corpus")
        assert corpus.evaluate("Thomas Calloway", ROOT / "examples" / "truth.tsv").b_cubed.f == 1


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("XLINK_STORE", str(tmp_path))
    monkeypatch.setenv("XLINK_EMBEDDING", "none")
    exec(re.search(r"(?s)```python\n(.+?)```", REFERENCE)[1], {})
    assert "Thomas Calloway, marine biologist" in capsys.readouterr().out
