import pytest

from tests.support.servers import missing
from tests.support.stories import SMITHS, write
from xlink import Corpus, XlinkError
from xlink.linking.embedding import embed
from xlink.pipeline.project import DEFAULT_EMBEDDING


@pytest.fixture(scope="session", autouse=True)
def _embedding():
    try:
        embed(["a trial"], DEFAULT_EMBEDDING, offline=False)
    except XlinkError as error:
        missing(str(error))


@pytest.fixture
def fill(tmp_path):
    """`fill(corpus, texts)` makes these the corpus's documents."""

    def fill(corpus, texts):
        corpus.index(write(tmp_path / "stories.jsonl", texts), prune=True)
        return corpus

    return fill


@pytest.fixture
def local(tmp_path):
    """An embedded corpus, for behaviour in which the store plays no part."""
    with Corpus(tmp_path / "store") as corpus:
        yield corpus


@pytest.fixture
def smiths(corpus, fill):
    return fill(corpus, SMITHS)
