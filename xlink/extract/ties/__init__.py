"""The ties that a document states between its chains: in its sentences, and in headers of mail."""

from collections.abc import Iterator, Sequence

from xlink.extract.chains import Chain
from xlink.extract.passages import Passages
from xlink.extract.ties.statement import Statement

VERSION = 6  # raise it with any change to what is found, so that stored ties are read again


def statements(passages: Passages, chains: Sequence[Chain]) -> Iterator[Statement]:
    # Compiling the patterns takes longer than answering from stored ties.
    from xlink.extract.ties.letters import letters
    from xlink.extract.ties.prose import stated

    yield from stated(passages, chains)
    yield from letters(passages, chains)
