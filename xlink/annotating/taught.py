"""Which mentions of learned concepts may stand among the ordinary names.

A guess of the spotter's never changes what the taggers take for a person, organisation or place.
Only the user does, by a seed or an answer, and then with the name's short forms.
"""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from xlink.annotating.chaining.chains import PERSON
from xlink.annotating.chaining.local_names import local_names
from xlink.annotating.document import TYPE_ALIASES
from xlink.annotating.tagging.judge import Name
from xlink.annotating.text.sentences import squeeze
from xlink.annotating.text.spans import Spans
from xlink.model.records import Mention
from xlink.names.things import thing_key, thing_words


class Spotted(NamedTuple):
    """A concept's mention."""

    mention: Mention
    confirmed: bool  # its phrase, by a seed or an answer
    common: bool  # its phrase is often written in lower case

    @property
    def phrase(self) -> tuple[str, str]:
        return self.mention.type, thing_key(self.mention.text)


class OrdinaryNames:
    """Those of one document."""

    def __init__(self, text: str, names: Sequence[Name]) -> None:
        self._text = text
        self._names = {name.span: name for name in names if name.sound}
        self._spans = Spans(self._names)
        self._of_people = {
            word
            for name in self._names.values()
            if name.type == PERSON
            for word in self._written(name).split()
        }

    def disputes(self, spot: Spotted) -> bool:
        """Whether this very phrase is a name of another type here."""
        name = self._under(spot.mention)
        return bool(
            name
            and name.type != TYPE_ALIASES.get(spot.mention.type, spot.mention.type)
            and thing_key(self._written(name)) == spot.phrase[1]
            and not (spot.confirmed or spot.common)
        )

    def admit(self, spots: Sequence[Spotted], disputed: Set[tuple[str, str]]) -> list[Mention]:
        """`disputed` holds for the whole corpus, or an entity would be split between two types."""
        admitted = [c.mention for c in spots if c.phrase not in disputed and self._allows(c)]
        return sorted({*admitted, *self._other_forms(admitted)}, key=lambda m: (m.start, m.type))

    def _allows(self, spot: Spotted) -> bool:
        name = self._under(spot.mention)
        personal = spot.mention.text in self._of_people or bool(name and name.type == PERSON)
        if spot.common and not spot.mention.text.islower():  # Ms Rice, the Rice Board
            return not (name or personal)
        if spot.confirmed and name:  # unless it is a piece of a longer name
            return not thing_words(self._written(name))[len(thing_words(spot.mention.text)) :]
        return spot.confirmed or not (name or personal)

    def _other_forms(self, admitted: list[Mention]) -> Iterator[Mention]:
        """A name's short forms in its document go with it."""
        taken = {self._written(name): m for m in admitted if (name := self._under(m))}
        if not taken:
            return
        held = Spans((mention.start, mention.end) for mention in admitted)
        names = (name for name in self._names.values() if thing_words(self._written(name)))
        for local in local_names((self._written(n), n.type, n.span) for n in names):
            if long := taken.get(local.name):
                for start, end in (span for span in local.spans if not held.over(span)):
                    yield Mention(long.document, start, end, self._text[start:end], long.type)

    def _under(self, mention: Mention) -> Name | None:
        span = self._spans.over((mention.start, mention.end))
        return self._names[span] if span else None

    def _written(self, name: Name) -> str:
        return squeeze(self._text[name.start : name.end])
