"""A claim that one sentence or one header makes: a tie, or a dated event."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from xlink.model.records import Span

# What the model must give a claim. If a known word states it, it need only not refute it.
PLAIN, TAUGHT, LIKELY, GUESSED = 0.05, 0.8, 0.9, 0.98
END = re.compile(r"\{(PERSON|ORG|PLACE)\}")


class Relation(NamedTuple):
    """A kind of tie, by a sentence that states it."""

    kind: str
    sentence: str  # "{PERSON} paid {ORG}"


class Slot(NamedTuple):
    """A name in a sentence, or a word that surely stands for one."""

    span: Span
    chain: int  # its place in the document's list of chains
    type: str
    name: str  # as it is written there, or for a pronoun as it is elsewhere
    named: Span  # the name that it rests on, which for a name is itself
    source: int  # the start of the sentence with that name

    @property
    def is_name(self) -> bool:
        return self.span == self.named


class Claim(NamedTuple):
    kind: str
    role: str  # of an event, what dates it
    one: int  # these two are places in the document's list of chains; an event has one chain
    other: int
    span: Span  # the quotation
    highlights: tuple[Span, ...]
    former: bool = False
    since: str | None = None  # of an event, its date
    until: str | None = None
    unstated: str = ""  # why the sentence does not give it as a fact: "asked", "denied"...
    message: str = ""  # what an e-mail has in common with its copies
    confidence: float | None = None
    year_inferred: bool = False

    @classmethod
    def of(cls, values: Sequence[Any]) -> "Claim":
        """From JSON, which has no tuples."""
        claim = cls(*values)
        return claim._replace(span=tuple(values[4]), highlights=tuple(map(tuple, values[5])))


class Proposal(NamedTuple):
    """A tie that a sentence's syntax suggests, and that is yet to be checked."""

    kind: str
    role: str
    one: Slot
    other: Slot
    said: str  # the tie in words, with {one} and {other} for its ends
    unstated: str = ""
    former: bool = False
    since: str | None = None
    until: str | None = None
    needs: float = PLAIN  # the chance that the entailment model must give it


def quoted(sentence: Span, *ends: Slot) -> tuple[Span, tuple[Span, ...]]:
    """The quotation and its highlights. For a pronoun it goes back to the name's sentence."""
    marked = {span for end in ends for span in (end.span, end.named)}
    return (min(sentence[0], *(end.source for end in ends)), sentence[1]), tuple(sorted(marked))
