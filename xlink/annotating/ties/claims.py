"""The one path from a sentence to its claims: parse, say who is meant, propose, check."""

from collections.abc import Iterable, Iterator, Sequence

from xlink.annotating.ties.checking import descriptions, ties
from xlink.annotating.ties.events import dates, events
from xlink.annotating.ties.parsing import PARSER
from xlink.annotating.ties.proposing import may_state
from xlink.annotating.ties.prose import Prose
from xlink.annotating.ties.statement import Claim, Relation
from xlink.model.records import Span


def _needs_parsing(prose: Prose, sentence: Span, relations: Sequence[Relation]) -> bool:
    """Whether it has a date or two possible ends. Most sentences have not, and are not parsed."""
    types = [type for type, _ in {(slot.type, slot.chain) for slot in prose.names(sentence)}]
    types += prose.referring(sentence)
    text = prose.passages.document.text[slice(*sentence)]
    may_tie = len(types) > 1 if relations else may_state(text, types)
    return may_tie or bool(types and dates(prose.passages, sentence))


def claims(
    prose: Prose, sentences: Iterable[Span], relations: Sequence[Relation], lacking: str
) -> Iterator[tuple[Span, list[Claim]]]:
    """`lacking` names the parser or the entailment model, if one of them is not to be had."""
    text, can_check = prose.passages.document.text, not lacking
    found = {span: list(descriptions(prose, span, can_check)) for span in sentences}
    due = [span for span in found if lacking != PARSER and _needs_parsing(prose, span, relations)]
    for span, parse in prose.read(due):
        found[span] += ties(text, span, parse, relations, can_check)
        found[span] += events(prose.passages, span, parse)
    yield from found.items()
