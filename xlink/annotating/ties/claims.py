"""The one path from a sentence to its claims: parse, say who is meant, propose, check."""

from collections.abc import Iterable, Iterator, Sequence

from xlink.annotating.ties.checking import Relation, ties
from xlink.annotating.ties.events import dates, events
from xlink.annotating.ties.proposing import may_state
from xlink.annotating.ties.prose import Prose
from xlink.annotating.ties.statement import Claim
from xlink.model.records import Span


def is_worth_reading(prose: Prose, sentence: Span, relations: Sequence[Relation]) -> bool:
    """Whether it has a date or two possible ends. Most sentences have not, and are not parsed."""
    types = [type for type, _ in {(slot.type, slot.chain) for slot in prose.names(sentence)}]
    types += prose.referring(sentence)
    text = prose.passages.document.text[slice(*sentence)]
    may_tie = len(types) > 1 if relations else may_state(text, types)
    return may_tie or bool(types and dates(prose.passages, sentence))


def claims(
    prose: Prose, sentences: Iterable[Span], relations: Sequence[Relation], can_check: bool
) -> Iterator[tuple[Span, list[Claim]]]:
    for span, parse in prose.read(sentences):
        found = ties(prose.passages.document.text, span, parse, relations, can_check)
        yield span, [*found, *events(prose.passages, span, parse)]
