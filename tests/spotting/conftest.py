import shutil

import pytest

from tests.spotting.harbour import newspaper
from xlink import Corpus


@pytest.fixture(scope="session")
def _tagged_newspaper(tmp_path_factory, spacy_model):
    folder = tmp_path_factory.mktemp("newspaper")
    with Corpus(folder) as corpus:
        corpus.add(newspaper())
        corpus.spot("any", ["* Inc"], cycles=0)
        corpus.forget_concept("any")
    return folder


@pytest.fixture
def harbour(_tagged_newspaper, tmp_path):
    """The newspaper, already tagged, in the store that `run` uses."""
    with Corpus(shutil.copytree(_tagged_newspaper, tmp_path / "store")) as corpus:
        yield corpus


@pytest.fixture
def spotted(tmp_path, spacy_model):
    """`spotted(seeds, *texts)` gives what the seeds alone find in the texts."""
    from xlink import Document

    def spotted(seeds, *texts, **settings):
        with Corpus(tmp_path / "small") as corpus:
            corpus.add(Document(str(number), text) for number, text in enumerate(texts))
            corpus.spot("thing", seeds, **{"cycles": 0, **settings})
            return [mention.text for mention in corpus.spots("thing")]

    return spotted
