"""A document's sentences, parsed, each with its names and the words that surely stand for them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile

from xlink.annotating.chaining.chains import ORG, PERSON, Chain
from xlink.annotating.text.passages import Passages, touching
from xlink.annotating.text.sentences import Sentences, squeeze
from xlink.annotating.ties.parsing import parses
from xlink.annotating.ties.pronouns import REACH, Attribution, Mention
from xlink.annotating.ties.statement import Slot
from xlink.annotating.ties.syntax import Parse
from xlink.languages import ENGLISH, language_of
from xlink.model.records import Span
from xlink.names.frequency import zipf
from xlink.names.people import agreement, parse_person
from xlink.names.vocabulary import RANKS, REMITS

_BACK, _FARTHEST = 3, 800  # sentences and characters before a pronoun's own that it may refer to
_MOST_NAMES = 24  # more make a list
_TITLE_WORDS = RANKS | REMITS | {"national", "special", "staff"}
_PERSONAL = re.compile(r"\b(?:[Hh](?:e|is|im|er)|[Ss]he)\b")
_IMPERSONAL = re.compile(r"\b(?:[Ii]ts?|[Tt]he\s+([a-z]+))\b")
_ENTRY = re.compile(r"([A-Z]\w+) ?, ([A-Z]\w+)(?: [A-Z]\.)?( [JS]r\.)? (?=[A-Z])")
_RARE = 4.0  # zipf
_LINE_END = re.compile(r"\.\n")  # after "Jr." or "Inc.", the sentence seems to go on
_SELF = re.compile(r"\b(?:I|[Mm]y|me)\b")


class Prose:
    def __init__(self, passages: Passages, chains: Sequence[Chain]) -> None:
        self.passages, self.chains, self._text = passages, chains, passages.document.text
        self.attribution = Attribution(passages, chains)
        self._sentences = Sentences.of(passages.document)
        self._owners = {
            span: number
            for number, chain in enumerate(chains)
            for span in chain.mentions
            # The "National Security" of "National Security Adviser" is part of a title.
            if not _TITLE_WORDS.issuperset(self._text[slice(*span)].lower().split())
        }
        self._names = sorted(self._owners)
        self._judged = {n: chain.judged for n, chain in enumerate(chains) if chain.judged}
        self._mentions: dict[Span, list[Mention]] = {}

    def about(self, chains: Collection[int]) -> list[Span]:
        """The sentences that name one of these chains, or that may refer to one."""
        found, done = set[Span](), 0
        if language_of(self.passages.document).code != ENGLISH:
            return []
        for start, end in (span for span in self._names if self._owners[span] in chains):
            found.add(self._sentences.at(start))
            for span in self._between(max(end, done), done := end + REACH):
                if self.referring(span):
                    found.add(span)
        for number in self._judged.keys() & chains:
            found.update(self._sentences.at(start) for start, _ in self._judged[number])
        return sorted(span for span in found if self.passages.is_prose(span))

    def at(self, offset: int) -> Span:
        return self._sentences.at(offset)

    def names(self, sentence: Span) -> list[Slot]:
        """A speaker's label is no part of what is said."""
        spans = touching(self._names, self._spoken(sentence))
        # The index entry "Berg, Ann Head of Acme" names no Ann, nor any Ann Head, nor a Head.
        breaks = (match.end() for match in _LINE_END.finditer(self._text, *sentence))
        for start in (sentence[0], *breaks):
            entry = _ENTRY.match(self._text, start)
            if entry and (entry.span(1) in self._owners or zipf(entry[1].lower()) < _RARE):
                spans = [span for span in spans if span[0] not in (entry.start(2), entry.end())]
                spans = [span for span in spans if span[0] != start or self._is_own(entry, span)]
        return [
            Slot(span, n, self.chains[n].type, squeeze(self._text[slice(*span)]), span, sentence[0])
            for span in (spans if len(spans) <= _MOST_NAMES else ())
            for n in [self._owners[span]]
        ]

    def referring(self, sentence: Span) -> set[str]:
        """The types of the names that its pronouns and descriptions could stand for."""
        near = {self._owners[s] for s in touching(self._names, (sentence[0] - REACH, sentence[1]))}
        near.update(number for number, spans in self._judged.items() if touching(spans, sentence))
        sorts = {None}.union(*(self.attribution.sorts[chain] for chain in near))
        is_own = self.passages.turns and _SELF.search(self._text, *sentence)
        types = {PERSON} if is_own or _PERSONAL.search(self._text, *sentence) else set()
        if any(match[1] in sorts for match in _IMPERSONAL.finditer(self._text, *sentence)):
            types.add(ORG)
        return types & {self.chains[chain].type for chain in near}

    def read(self, sentences: Iterable[Span]) -> Iterator[tuple[Span, Parse]]:
        """The earlier sentences that their pronouns depend on are parsed as well."""
        wanted = set(sentences)
        due, earlier = list(wanted), dict[Span, list[Span]]()
        while due:
            if (span := due.pop()) not in earlier:
                before = self._between(span[0] - _FARTHEST, span[0]) if self.referring(span) else ()
                earlier[span] = [one for one in before if self.passages.is_prose(one)][-_BACK:]
                due += (one for one in earlier[span] if one not in self._mentions)
        names = {self._spoken(span): self.names(span) for span in sorted(earlier)}
        for span, parse in zip(sorted(earlier), parses(self._text, names), strict=True):
            context = [self._mentions[one] for one in earlier[span]]
            self._mentions[span] = self.attribution.read(parse, context)
            if span in wanted:
                yield span, parse

    def _is_own(self, entry: re.Match[str], surname: Span) -> bool:
        """Whether an index entry is about the one who was given its surname, and no relative."""
        held = self.chains[self._owners[surname]].person
        named = parse_person(f"{entry[2]} {entry[1]}{entry[3] or ''}")
        return not held or bool(agreement(held, named) and named.suffix in ("", held.suffix))

    def _between(self, start: int, end: int) -> Iterator[Span]:
        return takewhile(lambda span: span[0] < end, self._sentences.onward(max(0, start)))

    def _spoken(self, sentence: Span) -> Span:
        turn = self.passages.turn_at(sentence[0])
        return min(max(sentence[0], turn[1] if turn else 0), sentence[1]), sentence[1]


def sure_references(passages: Passages, chain: Chain, references: Collection[Span]) -> list[Span]:
    """Those of these pronouns and descriptions that surely mean the chain's bearer."""
    if not references or language_of(passages.document).code != ENGLISH:
        return []
    prose = Prose(passages, [chain])
    found = prose.read(prose.at(start) for start, _ in references)
    return [s.span for _, parse in found for s in parse.slots.values() if s.span in references]
