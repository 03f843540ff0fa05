"""Who is named together in a passage."""

from collections import defaultdict
from collections.abc import Iterable

from xlink.annotating.chaining.chains import Chain
from xlink.annotating.text.passages import Passages
from xlink.model.records import Span

_CROWD = 12  # a passage with more entities is a list, which brings nobody together


def casts(passages: Passages, chains: Iterable[tuple[str | None, Chain]]) -> list[set[str]]:
    """The entities of each passage of prose, from the document's chains and their entities."""
    found: defaultdict[Span, set[str]] = defaultdict(set)
    for entity, chain in chains:
        for start, _ in chain.mentions if entity else ():
            found[passages.at(start)].add(str(entity))
    return [cast for span, cast in found.items() if len(cast) <= _CROWD and passages.is_prose(span)]
